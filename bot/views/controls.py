"""This module builds the buttons and selects of any game's prompts and questions."""

from collections.abc import Sequence
from itertools import groupby

import discord

from bot.service.play.calls import Call
from bot.views.message import Item, button, clip, select
from engine.core.phrases import Words, _, in_turn
from engine.core.prompts import Prompt
from engine.core.questions import (
    Choice,
    Field,
    Number,
    Option,
    Question,
    Several,
    Text,
    options_of,
)

MAX_OPTION_TEXT = 100
MAX_OPTIONS = 25
FEW_OPTIONS = 6
MAX_LISTS = 4
"""A list takes a row. The fifth is for Why, Board and Undo."""

Address = tuple[int, int, str]
"""An Address is a game, a revision and a call."""


def call_address(call: Call, game_id: int, revision: int, for_seat: str = "") -> Address:
    return game_id, revision, f"{call.key}.{for_seat}" if for_seat else call.key


def controls(call: Call, game_id: int, revision: int, for_seat: str = "") -> list[list[Item]]:
    address = call_address(call, game_id, revision, for_seat)
    if isinstance(call.what, Prompt):
        return _prompt_rows(call.what, address)
    rows = _question_rows(call.what, address)
    if call.asking and not call.asking.pending.automatic:
        rows.append([button(_("Cancel"), "cancel", *address)])
    return rows


def retry_rows(call: Call, game_id: int, revision: int) -> list[list[Item]]:
    """Return the buttons that lead from refused entries back to their form."""
    offers = call.what.offers if isinstance(call.what, Prompt) else ()
    address = call_address(call, game_id, revision)
    again = [number for number, offer in enumerate(offers) if offer.retries]
    return _in_fives([button(_("Type it again"), "offer", *address, number, primary=True) for number in again])


def _in_fives(buttons: list[Item]) -> list[list[Item]]:
    return [buttons[start : start + 5] for start in range(0, len(buttons), 5)]


def select_options(
    options: Sequence[Option], first: int = 0, chosen: Sequence[object] = ()
) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=clip(option.label, MAX_OPTION_TEXT),
            value=str(number),
            description=clip(option.detail, MAX_OPTION_TEXT) or None,
            default=option.id in chosen,
        )
        for number, option in enumerate(options[first : first + MAX_OPTIONS], first)
    ]


def _list(label: Words, options: list[discord.SelectOption], *parts: object, least: int = 1, most: int = 1) -> Item:
    """A client may carry ticks over to the list that takes another's place, so values end in their list's revision."""
    revision = parts[2]
    for option in options:
        option.value = f"{option.value}@{revision}"
    return select(label, options, *parts, least=least, most=most)


def _prompt_rows(prompt: Prompt, address: Address) -> list[list[Item]]:
    menus = [
        [_list(menu.label, select_options(menu.options), "menu", *address, number, most=menu.most)]
        for number, menu in enumerate(prompt.menus)
    ]
    offers = [
        button(offer.label, "offer", *address, number, primary=offer.primary)
        for number, offer in enumerate(prompt.offers)
    ]
    return menus + _in_fives(offers)


def is_form(question: Question) -> bool:
    """Return whether a form is the only way to answer."""
    field, options = question.fields[0], options_of(question.fields[0])
    one_list = isinstance(field, Several | Text) and not any(option.group for option in options)
    most = MAX_OPTIONS * (1 if one_list else MAX_LISTS)
    return len(question.fields) > 1 or not 0 < len(options) <= most


def _question_rows(question: Question, address: Address) -> list[list[Item]]:
    field, options = question.fields[0], options_of(question.fields[0])
    if len(question.fields) > 1:
        usual = [button(question.usual, "usual", *address, primary=True)] * bool(question.usual)
        return [[*usual, button(_("Change…") if usual else _("Fill in"), "form", *address, primary=not usual)]]
    typing = [button(_("Type it") if options else _("Answer"), "form", *address, primary=not options)]
    if is_form(question):
        return [typing]
    if isinstance(field, Several):
        least, most = max(1, field.least), field.limit
        menu = _list(field.label, select_options(options), "choose", *address, 0, least=least, most=most)
        return [[menu]] + [[button(_("None"), "choose", *address, "none")]] * (field.least == 0)
    more = typing if isinstance(field, Text) else []
    if options[0].group:
        return _grouped_rows(options, address, more, getattr(field, "default", None))
    if isinstance(field, Number) or (
        len(options) <= 8 and all(len(str(one.label)) <= 40 and not one.detail for one in options)
    ):
        default = getattr(field, "default", None)
        buttons = [
            button(option.label, "option", *address, number, primary=option.id == default)
            for number, option in enumerate(options)
        ]
        return _in_fives(buttons + more)
    selects = [
        [_list(_range_label(field, options, first), select_options(options, first), "choose", *address, first)]
        for first in range(0, len(options), MAX_OPTIONS)
    ]
    return [*selects, more] if more else selects


def _grouped_rows(options: Sequence[Option], address: Address, more: list[Item], default: object) -> list[list[Item]]:
    """Make a list for each group, and a button for each option that is in no group."""
    lists, buttons = [], []
    for title, run in groupby(range(len(options)), lambda number: options[number].group):
        numbers = list(run)
        if title:
            shown = select_options(options[: numbers[-1] + 1], numbers[0])
            lists.append([_list(title, shown, "choose", *address, numbers[0])])
        else:
            buttons += [
                button(options[number].label, "option", *address, number, primary=options[number].id == default)
                for number in numbers
            ]
    return lists + _in_fives(buttons + more)


def typed_choices(question: Question) -> list[Choice | Several]:
    """Return the fields with more options than Discord can offer, which must be listed for the player to type."""
    alone = len(question.fields) == 1
    return [
        field
        for field in question.fields
        if isinstance(field, Choice | Several)
        and len(field.options) > MAX_OPTIONS * (MAX_LISTS if alone and isinstance(field, Choice) else 1)
    ]


def too_long_to_list(asked: Prompt | Question) -> list[Words]:
    """Return in full the options that a list has to cut short. A few that are all described are given together."""
    lists = [menu.options for menu in asked.menus] if isinstance(asked, Prompt) else map(options_of, asked.fields)
    shown: list[Option] = []
    for options in lists:
        cut = [one for one in options if _is_cut(one.label) or _is_cut(one.detail)]
        shown += options if cut and len(options) <= FEW_OPTIONS and all(one.detail for one in options) else cut
    return [
        _("{option}. {detail}", option=option.label, detail=option.detail) if option.detail else option.label
        for option in dict.fromkeys(shown)
    ]


def _is_cut(words: Words) -> bool:
    return len(str(words)) > MAX_OPTION_TEXT


def lists_to_type_from(question: Question) -> list[Words]:
    lists = (in_turn(option.label for option in field.options) for field in typed_choices(question))
    return [_("Type from: {names}.", names=names) for names in dict.fromkeys(lists)]


def _range_label(field: Field, options: Sequence[Option], first: int) -> Words:
    shown = options[first : first + MAX_OPTIONS]
    return field.label if len(shown) == len(options) else f"{shown[0].label} … {shown[-1].label}"
