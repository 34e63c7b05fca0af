"""MOV-12: where a ship stops on the way to its destination."""

from typing import NamedTuple

from engine.core.sieve import sieve
from engine.last_light.model.state import Ship
from engine.last_light.rules.movement import detours, goals, hold
from engine.last_light.rules.movement.lines import Goal, criteria
from engine.last_light.rules.movement.survey import Survey


class Leg(NamedTuple):
    """This turn's part of a route."""

    stops: list[str]
    """As far along as the ship can safely go. Empty if it must wait."""
    avoided: list[str]
    """The stops at which it would be outgunned."""
    objection: detours.Objection | None = None
    """Every stop would undo a move, so the destination is none."""


def is_unsafe(survey: Survey, ship: Ship, stop: str) -> bool:
    """Where it is not attacking, a ship can count only on its own stack and on the ships that are there."""
    if stop not in survey.enemies or not survey.settings.stops_short_of_enemies:
        return False
    if not survey.picks_its_fights or stop in goals.targets(survey, ship):
        return survey.outgunned(ship, stop)
    stack = [other for other in survey.undecided if other.sector == ship.sector]
    dice = sum(map(survey.dice, stack + survey.seat.ships_at(stop)))
    return dice < survey.settings.least_firepower * survey.enemy_firepower(stop)


def leg(survey: Survey, ship: Ship, destination: str) -> Leg:
    avoided: list[str] = []
    if destination == ship.sector:
        return Leg([destination], avoided)
    for moves in range(survey.speed(ship), 0, -1):
        stops = survey.space.stops(ship.sector, destination, moves)
        if survey.settings.stops_for_tokens and stops != [destination]:
            sooner = (survey.space.stops(ship.sector, destination, fewer) for fewer in range(1, moves))
            stops = stops + survey.space.with_tokens([stop for some in sooner for stop in some])
        if safe := [stop for stop in stops if not is_unsafe(survey, ship, stop)]:
            onward = [stop for stop in safe if not detours.objection(survey, ship, stop)]
            objection = None if onward else detours.objection(survey, ship, safe[0])
            return Leg(onward, avoided + [stop for stop in stops if stop not in safe], objection)
        avoided += [stop for stop in stops if stop not in avoided]
    return Leg([], avoided)


def best(survey: Survey, ship: Ship, stops: list[str]) -> list[str]:
    return sieve(stops, criteria(survey, ship, goals.on_the_way(survey)))[0] if len(stops) > 1 else stops


def is_held(survey: Survey, ship: Ship, goal: Goal, stops: list[str]) -> bool:
    """Whether MOV-11 forbids the best of these stops. They are compared only if it would allow any."""
    if goal.fights or not hold.binds(survey, ship):
        return False
    forbidden = [stop for stop in stops if hold.forbids(survey, ship, stop)]
    return forbidden == stops or best(survey, ship, stops)[0] in forbidden


def outcome(survey: Survey, ship: Ship, goal: Goal, destination: str) -> list[str]:
    """Where the ship ends if it takes this destination: several sectors for a tie, and none if it would drop it."""
    stops, _, objection = leg(survey, ship, destination)
    if objection:
        return []
    return [ship.sector] if not stops or is_held(survey, ship, goal, stops) else best(survey, ship, stops)
