"""This module draws a revealed card: the drawing that any card gets, and the frame for a game's own."""

from textwrap import wrap

from msgspec import Struct
from PIL import ImageColor

from bot.views.canvas import BACKGROUND, INK, Canvas, Colour, rgb, shrunk, towards
from bot.views.lettering import legible
from bot.views.message import clip
from engine.core.events import Revealed
from engine.core.phrases import Words, _, sentences

WIDTH, HEIGHT = 200, 240
"""Discord shows a thumbnail 80 px high, so no text that matters is under 30 px."""
BAND = 58
ROOM = WIDTH - 28
"""This is the width for a line of text."""


class PlayedCard(Struct, frozen=True):
    """This is a card and who played it, which is all that its picture may depend on."""

    card: Revealed
    seat: Words
    """This is the seat's name."""
    colour: int

    @property
    def alt(self) -> Words:
        whose = _("{seat}'s card: {title}.") if self.seat else _("Card: {title}.")
        return sentences(whose.filled(seat=self.seat, title=self.card.title), self.card.text)


class Art(Struct, frozen=True):
    png: bytes
    wide: bool = False
    """It goes under the steps, at their width, and not beside them."""


def ink_on(colour: Colour) -> str:
    """Return dark or light ink, whichever can be read on a colour."""
    red, green, blue = ImageColor.getrgb(colour)[:3]
    return "#101114" if 0.3 * red + 0.59 * green + 0.11 * blue > 135 else INK


def frame(played: PlayedCard) -> Canvas:
    """Return a blank card in the seat's colour, with the seat's name along its foot."""
    colour, name = rgb(played.colour), clip(legible(played.seat), 16)
    canvas = Canvas(WIDTH, HEIGHT, colour)
    canvas.box((7, 7, WIDTH - 7, HEIGHT - (BAND if name else 7)), BACKGROUND, radius=12)
    canvas.text((WIDTH / 2, HEIGHT - BAND / 2 - 2), name, shrunk(name, 40, ROOM), ink_on(colour), bold=True)
    return canvas


def plain_card(played: PlayedCard) -> Art:
    """Return its title, as large as will fit, over as much of its text as there is room for.

    A card with no word that the font can write gets an emblem. The message gives its words.
    """
    canvas = frame(played)
    title = wrap(clip(legible(played.card.title), 80), 12, max_lines=3, placeholder="…")
    text = wrap(clip(legible(played.card.text), 200), 16, max_lines=5 - len(title), placeholder="…")
    size = min((shrunk(line, 96 // (len(title) + bool(text)), ROOM) for line in title), default=0)
    y = (HEIGHT - BAND + 7 - size * len(title) - 26 * len(text)) / 2
    if not title and not text:
        canvas.polygon([towards((WIDTH / 2, y), 50, bearing) for bearing in range(0, 360, 90)], rgb(played.colour))
    for lines, height, bold in ((title, size, True), (text, 26, False)):
        for line in lines:
            canvas.text((WIDTH / 2, y + height / 2), line, shrunk(line, height, ROOM), bold=bold)
            y += height
    return Art(canvas.png())
