"""This module holds our rulings against moves that undo each other: turning back (MOV-10), and trading
places (MOV-2).
"""

from msgspec import Struct

from engine.core.phrases import Phrase, _
from engine.last_light.model import names
from engine.last_light.model.names import by_name
from engine.last_light.model.state import Ship
from engine.last_light.rules.movement.survey import Survey


class Objection(Struct, frozen=True):
    rule: str
    text: Phrase
    """It has the placeholders `{ship}` and `{goal}` still open."""


class DetourError(Exception):
    """The ship has dropped its destination, and its goals are read again."""


def behind(survey: Survey, ship: Ship) -> list[str]:
    """Return the places to which it does not turn back."""
    if survey.settings.turns_back or survey.controls(ship.sector):
        return []
    return survey.seat.came_from.get(ship.sector, [])


def remember(survey: Survey) -> None:
    """After a fleet's moves, note where the ships came from that found no enemy and no unexplored planet."""
    came_from: dict[str, set[str]] = {}
    for ship in survey.finished:
        origin, stop = survey.began[ship], survey.sectors[ship.sector]
        found = ship.sector in survey.enemies or (stop.planet and stop.token)
        if origin != ship.sector and not found and _is_a_place(survey, origin):
            came_from.setdefault(ship.sector, set()).add(origin)
    survey.seat.came_from = {stop: by_name(origins) for stop, origins in came_from.items()}


def _is_a_place(survey: Survey, name: str) -> bool:
    """The ruling speaks only of planets, homes and the centre."""
    sector = survey.sectors.get(name)
    return bool(sector and (sector.planet or not sector.depth or name.endswith("-home")))


def _fights_in(survey: Survey, ship: Ship, sector: str) -> bool:
    return sector in survey.enemies or survey.can_bombard(ship, sector)


def trades_places(survey: Survey, ship: Ship, stop: str) -> bool:
    """Another ship has just left the stop, for this ship's sector or on an errand that this one could have run."""
    if survey.would_swap(ship, stop):
        return True
    if not (leavers := survey.leavers.get(stop)) or _fights_in(survey, ship, stop):
        return False
    errands = {one.sector for one in leavers if one.size == ship.size or not _fights_in(survey, one, one.sector)}
    return not errands.isdisjoint(survey.reach(ship))


def objection(survey: Survey, ship: Ship, stop: str) -> Objection | None:
    """Return why a ship on its way somewhere does not stop here."""
    if stop in behind(survey, ship):
        return Objection(
            "MOV-10", _("{ship} gives up {goal}: it would turn back to {place}.", place=names.sector(stop))
        )
    if trades_places(survey, ship, stop):
        text = _("{ship} gives up {goal}: it would only trade places with the ship that left {place}.")
        return Objection("MOV-2", text.filled(place=names.sector(stop)))
    return None


def drop(survey: Survey, ship: Ship, destination: str) -> DetourError:
    survey.dropped.add((ship.sector, ship.size, destination))
    return DetourError()
