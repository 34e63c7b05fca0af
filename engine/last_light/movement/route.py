"""MOV-11 and MOV-12: where a ship stops on the way to its destination."""

from typing import NamedTuple

from engine.core.sieve import Criterion, least, sieve, where
from engine.last_light.movement import goals
from engine.last_light.movement.order import Errand
from engine.last_light.movement.survey import Survey
from engine.last_light.state import Ship


class Leg(NamedTuple):
    """This turn's part of a route."""

    stops: list[str]
    """As far along as the ship can safely go. Empty if it must wait."""
    avoided: list[str]
    """The stops at which it would be outgunned."""


def leg(survey: Survey, ship: Ship, destination: str) -> Leg:
    avoided: list[str] = []
    if destination == ship.sector:
        return Leg([destination], avoided)
    for moves in range(survey.speed(ship), 0, -1):
        stops = survey.space.stops(ship.sector, destination, moves)
        if safe := [stop for stop in stops if not survey.outgunned(ship, stop)]:
            return Leg(safe, avoided + [stop for stop in stops if stop not in safe])
        avoided += [stop for stop in stops if stop not in avoided]
    return Leg([], avoided)


def stop_priorities(survey: Survey, ship: Ship) -> list[Criterion[str]]:
    return [
        Criterion("The best face-down token", lambda stops: goals.best_tokens(survey, survey.space.with_tokens(stops))),
        where("A new site", lambda stop: survey.is_free(stop) and not survey.has_company(ship, stop)),
        least("Closest to the centre", lambda stop: survey.sectors[stop].depth),
    ]


def is_bound(survey: Survey, errand: Errand) -> bool:
    """MOV-11: it may only move onto another site."""
    return errand.rule != goals.ATTACK and survey.holds_last_site(errand.ship)


def is_pinned(survey: Survey, errand: Errand) -> bool:
    """MOV-11 keeps it where it is, whatever its destination."""
    ship = errand.ship
    return is_bound(survey, errand) and ship.sector not in errand.destinations and not survey.has_site_in_reach(ship)


def is_held(survey: Survey, errand: Errand, stops: list[str]) -> bool:
    """MOV-11, for the stops that MOV-12 leaves."""
    if not is_bound(survey, errand):
        return False
    sites = [stop for stop in stops if survey.is_free(stop)]
    return not sites or sieve(stops, stop_priorities(survey, errand.ship))[0][0] not in sites


def outcome(survey: Survey, errand: Errand, destination: str) -> list[str]:
    """Where the ship ends if it takes this destination: several sectors for a tie."""
    stops = leg(survey, errand.ship, destination).stops
    if not stops or is_held(survey, errand, stops):
        return [errand.ship.sector]
    return sieve(stops, stop_priorities(survey, errand.ship))[0]
