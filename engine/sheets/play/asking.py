"""This module puts a sheet's questions to the player."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from engine import api
from engine.api import _, n_
from engine.sheets import limits
from engine.sheets.model.languages import changed, original
from engine.sheets.model.step import Labelled, SheetStep
from engine.sheets.play.desk import Desk
from engine.sheets.values import Fault, id_of

T = TypeVar("T")
YES_OR_NO = {"yes": _("Yes"), "no": _("No")}


class _Corrected(Exception):  # noqa: N818
    """The game was corrected while it stood at this question, so what led up to the question may be out of date."""


def afresh(work_out_and_ask: Callable[[], T]) -> T:
    """Run something that asks, and run it again after each correction that is made at its question."""
    while True:
        with suppress(_Corrected):
            return work_out_and_ask()


def field_id(desk: Desk, *more: str) -> str:
    """An id says who is asked about, by which step and in which words, so that no answer outlives its meaning."""
    return desk.turn.unique(":".join([desk.me.id if desk.me else "", ".".join(map(str, desk.place)), *more])[:200])


def form(desk: Desk, text: api.Words, fields: list[Any]) -> api.Answers:
    turn = desk.turn
    desk.allowance.ask()
    desk.voice.open_heading()
    corrections = turn.corrections
    if turn.listener:
        turn.listener.reach([field.id for field in fields])
    if turn.corrections != corrections:
        raise _Corrected
    return turn.form(text or _("Choose one."), fields, topic="sheet")


def choose(desk: Desk, text: api.Words, options: dict[str, api.Words], default: str | None = None, id: str = "") -> str:
    """`id` stands for the text, where that is the bot's and not the sheet's."""
    id = field_id(desk, (id or original(text))[:80])
    return str(form(desk, text, [api.Choice(id, _("Choose one"), api.as_options(options), default)])[id])


def choose_some(desk: Desk, text: api.Words, labels: list[str], count: int) -> list[str]:
    id, label = field_id(desk, original(text)[:80]), n_("Choose {count}", "Choose {count}", count)
    options = api.as_options({one: desk.sheet.shown(one) for one in labels})
    return list(form(desk, text, [api.Several(id, label, options, count, count)])[id])


def number(desk: Desk, text: api.Words, low: int, high: int, default: int | None = None, id: str = "") -> int:
    id = field_id(desk, (id or original(text))[:80])
    return int(form(desk, text, [api.Number(id, _("Number"), low, max(low, high), default)])[id])


def answered(question: api.Words, answer: api.Words) -> api.Phrase:
    return api.sentences(question, _("You answered: {answer}.", answer=answer))


def confirmed(desk: Desk, written: str) -> bool:
    """Ask a step's condition. What the step then does is its trace, so only Why? repeats the answer."""
    answer = choose(desk, text := desk.words(written), dict(YES_OR_NO))
    desk.voice.why(said := answered(text, YES_OR_NO[answer]))
    desk.voice.unsaid.append(said)
    return answer == "yes"


def _picked(desk: Desk, text: api.Words, options: dict[str, api.Words]) -> str:
    picked = choose(desk, text, options)
    if len(options) > 1:
        desk.voice.note(answered(text, options[picked]))
    return picked


def yes(desk: Desk, text: api.Words) -> bool:
    return _picked(desk, text, dict(YES_OR_NO)) == "yes"


def amount(desk: Desk, text: api.Words, step: SheetStep) -> int:
    answer = number(desk, text, desk.number(step.min or "0"), desk.number(step.max or "999"))
    desk.voice.note(answered(text, str(answer)))
    return answer


def label(desk: Desk, written: str) -> api.Words:
    return changed(desk.words(written), lambda text: " ".join(text.split())[: limits.LABEL] or "…")


def choice(desk: Desk, text: api.Words, choices: list[Labelled]) -> tuple[str, Labelled] | None:
    """Return the label that was picked and its step, or None if no choice is on offer."""
    offered: dict[str, tuple[api.Words, Labelled]] = {}
    for one in choices:
        if desk.holds(one.if_):
            offered.setdefault(original(words := label(desk, one.label)), (words, one))
    if not offered:
        return None
    picked = _picked(desk, text, {id: words for id, (words, _step) in offered.items()})
    return picked, offered[picked][1]


def card(desk: Desk, text: api.Words, copies: list[str]) -> str:
    by_id = {id_of(copy): copy for copy in reversed(copies)}
    if len(by_id) > 4 * limits.CHOICES:
        raise Fault(f"The player can pick from at most {4 * limits.CHOICES} different cards.")
    # They are sorted by name, so that the list gives away nothing of the pile's order.
    ids = sorted(by_id, key=lambda id: (desk.sheet.cards[id].name, id))
    return by_id[_picked(desk, text, {id: desk.sheet.card_name(id) for id in ids})] if ids else ""


def numbers(desk: Desk, text: api.Words, step: SheetStep) -> dict[str, int]:
    """A blank that is not shown is 0."""
    fields = {}
    for name, blank in step.form.items():
        if desk.holds(blank.if_):
            low = desk.number(blank.min)
            high = max(low, desk.number(blank.max))
            default = None if blank.default is None else min(max(desk.number(blank.default), low), high)
            fields[name] = api.Number(field_id(desk, name), label(desk, blank.label), low, high, default)
    answers = form(desk, text, list(fields.values()))
    if said := [_("{name}: {value}.", name=field.label, value=answers[field.id]) for field in fields.values()]:
        desk.voice.note(api.sentences(*said))
    return {name: answers[fields[name].id] if name in fields else 0 for name in step.form}
