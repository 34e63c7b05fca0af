"""This module draws a map in the making: inside a clock face, and over the owner's photo if there is one."""

from collections.abc import Sequence
from io import BytesIO
from string import ascii_uppercase

from PIL import Image

from bot.games.last_light import photo as photos
from bot.games.last_light import rings
from bot.games.last_light.areas import Wedge
from bot.games.last_light.colours import HIGHLIGHT, ROCK, colours_of
from bot.games.last_light.map_picture import map_view
from bot.games.last_light.rings import HUB, RIM_RADIUS, SQUARE, Arcs, Edges
from bot.games.last_light.sectors import NAME_RADIUS, add_head, arrange, draw_name
from bot.views.canvas import BACKGROUND, INK, MUTED, PANEL, Canvas, Point, palette_png, shrunk
from bot.views.collage import Collage
from engine.core.phrases import _
from engine.last_light.board.clock import HOUR
from engine.last_light.board.layout import ASTEROID, CIRCLE, DEPTHS
from engine.last_light.board.sketch import Sketch, add_band
from engine.last_light.board.touch_checks import ClosePair

RIM = photos.SIDE / 2
DIAL = Wedge(HUB, 0, RIM_RADIUS, 0, CIRCLE)
"""This only finds points by radius and degrees."""


def _draw_ground(canvas: Canvas, arcs: Arcs, edges: Edges, spokes: bool, photo: bytes | None) -> None:
    """The clock has a tick every ten minutes."""
    if photo:
        with Image.open(BytesIO(photo)) as image:
            canvas.inlay(image.point(lambda level: level * 0.6), HUB, RIM)
    for degrees in range(0, CIRCLE, HOUR // 6):
        length = 20 if degrees % HOUR == 0 else 16 if degrees % (HOUR // 2) == 0 else 8
        canvas.line([DIAL.at(RIM + 3, degrees), DIAL.at(RIM + 3 + length, degrees)], MUTED, 3)
    for hour in range(1, 13):
        canvas.text(DIAL.at(RIM + 46, hour * HOUR), str(hour), 40, INK, bold=True)
        if spokes:
            canvas.line([DIAL.at(20, hour * HOUR), DIAL.at(RIM, hour * HOUR)], HIGHLIGHT if photo else PANEL, 3)
    rings.draw(canvas, arcs, edges, filled=not photo)


def _draw_letter(canvas: Canvas, at: Point, radius: float, letter: str) -> None:
    canvas.circle(at, radius, HIGHLIGHT, BACKGROUND, 3)
    canvas.text(at, letter, 34, BACKGROUND, bold=True)


def _collage(sketch: Sketch, rotations: int, checks: Sequence[ClosePair], photo: bytes | None) -> Collage:
    """Room is left for the homes. Asteroids are numbered as set-up counts them."""
    view = map_view(sketch, rotations)
    collage = Collage(SQUARE, colours_of(view))
    depths = [DEPTHS[band.ring] for band in sketch.bands]
    edges = rings.band_edges(depths + [DEPTHS["fixed"]] * (DEPTHS["fixed"] not in depths), RIM)
    collage.ground(SQUARE, _draw_ground, view.arcs, edges, not sketch.homes, photo)
    for name, area in rings.areas_of(view.arcs, edges).items():
        add_head(collage, {}, arrange(view.sectors[name], area))
    for number, arc in enumerate((arc for arc in view.arcs if arc.name == ASTEROID), 1):
        at = DIAL.at((edges[arc.band] + edges[arc.band + 1]) / 2, arc.start + arc.width / 2)
        collage.mark(at, NAME_RADIUS + 6, Canvas.circle, ROCK)
        collage.mark(at, NAME_RADIUS, draw_name, f"Asteroid {number}", False)
    for letter, check in zip(ascii_uppercase, checks, strict=False):
        collage.mark(DIAL.at(edges[check.band + 1], check.degrees), 21, _draw_letter, letter)
    return collage


def draw_sketch(sketch: Sketch, rotations: int, checks: Sequence[ClosePair] = (), photo: bytes | None = None) -> bytes:
    collage = _collage(sketch, rotations, checks, photo)
    return palette_png(collage.in_full_colour()) if photo else collage.png()


def _draw_label(canvas: Canvas) -> None:
    label = _("Example")
    canvas.text((12, 40), label, shrunk(label, 56, 230), HIGHLIGHT, "lm", bold=True)


def draw_example(line: str) -> bytes:
    """Return a first band, to show how a line is read."""
    collage = _collage(add_band(Sketch(), "inner", line), 0, (), None)
    collage.add((0, 0), (0, 0, 250, 80), _draw_label)
    return collage.png()
