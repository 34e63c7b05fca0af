"""A map in the making as a picture: inside a clock face, and over the owner's photo if there is one."""

from collections.abc import Sequence
from io import BytesIO
from string import ascii_uppercase

from PIL import Image

from bot.games.last_light import photo as photos
from bot.games.last_light.areas import Wedge
from bot.games.last_light.map_picture import map_view
from bot.games.last_light.picture import HUB, LINK, RIM_RADIUS, WIDTH, band_edges, draw_rings
from bot.games.last_light.sectors import arrange, draw_head
from bot.views.canvas import BACKGROUND, INK, MUTED, Canvas
from engine.last_light.board.clock import HOUR
from engine.last_light.board.layout import CIRCLE, DEPTHS
from engine.last_light.board.sketch import Sketch
from engine.last_light.board.touch_checks import Check

RIM = photos.SIDE / 2
DIAL = Wedge(HUB, 0, RIM_RADIUS, 0, CIRCLE)
"""Only for finding points by radius and degrees."""


def _clock(canvas: Canvas, *, spokes: bool) -> None:
    """A tick every ten minutes."""
    for degrees in range(0, CIRCLE, HOUR // 6):
        length = 20 if degrees % HOUR == 0 else 16 if degrees % (HOUR // 2) == 0 else 8
        canvas.line([DIAL.at(RIM + 3, degrees), DIAL.at(RIM + 3 + length, degrees)], MUTED, 3)
    for hour in range(1, 13):
        canvas.text(DIAL.at(RIM + 46, hour * HOUR), str(hour), 40, INK, bold=True)
        if spokes:
            canvas.line([DIAL.at(20, hour * HOUR), DIAL.at(RIM, hour * HOUR)], LINK, 2)


def draw_sketch(sketch: Sketch, rotations: int, checks: Sequence[Check], photo: bytes | None) -> bytes:
    """Room is left for each ring that has no band yet."""
    canvas, view = Canvas(WIDTH, WIDTH), map_view(sketch, rotations)
    depths = [DEPTHS[band.ring] for band in sketch.bands]
    edges = band_edges(depths + [depth for depth in DEPTHS.values() if depth > max(depths, default=0)], RIM)
    if photo:
        with Image.open(BytesIO(photo)) as image:
            canvas.inlay(image.point(lambda level: level * 0.6), HUB, RIM)
    _clock(canvas, spokes=not sketch.bands)
    for name, area in draw_rings(canvas, view, edges, filled=not photo).items():
        draw_head(canvas, view, arrange(view.sectors[name], area))
    for letter, check in zip(ascii_uppercase, checks, strict=False):
        at = DIAL.at(edges[check.band + 1], check.degrees)
        canvas.circle(at, 21, LINK, BACKGROUND, 3)
        canvas.text(at, letter, 34, BACKGROUND, bold=True)
    return canvas.png()
