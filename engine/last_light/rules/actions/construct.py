"""Construct."""

from engine.last_light.model.state import Seat
from engine.last_light.rules import building, reminders
from engine.last_light.rules.turn import Turn


def skip(turn: Turn, seat: Seat) -> str | None:
    return reminders.skip(turn, seat, "construct", _skip_rule)


def _skip_rule(turn: Turn, seat: Seat) -> str | None:
    """CON-1."""
    settings = turn.settings(seat)
    ships = building.affordable(turn.state, seat, settings)
    if len(ships) >= settings.construct_ships or ships.count("large") >= settings.construct_larges:
        return None
    sites = building.colony_sites(turn, seat)
    enough = len(ships) >= settings.construct_ships_with_slot
    good_slot = any(building.SLOTS[site] != "grey" for site in sites)
    if (sites and enough) or good_slot or building.sites(turn, seat) != sites:  # Only the last may be a question.
        return None
    if ships:
        return f"only {len(ships)} ships" if len(ships) > 1 else "only one ship"
    return "only a grey colony slot" if sites else "nothing to build"


def resolve(turn: Turn, seat: Seat) -> None:
    ships = building.affordable(turn.state, seat, turn.settings(seat))
    for size in ships:
        building.build_ship(turn, seat, size, building.choose_source(turn, seat, size), "CON-2")
    if sites := building.sites(turn, seat):
        building.place_extractor(turn, seat, building.choose_site(turn, seat, sites))
    elif not ships:
        turn.note("It can build nothing now.", "DECK-1", ruling=True)
