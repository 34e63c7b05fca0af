"""The board as a picture: the rings where there is a map, else a tile per sector, and the scoreboard."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, combinations
from math import ceil

from bot.games.last_light import marks, scoreboard
from bot.games.last_light.areas import Area, Disc, Tile, Wedge
from bot.games.last_light.sectors import PLANET_RADIUS, Placed, arrange, draw_head, draw_ships
from bot.games.last_light.text import in_board_order
from bot.views.canvas import INK, MUTED, PANEL, Canvas, rgb
from engine.last_light.board.layout import ASTEROID, CIRCLE, Arc
from engine.last_light.model.pieces import CENTRE, place
from engine.last_light.view import SectorView, View

WIDTH = 1000
HUB = (WIDTH / 2, WIDTH / 2)
CENTRE_RADIUS, RIM_RADIUS = 72, 496
THICKNESS = {1: 1.35, 2: 1.05, 3: 0.9}
"""Of a band by its depth, in proportion. Inner arcs are short, and need the room."""
RING_FILLS = ("#57503a", "#39405a", "#2a3044", "#2b2d35")
"""By depth."""
ROCK, EDGE, LINK = "#0c0c0e", "#6c7388", "#7fe0d0"
COLUMNS, TILE_HEIGHT, CAPTION, HEADING = 5, 140, 34, 46
TILE_ROWS = {"Centre and inner ring": (0, 1), "Outer ring": (2,), "Distant planets and homes": (3,)}


def band_edges(depths: Sequence[int], rim: float = RIM_RADIUS) -> list[float]:
    """The radii between bands of these depths, from the centre's edge to the rim."""
    shares = [0, *accumulate(THICKNESS[depth] for depth in depths)]
    return [CENTRE_RADIUS + (rim - CENTRE_RADIUS) * share / shares[-1] for share in shares]


def edges_of(arcs: Iterable[Arc]) -> list[float]:
    depths = {arc.band: arc.depth for arc in arcs}
    return band_edges([depths.get(band, 3) for band in range(max(depths) + 1)])


def _wedges(arcs: Iterable[Arc], edges: Sequence[float]) -> list[tuple[Arc, Wedge]]:
    """Arcs of one sector that lie exactly over each other are one wedge."""
    arcs = sorted(arcs, key=lambda arc: arc.band)
    wedges: dict[tuple[str, int, float, float], tuple[Arc, Wedge]] = {}
    for arc in arcs:
        below = wedges.pop((arc.name, arc.band - 1, arc.start, arc.width), None)
        wedge = Wedge(HUB, below[1].inner if below else edges[arc.band], edges[arc.band + 1], arc.start, arc.width)
        wedges[arc.name, arc.band, arc.start, arc.width] = arc, wedge
    return list(wedges.values())


def draw_rings(
    canvas: Canvas, view: View, edges: Sequence[float], *, filled: bool = True, lit: Mapping[str, str] = {}
) -> dict[str, Area]:
    """Unfilled, only bright outlines are drawn, and what is beneath shows through. `lit` colours some sectors."""
    wedges = _wedges(view.arcs, edges)
    for arc, wedge in wedges:
        fill = ROCK if arc.name == ASTEROID else lit.get(arc.name, RING_FILLS[arc.depth])
        canvas.polygon(wedge.outline, *((fill, EDGE, 2) if filled else (None, INK, 3)))
        for number, spot in enumerate(wedge.spots(28, 18) if arc.name == ASTEROID else ()):
            marks.shape(canvas, spot, 5 + number * 5 % 6, "large", "#4a4640", outline=False)
    for (arc, lower), (other, upper) in combinations(sorted(wedges, key=lambda pair: pair[1].inner), 2):
        if arc.name == other.name != ASTEROID and abs(lower.outer - upper.inner) < 1 and (shared := arc.overlap(other)):
            start = other.start if (other.start - arc.start) % CIRCLE < arc.width else arc.start
            canvas.line(lower.rim(lower.outer, start + 0.3, shared - 0.6), lit.get(arc.name, RING_FILLS[arc.depth]), 5)
    centre = Disc(HUB, CENTRE_RADIUS)
    canvas.polygon(centre.outline, lit.get(CENTRE, RING_FILLS[0]) if filled else None, EDGE, 2)
    areas: dict[str, Area] = {arc.name: wedge for arc, wedge in sorted(wedges, key=lambda pair: pair[1].size)}
    areas |= {name: centre for name, sector in view.sectors.items() if sector.depth == 0}
    return {name: area for name, area in areas.items() if name in view.sectors}


