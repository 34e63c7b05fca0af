"""Empty sectors on a board that we have no map of.

The table points one out by its ring and the nearest planet in that ring. Several sectors can fit that description, so
a sector is known again only by the ships in it: once they have left, the same words bring in a new one. Moves by eye
need only its ring.
"""

from collections.abc import Collection
from itertools import count, islice

from engine.core.questions import Option
from engine.core.words import counted, listed
from engine.last_light.board.facts import Facts
from engine.last_light.board.geometry import by_name
from engine.last_light.model.pieces import RINGS, place
from engine.last_light.model.state import LastLight, Sector

MAX_OPTIONS = 25
"""What one list in Discord holds."""
NEW = "empty:"
"""Begins the id of an option for a sector that has no name yet."""
IN_RING = "ring:"
"""The same, where only its ring is asked. The id holds the name that it will have."""
WITH_TOKEN, NO_TOKEN = "+token", "+none"
_SPACES = {1: "Inner space", 2: "Outer space", 3: "Distant space"}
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
    taken = _in_use(state) | set(keep)
    number = 1
    while name in taken:
        number += 1
        name = f"{described} ({number})"
    _bring_in(state, facts, name, names(state)[described])
    return name


def latest(state: LastLight, option: str) -> str:
    """The sector that an option last brought in."""
    return next(name for name in reversed(state.space.empties) if name.partition(" (")[0] == option.removeprefix(NEW))


def by_ring(
    state: LastLight, depths: Collection[int] = _RINGS.keys(), *, tokens: bool = False, skip: int = 0
) -> list[Option]:
    """An option for an empty sector in each ring, or one with a token and one without. Its id is for `add_by_ring`."""
    found, taken = [], _in_use(state)
    for depth in depths:
        space = _SPACES[depth]
        free = (name for name in (space if n == 1 else f"{space} {n}" for n in count(1)) if name not in taken)
        id, label = IN_RING + next(islice(free, skip, None)), f"{'Other empty' if skip else 'Empty'} {space.lower()}"
        kinds = {WITH_TOKEN: ", with a token", NO_TOKEN: ", no token"} if tokens else {"": ""}
        found += [Option(id + kind, label + words, "No planet and no ships") for kind, words in kinds.items()]
    return found


def name_of(option: str) -> str:
    return option.removeprefix(IN_RING).partition("+")[0]


def ring_of(option: str) -> int:
    return next(depth for depth, space in _SPACES.items() if name_of(option).startswith(space))


def add_by_ring(state: LastLight, option: str) -> str:
    """Chosen for several ships of one report, it is one sector."""
    name = name_of(option)
    if name not in _in_use(state):
        _bring_in(state, Facts(state), name, ring_of(option))
        if option.endswith((WITH_TOKEN, NO_TOKEN)):
            state.space.unseen.remove(name)
            state.sectors[name].token = option.endswith(WITH_TOKEN)
    return name


def _in_use(state: LastLight) -> set[str]:
    return _occupied(state) | {ship.sector for task in state.agenda for ship in task.ships}


def _bring_in(state: LastLight, facts: Facts, name: str, depth: int) -> None:
    if name in state.sectors:
        _drop(state, facts, name)
    state.sectors[name] = Sector(depth, token=True)
    state.space.empties.append(name)
    state.space.unseen.append(name)


def drop_vacant(state: LastLight, facts: Facts) -> None:
    occupied = _occupied(state)
    for name in [name for name in state.space.empties if name not in occupied]:
        _drop(state, facts, name)


def _drop(state: LastLight, facts: Facts, name: str) -> None:
    facts.forget(name)
    del state.sectors[name]
    state.space.empties = [other for other in state.space.empties if other != name]
    state.space.unseen = [other for other in state.space.unseen if other != name]
