"""This module draws the pieces. A seat is a colour and a letter; a ship's size is its shape."""

from math import atan2, degrees, dist
from typing import NamedTuple

from bot.games.last_light.colours import DAMAGE, DARK, PIECE_COLOURS, TOKEN_EDGE, planet_colour
from bot.views.canvas import BACKGROUND, INK, Canvas, Colour, Point, measure, rgb, towards
from bot.views.card_art import ink_on
from bot.views.collage import Collage
from bot.views.lettering import legible
from engine.core.phrases import Words, p_
from engine.last_light.model import names
from engine.last_light.view import SeatView, SectorView

LETTERS = {
    "black": p_("a letter for the seat Black, unlike Blue's", "K"),
    "pink": p_("a letter for the seat Pink, unlike Purple's", "N"),
    "green": p_("a letter for the seat Green, unlike any other seat's", "G"),
    "purple": p_("a letter for the seat Purple, unlike any other seat's", "P"),
}
"""Every other seat has the first letter of its name."""
SHAPES = {"small": (3, 1.2, -90), "medium": (4, 1.12, 0), "large": (6, 1.12, 0), "fleet": (24, 1.0, 0)}
"""It holds each shape's corners, how far out they are, and the bearing of the first."""


class Badge(NamedTuple):
    """A Badge tells a seat's pieces from the others."""

    letter: str
    colour: Colour


def badge(seat: SeatView) -> Badge:
    return Badge(legible(LETTERS.get(seat.id) or names.seat(seat.id))[:1], rgb(seat.colour))


def fitted(words: Words, size: int, width: float, *, bold: bool = False) -> str:
    """Return the words, cut to a width."""
    text = legible(words)
    while len(text) > 1 and measure(text, size, bold=bold) > width:
        text = text.removesuffix("…")[:-1].rstrip() + "…"
    return text


def shape(canvas: Canvas, at: Point, radius: float, size: str, colour: Colour, *, outline: bool = True) -> None:
    corners, reach, first = SHAPES[size]
    middle = (at[0], at[1] + radius * 0.22) if size == "small" else at
    points = [towards(middle, radius * reach, first + 360 * corner / corners) for corner in range(corners)]
    canvas.polygon(points, colour, ink_on(colour) if outline else None, 2)


def ship(canvas: Canvas, at: Point, radius: float, seat: Badge, size: str, count: int, damage: int) -> None:
    colour = seat.colour
    shape(canvas, at, radius, size, colour)
    low = radius * 0.18 * (size == "small")
    height = round(radius * (1.1 if size == "small" else 1.35))
    canvas.text((at[0], at[1] + low), seat.letter, height, ink_on(colour), bold=True)
    if count > 1:
        corner = towards(at, radius * 0.95, -40)
        canvas.circle(corner, radius * 0.52, INK, DARK, 1)
        canvas.text(corner, str(count), round(radius * 0.95), DARK, bold=True)
    if damage:
        damage_mark(canvas, towards(at, radius * 0.95, 140), radius * 0.62, damage)


def damage_mark(canvas: Canvas, at: Point, radius: float, damage: int) -> None:
    """Draw a burst, so that damage is told from a count by its shape, and shows on a red ship."""
    points = [towards(at, radius * (0.85 if corner % 2 else 1.3), 22.5 * corner) for corner in range(16)]
    canvas.polygon(points, DAMAGE, INK, 2)
    canvas.text(at, str(damage), round(radius * 1.6), INK, bold=True)


def _extractor(canvas: Canvas, at: Point, radius: float, seat: Badge) -> None:
    x, y = at
    canvas.box((x - radius, y - radius, x + radius, y + radius), seat.colour, ink_on(seat.colour), 2, 3)
    canvas.text(at, seat.letter, round(radius * 1.8), ink_on(seat.colour), bold=True)


def token(canvas: Canvas, at: Point, radius: float) -> None:
    canvas.circle(at, radius, BACKGROUND, TOKEN_EDGE, 2)
    canvas.text(at, "?", round(radius * 1.6), INK, bold=True)


def home(canvas: Canvas, at: Point, radius: float, seat: Badge) -> None:
    x, y = at
    roof = [(x - radius, y - 6), (x, y - radius - 4), (x + radius, y - 6)]
    canvas.polygon([*roof, (x + radius, y + radius), (x - radius, y + radius)], BACKGROUND, seat.colour, 5)
    canvas.text((x, y + 3), seat.letter, 36, INK, bold=True)


def _globe(canvas: Canvas, at: Point, radius: float, colour: Colour, label: str, owner: Badge | None) -> None:
    canvas.circle(at, radius, colour, owner.colour if owner else DARK, 5 if owner else 2)
    height = round(radius * (1.25 if len(label) < 3 else 0.8))
    canvas.text(at, fitted(label, height, radius * 2.1, bold=True), height, ink_on(colour), bold=True)


def planet(collage: Collage, at: Point, radius: float, sector: SectorView, owner: Badge | None) -> None:
    """Add a disc with its id. Its yield lies along the bottom, and its extractor or face-down token at the top."""
    collage.mark(at, radius, _globe, planet_colour(sector.planet), sector.name.removeprefix("Planet "), owner)
    pieces = (sector.yields or ())[:4]
    for number, piece in enumerate(pieces):
        spot = towards(at, radius * 0.95, 90 - 36 * (number - (len(pieces) - 1) / 2))
        collage.mark(spot, radius * 0.29, Canvas.circle, PIECE_COLOURS[piece], DARK, 2)
    if owner:
        collage.mark(towards(at, radius * 1.1, -42), radius * 0.46, _extractor, owner)
    elif sector.token:
        collage.mark(towards(at, radius * 1.05, -42), radius * 0.38, token)


def arrow(canvas: Canvas, end: Point, colour: Colour, lead: float, gap: float) -> None:
    """Draw from the origin. The arrow leaves `lead` free at its start, and `gap` at its end, where the ship is."""
    start, bearing = (0, 0), degrees(atan2(end[1], end[0]))
    tip = towards(start, max(dist(start, end) - gap, lead + 20), bearing)
    barbs = [towards(tip, 28, bearing + 180 + side) for side in (-28, 28)]
    shaft = [towards(start, lead, bearing), towards(tip, 18, bearing + 180)]
    canvas.line(shaft, DARK, 10)
    canvas.polygon([tip, *barbs], colour, DARK, 2)
    canvas.line(shaft, colour, 6)
