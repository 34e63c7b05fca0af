"""This module defines what the table of goals is made of, and how one row of it is read for a ship."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec import Struct

from engine.core.phrases import Phrase
from engine.core.sieve import Criterion
from engine.last_light.model.state import Ship
from engine.last_light.rules.movement.survey import Survey

Keep = Callable[[Survey, Ship, list[str]], list[str]]
Test = Callable[[Survey, Ship, str], object]


class Line(Struct, frozen=True):
    """A line of a list in the rules keeps some sectors and removes others."""

    id: str
    label: Phrase
    keep: Keep
    rule: str = ""
    """This is given where it is not the list's own."""
    objection: Phrase | None = None
    """Why? says this of `{ship}` and the `{places}` that the line removes from a goal that then has none left."""
    crowding: bool = False
    """It is left out where a ship ignores crowding, and where its goal only narrows an earlier one."""


def where(id: str, label: Phrase, test: Test) -> Line:
    def keep(survey: Survey, ship: Ship, sectors: list[str]) -> list[str]:
        return [sector for sector in sectors if test(survey, ship, sector)]

    return Line(id, label, keep)


def unless(id: str, label: Phrase, test: Test, objection: Phrase) -> Line:
    def keep(survey: Survey, ship: Ship, sectors: list[str]) -> list[str]:
        return [sector for sector in sectors if not test(survey, ship, sector)]

    return Line(id, label, keep, objection=objection)


def criteria(survey: Survey, ship: Ship, lines: Iterable[Line]) -> list[Criterion[str]]:
    return [Criterion(line.label, partial(line.keep, survey, ship), line.rule) for line in lines]


class Goal(Struct, frozen=True, eq=False):
    """A goal is a row of the table."""

    id: str
    rule: str
    label: Phrase
    wants: Keep
    """This picks the sectors that the goal is about."""
    purpose: Callable[[Survey, str], Phrase]
    """This says what a destination is to the automa: `the nearest planet of its colour`."""
    needs: tuple[Line, ...] = ()
    """A destination must pass each in turn. If none does, the next goal is read."""
    prefers: tuple[Line, ...] = ()
    """These choose among several destinations. A line that none meets is passed over (DECK-4)."""
    looks_at: Callable[[Survey, Ship], list[str]] = lambda survey, ship: survey.places
    """`wants` picks from these. They depend on the ship's size and place, and not on the moves of its fleet."""
    applies: Callable[[Survey], object] = lambda survey: True
    """This says whether the automa has the goal at all, as things stand."""
    fights: bool = False
    """Its destination is in reach, so the ship goes straight there, whatever site it leaves (MOV-11)."""
    tries_others: bool = True
    """A ship that has given up its destination looks for the next best. Otherwise the goal is over for it."""
    urgent: Callable[[Survey], list[str]] | None = None
    """A ship that would go to one of these sectors is decided before any other with this goal."""

    def read(self, survey: Survey, ship: Ship, sectors: list[str], *, crowding: bool = True) -> "GoalReading":
        """Read the goal for a ship, from the sectors that it looks at."""
        wanted = self.wants(survey, ship, sectors)
        if ship.sector in survey.kept_centre:
            wanted = [name for name in wanted if name == ship.sector]
        if survey.dropped and self.tries_others:
            wanted = survey.not_dropped(ship, wanted)
        left, kept = wanted, []
        for line in self.needs:
            if not left:
                break
            left = line.keep(survey, ship, left) if crowding or not line.crowding else left
            kept.append(left)
        return GoalReading(self, wanted, kept, survey.not_dropped(ship, left) if survey.dropped else left)

    def as_line(self) -> Line:
        """MOV-2: a later goal sieves the destinations of an earlier one."""

        def keep(survey: Survey, ship: Ship, sectors: list[str]) -> list[str]:
            left = self.wants(survey, ship, sectors) if self.applies(survey) else []
            for line in self.needs:
                left = left if line.crowding or not left else line.keep(survey, ship, left)
            return left

        return Line(self.id, self.label, keep, self.rule)


class GoalReading(Struct, frozen=True):
    """This is the record of a goal that was read for a ship."""

    goal: Goal
    wanted: list[str]
    kept: list[list[str]]
    """These were left after each of the goal's needs."""
    destinations: list[str]

    @property
    def is_crowded(self) -> bool:
        """Crowding removed one of its sectors."""
        steps = zip(self.goal.needs, [self.wanted, *self.kept], self.kept, strict=False)
        return any(line.crowding and before != after for line, before, after in steps)

    def removals(self) -> list[tuple[Line, list[str]]]:
        """Return each line that removed something, with what it removed."""
        steps = zip(self.goal.needs, [self.wanted, *self.kept], self.kept, strict=False)
        found = [(line, [sector for sector in before if sector not in after]) for line, before, after in steps]
        return [(line, removed) for line, removed in found if removed]
