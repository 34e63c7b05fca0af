"""Forms: any question as one, and any form as it was last typed."""

import re
from collections.abc import Sequence
from typing import Any

import discord

from bot.views.controls import MAX_OPTIONS, lists_to_type_from, select_options
from bot.views.markdown import escape
from bot.views.message import Card, Message, button, clip, custom_id
from engine.core.questions import (
    MAX_FIELDS,
    MAX_TEXT,
    Choice,
    Field,
    Number,
    Question,
    Several,
    Text,
)

MAX_PREAMBLE = 4000
MAX_IN_VIEW = 6
"""So many options are laid out in a form, a tap each. More would crowd a phone, and fold into a list."""
AGAIN = "Correct it"
_SHORT_QUESTION = re.compile(r"^[^.?\n]{1,44}\?(?= |$)|(?<=\. )[^.?\n]{1,44}\?$")
"""The first sentence or the last."""

Typed = dict[str, str | list[str]]
"""A form's entries by item: the text typed, or the values chosen."""


def labelled(label: str, component: discord.ui.Item[Any], hint: str = "") -> discord.ui.Label[Any]:
    """A form item. A label too long for Discord is repeated in full beneath."""
    description = hint or (label if len(label) > 45 else "")
    return discord.ui.Label(text=clip(label, 45), description=clip(description, 100) or None, component=component)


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


def modal(title: str, items: Sequence[discord.ui.Item[Any]], *parts: object) -> discord.ui.Modal:
    """Layout only, like a message's rows: its submission is routed by its id, and so survives a restart."""
    form = discord.ui.Modal(title=clip(title, 45), custom_id=custom_id(*parts), timeout=None)
    for item in items:
        form.add_item(item)
    form.stop()
    return form


def has_room(question: Question, unread: Sequence[str]) -> bool:
    """Whether the form can repeat these instructions, which it would cover."""
    return not unread or (len(question.fields) < MAX_FIELDS and sum(map(len, unread)) < MAX_PREAMBLE // 2)


def _title_and_rest(text: str) -> tuple[str, str]:
    """Words too long for a title give it their question, if that is short enough."""
    if len(text) <= 45:
        return text, ""
    if asked := _SHORT_QUESTION.search(text):
        return asked[0], f"{text[: asked.start()]}{text[asked.end() :].lstrip(' ')}".strip()
    return "Answer", text


def question_form(question: Question, *parts: object, unread: Sequence[str] = ()) -> discord.ui.Modal:
    """A list with nothing to choose is left out. The question's words take a spare place, or else a label's."""
    fields = [
        (str(number), one) for number, one in enumerate(question.fields) if not isinstance(one, Several) or one.limit
    ]
    labels = [_form_item(name, field) for name, field in fields]
    title, rest = _title_and_rest(str(question.text))
    preamble = [*unread, *[escape(rest)] * bool(rest), *lists_to_type_from(question)]
    if len(labels) < MAX_FIELDS and (preamble or not labels):
        words = clip("\n".join(preamble) or "Nothing to enter.", MAX_PREAMBLE)
        text: discord.ui.Item[Any] = discord.ui.TextDisplay(words)
        return modal(title, [text, *labels], *parts)
    title = str(question.text).partition("\n")[0]
    if len(title) > 45:
        labels[0].description = labels[0].description or clip(question.text, 100)
    return modal(title, labels, *parts)


def refilled(form: discord.ui.Modal, typed: Typed) -> discord.ui.Modal:
    """Any form, with the entries of an earlier submission in place of its defaults."""
    for item in form.walk_children():
        if isinstance(item, discord.ui.TextInput) and item.custom_id in typed:
            item.default = str(typed[item.custom_id])[: item.max_length] or None
        elif isinstance(item, discord.ui.Select | discord.ui.RadioGroup | discord.ui.CheckboxGroup) and typed:
            for option in item.options:
                option.default = option.value in typed.get(item.custom_id, [])
    return form


def refusal(reason: str, typed: Typed, *reopen: object) -> Message:
    """A button reopens the form. Long entries are shown too, since a restart would forget them."""
    long = "\n".join(entry for entry in typed.values() if isinstance(entry, str) and len(entry) > 10)
    cards = [Card("You typed", long.splitlines())] * bool(long)
    return Message(clip(escape(reason), 1800), cards, [[button(AGAIN, *reopen, primary=True)]])


def _form_item(name: str, field: Field) -> discord.ui.Label[Any]:
    if isinstance(field, Choice | Several) and len(field.options) <= MAX_OPTIONS:
        some = (field.least, field.limit) if isinstance(field, Several) else None
        chosen = field.default if isinstance(field, Several) else [field.default or field.forced()]
        return labelled(str(field.label), chooser(name, select_options(field.options, 0, chosen), some=some))
    hint, default, required, long = "", "", True, False
    if isinstance(field, Number):
        hint, required = f"{field.low} to {field.high}", field.default is None
        default = "" if field.default is None else str(field.default)
    elif isinstance(field, Text):
        hint, default, required, long = str(field.hint), field.default, field.required, field.long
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
    ready = [option.id for option in field.options] if isinstance(field, Text) and len(str(field.label)) <= 45 else []
    hidden = hint if long and default else ""  # A placeholder shows only in an empty box.
    return labelled(str(field.label), box, _examples(ready) or hidden)


def _examples(ready: list[str]) -> str:
    """Numbers need none, and a long list is there to be chosen from, not copied."""
    words = [one for one in ready if not one.isdecimal()]
    examples = f"{'Such as' if words == ready else 'Or'}: {'; '.join(words)}"
    return examples if words and len(examples) <= 100 else ""
