"""A game's board is set up from its map, or from the planets that the table names."""

from functools import lru_cache
from itertools import pairwise
from typing import Any

from engine.core.errors import Illegal
from engine.core.packs import Pack
from engine.core.phrases import _, all_of
from engine.core.turn import Turn
from engine.core.values import Spec
from engine.last_light.board import planets
from engine.last_light.board.distances import Chart
from engine.last_light.board.layout import Layout
from engine.last_light.board.layout_check import SoundLayout
from engine.last_light.model.pieces import CENTRE, MAX_SEATS, home_of
from engine.last_light.model.state import LastLight, Sector

MAPS: Spec[Layout] = Spec(
    "maps.*",
    SoundLayout,
    _("The map for {seats} seats"),
    stars=("seats",),
    names=(tuple(map(str, range(2, MAX_SEATS + 1))),),
    optional=True,
)
SPECS: tuple[Spec[Any], ...] = (MAPS,)


def pack_problems(pack: Pack) -> list[tuple[str, str]]:
    return [
        (f"{MAPS.key(seats)}.homes", f"A map for {seats} seats needs {seats} homes, not {len(layout.homes)}.")
        for seats in pack.names(MAPS)
        if (layout := pack.get(MAPS, seats)) and len(layout.homes) != int(seats)
    ]


def check_seats(pack: Pack, count: int) -> None:
    if pack.practice and pack.get(MAPS, count) is None:
        known = all_of(pack.names(MAPS))
        raise Illegal(_("The practice pack has maps for {known} seats, not for {seats}.", known=known, seats=count))


def layout_of(state: LastLight) -> Layout | None:
    return state.pack.get(MAPS, len(state.seats)) if state.space.source == "map" else None


@lru_cache(maxsize=64)
def _linked(links: tuple[tuple[str, ...], ...], asteroids: frozenset[str]) -> Chart:
    return Chart(pair for chain in links for pair in pairwise(chain) if asteroids.isdisjoint(pair))


def chart_of(state: LastLight, *, over_asteroids: bool = False) -> Chart:
    """Return the distances of a mapped game, as its rings stand now."""
    if layout := layout_of(state):
        return layout.chart(
            tuple([home_of(seat.id) for seat in state.seats]), state.rotations, over_asteroids=over_asteroids
        )
    asteroids = frozenset(name for name, sector in state.sectors.items() if sector.asteroid and not over_asteroids)
    return _linked(tuple(map(tuple, state.space.links)), asteroids)


def set_up(turn: Turn[LastLight], layout: Layout | None) -> None:
    """Fill the board for the final seats: from a map, or with the planets that the table names."""
    state = turn.state
    homes = tuple(seat.home for seat in state.seats)
    if layout is None:
        state.space.source = "table"
        state.sectors = {CENTRE: Sector(0)} | {home: Sector(3) for home in homes} | planets.ask_planets(turn)
        return
    state.space.source, state.sectors = "map", sectors_of(layout, homes)


def sectors_of(layout: Layout, homes: tuple[str, ...]) -> dict[str, Sector]:
    """Return a map's sectors as a game begins, under their names in a game whose seats have these homes."""
    return {
        in_play: Sector(
            layout.depths[name],
            layout.colours.get(name, ""),
            token=name in layout.colours or name in layout.deep_space_tokens,
        )
        for name, in_play in layout.names_in_play(homes).items()
    }
