"""This module draws a map's rings and sectors, with nothing on them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, combinations

from bot.games.last_light import marks
from bot.games.last_light.areas import Area, Disc, Wedge, bounds
from bot.games.last_light.colours import EDGE, FILLS, PEBBLE, ROCK
from bot.views.canvas import INK, Canvas, Colour
from bot.views.collage import Collage
from engine.last_light.board.layout import ASTEROID, CIRCLE, Arc
from engine.last_light.model.pieces import CENTRE

WIDTH = 1000
SQUARE = (0, 0, WIDTH, WIDTH)
HUB = (WIDTH / 2, WIDTH / 2)
CENTRE_RADIUS, RIM_RADIUS = 72, 496
THICKNESS = {1: 1.35, 2: 1.05, 3: 0.9}
"""It holds a band's relative thickness by its depth. Inner arcs are short, and need the room."""
STAR = Disc(HUB, CENTRE_RADIUS)

Arcs = tuple[Arc, ...]
Edges = tuple[float, ...]
"""These are the radii between bands, from the centre's edge to the rim."""


def band_edges(depths: Sequence[int], rim: float = RIM_RADIUS) -> Edges:
    shares = [0, *accumulate(THICKNESS[depth] for depth in depths)]
    return tuple(CENTRE_RADIUS + (rim - CENTRE_RADIUS) * share / shares[-1] for share in shares)


def edges_of(arcs: Arcs) -> Edges:
    depths = {arc.band: arc.depth for arc in arcs}
    return band_edges([depths.get(band, 3) for band in range(max(depths) + 1)])


def _wedges(arcs: Iterable[Arc], edges: Edges) -> list[tuple[Arc, Wedge]]:
    """Arcs of one sector that lie exactly over each other are one wedge."""
    wedges: dict[tuple[str, int, float, float], tuple[Arc, Wedge]] = {}
    for arc in sorted(arcs, key=lambda arc: arc.band):
        below = wedges.pop((arc.name, arc.band - 1, arc.start, arc.width), None)
        wedge = Wedge(HUB, below[1].inner if below else edges[arc.band], edges[arc.band + 1], arc.start, arc.width)
        wedges[arc.name, arc.band, arc.start, arc.width] = arc, wedge
    return list(wedges.values())


@lru_cache(maxsize=128)
def areas_of(arcs: Arcs, edges: Edges) -> dict[str, Area]:
    """Return where each sector's contents go: in its largest wedge."""
    by_size = sorted(_wedges(arcs, edges), key=lambda pair: pair[1].size)
    return {arc.name: wedge for arc, wedge in by_size if arc.name != ASTEROID} | {CENTRE: STAR}


def _join(canvas: Canvas, wedges: list[tuple[Arc, Wedge]], fill: Colour | None) -> None:
    """Paint over the line between two wedges of one sector."""
    for (arc, lower), (other, upper) in combinations(sorted(wedges, key=lambda pair: pair[1].inner), 2):
        if arc.name == other.name != ASTEROID and abs(lower.outer - upper.inner) < 1 and (shared := arc.overlap(other)):
            start = other.start if (other.start - arc.start) % CIRCLE < arc.width else arc.start
            canvas.line(lower.rim(lower.outer, start + 0.3, shared - 0.6), fill or FILLS[arc.depth], 6)


def draw(canvas: Canvas, arcs: Arcs, edges: Edges, filled: bool = True) -> None:
    """Unfilled, only bright outlines are drawn, and what is beneath shows through."""
    wedges = _wedges(arcs, edges)
    for arc, wedge in wedges:
        fill = ROCK if arc.name == ASTEROID else FILLS[arc.depth]
        canvas.polygon(wedge.outline, *((fill, EDGE, 2) if filled else (None, INK, 3)))
        for number, spot in enumerate(wedge.spots(28, 18) if arc.name == ASTEROID else ()):
            marks.shape(canvas, spot, 5 + number * 5 % 6, "large", PEBBLE, outline=False)
    _join(canvas, wedges, None)
    canvas.polygon(STAR.outline, FILLS[0] if filled else None, EDGE, 2)


def _draw_lit(canvas: Canvas, arcs: Arcs, edges: Edges, fill: Colour, outline: Colour) -> None:
    wedges = _wedges(arcs, edges)
    for points in [wedge.outline for _arc, wedge in wedges] or [STAR.outline]:
        canvas.polygon(points, fill, outline, 5)
    _join(canvas, wedges, fill)


def light(collage: Collage, arcs: Arcs, sector: str, fill: Colour, outline: Colour) -> None:
    """Make one sector stand out."""
    own, edges = tuple(arc for arc in arcs if arc.name == sector), edges_of(arcs)
    outlines = [point for _arc, wedge in _wedges(own, edges) for point in wedge.outline] or STAR.outline
    collage.add((0, 0), bounds(outlines, 4), _draw_lit, own, edges, fill, outline)
