"""This module defines a board as a pack describes it: bands of arcs around the centre, and which sectors touch after
each rotation.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, pairwise
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import Field, model_validator

from engine.core.errors import Malformed
from engine.core.files import Model, reading
from engine.core.values import read_name
from engine.core.words import fold, match, quote
from engine.last_light.board.distances import Chart
from engine.last_light.model.pieces import CENTRE, MAX_SEATS

Ring = Literal["inner", "outer", "fixed"]
DEPTHS: dict[Ring, int] = {"inner": 1, "outer": 2, "fixed": 3}
CIRCLE = 360
INNER_TURN, OUTER_TURN = 90, 45
ROTATIONS = CIRCLE // OUTER_TURN
"""After this many the board is as it began."""
CORNER = 0.5
"""Arcs that share fewer degrees than this meet only at a corner."""
ASTEROID, GAP, ASK = "asteroid", "gap", "ask"
MAX_ARCS = 72

Name = Annotated[str, reading(read_name)]
RingName = Annotated[Ring, reading(lambda raw: match(str(raw), get_args(Ring), "ring"))]


def split_entry(entry: object) -> tuple[str, float | None]:
    """Split `Planet 1: 40` into a name and a width in degrees."""
    name, colon, width = str(entry).partition(":")
    if not colon:
        return read_name(name), None
    number = re.fullmatch(r"(\d{1,3}(?:[.,]\d{1,6})?) ?(?:°|deg|degrees)?", width.strip(), re.IGNORECASE)
    if not number or not 1 <= (degrees := float(number[1].replace(",", "."))) <= CIRCLE:
        raise Malformed(f"Write a name and a width of 1 to 360 degrees, as in “Planet 1: 40”, not {quote(entry)}.")
    return read_name(name), degrees


def _tidy_entry(entry: object) -> str:
    name, width = split_entry(entry)
    return name if width is None else f"{name}: {width:g}"


class Band(Model):
    """A Band is one circle of sectors, clockwise from `start` degrees past twelve o'clock."""

    ring: RingName
    start: float = Field(0, ge=-CIRCLE, le=CIRCLE)
    sectors: list[Annotated[str, reading(_tidy_entry)]] = Field(min_length=1, max_length=MAX_ARCS)

    def spans(self) -> Iterator[tuple[str, float, float]]:
        """List (name, start, width) for each entry. Entries with no width share what is left of the circle."""
        entries = [split_entry(entry) for entry in self.sectors]
        unsized = sum(width is None for _, width in entries)
        share = (CIRCLE - sum(width or 0 for _, width in entries)) / max(unsized, 1)
        start = self.start
        for name, width in entries:
            yield name, start % CIRCLE, width or share
            start += width or share


class Link(Model):
    """A Link is a chain of sectors, each touching the next: always, or only after these numbers of rotations."""

    sectors: list[Name] = Field(min_length=2, max_length=MAX_ARCS)
    rotations: list[Annotated[int, Field(ge=0, lt=ROTATIONS)]] = []

    @model_validator(mode="before")
    @classmethod
    def _bare_list(cls, data: Any) -> Any:
        return {"sectors": data} if isinstance(data, list) else data


class Arc(NamedTuple):
    """An Arc is a sector's part in one band. Degrees run clockwise from twelve o'clock, and band 0 lies next to the
    centre.
    """

    name: str
    """This is a sector's name, or ASTEROID."""
    band: int
    depth: int
    start: float
    width: float

    def overlap(self, other: "Arc") -> float:
        offset = (other.start - self.start) % CIRCLE
        return sum(max(0.0, min(self.width, at + other.width) - max(0.0, at)) for at in (offset, offset - CIRCLE))

    def is_followed_by(self, other: "Arc") -> bool:
        return (other.start - self.start - self.width + CORNER) % CIRCLE < 2 * CORNER


