"""A sheet's questions to the player."""

from typing import Any

from engine import api
from engine.sheets import limits
from engine.sheets.desk import Desk
from engine.sheets.step import Labelled, Step
from engine.sheets.values import Fault

YES_OR_NO = api.as_options({"yes": "Yes", "no": "No"})


def field_id(desk: Desk, *more: str) -> str:
    """Says who is asked about, by which step and in which words, so that no answer outlives its meaning."""
    return desk.turn.unique(":".join([desk.me.id if desk.me else "", ".".join(map(str, desk.place)), *more])[:200])


def form(desk: Desk, text: str, fields: list[Any]) -> api.Answers:
    desk.count("questions")
    desk.open_heading()
    return desk.turn.form(text or "Choose.", fields, topic="sheet")


def choose(desk: Desk, text: str, options: tuple[api.Option, ...], default: str | None = None) -> str:
    id = field_id(desk, text[:80])
    return str(form(desk, text, [api.Choice(id, "Choose one", options, default)])[id])


def choose_some(desk: Desk, text: str, labels: list[str], count: int) -> list[str]:
    id, label = field_id(desk, text[:80]), api.n_("Choose {count}", "Choose {count}", count)
    return list(form(desk, text, [api.Several(id, label, api.as_options(labels), count, count)])[id])


def yes(desk: Desk, written: str) -> bool:
    text = desk.fill(written)
    answer = choose(desk, text, YES_OR_NO)
    desk.why(f"{text} You said {answer}.")
    return answer == "yes"


def number(desk: Desk, text: str, low: int, high: int, default: int | None = None) -> int:
    id = field_id(desk, text[:80])
    return int(form(desk, text, [api.Number(id, "Number", low, max(low, high), default)])[id])


def label(desk: Desk, written: str) -> str:
    return " ".join(desk.fill(written).split())[: limits.LABEL] or "…"


def choice(desk: Desk, text: str, choices: list[Labelled]) -> tuple[str, Labelled] | None:
    """The label that was picked and its step. None if no choice is on offer."""
    offered: dict[str, Labelled] = {}
    for one in choices:
        if desk.holds(one.if_):
            offered.setdefault(label(desk, one.label), one)
    if not offered:
        return None
    picked = choose(desk, text, api.as_options(list(offered)))
    return picked, offered[picked]


def card(desk: Desk, text: str, copies: list[str]) -> str:
    by_id = {desk.sheet.card(copy).id: copy for copy in reversed(copies)}
    if len(by_id) > 4 * limits.CHOICES:
        raise Fault(f"The player can pick from at most {4 * limits.CHOICES} different cards.")
    # By name, so that the list gives away nothing of the pile's order.
    options = sorted((api.Option(id, desk.sheet.cards[id].name) for id in by_id), key=lambda one: (one.label, one.id))
    return by_id[choose(desk, text, tuple(options))] if options else ""


def numbers(desk: Desk, text: str, step: Step) -> dict[str, int]:
    """A blank that is not shown is 0."""
    fields = {}
    for name, blank in step.form.items():
        if desk.holds(blank.if_):
            low = desk.number(blank.min)
            high = max(low, desk.number(blank.max))
            default = None if blank.default is None else min(max(desk.number(blank.default), low), high)
            fields[name] = api.Number(field_id(desk, name), label(desk, blank.label), low, high, default)
    answers = form(desk, text, list(fields.values()))
    return {name: answers[fields[name].id] if name in fields else 0 for name in step.form}
