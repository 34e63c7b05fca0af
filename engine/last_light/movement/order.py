"""MOV-2 and MOV-10: which ship is decided next, and what its goal offers it."""

from collections.abc import Callable

from msgspec import Struct

from engine.core.sieve import sieve
from engine.last_light.movement import goals
from engine.last_light.movement.survey import Survey
from engine.last_light.space.geometry import NOBODY, Crowd, NoRouteError
from engine.last_light.state import Ship


class Errand(Struct, frozen=True):
    """A ship with its goal. A ship with no goal has no rule and no destination."""

    ship: Ship
    rule: str
    destinations: list[str]
    ignores_crowding: bool = False


class Queue:
    """Goals are read earliest first and ships biggest first, so no more is looked at than the next ship needs."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self._offers: dict[tuple[str, str, bool, Crowd], list[str]] = {}

    def run(self, decide: Callable[[Errand], bool | None]) -> bool:
        """Hand each ship in turn to `decide`, which moves it or leaves it. True as soon as that returns True."""
        survey = self.survey
        while survey.undecided:
            errand = self._next()
            origin = errand.ship.sector
            try:
                if decide(errand):
                    return True
            except NoRouteError:
                self._offers.clear()
                continue
            survey.finish(errand.ship)
            if errand.ship.sector != origin:
                self._offers.clear()
        return False

    def _next(self) -> Errand:
        for rule in goals.RULES:
            rivals: list[Errand] = []
            stack = None
            for ship in self.survey.undecided:
                if rivals and ship.size != rivals[0].ship.size:
                    break
                if stack != (ship.size, ship.sector) and (errand := self._errand(ship, rule)):
                    rivals.append(errand)
                stack = ship.size, ship.sector
            if rivals:
                return self._nearest_its_destination(rivals)
            if rule == goals.ATTACK and self._last_ship_is_held():
                return Errand(self.survey.undecided[0], goals.HOLD, [])
        return Errand(self.survey.undecided[0], "", [])

    def _last_ship_is_held(self) -> bool:
        """Then it stays whatever its goal is, so the table is spared the questions that would find that out."""
        survey, (ship, *others) = self.survey, self.survey.undecided
        return survey.space.asks and not others and survey.holds_last_site(ship) and not survey.has_site_in_reach(ship)

    def _errand(self, ship: Ship, rule: str) -> Errand | None:
        survey = self.survey
        if rule == goals.DEFEND:
            return Errand(ship, rule, [ship.sector]) if survey.defends(ship) else None
        crowd = crowd_for(survey, ship, rule)
        if destinations := self._offer(ship, rule, crowd):
            return Errand(ship, rule, destinations)
        if ship.sector != survey.seat.home or not crowd.others:
            return None
        if any(self._offer(ship, later, crowd) for later in goals.RULES if later > rule):
            return None
        destinations = self._offer(ship, rule, NOBODY)
        return Errand(ship, rule, destinations, ignores_crowding=True) if destinations else None

    def _offer(self, ship: Ship, rule: str, crowd: Crowd) -> list[str]:
        """Ships of one stack are offered the same, unless only some can bombard."""
        survey = self.survey
        if rule == goals.ATTACK:
            return goals.attacks(survey, ship, crowd)
        bombards = rule < goals.CENTRE.rule and bool(survey.rival_planets) and survey.bombards(ship)
        key = ship.sector, rule, bombards, crowd
        if key not in self._offers:
            self._offers[key] = goals.offer(survey, ship, rule, crowd)
        return self._offers[key]

    def _nearest_its_destination(self, rivals: list[Errand]) -> Errand:
        if len(rivals) == 1:
            return rivals[0]
        trips = [(errand.ship.sector, sector) for errand in rivals for sector in preferred(self.survey, errand)]
        origin = self.survey.space.shortest(trips)[0][0]
        return next(errand for errand in rivals if errand.ship.sector == origin)


def crowd_for(survey: Survey, ship: Ship, rule: str) -> Crowd:
    """MOV-10 spares defence, and attacks unless the game's option says otherwise."""
    limited = rule > goals.ATTACK or (rule == goals.ATTACK and survey.turn.state.crowding_limits_attacks)
    return survey.crowd(ship) if limited else NOBODY


def preferred(survey: Survey, errand: Errand) -> list[str]:
    """The destinations that the later goals leave."""
    if len(errand.destinations) < 2:
        return errand.destinations
    return sieve(errand.destinations, goals.later_priorities(survey, errand.ship, errand.rule))[0]
