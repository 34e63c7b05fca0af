"""The buttons, selects and forms of any game's prompts and questions."""

from collections.abc import Sequence
from typing import Any

import discord

from bot.service.calls import Call
from bot.views.message import Item, button, clip, custom_id, escape, select
from engine.core.prompts import Prompt
from engine.core.questions import MAX_TEXT, Choice, Field, Number, Option, Question, Several, Text, options_of

MAX_OPTIONS = 25
MAX_ROWS = 4
"""The fifth row is for Why, Board and Undo."""

Address = tuple[int, int, str]
"""Game, revision and call."""


def controls(call: Call, game_id: int, revision: int, for_seat: str = "") -> list[list[Item]]:
    address = (game_id, revision, f"{call.key}.{for_seat}" if for_seat else call.key)
    if isinstance(call.what, Prompt):
        return _prompt_rows(call.what, address)
    rows = _question_rows(call.what, address)
    if call.asking and not call.asking.pending.automatic:
        rows.append([button("Cancel", "cancel", *address)])
    return rows


def _in_fives(buttons: list[Item]) -> list[list[Item]]:
    return [buttons[start : start + 5] for start in range(0, len(buttons), 5)]


def _select_options(
    options: Sequence[Option], first: int = 0, chosen: Sequence[object] = ()
) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=clip(option.label, 100),
            value=str(number),
            description=clip(option.detail, 100) or None,
            default=option.id in chosen,
        )
        for number, option in enumerate(options[first : first + MAX_OPTIONS], first)
    ]


def _prompt_rows(prompt: Prompt, address: Address) -> list[list[Item]]:
    menus = [
        [select(menu.label, _select_options(menu.options), "menu", *address, number, most=menu.most)]
        for number, menu in enumerate(prompt.menus)
    ]
    offers = [
        button(offer.label, "offer", *address, number, primary=offer.primary)
        for number, offer in enumerate(prompt.offers)
    ]
    return menus + _in_fives(offers)


def _question_rows(question: Question, address: Address) -> list[list[Item]]:
    field, options = question.fields[0], options_of(question.fields[0])
    if len(question.fields) > 1:
        return [[button("Fill in", "form", *address, primary=True)]]
    typing = [button("Type it" if options else "Answer", "form", *address, primary=not options)]
    if not options or len(options) > MAX_OPTIONS * (1 if isinstance(field, Several | Text) else MAX_ROWS):
        return [typing]
    if isinstance(field, Several):
        least, most = max(1, field.least), field.limit
        menu = select(field.label, _select_options(options), "choose", *address, 0, least=least, most=most)
        return [[menu]] + [[button("None", "choose", *address, "none")]] * (field.least == 0)
    more = typing if isinstance(field, Text) else []
    if isinstance(field, Number) or (
        len(options) <= 8 and all(len(one.label) <= 40 and not one.detail for one in options)
    ):
        default = getattr(field, "default", None)
        buttons = [
            button(option.label, "option", *address, number, primary=option.id == default)
            for number, option in enumerate(options)
        ]
        return _in_fives(buttons + more)
    selects = [
        [select(_range_label(field, options, first), _select_options(options, first), "choose", *address, first)]
        for first in range(0, len(options), MAX_OPTIONS)
    ]
    return [*selects, more] if more else selects


def typed_choices(question: Question) -> list[Choice | Several]:
    """The fields with more options than Discord can offer, which must be listed for the player to type."""
    alone = len(question.fields) == 1
    return [
        field
        for field in question.fields
        if isinstance(field, Choice | Several)
        and len(field.options) > MAX_OPTIONS * (MAX_ROWS if alone and isinstance(field, Choice) else 1)
    ]


def _range_label(field: Field, options: Sequence[Option], first: int) -> str:
    shown = options[first : first + MAX_OPTIONS]
    return field.label if len(shown) == len(options) else f"{shown[0].label} … {shown[-1].label}"


def labelled(label: str, component: discord.ui.Item[Any], hint: str = "") -> discord.ui.Label[Any]:
    """A form item. A label too long for Discord is repeated in full beneath."""
    description = hint or (label if len(label) > 45 else "")
    return discord.ui.Label(text=clip(label, 45), description=clip(description, 100) or None, component=component)


def modal(title: str, items: Sequence[discord.ui.Item[Any]], *parts: object) -> discord.ui.Modal:
    """Layout only, like a message's rows: its submission is routed by its id, and so survives a restart."""
    form = discord.ui.Modal(title=clip(title, 45), custom_id=custom_id(*parts), timeout=None)
    for item in items:
        form.add_item(item)
    form.stop()
    return form


def question_form(question: Question, *parts: object) -> discord.ui.Modal:
    items: list[discord.ui.Item[Any]] = [_form_item(str(number), one) for number, one in enumerate(question.fields)]
    if len(items) < 5 and len(question.text) > 45:
        items.insert(0, discord.ui.TextDisplay(clip(escape(question.text), 2000)))
    return modal(question.text if len(question.text) <= 45 else "Answer for the table", items, *parts)


def _form_item(name: str, field: Field) -> discord.ui.Item[Any]:
    if isinstance(field, Choice | Several) and len(field.options) <= MAX_OPTIONS:
        least, most = (field.least, field.limit) if isinstance(field, Several) else (1, 1)
        chosen = field.default if isinstance(field, Several) else [field.default]
        options = _select_options(field.options, 0, chosen)
        menu: discord.ui.Select[Any] = discord.ui.Select(
            custom_id=name, options=options, min_values=least, max_values=most, required=least > 0
        )
        return labelled(field.label, menu)
    hint, default, required, long = "", "", True, False
    if isinstance(field, Number):
        hint, required = f"{field.low} to {field.high}", field.default is None
        default = "" if field.default is None else str(field.default)
    elif isinstance(field, Text):
        hint, default, required, long = field.hint, field.default, field.required, field.long
    else:
        required = not isinstance(field, Several) or field.least > 0
        hint = f"Type {'names, with commas' if isinstance(field, Several) else 'one'}, such as {field.options[0].label}"
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id=name,
        placeholder=clip(hint, 100) or None,
        default=default[:MAX_TEXT] or None,
        required=required,
        max_length=MAX_TEXT,
        style=discord.TextStyle.paragraph if long else discord.TextStyle.short,
    )
    return labelled(field.label, box)