class Layout(Model):
    """A Layout is the map for one number of seats. `map_problems` lists what its parts get wrong about each other."""

    bands: list[Band] = Field([], max_length=12)
    """The bands run from the centre outwards."""
    extra: dict[Name, RingName] = Field({}, max_length=200)
    """These sectors lie in no band, and touch only what `links` says."""
    links: list[Link] = Field([], max_length=1000)
    walls: list[Link] = Field([], max_length=1000)
    """These sectors do not touch, whatever their arcs say."""
    homes: list[Name] = Field(min_length=2, max_length=MAX_SEATS)
    """The homes are in seat order."""
    planets: dict[Name, Name] = Field(min_length=1, max_length=40)
    """It holds each planet's colour, or ASK if that changes from game to game."""
    tokens: list[Name] | None = Field(None, max_length=400)
    """These sectors start with a deep space token. By default, all the empty sectors on the rings do."""
    outer_carries_inner: bool = True

    @cached_property
    def _charts(self) -> dict[tuple[tuple[str, ...], int, bool], Chart]:
        """Keep the charts by the seats' homes and the rotations, as `chart` has worked them out."""
        return {}

    @cached_property
    def _spellings(self) -> dict[str, str]:
        banded = [name for band in self.bands for name, _, _ in band.spans()]
        names = [CENTRE, *banded, *self.extra]
        return {fold(name): name for name in reversed(names)} | {ASTEROID: ASTEROID, GAP: GAP}

    def spelt(self, name: str) -> str:
        """Return a name as the map first spells it."""
        return self._spellings.get(fold(name), name)

    @cached_property
    def _arcs(self) -> list[Arc]:
        return [
            Arc(self.spelt(name), number, DEPTHS[band.ring], start, width)
            for number, band in enumerate(self.bands)
            for name, start, width in band.spans()
            if self.spelt(name) != GAP
        ]

    @cached_property
    def depths(self) -> dict[str, int]:
        """Return the depth of every sector that a ship can enter."""
        banded = {arc.name: arc.depth for arc in self._arcs if arc.name != ASTEROID}
        return {CENTRE: 0} | banded | {self.spelt(name): DEPTHS[ring] for name, ring in self.extra.items()}

    @cached_property
    def deep_space_tokens(self) -> list[str]:
        if self.tokens is not None:
            return list(dict.fromkeys(map(self.spelt, self.tokens)))
        taken = set(map(self.spelt, [*self.planets, *self.homes]))
        return [name for name, depth in self.depths.items() if depth in (1, 2) and name not in taken]

    @cached_property
    def colours(self) -> dict[str, str]:
        """Return each planet's colour or ASK, by its sector."""
        return {self.spelt(name): colour.lower() for name, colour in self.planets.items()}

    def turn(self, depth: int, rotations: int) -> int:
        """Return the degrees by which a ring has turned."""
        return rotations * {1: INNER_TURN + OUTER_TURN * self.outer_carries_inner, 2: OUTER_TURN}.get(depth, 0)

    def arcs(self, rotations: int) -> list[Arc]:
        """Return where everything lies once the rings have turned this often."""
        return [arc._replace(start=(arc.start + self.turn(arc.depth, rotations)) % CIRCLE) for arc in self._arcs]

    def touching(self, rotations: int, *, over_asteroids: bool = False) -> list[tuple[str, str]]:
        """Return the pairs of sectors that share an edge."""
        arcs = [arc for arc in self.arcs(rotations) if arc.name != ASTEROID]
        if over_asteroids:
            rocks = (arc for arc in self.arcs(rotations) if arc.name == ASTEROID)
            arcs += [arc._replace(name=f"{ASTEROID}:{number}") for number, arc in enumerate(rocks)]
        pairs = [(CENTRE, arc.name) for arc in arcs if arc.band == 0]
        pairs += [(one.name, other.name) for one, other in combinations(arcs, 2) if _share_an_edge(one, other)]
        walls = {frozenset(pair) for pair in self._chains(self.walls, rotations)}
        return [pair for pair in pairs + self._chains(self.links, rotations) if frozenset(pair) not in walls]

    def names_in_play(self, homes: tuple[str, ...]) -> dict[str, str]:
        """Return each sector's name in a game whose seats have these homes."""
        return {name: name for name in self.depths} | dict(zip(map(self.spelt, self.homes), homes, strict=True))

    def chart(self, homes: tuple[str, ...], rotations: int, *, over_asteroids: bool = False) -> Chart:
        key = homes, rotations % ROTATIONS, over_asteroids
        if key not in self._charts:
            names = self.names_in_play(homes)
            pairs = self.touching(rotations, over_asteroids=over_asteroids)
            self._charts[key] = Chart((names.get(one, one), names.get(other, other)) for one, other in pairs)
        return self._charts[key]

    def _chains(self, links: list[Link], rotations: int) -> list[tuple[str, str]]:
        holding = [link for link in links if not link.rotations or rotations % ROTATIONS in link.rotations]
        return [pair for link in holding for pair in pairwise(map(self.spelt, link.sectors))]


def _share_an_edge(one: Arc, other: Arc) -> bool:
    if one.band == other.band:
        return one.is_followed_by(other) or other.is_followed_by(one)
    return abs(one.band - other.band) == 1 and one.overlap(other) >= CORNER
