"""The board of a game: where its geometry comes from, how it is set up, and how a human's ship is placed on it."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import Any

from engine.core.errors import Illegal
from engine.core.packs import Pack
from engine.core.questions import Choice, Field, Option
from engine.core.values import Spec
from engine.core.words import listed, plural
from engine.last_light.board import empties, planets
from engine.last_light.board.chart import Chart
from engine.last_light.board.facts import Facts
from engine.last_light.board.geometry import Geometry, by_name
from engine.last_light.board.layout import Layout
from engine.last_light.board.layout_check import SoundLayout
from engine.last_light.board.mapped import Mapped
from engine.last_light.board.table import Table
from engine.last_light.model.pieces import CENTRE, MAX_SEATS, home_of, place
from engine.last_light.model.state import LastLight, Sector
from engine.last_light.rules.turn import Turn

MAPS: Spec[Layout] = Spec(
    "maps.*",
    SoundLayout,
    "The map for {0} seats",
    names=(tuple(map(str, range(2, MAX_SEATS + 1))),),
    optional=True,
)
SPECS: tuple[Spec[Any], ...] = (MAPS,)
EMPTY = empties.NEW
"""The answer to `destination_field` that means an empty sector which is still to be pointed out."""
ELSEWHERE = "elsewhere:"


def pack_problems(pack: Pack) -> list[tuple[str, str]]:
    return [
        (f"{MAPS.key(seats)}.homes", f"A map for {seats} seats needs {seats} homes, not {len(layout.homes)}.")
        for seats in pack.names(MAPS)
        if (layout := pack.get(MAPS, seats)) and len(layout.homes) != int(seats)
    ]


def check_seats(pack: Pack, count: int) -> None:
    if pack.practice and pack.get(MAPS, count) is None:
        raise Illegal(f"The practice pack has maps for {listed(pack.names(MAPS))} seats, not for {count}.")


def is_mapped(state: LastLight) -> bool:
    """Whether geometry needs no question."""
    return state.space.source in ("links", "map")


def is_by_eye(state: LastLight) -> bool:
    """Whether the automas' ships get hints, where there is no map to work their moves out on."""
    return state.space.source == "eye"


def layout_of(state: LastLight) -> Layout | None:
    return state.pack.get(MAPS, len(state.seats)) if state.space.source == "map" else None


@lru_cache(maxsize=64)
def _linked(links: tuple[tuple[str, ...], ...], asteroids: frozenset[str]) -> Chart:
    return Chart(pair for chain in links for pair in pairwise(chain) if asteroids.isdisjoint(pair))


def chart_of(state: LastLight) -> Chart:
    """The distances of a mapped game, as its rings stand now."""
    if layout := layout_of(state):
        return layout.chart(tuple([home_of(seat.id) for seat in state.seats]), state.rotations)
    asteroids = frozenset(name for name, sector in state.sectors.items() if sector.asteroid)
    return _linked(tuple(map(tuple, state.space.links)), asteroids)


def geometry(turn: Turn) -> Geometry:
    state = turn.state
    return Mapped(chart_of(state), state.sectors) if is_mapped(state) else Table(turn)


def set_up(turn: Turn) -> None:
    """Fill the board for the final seats: from the pack's map, or with the planets that the table names."""
    state = turn.state
    homes = tuple(seat.home for seat in state.seats)
    layout = state.pack.get(MAPS, len(homes))
    if layout is None:
        state.space.source = "eye" if is_by_eye(state) else "table"
        state.sectors = {CENTRE: Sector(0)} | {home: Sector(3) for home in homes} | planets.ask_planets(turn)
        return
    if len(layout.homes) != len(homes):
        raise Illegal(f"The pack's map for {len(homes)} seats has {plural(len(layout.homes), 'home')}.")
    state.space.source = "map"
    names = layout.names_in_play(homes)
    state.sectors = {names[name]: Sector(depth) for name, depth in layout.depths.items()}
    for name, colour in planets.colours_on(turn, layout).items():
        state.sectors[name].planet, state.sectors[name].token = colour, True
    for name in layout.deep_space_tokens:
        state.sectors[name].token = True


def rotate(turn: Turn) -> None:
    """The rings have turned: of the table's answers, only those that no turning can change are kept."""
    if not is_mapped(turn.state):
        facts = Facts(turn.state)
        facts.keep_lasting()
        empties.drop_vacant(turn.state, facts)


def forget_answers(state: LastLight) -> None:
    """Have every distance asked again, after a wrong answer that is too old to take back."""
    facts = Facts(state)
    facts.clear()
    empties.drop_vacant(state, facts)


def reachable(turn: Turn, origin: str, speed: int) -> list[str]:
    """In a mapped game, the other sectors in reach, by name."""
    return by_name(sector for sector, moves in chart_of(turn.state)[origin].items() if 0 < moves <= speed)


def destination_field(turn: Turn, id: str, label: str, origin: str | None) -> Field:
    """Where a human's ship has gone, for `destination` to read. It may have jumped, so every place is offered."""
    state = turn.state
    places: Iterable[str] = by_name(name for name, sector in state.sectors.items() if not sector.asteroid)
    if not is_mapped(state):
        places = empties.known_places(state)
        if origin and is_by_eye(state):
            ring = state.sectors[origin].depth
            places = sorted(
                places, key=lambda name: name.endswith("-home") or abs(state.sectors[name].depth - ring) > 1
            )
    elif origin:
        places = sorted(places, key=chart_of(state)[origin].__getitem__)
    options = [Option(origin, f"Stays in {place(origin)}")] if origin else []
    options += [empties.describe(state, name) for name in places if name != origin]
    if is_by_eye(state):
        options[bool(origin) : bool(origin)] = empties.by_ring(state) + empties.by_ring(state, (1, 2), skip=1)
    elif not is_mapped(state):
        options.insert(bool(origin), Option(EMPTY, "An empty sector, with no ships or planet"))
    if len(options) > empties.MAX_OPTIONS:
        options[empties.MAX_OPTIONS - 1 :] = [Option(ELSEWHERE, "Somewhere else")]
    return Choice(id, label, tuple(options), origin)


def destination(turn: Turn, id: str, answer: str, seat: str | None) -> str:
    """The sector that an answer to `destination_field` means, asking which one where the answer leaves that open."""
    state = turn.state
    if answer in state.sectors:
        return answer
    if answer.startswith(empties.IN_RING):
        return empties.add_by_ring(state, answer)
    about = {"ask": "place", "field": id}
    if answer == ELSEWHERE:
        places = by_name(state.sectors) if is_mapped(state) else empties.known_places(state)
        options = [empties.describe(state, name) for name in places if not state.sectors[name].asteroid]
        return turn.choose(f"{id}:where", "Where did the ship go?", options, seat=seat, topic="place", about=about)
    if is_by_eye(state):
        rings = empties.by_ring(state)
        return empties.add_by_ring(
            state, turn.choose(f"{id}:ring", "Which ring?", rings, seat=seat, topic="place", about=about)
        )
    earlier = [given for key, given in turn.used.items() if key.endswith(":empty") and key != f"{id}:empty"]
    text = "Which empty sector? Pick its ring and the nearest planet in that ring."
    chosen = turn.choose(f"{id}:empty", text, empties.options(state), seat=seat, topic="place", about=about)
    # The ships of one report that are given the same words have gone to the same sector.
    return empties.latest(state, chosen) if chosen in earlier else empties.add(state, Facts(state), chosen)
