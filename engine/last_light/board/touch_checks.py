"""This module asks “Do these touch?” of pairs that a few minutes on the clock would decide otherwise, and corrects a
map by them.
"""

from itertools import combinations
from typing import NamedTuple

from engine.last_light.board.layout import ASTEROID, CIRCLE, ROTATIONS, Arc, Link
from engine.last_light.board.sketch import Sketch, pairs_of

CHECKS = 5
DOUBTFUL = 15
"""This is in degrees, and is half an hour: edges further apart than this are not mistaken for each other."""


class ClosePair(NamedTuple):
    one: str
    other: str
    band: int
    """They would meet on this band's outer edge."""
    degrees: float


def _way(start: float, end: float) -> float:
    """Return the shorter way round, in degrees clockwise."""
    return (end - start + CIRCLE / 2) % CIRCLE - CIRCLE / 2


def _margin(one: Arc, other: Arc) -> tuple[float, float]:
    """Return how far it is from one's end to the other's start, either way round, and the place halfway."""
    gaps = []
    for first, second in ((one, other), (other, one)):
        end = first.start + first.width
        gap = _way(end, second.start)
        gaps.append((abs(gap), (end + gap / 2) % CIRCLE))
    return min(gaps)


def _rank(margin: float, check: ClosePair, chosen: list[ClosePair]) -> tuple[float, ...]:
    clear = min((abs(_way(done.degrees, check.degrees)) for done in chosen), default=0)
    return sum(done.band == check.band for done in chosen), margin, -clear


def checks(sketch: Sketch, rotations: int) -> list[ClosePair]:
    """Return the closest calls, with no sector in two of them, spread over the bands and round the board."""
    arcs = [arc for arc in sketch.arcs(rotations) if arc.name != ASTEROID]
    bands = {name: {arc.band for arc in arcs if arc.name == name} for name in sketch.depths}
    close = [
        (margin, ClosePair(one.name, other.name, one.band, degrees))
        for one, other in combinations(arcs, 2)
        if other.band == one.band + 1 and bands[one.name].isdisjoint(bands[other.name])
        for margin, degrees in [_margin(one, other)]
        if margin <= DOUBTFUL
    ]
    chosen: list[ClosePair] = []
    while close and len(chosen) < CHECKS:
        _, check = min(close, key=lambda one: _rank(one[0], one[1], chosen))
        chosen.append(check)
        close = [one for one in close if not {one[1].one, one[1].other} & {check.one, check.other}]
    return sorted(chosen, key=lambda check: check.degrees)


def touch(sketch: Sketch, one: str, other: str, rotations: int) -> bool:
    return any({one, other} == set(pair) for pair in sketch.touching(rotations))


def _alike(sketch: Sketch, one: str, other: str, rotations: int) -> set[int]:
    """Return the numbers of rotations after which the two lie to each other as they do after this rotation."""
    depths = sketch.depths[one], sketch.depths[other]
    apart = [(sketch.turn(depths[0], n) - sketch.turn(depths[1], n)) % CIRCLE for n in range(ROTATIONS)]
    return {n for n in range(ROTATIONS) if not all(depths) or apart[n] == apart[rotations % ROTATIONS]}


def _changed(sketch: Sketch, chains: list[Link], pair: set[str], when: set[int], *, holds: bool) -> list[Link]:
    links = pairs_of(sketch, chains)
    before = {n for link in links if set(link.sectors) == pair for n in link.rotations or range(ROTATIONS)}
    now = before | when if holds else before - when
    own = Link(sectors=sorted(pair), rotations=sorted(now) if len(now) < ROTATIONS else [])
    return [link for link in links if set(link.sectors) != pair] + [own] * bool(now)


def corrected(sketch: Sketch, one: str, other: str, rotations: int, *, touching: bool) -> Sketch:
    """Return the map with the table's word on a pair, wherever the rings bring the two into the same position."""
    if touch(sketch, one, other, rotations) == touching:
        return sketch
    pair, when = {one, other}, _alike(sketch, one, other, rotations)
    return sketch.but(
        links=_changed(sketch, sketch.links, pair, when, holds=touching),
        walls=_changed(sketch, sketch.walls, pair, when, holds=not touching),
    )
