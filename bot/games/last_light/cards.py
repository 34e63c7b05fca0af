"""This module holds our own drawings of the six action cards, and the icons of the pieces."""

from collections.abc import Callable

from bot.games.last_light.colours import PIECE_COLOURS
from bot.games.last_light.marks import shape
from bot.views.canvas import BACKGROUND, INK, Canvas, Colour, Point, rgb, shrunk, towards
from bot.views.card_art import ROOM, WIDTH, Art, PlayedCard, frame
from bot.views.icons import Icons
from engine.core.phrases import Words, p_
from engine.last_light.model import names
from engine.last_light.model.pieces import SIZES, YIELDS

ICONS = Icons(
    {
        **{names.amount(1, piece): icon for piece, icon in zip(YIELDS, "⚪🟣🟠✨", strict=True)},
        **{names.ships(1, size): icon for size, icon in zip(SIZES, ("🛩️", "🚀", "🛸"), strict=True)},
    },
    not_before=p_("how the word begins after a planet's colour, as in “3 purple planets”", "planet"),
)
X, Y = MIDDLE = WIDTH / 2, 72


def _head(canvas: Canvas, at: Point, bearing: float, colour: Colour = INK) -> None:
    canvas.polygon([towards(at, 17, bearing + turn) for turn in (0, 120, 240)], colour)


def _research(canvas: Canvas, colour: Colour) -> None:
    """Draw a flask."""
    canvas.polygon([(X - 27, Y + 14), (X + 27, Y + 14), (X + 44, Y + 44), (X - 44, Y + 44)], colour)
    sides = [(-20, -44), (-13, -44), (-13, -12), (-44, 44), (44, 44), (13, -12), (13, -44), (20, -44)]
    canvas.line([(X + x, Y + y) for x, y in sides], INK, 7)


def _mine(canvas: Canvas, _colour: Colour) -> None:
    """Draw a heap of the three resources."""
    for piece, x, y in (("orange", 0, -22), ("grey", -28, 24), ("purple", 28, 24)):
        canvas.circle((X + x, Y + y), 25, PIECE_COLOURS[piece])


def _construct(canvas: Canvas, colour: Colour) -> None:
    """Draw a new ship."""
    shape(canvas, MIDDLE, 46, "large", colour, outline=False)
    canvas.box((X - 26, Y - 7, X + 26, Y + 7), BACKGROUND)
    canvas.box((X - 7, Y - 26, X + 7, Y + 26), BACKGROUND)


def _trade(canvas: Canvas, colour: Colour) -> None:
    """Draw an arrow each way."""
    for side, ink in ((1, INK), (-1, colour)):
        canvas.line([(X - 48 * side, Y - 20 * side), (X + 36 * side, Y - 20 * side)], ink, 11)
        _head(canvas, (X + 36 * side, Y - 20 * side), 90 - 90 * side, ink)


def _refresh(canvas: Canvas, _colour: Colour) -> None:
    """Draw an arrow round the star."""
    canvas.line([towards(MIDDLE, 40, bearing) for bearing in range(-20, 271, 10)], INK, 10)
    _head(canvas, towards(MIDDLE, 40, 275), 5)
    canvas.circle(MIDDLE, 17, PIECE_COLOURS["light"])


def _command(canvas: Canvas, colour: Colour) -> None:
    """Draw a ship in the sights."""
    canvas.circle(MIDDLE, 44, None, INK, 6)
    for bearing in range(0, 360, 90):
        canvas.line([towards(MIDDLE, 32, bearing), towards(MIDDLE, 54, bearing)], INK, 6)
    shape(canvas, (X, Y - 4), 21, "small", colour, outline=False)


EMBLEMS: dict[Words, Callable[[Canvas, Colour], None]] = {
    names.card("research"): _research,
    names.card("mine"): _mine,
    names.card("construct"): _construct,
    names.card("trade"): _trade,
    names.card("refresh"): _refresh,
    names.card("command"): _command,
}


def draw(played: PlayedCard) -> Art | None:
    if (title := played.card.title) not in EMBLEMS:
        return None
    canvas = frame(played)
    EMBLEMS[title](canvas, rgb(played.colour))
    canvas.text((X, 150), title, shrunk(title, 42, ROOM), bold=True)
    return Art(canvas.png())
