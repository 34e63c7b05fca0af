"""A revealed card as a picture: the drawing that any card gets, and the frame for a game's own."""

from textwrap import wrap

from msgspec import Struct
from PIL import ImageColor

from bot.views.canvas import BACKGROUND, INK, Canvas, Colour, rgb
from bot.views.message import clip
from engine.core.events import Revealed

WIDTH, HEIGHT = 200, 240
"""Discord shows a thumbnail 80 px high, so no text that matters is under 30 px."""
BAND = 58
ROOM = WIDTH - 28
"""The width for a line of text."""


class Played(Struct, frozen=True):
    """A card, and who played it: all that its picture may depend on."""

    card: Revealed
    seat: str
    """The seat's name."""
    colour: int

    @property
    def alt(self) -> str:
        return " ".join(
            filter(None, [f"{self.seat}'s card:" if self.seat else "Card:", f"{self.card.title}.", str(self.card.text)])
        )


class Art(Struct, frozen=True):
    png: bytes
    wide: bool = False
    """It goes under the steps, at their width, and not beside them."""


def ink_on(colour: Colour) -> str:
    """Dark or light, whichever can be read on a colour."""
    red, green, blue = ImageColor.getrgb(colour)[:3] if isinstance(colour, str) else colour
    return "#101114" if 0.3 * red + 0.59 * green + 0.11 * blue > 135 else INK


def shrunk(canvas: Canvas, text: str, size: int, width: float) -> int:
    """The size, at most `size`, at which a bold line fits a width."""
    return max(1, min(size, int(size * width / max(1, canvas.measure(text, size, bold=True)))))


def frame(played: Played) -> Canvas:
    """A blank card in the seat's colour, with the seat's name along its foot."""
    canvas, colour, name = Canvas(WIDTH, HEIGHT, rgb(played.colour)), rgb(played.colour), clip(played.seat, 16)
    canvas.box((7, 7, WIDTH - 7, HEIGHT - (BAND if name else 7)), BACKGROUND, radius=12)
    name = " ".join(name.split())
    canvas.text((WIDTH / 2, HEIGHT - BAND / 2 - 2), name, shrunk(canvas, name, 40, ROOM), ink_on(colour), bold=True)
    return canvas


def plain_card(played: Played) -> Art:
    """Its title, as large as will fit, over as much of its text as there is room for."""
    canvas = frame(played)
    title = wrap(clip(played.card.title, 80), 12, max_lines=3, placeholder="…")
    text = wrap(clip(played.card.text, 200), 16, max_lines=5 - len(title), placeholder="…")
    size = min((shrunk(canvas, line, 96 // (len(title) + bool(text)), ROOM) for line in title), default=0)
    y = (HEIGHT - BAND + 7 - size * len(title) - 26 * len(text)) / 2
    for lines, height, bold in ((title, size, True), (text, 26, False)):
        for line in lines:
            canvas.text((WIDTH / 2, y + height / 2), line, shrunk(canvas, line, height, ROOM), bold=bold)
            y += height
    return Art(canvas.png())
