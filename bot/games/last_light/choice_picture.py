"""The picture beside a choice. A phone shows it small, so it holds only what the choice is about."""

from msgspec.structs import replace

from bot.games.last_light import marks, picture, scoreboard
from bot.games.last_light.areas import Area
from bot.games.last_light.picture import WIDTH
from bot.games.last_light.sectors import Placed, arrange
from bot.views.canvas import INK, Box, Canvas
from engine.last_light.view import MoverView, ShipView, View

ORIGIN, IN_REACH, REACH_EDGE = "#6b5a1e", "#1d5c52", "#7fe0d0"
MARGIN, LEAST_SIDE = 14, 420
OVERVIEW_ZOOM = 0.7
"""Still more pixels than Discord shows beside a choice, at half the cost. Board gives the full size."""


def draw(view: View) -> bytes | None:
    """For a move, a close-up of the ship and where it can go. Otherwise the rings, with the key and the light."""
    if not view.arcs:
        return picture.draw(view)
    mover, height = view.mover, WIDTH + scoreboard.KEY_HEIGHT + scoreboard.STRIP_HEIGHT
    canvas = Canvas(WIDTH, height, zoom=1 if mover else OVERVIEW_ZOOM)
    lit = dict.fromkeys(mover.reach, IN_REACH) | {mover.ship.sector: ORIGIN} if mover else {}
    areas = picture.draw_rings(canvas, view, picture.edges_of(view.arcs), lit=lit)
    placed = {name: arrange(view.sectors[name], area) for name, area in areas.items()}
    if mover is None or not lit.keys() <= areas.keys():
        picture.draw_pieces(canvas, view, placed)
        scoreboard.key(canvas, view, WIDTH + scoreboard.KEY_HEIGHT / 2)
        scoreboard.strip(canvas, view, WIDTH + scoreboard.KEY_HEIGHT)
        return canvas.png()
    for name in mover.reach:
        canvas.polygon(areas[name].outline, None, REACH_EDGE, 5)
    canvas.polygon(areas[mover.ship.sector].outline, None, marks.PIECE_COLOURS["light"], 5)
    picture.draw_pieces(canvas, replace(view, moves=()), placed)
    _ring(canvas, placed[mover.ship.sector], mover.ship)
    canvas.crop(frame(mover, areas))
    return canvas.png()


def _ring(canvas: Canvas, placed: Placed, ship: ShipView) -> None:
    """Round the ship, or the stack that it is drawn in."""
    at = next(
        at
        for stack, at in placed.stacks
        if stack.seat == ship.seat and (stack.size == "fleet" or (stack.size, stack.damage) == (ship.size, ship.damage))
    )
    canvas.circle(at, placed.pitch * 0.5 + 12, None, marks.DARK, 9)
    canvas.circle(at, placed.pitch * 0.5 + 10, None, INK, 5)


def frame(mover: MoverView, areas: dict[str, Area]) -> Box:
    """The least part of the board that holds the ship and its reach."""
    points = [point for name in (mover.ship.sector, *mover.reach) for point in areas[name].outline]
    (left, right), (top, bottom) = (_span(along) for along in zip(*points, strict=True))
    return left, top, right, bottom


def _span(along: tuple[float, ...]) -> tuple[float, float]:
    side = min(max(max(along) - min(along) + 2 * MARGIN, LEAST_SIDE), WIDTH)
    start = min(max((min(along) + max(along) - side) / 2, 0), WIDTH - side)
    return start, start + side
