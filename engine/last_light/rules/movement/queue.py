"""This module says which ship is decided next, and what its goal offers it (MOV-2). Nothing here knows one goal from
another.
"""

from collections.abc import Callable

from msgspec import Struct

from engine.core.sieve import sieve
from engine.last_light.model.state import Ship
from engine.last_light.rules.movement import crowding, goals
from engine.last_light.rules.movement.detours import DetourError
from engine.last_light.rules.movement.lines import Goal, GoalReading, criteria
from engine.last_light.rules.movement.survey import Survey


class Errand(Struct, frozen=True):
    """An errand is a ship, with the reading of its goal if it has one."""

    ship: Ship
    reading: GoalReading | None = None
    ignores_crowding: bool = False


class Queue:
    """Goals are read earliest first and ships biggest first, so no more is looked at than the next ship needs."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self._goals = goals.in_turn(survey)
        self._readings: dict[tuple[Goal, str, str], GoalReading] = {}
        """Like ships in one sector share a reading."""
        self._looks: dict[tuple[Goal, str, str], list[str]] = {}

    def run(self, decide: Callable[[Errand], bool | None]) -> bool:
        """Hand each ship in turn to `decide`, which moves it or leaves it. Stop with True once that returns True."""
        survey = self.survey
        while survey.undecided:
            seen, errand = survey.corrections, self._next(survey.undecided)
            origin = errand.ship.sector
            try:
                if survey.turn.corrections == seen:  # Otherwise the goals were read on another board.
                    if decide(errand):
                        return True
                    survey.finish(errand.ship)
            except DetourError:
                self._readings.clear()
            survey.follow_corrections()
            if survey.corrections != seen:
                self._looks.clear()
            if survey.corrections != seen or errand.ship.sector != origin:
                self._readings.clear()
            else:  # A ship that stays still counts in a fight.
                self._readings = {key: one for key, one in self._readings.items() if not one.goal.fights}
        return False

    def passed_over(self, errand: Errand) -> list[GoalReading]:
        """Return the readings of the goals that offered a ship nothing."""
        read = (self._readings.get((goal, errand.ship.sector, errand.ship.size)) for goal in self._goals)
        return [reading for reading in read if reading and not reading.destinations]

    def _next(self, ships: list[Ship]) -> Errand:
        for goal in self._goals:
            if not goal.applies(self.survey):
                continue
            urgent = goal.urgent and goal.urgent(self.survey)
            if errand := (urgent and self._urgent(goal, ships, urgent)) or self._first(goal, ships):
                return errand
        return Errand(ships[0])

    def _urgent(self, goal: Goal, ships: list[Ship], urgent: list[str]) -> Errand | None:
        errands = (self._errand(ship, goal) for ship in ships if self.survey.reach(ship).intersection(urgent))
        return next((one for one in errands if one and one.reading and one.reading.destinations[0] in urgent), None)

    def _first(self, goal: Goal, ships: list[Ship]) -> Errand | None:
        """Of the ships to which a goal offers something, return the biggest, then the nearest to its destination."""
        rivals: list[Errand] = []
        stack = None
        for ship in ships:
            if rivals and ship.size != rivals[0].ship.size:
                break
            if stack != (ship.size, ship.sector) and (errand := self._errand(ship, goal)):
                rivals.append(errand)
            stack = ship.size, ship.sector
        return min(rivals, key=self._distance) if len(rivals) > 1 else rivals[0] if rivals else None

    def _distance(self, errand: Errand) -> int:
        away = self.survey.chart(errand.ship)[errand.ship.sector]
        return min(map(away.__getitem__, preferred(self.survey, errand)))

    def _errand(self, ship: Ship, goal: Goal) -> Errand | None:
        survey, reading = self.survey, self._read(ship, goal)
        if reading is None:
            return None
        if reading.destinations:
            return Errand(ship, reading)
        if not (crowding.may_be_ignored(survey, ship) and reading.is_crowded):
            return None
        for later in goals.after(survey, goal):
            if later.applies(survey) and (other := self._read(ship, later)) and other.destinations:
                return None
        reading = goal.read(survey, ship, goal.looks_at(survey, ship), crowding=False)
        return Errand(ship, reading, ignores_crowding=True) if reading.destinations else None

    def _read(self, ship: Ship, goal: Goal) -> GoalReading | None:
        """Return None if the goal has nothing to look at."""
        key = goal, ship.sector, ship.size
        if key not in self._looks:
            self._looks[key] = goal.looks_at(self.survey, ship)
        if key not in self._readings and (sectors := self._looks[key]):
            self._readings[key] = goal.read(self.survey, ship, sectors)
        return self._readings.get(key)


def preferred(survey: Survey, errand: Errand) -> list[str]:
    """Return the destinations that its goal's preferences and the later goals leave."""
    if (reading := errand.reading) is None:
        return []
    if len(reading.destinations) < 2:
        return reading.destinations
    return sieve(reading.destinations, criteria(survey, errand.ship, goals.priorities(survey, reading.goal)))[0]
