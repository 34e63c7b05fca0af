"""This module writes any state as a position, with every field written out."""

from collections.abc import Iterable
from typing import Any

from engine.last_light.cards import stored
from engine.last_light.cards.kinds.changes import Speed
from engine.last_light.cards.power import Power
from engine.last_light.cards.values import FACTION_EFFECT, TECH_EFFECT
from engine.last_light.model import values
from engine.last_light.model.pieces import BIGNESS, UNITS, WORTH
from engine.last_light.model.state import LastLight, Seat, Sector, Ship
from engine.last_light.positions.written import UNKNOWN


def _bag(pieces: Iterable[str]) -> str:
    return " ".join(pieces)


def _names(names: list[str]) -> str | list[str]:
    """Write the names as a bag, unless a name would fall apart in a bag."""
    return list(names) if any(" " in name or "," in name for name in names) else _bag(names)


def _damage(ships: list[Ship]) -> str | list[str]:
    damaged = [ship for ship in ships if ship.damage]
    bags = [_bag([ship.size] * ship.damage) for ship in damaged]
    return _bag(bags) if len({ship.size for ship in damaged}) == len(damaged) else bags


def _seat(seat: Seat) -> dict[str, Any]:
    stacks: dict[str, list[Ship]] = {}
    for ship in sorted(seat.ships, key=lambda ship: (ship.sector, BIGNESS[ship.size], -ship.damage)):
        stacks.setdefault(ship.sector, []).append(ship)
    held = sorted(seat.graveyard.items())
    return {
        "light": seat.light,
        "resources": _bag(sorted(seat.resources, key=WORTH.__getitem__)),
        "card": seat.card or "",
        "deck": list(seat.deck),
        "discard": list(seat.discard),
        "ships": {sector: _bag(ship.size for ship in ships) for sector, ships in stacks.items()},
        "damage": {sector: damage for sector, ships in stacks.items() if (damage := _damage(ships))},
        "came_from": {sector: _names(left) for sector, left in sorted(seat.came_from.items()) if sector in stacks},
        "colony": _bag(sorted(seat.colony, key=WORTH.__getitem__)),
        "planets": _names(seat.planets),
        "graveyard": {owner: _bag(sorted(units, key=UNITS.index)) for owner, units in held if units},
        "achievement": seat.achievement,
        "achieved": seat.achieved,
        "shown": seat.shown,
        "hand": list(seat.hand),
        "techs": dict(sorted(seat.techs.items())),
        "exhausted": list(seat.exhausted),
        "uses": dict(sorted(seat.uses.items())),
        "faction": seat.faction,
        "human": seat.human,
        "difficulty": seat.difficulty,
    }


def _sector(sector: Sector) -> dict[str, Any]:
    return {
        "depth": sector.depth,
        "planet": sector.planet,
        "yields": UNKNOWN if sector.planet and sector.yields is None else _bag(sector.yields or ()),
        "token": (sector.rank or True) if sector.token else 0,
        "asteroid": sector.asteroid,
        "effect": sector.effect or "none",
    }


def _tech(state: LastLight, name: str) -> dict[str, Any]:
    """Write as much of a tech as the pack knows."""
    kind, cost = state.pack.get(values.TECH_KIND, name), state.pack.get(values.TECH_COST, name)
    effect = state.pack.get(TECH_EFFECT, name)
    written: dict[str, Any] = {"kind": kind, "cost": None if cost is None else _bag(cost), "move": 0, "effect": effect}
    for speed in range(1, 10):
        if stored.reading_of(effect or "none", kind or "mod").powers == (Power(changes=(Speed(step=speed),)),):
            written |= {"move": speed, "effect": "none"}
    return {key: value for key, value in written.items() if value is not None}


def write_position(state: LastLight) -> dict[str, Any]:
    seats = state.fleets
    techs = {*state.tech_deck, *(name for seat in seats for name in (*seat.hand, *seat.techs))}
    factions = sorted({seat.faction for seat in seats if seat.faction})
    position = {
        "links": [_names(chain) for chain in state.space.links],
        "sectors": {name: _sector(sector) for name, sector in sorted(state.sectors.items())},
        "techs": {name: _tech(state, name) for name in sorted(techs)},
        "factions": {name: {"effect": state.pack.get(FACTION_EFFECT, name) or "none"} for name in factions},
        "draw": list(state.tech_deck),
        "seats": {seat.id: _seat(seat) for seat in seats},
        "crowding_limits_attacks": state.crowding_limits_attacks,
    }
    return position if state.hits is None else position | {"hits": dict(state.hits), "symbols": dict(state.symbols)}
