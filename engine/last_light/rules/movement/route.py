"""This module decides whether a ship may leave its planet, and where it stops on the way to its destination (MOV-11 and
MOV-12).
"""

from msgspec import Struct

from engine.core.sieve import sieve
from engine.last_light.model.names import by_name
from engine.last_light.model.state import Ship
from engine.last_light.rules.movement import detours, goals
from engine.last_light.rules.movement.lines import Goal, GoalReading, criteria
from engine.last_light.rules.movement.survey import Survey
from engine.last_light.rules.reach import can_stop

HOLD, RULE = "MOV-11", "MOV-12"


class Leg(Struct, frozen=True):
    """A leg is this turn's part of a route."""

    stops: list[str]
    """These are as far along as the ship can safely go. With none, it must wait."""
    avoided: list[str]
    """It would be outgunned at these stops."""
    objection: detours.Objection | None = None
    """Every stop would undo a move, so the destination is none."""


def _is_unsafe(survey: Survey, ship: Ship, stop: str) -> bool:
    """Where it is not attacking, a ship can count only on its own stack and on the ships that are there."""
    if stop not in survey.enemies or not survey.settings.stops_short_of_enemies:
        return False
    if not survey.picks_its_fights or goals.open_targets(survey, ship, [stop]):
        return survey.outgunned(ship, stop)
    stack = [other for other in survey.undecided if other.sector == ship.sector]
    dice = survey.dice(stack + survey.seat.ships_at(stop), stop)
    return dice < survey.settings.least_firepower * survey.enemy_firepower(stop)


def _stops(survey: Survey, ship: Ship, destination: str, moves: int) -> list[str]:
    """Return where so many moves along a shortest route can end: the destination, if that is no further."""
    state, chart = survey.turn.state, survey.chart(ship)
    gone, to_go = chart[ship.sector], chart[destination]
    if (left := gone[destination] - moves) <= 0:
        return [destination]
    around = chart.neighbours.get(ship.sector, ()) if moves == 1 else gone
    return by_name([one for one in around if to_go[one] == left and gone[one] == moves and can_stop(state, one)])


def leg(survey: Survey, ship: Ship, destination: str) -> Leg:
    avoided: list[str] = []
    if destination == ship.sector:
        return Leg([destination], avoided)
    for moves in range(survey.speed(ship), 0, -1):
        stops = _stops(survey, ship, destination, moves)
        if survey.settings.stops_for_tokens and stops != [destination]:
            sooner = (stop for fewer in range(1, moves) for stop in _stops(survey, ship, destination, fewer))
            stops += [stop for stop in sooner if survey.sectors[stop].token]
        onward, objections = [], []
        for stop in stops:
            if _is_unsafe(survey, ship, stop):
                avoided += [] if stop in avoided else [stop]
            elif objection := detours.objection(survey, ship, stop):
                objections.append(objection)
            else:
                onward.append(stop)
        if onward or objections:
            return Leg(onward, avoided, None if onward else objections[0])
    return Leg([], avoided)


def _best(survey: Survey, ship: Ship, stops: list[str]) -> list[str]:
    return sieve(stops, criteria(survey, ship, goals.on_the_way(survey)))[0] if len(stops) > 1 else stops


def is_pinned(survey: Survey, ship: Ship, reading: GoalReading) -> bool:
    """Return whether MOV-11 keeps the ship in place whatever its route is, since no other site is in reach."""
    if reading.goal.fights or ship.sector in reading.destinations or not survey.keeps_a_site(ship):
        return False
    return not survey.reach(ship) & (survey.free - {ship.sector})


def is_held(survey: Survey, ship: Ship, goal: Goal, stops: list[str]) -> bool:
    """Return whether MOV-11 forbids the best of these stops. They are compared only if it would allow any."""
    if goal.fights or not survey.keeps_a_site(ship):
        return False
    forbidden = [stop for stop in stops if stop not in survey.free]
    return forbidden == stops or _best(survey, ship, stops)[0] in forbidden


def ends(survey: Survey, ship: Ship, goal: Goal, destination: str) -> list[str]:
    """Return where the ship ends with this destination: several sectors for a tie, and none if it would drop it."""
    if (found := leg(survey, ship, destination)).objection:
        return []
    stops = found.stops
    return [ship.sector] if not stops or is_held(survey, ship, goal, stops) else _best(survey, ship, stops)