def _tile_rows(view: View) -> dict[str, list[SectorView]]:
    """The sectors that no arc shows. Without a map they are listed by ring, since their places are not known."""
    on_arcs = {arc.name for arc in view.arcs}
    left = [one for one in in_board_order(view) if one.name not in on_arcs and (one.depth or not view.arcs)]
    rows = {title: [one for one in left if one.depth in depths] for title, depths in TILE_ROWS.items()}
    return {title: sectors for title, sectors in rows.items() if sectors}


def _row_height(sectors: list[SectorView]) -> int:
    return HEADING + TILE_HEIGHT * ceil(len(sectors) / COLUMNS)


def _caption(sector: SectorView) -> str:
    if sector.planet:
        return sector.planet
    return place(sector.name).partition(" near ")[2].replace("Planet", "near") or place(sector.name)


def _draw_tiles(canvas: Canvas, sectors: list[SectorView], top: float) -> list[Placed]:
    placed, width = [], WIDTH / COLUMNS
    for number, sector in enumerate(sectors):
        left, y = width * (number % COLUMNS) + 4, top + TILE_HEIGHT * (number // COLUMNS)
        right, bottom = left + width - 8, y + TILE_HEIGHT - 8
        canvas.box((left, y, right, bottom), RING_FILLS[sector.depth], PANEL, 2, 12)
        caption = marks.fitted(canvas, _caption(sector) + " ?" * (sector.token and not sector.planet), 30, width - 16)
        canvas.text((left + width / 2 - 4, bottom - CAPTION / 2 - 2), caption, 30, INK)
        placed.append(arrange(sector, Tile((left + 2, y + 2, right - 2, bottom - CAPTION + 4)), named=False))
    return placed


def _draw_moves(canvas: Canvas, view: View, placed: dict[str, Placed]) -> None:
    colours = {seat.id: rgb(seat.colour) for seat in view.fleets}
    for move in {(move.seat, move.origin, move.destination): move for move in view.moves}.values():
        if move.origin in placed and move.destination in placed and move.seat in colours:
            start = placed[move.origin].head or placed[move.origin].middle
            end, gap = placed[move.destination].landing(move.seat, start)
            marks.arrow(canvas, start, end, colours[move.seat], PLANET_RADIUS, gap)


def draw_pieces(canvas: Canvas, view: View, placed: dict[str, Placed]) -> None:
    _draw_moves(canvas, view, placed)
    for one in placed.values():
        draw_head(canvas, view, one)
    for one in placed.values():
        draw_ships(canvas, view, one)


def draw(view: View, links: Iterable[tuple[str, str]] = ()) -> bytes | None:
    """`links` are drawn as lines between sectors, to check a map by."""
    if not view.sectors:
        return None
    rows, top = _tile_rows(view), WIDTH if view.arcs else 0
    foot = top + sum(map(_row_height, rows.values()))
    canvas = Canvas(WIDTH, foot + scoreboard.height(view))
    areas = draw_rings(canvas, view, edges_of(view.arcs)) if view.arcs else {}
    placed = {name: arrange(view.sectors[name], area) for name, area in areas.items()}
    for title, sectors in rows.items():
        canvas.text((10, top + HEADING / 2), title, 32, MUTED, "lm", bold=True)
        placed |= {one.sector.name: one for one in _draw_tiles(canvas, sectors, top + HEADING)}
        top += _row_height(sectors)
    for ends in links:
        canvas.line([placed[name].head or placed[name].middle for name in ends], LINK, 3)
    draw_pieces(canvas, view, placed)
    scoreboard.draw(canvas, view, foot)
    return canvas.png()
