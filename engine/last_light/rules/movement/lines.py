"""What the table of goals is made of, and how one row of it is read for a ship."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec import Struct

from engine.core.sieve import Criterion
from engine.last_light.board.geometry import NOBODY, Crowd
from engine.last_light.model.state import Ship
from engine.last_light.rules.movement.survey import Survey

Keep = Callable[[Survey, Ship, Crowd, list[str]], list[str]]
Test = Callable[[Survey, Ship, str], object]


class Line(Struct, frozen=True):
    """One line of a list in the rules, as a sieve of sectors."""

    id: str
    label: str
    keep: Keep
    rule: str = ""
    """Where it is not the list's own."""
    objection: str = ""
    """What Why? says of the sectors that it removes from a goal that then has none left."""


def where(id: str, label: str, test: Test, objection: str = "") -> Line:
    def keep(survey: Survey, ship: Ship, _: Crowd, sectors: list[str]) -> list[str]:
        return [sector for sector in sectors if test(survey, ship, sector)]

    return Line(id, label, keep, objection=objection)


def criteria(survey: Survey, ship: Ship, lines: Iterable[Line]) -> list[Criterion[str]]:
    return [Criterion(line.label, partial(line.keep, survey, ship, NOBODY), line.rule) for line in lines]


class Goal(Struct, frozen=True, eq=False):
    """A row of the table."""

    id: str
    rule: str
    label: str
    wants: Callable[[Survey, Ship, list[str]], list[str]]
    """Those of some sectors that the goal is about."""
    needs: tuple[Line, ...] = ()
    """A destination must pass each in turn. If none does, the next goal is read."""
    prefers: tuple[Line, ...] = ()
    """DECK-4: among several destinations. A line that none meets is passed over."""
    looks_at: Callable[[Survey, Ship, Crowd], list[str]] = lambda survey, ship, crowd: survey.places
    applies: Callable[[Survey], object] = lambda survey: True
    """Whether the automa has this goal at all, as things stand."""
    fights: bool = False
    """Its destination is in reach, so the ship goes straight there, whatever site it leaves (MOV-11)."""
    crowded: Callable[[Survey], bool] = lambda survey: True
    """Whether MOV-10 limits it."""

    def read(self, survey: Survey, ship: Ship, crowd: Crowd) -> "Reading":
        wanted = left = self.wants(survey, ship, self.looks_at(survey, ship, crowd)) if self.applies(survey) else []
        if not wanted:
            return Reading(self, [], [], [])
        if survey.keeps_the_centre(ship):
            wanted = left = [name for name in wanted if name == ship.sector]
        if survey.dropped:
            wanted = left = [name for name in wanted if (ship.sector, ship.size, name) not in survey.dropped]
        kept = []
        for line in self.needs:
            if not left:
                break
            left = line.keep(survey, ship, crowd, left)
            kept.append(left)
        return Reading(self, wanted, kept, left)

    def as_line(self) -> Line:
        """MOV-2: a later goal sieves the destinations of an earlier one."""

        def keep(survey: Survey, ship: Ship, crowd: Crowd, sectors: list[str]) -> list[str]:
            left = self.wants(survey, ship, sectors) if self.applies(survey) else []
            for line in self.needs:
                left = left and line.keep(survey, ship, crowd, left)
            return left

        return Line(self.id, self.label, keep, self.rule)


class Reading(Struct, frozen=True):
    """The record of a goal that was read for a ship."""

    goal: Goal
    wanted: list[str]
    kept: list[list[str]]
    """What was left after each of the goal's needs."""
    destinations: list[str]

    def removals(self) -> list[tuple[Line, list[str]]]:
        """Each line that removed something, with what it removed."""
        steps = zip(self.goal.needs, [self.wanted, *self.kept], self.kept, strict=False)
        found = [(line, [sector for sector in before if sector not in after]) for line, before, after in steps]
        return [(line, removed) for line, removed in found if removed]
