"""Empty sectors on a board that we have no map of.

The table points one out by its ring and the nearest planet in that ring. Several sectors can fit that description, so
a sector is known again only by the ships in it: once they have left, the same words bring in a new one.
"""

from collections.abc import Collection

from engine.core.questions import Option
from engine.core.words import counted, listed
from engine.last_light.pieces import RINGS, place
from engine.last_light.space.facts import Facts
from engine.last_light.space.geometry import by_name
from engine.last_light.state import LastLight, Sector

MAX_OPTIONS = 25
"""What one list in Discord holds."""
NEW = "empty:"
"""Begins the id of an option for a sector that has no name yet."""
_RINGS = {1: "Inner", 2: "Outer", 3: "Deep space"}


def _occupied(state: LastLight) -> set[str]:
    seats = [*state.seats, state.lumos] if state.lumos else state.seats
    return {ship.sector for seat in seats for ship in seat.ships}


def known_places(state: LastLight) -> list[str]:
    """The sectors that the table can tell by sight: planets, the centre, those with ships, and homes."""
    vacant = set(state.space.empties) - _occupied(state)
    names = by_name(name for name in state.sectors if name not in vacant)
    return sorted(names, key=lambda name: name.endswith("-home"))


def describe(state: LastLight, name: str) -> Option:
    """A sector as an option, with what makes it easy to find."""
    sector = state.sectors[name]
    details = [f"{sector.planet}, {RINGS[sector.depth]}"] if sector.planet else []
    fleets = [
        f"{seat.name}'s {counted(ship.size for ship in ships)}"
        for seat in [*state.seats, state.lumos]
        if seat and (ships := seat.ships_at(name))
    ]
    return Option(name, place(name), "; ".join([*details, listed(fleets)] if fleets else details))


def names(state: LastLight) -> dict[str, int]:
    """Every description of an empty sector, with its depth."""
    found: dict[str, int] = {}
    for depth, ring in _RINGS.items():
        near = by_name(name for name, sector in state.sectors.items() if sector.planet and sector.depth == depth)
        found |= {f"{ring} near {planet}": depth for planet in near} or {f"{ring} sector": depth}
    return found


def options(state: LastLight, depths: Collection[int] = _RINGS.keys()) -> list[Option]:
    """An option for each description at these depths. Its id is for `add`."""
    return [
        Option(NEW + name, f"Empty: {name}", "No planet and no ships")
        for name, depth in names(state).items()
        if depth in depths
    ]


def add(state: LastLight, facts: Facts, option: str, keep: Collection[str] = ()) -> str:
    """Bring in the sector that an option stands for. It takes the name of a vacant one, unless that is to be kept."""
    name = described = option.removeprefix(NEW)
    taken = _occupied(state) | set(keep) | {ship.sector for task in state.agenda for ship in task.ships}
    count = 1
    while name in taken:
        count += 1
        name = f"{described} ({count})"
    if name in state.sectors:
        _drop(state, facts, name)
    state.sectors[name] = Sector(names(state)[described], token=True)
    state.space.empties.append(name)
    state.space.unseen.append(name)
    return name


def drop_vacant(state: LastLight, facts: Facts) -> None:
    occupied = _occupied(state)
    for name in [name for name in state.space.empties if name not in occupied]:
        _drop(state, facts, name)


def _drop(state: LastLight, facts: Facts, name: str) -> None:
    facts.forget(name)
    del state.sectors[name]
    state.space.empties = [other for other in state.space.empties if other != name]
    state.space.unseen = [other for other in state.space.unseen if other != name]
