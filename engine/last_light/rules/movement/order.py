"""MOV-2 and MOV-10: which ship is decided next, and what its goal offers it."""

from collections.abc import Callable

from msgspec import Struct

from engine.core.sieve import sieve
from engine.last_light.board.geometry import NOBODY, Crowd, NoRouteError
from engine.last_light.model.state import Ship
from engine.last_light.rules.movement import goals, hold
from engine.last_light.rules.movement.lines import Goal, Reading, criteria
from engine.last_light.rules.movement.survey import Survey


class Errand(Struct, frozen=True):
    """A ship, and the reading of its goal if it has one."""

    ship: Ship
    reading: Reading | None = None
    ignores_crowding: bool = False
    held: bool = False
    """MOV-11 keeps it where it is, whatever its goal would be."""


class Queue:
    """Goals are read earliest first and ships biggest first, so no more is looked at than the next ship needs."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self._readings: dict[tuple[Goal, str, object], Reading] = {}
        self._crowds: dict[str, Crowd] = {}
        self._read_after = survey.reports

    def run(self, decide: Callable[[Errand], bool | None]) -> bool:
        """Hand each ship in turn to `decide`, which moves it or leaves it. True as soon as that returns True."""
        while self.survey.still_to_decide():
            if self.run_one(self.survey.undecided, decide):
                return True
        return False

    def run_one(self, ships: list[Ship], decide: Callable[[Errand], bool | None]) -> bool:
        """The same for the first in order of some ships."""
        while True:
            self._follow_reports()
            if not (ships := [ship for ship in ships if ship in self.survey.undecided]):
                return False
            errand = self._next(ships)
            if self._follow_reports():
                continue
            origin = errand.ship.sector
            try:
                if decide(errand):
                    return True
                break
            except NoRouteError:
                self._readings.clear()
        self.survey.finish(errand.ship)
        if errand.ship.sector != origin:
            self._readings.clear()
            self._crowds.clear()
        return False

    def _follow_reports(self) -> bool:
        """Whether a report has changed the board since the goals were read, so that they must be read again."""
        self.survey.still_to_decide()
        if stale := self._read_after != self.survey.reports:
            self._read_after = self.survey.reports
            self._readings.clear()
            self._crowds.clear()
        return stale

    def passed_over(self, errand: Errand) -> list[Reading]:
        """The readings of the goals that offered a ship nothing."""
        read = (self._readings.get(self._key(errand.ship, goal)) for goal in goals.in_turn(self.survey))
        return [reading for reading in read if reading and not reading.destinations]

    def first_with(self, goal: Goal, ships: list[Ship]) -> Errand | None:
        """Of the ships to which a goal offers something: the biggest, then the nearest to its destination."""
        if not goal.applies(self.survey):
            return None
        if goal is goals.ATTACK and (helper := self.first_helper(ships)):
            return helper
        rivals: list[Errand] = []
        stack = None
        for ship in ships:
            if rivals and ship.size != rivals[0].ship.size:
                break
            if stack != (ship.size, ship.sector) and (errand := self._errand(ship, goal)):
                rivals.append(errand)
            stack = ship.size, ship.sector
        if len(rivals) < 2:
            return rivals[0] if rivals else None
        trips = [(errand.ship.sector, sector) for errand in rivals for sector in preferred(self.survey, errand)]
        origin = self.survey.space.shortest(trips)[0][0]
        return next(errand for errand in rivals if errand.ship.sector == origin)

    def first_helper(self, ships: list[Ship]) -> Errand | None:
        """MOV-4, our ruling: the ships that an attack counted on go before any other attack is begun."""
        if not (awaited := self.survey.awaiting_help()):
            return None
        errands = (self._errand(ship, goals.ATTACK) for ship in ships if self.survey.in_reach(ship, awaited))
        return next((one for one in errands if one and one.reading and one.reading.destinations[0] in awaited), None)

    def _next(self, ships: list[Ship]) -> Errand:
        for goal in goals.in_turn(self.survey):
            if errand := self.first_with(goal, ships):
                return errand
            if goal is goals.ATTACK and len(ships) == 1 and hold.pins(self.survey, ships[0]):
                return Errand(ships[0], held=True)
        return Errand(ships[0])

    def _errand(self, ship: Ship, goal: Goal) -> Errand | None:
        if (reading := self._read(ship, goal)).destinations:
            return Errand(ship, reading)
        # MOV-10, our ruling: a ship at home that crowding would leave with no goal ignores it.
        if not self.survey.may_ignore_crowding(ship) or not self._crowd(ship, goal).others:
            return None
        if any(self._read(ship, later).destinations for later in goals.after(self.survey, goal)):
            return None
        reading = goal.read(self.survey, ship, NOBODY)
        return Errand(ship, reading, ignores_crowding=True) if reading.destinations else None

    def _crowd(self, ship: Ship, goal: Goal) -> Crowd:
        if not goal.crowded(self.survey):
            return NOBODY
        if ship.sector not in self._crowds:
            self._crowds[ship.sector] = self.survey.crowd(ship)
        return self._crowds[ship.sector]

    def _key(self, ship: Ship, goal: Goal) -> tuple[Goal, str, object]:
        """Ships of one stack share a reading, unless only some can bombard. A fight also counts who has finished."""
        survey = self.survey
        if goal.fights:
            return goal, ship.sector, (ship.size, len(survey.finished))
        takes = goal in (goals.DESPERATE, goals.COLOUR) and bool(survey.rival_planets) and survey.bombards(ship)
        return goal, ship.sector, ship.size if survey.dropped else takes

    def _read(self, ship: Ship, goal: Goal) -> Reading:
        key = self._key(ship, goal)
        if (reading := self._readings.get(key)) is None:
            reading = self._readings[key] = goal.read(self.survey, ship, self._crowd(ship, goal))
        return reading


def preferred(survey: Survey, errand: Errand) -> list[str]:
    """The destinations that its goal's preferences and the later goals leave."""
    if (reading := errand.reading) is None:
        return []
    if len(reading.destinations) < 2:
        return reading.destinations
    return sieve(reading.destinations, criteria(survey, errand.ship, goals.priorities(survey, reading.goal)))[0]
