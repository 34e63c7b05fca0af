"""This module draws the board: the rings where there is a map, else a tile per sector, and the scoreboard."""

from collections.abc import Iterable, Sequence
from math import ceil

from bot.games.last_light import marks, rings, scoreboard
from bot.games.last_light.areas import Rectangle, bounds
from bot.games.last_light.colours import FILLS, HIGHLIGHT, colours_of
from bot.games.last_light.rings import WIDTH, Arcs
from bot.games.last_light.sectors import PLANET_RADIUS, Placed, add_head, add_ships, arrange
from bot.games.last_light.text import from_the_centre
from bot.views.canvas import INK, MUTED, PANEL, Canvas, Point, rgb
from bot.views.collage import Collage
from engine.core.phrases import Words, _
from engine.last_light.model import names
from engine.last_light.view import MoveView, SectorView, View

COLUMNS, TILE_HEIGHT, CAPTION, HEADING = 5, 140, 34, 46
TILE_WIDTH = WIDTH / COLUMNS - 8
TILE_ROWS = {_("Centre and inner ring"): (0, 1), _("Outer ring"): (2,), _("Distant planets and homes"): (3,)}


def add_rings(collage: Collage, view: View, arcs: Arcs) -> dict[str, Placed]:
    """Add the bare map, and return where the contents of its sectors go."""
    edges = rings.edges_of(arcs)
    collage.ground(rings.SQUARE, rings.draw, arcs, edges)
    areas = rings.areas_of(arcs, edges)
    return {name: arrange(view.sectors[name], area) for name, area in areas.items() if name in view.sectors}


def _tile_rows(view: View) -> dict[Words, list[SectorView]]:
    """Return by ring the sectors that no arc shows, and then a tile for each seat's ships that are in none."""
    on_arcs = {arc.name for arc in view.arcs}
    left = [one for one in from_the_centre(view) if one.name not in on_arcs and (one.depth or not view.arcs)]
    rows = {title: [one for one in left if one.depth in depths] for title, depths in TILE_ROWS.items()}
    rows[_("Ships whose exact place I do not know")] = [
        SectorView(seat.id, 3, ships=ships)
        for seat in view.fleets
        if (ships := tuple(ship for ship in seat.ships if ship.sector not in view.sectors))
    ]
    return {title: sectors for title, sectors in rows.items() if sectors}


def _row_height(sectors: list[SectorView]) -> int:
    return HEADING + TILE_HEIGHT * ceil(len(sectors) / COLUMNS)


def _draw_heading(canvas: Canvas, title: Words) -> None:
    canvas.text((10, HEADING / 2), title, 32, MUTED, "lm", bold=True)


def _draw_tile(canvas: Canvas, depth: int, caption: Words) -> None:
    bottom = TILE_HEIGHT - 8
    canvas.box((0, 0, TILE_WIDTH, bottom), FILLS[depth], PANEL, 2, 12)
    canvas.text((TILE_WIDTH / 2, bottom - CAPTION / 2 - 2), marks.fitted(caption, 30, TILE_WIDTH - 8), 30, INK)


def _add_tiles(collage: Collage, view: View, sectors: list[SectorView], top: float) -> dict[str, Placed]:
    placed = {}
    for number, sector in enumerate(sectors):
        x, y = WIDTH / COLUMNS * (number % COLUMNS) + 4, top + TILE_HEIGHT * (number // COLUMNS)
        caption = sector.colour or (names.sector if sector.name in view.sectors else names.seat)(sector.name)
        collage.add((x, y), (0, 0, TILE_WIDTH + 1, TILE_HEIGHT), _draw_tile, sector.depth, caption)
        room = Rectangle((x + 2, y + 2, x + TILE_WIDTH - 2, y + TILE_HEIGHT - CAPTION - 4))
        placed[sector.name] = arrange(sector, room, named=False)
    return placed


def _add_arrow(collage: Collage, start: Point, landing: tuple[Point, float], colour: str) -> None:
    (x, y), gap = landing
    end = round(x - start[0]), round(y - start[1])
    collage.add(start, bounds([(0, 0), end], 56), marks.arrow, end, colour, PLANET_RADIUS, gap)


def add_pieces(collage: Collage, view: View, placed: dict[str, Placed], moves: Sequence[MoveView] = ()) -> None:
    colours = {seat.id: rgb(seat.colour) for seat in view.fleets}
    for seat, origin, destination in dict.fromkeys((move.seat, move.origin, move.destination) for move in moves):
        if origin in placed and destination in placed and seat in colours:
            start = placed[origin].head or placed[origin].middle
            _add_arrow(collage, start, placed[destination].landing(seat, start), colours[seat])
    badges = {seat.id: marks.badge(seat) for seat in view.fleets}
    for one in placed.values():
        add_head(collage, badges, one)
    for one in placed.values():
        add_ships(collage, badges, one)


def draw(view: View, links: Iterable[tuple[str, str]] = ()) -> bytes | None:
    """`links` are drawn as lines between sectors, to check a map by."""
    if not view.sectors:
        return None
    rows, top = _tile_rows(view), WIDTH if view.arcs else 0
    foot = top + sum(map(_row_height, rows.values()))
    collage = Collage((0, 0, WIDTH, foot + scoreboard.height(view)), colours_of(view))
    placed = add_rings(collage, view, view.arcs) if view.arcs else {}
    for title, sectors in rows.items():
        collage.add((0, top), (0, 0, WIDTH, HEADING), _draw_heading, title)
        placed |= _add_tiles(collage, view, sectors, top + HEADING)
        top += _row_height(sectors)
    for pair in links:
        ends = tuple(placed[name].head or placed[name].middle for name in pair)
        collage.add((0, 0), bounds(ends, 4), Canvas.line, ends, HIGHLIGHT, 3)
    add_pieces(collage, view, placed, () if view.arcs_before else view.moves)
    scoreboard.add(collage, view, foot)
    return collage.png()
