"""This module makes a form of any question, and refills any form as it was last typed."""

import re
import secrets
from collections.abc import Sequence
from typing import Any

import discord

from bot.views.controls import MAX_OPTIONS, lists_to_type_from, select_options
from bot.views.markdown import Markdown, joined
from bot.views.message import Card, Message, button, clip, custom_id
from engine.core.phrases import Words, _, all_of
from engine.core.questions import (
    MAX_FIELDS,
    MAX_TEXT,
    Choice,
    Field,
    Number,
    Question,
    Several,
    Text,
    options_of,
)
from engine.core.values import EACH_TIME

MAX_PREAMBLE = 4000
MAX_IN_VIEW = 6
"""So many options are laid out in a form, a tap each. More would crowd a phone, and fold into a list."""
MAX_TITLE, MAX_HINT = 45, 100
AGAIN = "~again"
"""This ends the id of a refusal's button. A form's id ends in a mark too, which is new each time."""
_MARK = re.compile(r"~(again|[0-9a-f]{8})$")
_SHORT_QUESTION = re.compile(r"^[^.?\n]{1,44}\?(?= |$)|(?<=\. )[^.?\n]{1,44}\?$")
"""This matches the first sentence or the last."""

Typed = dict[str, str | list[str]]
"""These are a form's entries by item: the text typed, or the values chosen."""


def without_mark(id: str) -> str:
    return _MARK.sub("", id)


def labelled(label: Words, component: discord.ui.Item[Any], hint: Words = "") -> discord.ui.Label[Any]:
    """Return a form's item. A label too long for Discord is repeated in full beneath."""
    description = clip(hint or (label if len(str(label)) > MAX_TITLE else ""), MAX_HINT)
    return discord.ui.Label(text=clip(label, MAX_TITLE), description=description or None, component=component)


def chooser(
    name: str, options: list[discord.SelectOption], *, some: tuple[int, int] | None = None
) -> discord.ui.Item[Any]:
    """Choose one, or `some`, from the least to the most: radio buttons or checkboxes if the options are few."""
    least, most = some or (1, 1)
    bounds: dict[str, Any] = {"min_values": least, "max_values": most, "required": least > 0}
    if not (1 if some else 2) <= len(options) <= MAX_IN_VIEW:
        return discord.ui.Select(custom_id=name, options=options, **bounds)
    group: discord.ui.CheckboxGroup[Any] | discord.ui.RadioGroup[Any] = (
        discord.ui.CheckboxGroup(custom_id=name, **bounds) if some else discord.ui.RadioGroup(custom_id=name)
    )
    for one in options:
        group.add_option(label=one.label, value=one.value, description=one.description, default=one.default)
    return group


def modal(title: Words, items: Sequence[discord.ui.Item[Any]], *parts: object) -> discord.ui.Modal:
    """Return a form, whose submission is routed by its id, and so survives a restart.

    A phone may show what was typed into an earlier form of the same id, so no id is used twice.
    """
    id = f"{custom_id(*parts)}~{secrets.token_hex(4)}"
    form = discord.ui.Modal(title=clip(title, MAX_TITLE), custom_id=id, timeout=None)
    for item in items:
        form.add_item(item)
    form.stop()
    return form


