"""This module handles the choices of a sheet that the table may overrule: the step that `first` comes to, and the card
that `find` does.
"""

from collections.abc import Callable, Sequence

from engine import api
from engine.api import _
from engine.sheets import limits
from engine.sheets.model.languages import changed
from engine.sheets.model.sheet import STEPS_RULE, spoken, unstyled
from engine.sheets.model.step import SheetStep
from engine.sheets.play.desk import Desk


def _has_room(desk: Desk, options: int) -> bool:
    """A record needs a turn to stand in: it opens no heading."""
    is_wanted = desk.turn.explain and not desk.voice.heading
    return is_wanted and 1 < options <= limits.CHOICES and desk.allowance.has_room("choices")


def _open(desk: Desk, subject: str, topic: api.Words, options: dict[str, api.Words]) -> api.Sieve | None:
    if record := desk.turn.open_sieve(desk.voice.rule or STEPS_RULE.id, subject, options, topic=topic):
        record.outcome = True
    return record


def _options(desk: Desk, steps: Sequence[SheetStep]) -> dict[str, api.Words]:
    """A step's id is its text as written, so it is the same whatever the state."""
    options: dict[str, api.Words] = {}
    for number, step in enumerate(steps, 1):
        written = " ".join(step.gist.split()).removesuffix(".")[: limits.LABEL] or "Unnamed step"
        words = changed(desk.foreseen(step.gist, step.changes), unstyled) or _("A step with no text")
        options[f"{number}. {written}"] = _("{number}. {step}", number=number, step=words)
    return options


def first_possible(
    desk: Desk, steps: Sequence[SheetStep], attempt: Callable[[int, bool], bool], forced: bool = False
) -> bool:
    """`attempt` takes a place in the list, and whether its conditions are set aside."""
    is_offered = any(step.gist for step in steps[: limits.CHOICES]) and _has_room(desk, len(steps))
    record = _open(desk, "Its action", _("Its action"), _options(desk, steps)) if is_offered else None
    numbered = record.options if record else []
    if record and desk.turn.overruled(record):
        return attempt(numbered.index(record.chosen), True)
    for index in range(len(steps)):
        if record:
            record.chosen = numbered[index]
        if attempt(index, forced and not index):
            return True
    if record:
        record.chosen = ""
    return False


def found(desk: Desk, step: SheetStep, copy: str) -> str:
    """Only an open pile's cards may be listed."""
    pile = step.find or ""
    if not (copy and desk.sheet.piles[pile].open and (step.where or step.most or step.least)):
        return copy
    name = desk.sheet.card(copy).name
    copies = {desk.sheet.card(one).name: one for one in reversed(desk.pile(pile))} | {name: copy}
    if not _has_room(desk, len(copies)):
        return copy
    topic = _("The card from “{pile}”", pile=desk.pile_title(pile))
    if record := _open(desk, f"{spoken(pile)} card", topic, {one: desk.sheet.shown(one) for one in copies}):
        record.chosen = name
        desk.turn.overruled(record)
    return copies[record.chosen] if record else copy
