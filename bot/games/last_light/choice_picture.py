"""This module draws the picture beside a turn. A phone shows it small, so it holds only what the turn is about."""

from collections import Counter
from textwrap import wrap

from bot.games.last_light import picture, rings, scoreboard
from bot.games.last_light.areas import Area, bounds
from bot.games.last_light.colours import DARK, HIGHLIGHT, IN_REACH, ORIGIN, PIECE_COLOURS, colours_of
from bot.games.last_light.rings import WIDTH
from bot.views.canvas import INK, Box, Canvas, Point, shrunk
from bot.views.collage import Collage
from bot.views.lettering import legible
from engine.core.phrases import _
from engine.last_light.view import MoverView, View

MARGIN, LEAST_SIDE = 14, 420
OVERVIEW_ZOOM = 0.7
"""That is still more pixels than Discord shows beside a choice, at half the cost. Board gives the full size."""


def draw(view: View) -> bytes | None:
    if not view.arcs:
        return picture.draw(view)
    areas = rings.areas_of(view.arcs, rings.edges_of(view.arcs))
    if view.mover and areas.keys() >= {view.mover.ship.sector, *view.mover.reach}:
        return _close_up(view, view.mover, areas)
    return _overview(view)


def _draw_caption(canvas: Canvas) -> None:
    for number, line in enumerate(wrap(legible(_("Before the rings turn")), 11)):
        canvas.text((6, 24 + 34 * number), line, shrunk(line, 36, 190), HIGHLIGHT, "lm", bold=True)


def _overview(view: View) -> bytes:
    """Those with a board on the table carry the moves out, so they see the rings as they stood for those moves."""
    height = WIDTH + scoreboard.KEY_HEIGHT + scoreboard.STRIP_HEIGHT
    collage = Collage((0, 0, WIDTH, height), colours_of(view), OVERVIEW_ZOOM)
    arcs = view.arcs if view.practice else view.arcs_before or view.arcs
    moves = () if view.practice and view.arcs_before else view.moves
    placed = picture.add_rings(collage, view, arcs)
    for name in dict.fromkeys(move.destination for move in moves if move.destination in placed and not view.practice):
        rings.light(collage, arcs, name, IN_REACH, HIGHLIGHT)
    if arcs is view.arcs_before:
        collage.add((0, 0), (0, 0, 200, 150), _draw_caption)
    picture.add_pieces(collage, view, placed, moves)
    scoreboard.add_key(collage, view, WIDTH)
    scoreboard.add_strip(collage, view, WIDTH + scoreboard.KEY_HEIGHT)
    return collage.png()


def _draw_ring(canvas: Canvas, at: Point, radius: float) -> None:
    canvas.circle(at, radius + 12, None, DARK, 9)
    canvas.circle(at, radius + 10, None, INK, 5)


def _close_up(view: View, mover: MoverView, areas: dict[str, Area]) -> bytes:
    """Show the ships that are to move, and where they can go."""
    ship, collage = mover.ship, Collage(_frame(mover, areas), colours_of(view))
    placed = picture.add_rings(collage, view, view.arcs)
    for name in mover.reach:
        rings.light(collage, view.arcs, name, IN_REACH, HIGHLIGHT)
    rings.light(collage, view.arcs, ship.sector, ORIGIN, PIECE_COLOURS["light"])
    picture.add_pieces(collage, view, placed)
    unringed = Counter[tuple[str, int]]((one.size, one.damage) for one in (ship, *mover.others))
    for stack, at in placed[ship.sector].stacks:
        if stack.seat == ship.seat and (stack.size == "fleet" or unringed[stack.size, stack.damage] > 0):
            unringed[stack.size, stack.damage] -= stack.ships
            collage.mark(at, placed[ship.sector].pitch / 2, _draw_ring)
    return collage.png()


def _frame(mover: MoverView, areas: dict[str, Area]) -> Box:
    """Return the least part of the board that holds the ship and its reach."""
    box = bounds((point for name in (mover.ship.sector, *mover.reach) for point in areas[name].outline), MARGIN)
    (left, right), (top, bottom) = _span(box[0], box[2]), _span(box[1], box[3])
    return left, top, right, bottom


def _span(low: float, high: float) -> tuple[int, int]:
    side = round(min(max(high - low, LEAST_SIDE), WIDTH))
    start = round(min(max((low + high - side) / 2, 0), WIDTH - side))
    return start, start + side
