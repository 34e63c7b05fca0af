"""This module holds every colour that the pictures of Last Light are drawn in."""

from functools import lru_cache
from zlib import crc32

from PIL import ImageColor

from bot.views.canvas import MUTED, Colour, rgb
from engine.last_light.board.layout import ASK
from engine.last_light.model import names
from engine.last_light.model.pieces import SEAT_COLOURS
from engine.last_light.view import NEUTRAL_COLOUR, View

DARK, DAMAGE, TOKEN_EDGE = "#101114", "#ff2d55", "#8d93a3"
FILLS = ("#57503a", "#39405a", "#2a3044", "#2b2d35")
"""These are the sectors' colours, by depth."""
EDGE, ROCK, PEBBLE = "#6c7388", "#0c0c0e", "#4a4640"
ORIGIN, IN_REACH, HIGHLIGHT = "#6b5a1e", "#1d5c52", "#7fe0d0"
PIECE_COLOURS = {"grey": "#b9bdc7", "purple": "#b57bff", "orange": "#ff9a2e", "light": "#fff59a"}
PLANET_COLOURS = {
    "jade": "#3fbf8f", "rust": "#c8683a", "azure": "#58a6f0", "amber": "#e8b93c", "green": "#4cb85c",
    "blue": "#5b95f5", "red": "#e0605a", "yellow": "#ecd24a", "purple": "#a77be0", "black": "#6a6f7a",
}  # fmt: skip
_ON_EVERY_BOARD = frozenset(
    [DARK, DAMAGE, TOKEN_EDGE, *FILLS, EDGE, ROCK, PEBBLE, ORIGIN, IN_REACH, HIGHLIGHT, *PIECE_COLOURS.values()]
) | {rgb(colour) for colour in (*SEAT_COLOURS.values(), NEUTRAL_COLOUR)}


@lru_cache(maxsize=256)
def planet_colour(name: str) -> Colour:
    """Tables name their planets' colours as they like, so an unknown word gets a hue of its own."""
    if name == ASK:
        return MUTED
    plain = names.english_colour(name).replace(" ", "")
    return PLANET_COLOURS.get(plain) or (
        plain if plain in ImageColor.colormap else f"hsl({crc32(name.encode()) % 360}, 50%, 62%)"
    )


def colours_of(view: View) -> frozenset[Colour]:
    """Only the planets differ, so most games have one palette, and share the parts that are kept in it."""
    return _ON_EVERY_BOARD | {planet_colour(sector.planet) for sector in view.sectors.values() if sector.planet}