def has_room(question: Question, unread: Sequence[str]) -> bool:
    """Return whether the form can repeat these instructions, which it would cover."""
    return not unread or (len(question.fields) < MAX_FIELDS and sum(map(len, unread)) < MAX_PREAMBLE // 2)


def _title_and_rest(question: Question) -> tuple[str, str]:
    """Return a title that fits whole, and whatever of the question's text it does not say."""
    text, own = str(question.text), str(question.title)
    if 0 < len(own) <= MAX_TITLE:
        return own, text
    first, _break, others = text.partition("\n")
    if 0 < len(first) <= MAX_TITLE:
        return first, others
    if asked := _SHORT_QUESTION.search(text):
        return asked[0], f"{text[: asked.start()]}{text[asked.end() :].lstrip(' ')}".strip()
    labels = str(all_of(field.label for field in question.fields))
    return labels if 0 < len(labels) <= MAX_TITLE else str(_("What I need to know")), text


def question_form(question: Question, *parts: object, unread: Sequence[str] = ()) -> discord.ui.Modal:
    """A list with nothing to choose is left out. The question's words take a spare place, or else a label's."""
    fields = [
        (str(number), one) for number, one in enumerate(question.fields) if not isinstance(one, Several) or one.limit
    ]
    labels = [_form_item(name, field) for name, field in fields]
    title, rest = _title_and_rest(question)
    preamble = joined([*map(Markdown, unread), rest, *lists_to_type_from(question)], "\n")
    if len(labels) < MAX_FIELDS and (preamble or not labels):
        text: discord.ui.Item[Any] = discord.ui.TextDisplay(clip(str(preamble or _("Nothing to enter.")), MAX_PREAMBLE))
        return modal(title, [text, *labels], *parts)
    if 0 < len(rest) <= MAX_HINT:  # A longer text is read on the message behind the form.
        labels[0].description = labels[0].description or rest
    return modal(title, labels, *parts)


def refilled(form: discord.ui.Modal, typed: Typed) -> discord.ui.Modal:
    """Return any form with the entries of an earlier submission in place of its defaults."""
    for item in form.walk_children():
        if isinstance(item, discord.ui.TextInput) and item.custom_id in typed:
            item.default = str(typed[item.custom_id])[: item.max_length] or None
        elif isinstance(item, discord.ui.Select | discord.ui.RadioGroup | discord.ui.CheckboxGroup) and typed:
            for option in item.options:
                option.default = option.value in typed.get(item.custom_id, [])
    return form


def refusal(reason: Words, typed: Typed, *reopen: object) -> Message:
    """A button reopens the form. Long entries are shown too, since a restart would forget them."""
    long = "\n".join(entry for entry in typed.values() if isinstance(entry, str) and len(entry) > 10)
    cards = [Card(_("You typed"), [*long.splitlines()])] * bool(long)
    return Message(reason, cards, [[button(_("Correct it"), custom_id(*reopen) + AGAIN, primary=True)]])


def _form_item(name: str, field: Field) -> discord.ui.Label[Any]:
    if isinstance(field, Choice | Several) and len(field.options) <= MAX_OPTIONS:
        some = (field.least, field.limit) if isinstance(field, Several) else None
        chosen = field.default if isinstance(field, Several) else [field.default or field.forced()]
        return labelled(field.label, chooser(name, select_options(field.options, 0, chosen), some=some))
    hint: Words = ""
    default, required, long = "", True, False
    if isinstance(field, Number):
        hint, required = _("{low} to {high}", low=field.low, high=field.high), field.default is None
        default = "" if field.default is None else str(field.default)
    elif isinstance(field, Text):
        hint, default, required, long = field.hint, str(field.default), field.required, field.long
    else:
        required = not isinstance(field, Several) or field.least > 0
        some_hint, one_hint = _("Type names, with commas, such as {example}"), _("Type one, such as {example}")
        hint = (some_hint if isinstance(field, Several) else one_hint).filled(example=field.options[0].label)
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id=name,
        placeholder=clip(hint, 100) or None,
        default=default[:MAX_TEXT] or None,
        required=required,
        max_length=MAX_TEXT,
        style=discord.TextStyle.paragraph if long else discord.TextStyle.short,
    )
    has_examples = isinstance(field, Text) and not field.long and len(str(field.label)) <= 45
    ready = [str(option.label) for option in options_of(field)] if has_examples else []
    hidden = hint if long and default else ""  # A placeholder shows only in an empty box.
    return labelled(field.label, box, _examples(ready) or hidden)


def _examples(ready: list[str]) -> Words:
    """Numbers need none, and a long list is there to be chosen from, not copied."""
    words = [one for one in ready if not one[:1].isdecimal()]
    lead = _("Such as: {examples}") if words == ready != [EACH_TIME] else _("Or: {examples}")
    examples = lead.filled(examples="; ".join(words))
    return examples if words and len(str(examples)) <= MAX_HINT else ""
