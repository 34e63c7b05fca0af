"""The choices of a sheet that the table may overrule: the step that `first` comes to, and the card that `find` does."""

from collections.abc import Callable, Sequence

from engine import api
from engine.sheets import limits
from engine.sheets.desk import Desk
from engine.sheets.sheet import STEPS_RULE, spoken
from engine.sheets.step import Step


def _open(desk: Desk, subject: str, names: Sequence[str]) -> api.Sieve | None:
    """A record needs a turn to stand in: it opens no heading."""
    if desk.heading or not 1 < len(names) <= limits.CHOICES or not desk.has_room("choices"):
        return None
    if record := desk.turn.open_sieve(desk.rule or STEPS_RULE.id, subject, names):
        record.outcome = True
    return record


def first_possible(
    desk: Desk, names: Sequence[str], attempt: Callable[[int, bool], bool], *, forced: bool = False
) -> bool:
    """`attempt` takes a place in the list, and whether its conditions are set aside."""
    numbered = [f"{number}. {name or 'Unnamed step'}" for number, name in enumerate(names[: limits.CHOICES + 1], 1)]
    record = _open(desk, "Its action", numbered) if any(names) else None
    if record and desk.turn.overruled(record):
        return attempt(numbered.index(record.chosen), True)
    for index in range(len(names)):
        if record:
            record.chosen = numbered[index]
        if attempt(index, forced and not index):
            return True
    if record:
        record.chosen = ""
    return False


def found(desk: Desk, step: Step, copy: str) -> str:
    """Only an open pile's cards may be listed."""
    pile = step.find or ""
    if not (copy and desk.sheet.piles[pile].open and (step.where or step.most or step.least)):
        return copy
    name = desk.sheet.card(copy).name
    copies = {desk.sheet.card(one).name: one for one in reversed(desk.pile(pile))} | {name: copy}
    if record := _open(desk, f"{spoken(pile)} card", list(copies)):
        record.chosen = name
        desk.turn.overruled(record)
    return copies[record.chosen] if record else copy
