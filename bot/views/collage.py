"""A picture that is pasted together from parts, each of which is drawn only once.

A board changes little from turn to turn, and all games share its rings, ships and labels.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from math import ceil, floor
from threading import Lock
from typing import NamedTuple, TypeVarTuple

from cachetools import LRUCache, cached
from PIL import Image, ImageColor

from bot.views.canvas import BACKGROUND, INK, Box, Canvas, Point, encoded
from engine.core.languages import in_force

A = TypeVarTuple("A")
PART_BYTES, PICTURE_BYTES = 48_000_000, 8_000_000
PALETTE_SIZE = 256
GROUND = "#24283a"
"""Most edges fade into a colour close to this one, or into INK."""


class Part(NamedTuple):
    """All that a part's look depends on."""

    draw: Callable[..., object]
    arguments: tuple[object, ...]
    box: Box
    zoom: float
    opaque: bool
    language: str


class Drawn(NamedTuple):
    image: Image.Image
    colours: frozenset[str]


def _draw(part: Part) -> Drawn:
    left, top, right, bottom = part.box
    canvas = Canvas(right - left, bottom - top, BACKGROUND if part.opaque else None, part.zoom, (left, top))
    part.draw(canvas, *part.arguments)
    return Drawn(canvas.image(), frozenset(canvas.colours))


_drawn = cached(LRUCache(PART_BYTES, lambda drawn: 4 * drawn.image.width * drawn.image.height + 2000), lock=Lock())(
    _draw
)


@lru_cache(maxsize=256)
def _palette(colours: frozenset[str]) -> Image.Image:
    """Return these colours and the shades of their soft edges. That is far quicker than choosing from the pixels."""
    flat = sorted(ImageColor.getrgb(colour)[:3] for colour in colours | {BACKGROUND, INK})
    ground, ink = ImageColor.getrgb(GROUND), ImageColor.getrgb(INK)
    blends = [(ink, ground, step / 12) for step in range(1, 12)]
    for other, share in ((ground, 0.5), (ground, 0.25), (ground, 0.75), (ink, 0.5), (ink, 0.25), (ink, 0.75)):
        blends += [(colour, other, share) for colour in flat]
    shades = [
        tuple(round(a + (b - a) * share) for a, b in zip(one, other, strict=True)) for one, other, share in blends
    ]
    palette = Image.new("P", (1, 1))
    palette.putpalette([level for colour in [*flat, *shades][:PALETTE_SIZE] for level in colour])
    return palette


Pasted = tuple[Part, int, int]
"""A part, and the pixel of its top left corner."""


def _together(size: tuple[int, int], pasted: Iterable[tuple[Drawn, int, int]]) -> Drawn:
    picture, colours = Image.new("RGB", size, BACKGROUND), set[str]()
    for drawn, left, top in pasted:
        picture.paste(drawn.image, (left, top), drawn.image if drawn.image.has_transparency_data else None)
        colours |= drawn.colours
    return Drawn(picture, frozenset(colours))


@cached(LRUCache(PICTURE_BYTES, lambda png: len(png) + 40_000), lock=Lock())  # Its key holds some hundred parts.
def _png(size: tuple[int, int], pasted: tuple[Pasted, ...]) -> bytes:
    picture, colours = _together(size, ((_drawn(part), left, top) for part, left, top in pasted))
    return encoded(picture.quantize(palette=_palette(colours), dither=Image.Dither.NONE))


class Collage:
    """It shows a box of the plane. A part is a function that draws on a Canvas, with arguments that can be hashed."""

    def __init__(self, box: Box, zoom: float = 1) -> None:
        self._box, self._zoom = box, zoom
        self._size = round((box[2] - box[0]) * zoom), round((box[3] - box[1]) * zoom)
        self._pasted: list[Pasted] = []

    def _paste(
        self, draw: Callable[..., object], arguments: tuple[object, ...], box: Box, at: Point, opaque: bool
    ) -> None:
        left, top, right, bottom = (edge * self._zoom for edge in box)
        left, top, right, bottom = floor(left), floor(top), ceil(right), ceil(bottom)
        whole = left / self._zoom, top / self._zoom, right / self._zoom, bottom / self._zoom
        x, y = ((at[axis] - self._box[axis]) * self._zoom for axis in (0, 1))
        part = Part(draw, arguments, whole, self._zoom, opaque, in_force())
        self._pasted.append((part, round(x) + left, round(y) + top))

    def ground(self, box: Box, draw: Callable[[Canvas, *A], object], *arguments: *A) -> None:
        """Add a part that covers a box with its own background."""
        self._paste(draw, arguments, box, (0, 0), True)

    def add(self, at: Point, box: Box, draw: Callable[[Canvas, *A], object], *arguments: *A) -> None:
        """Add a part that draws within a box around the origin, and put that origin at a point."""
        self._paste(draw, arguments, box, at, False)

    def mark(
        self, at: Point, radius: float, draw: Callable[[Canvas, Point, float, *A], object], *arguments: *A
    ) -> None:
        """Add a small part that is drawn round a point, and reaches at most twice its radius."""
        reach = 2 * radius + 2
        self._paste(draw, ((0, 0), radius, *arguments), (-reach, -reach, reach, reach), at, False)

    def png(self) -> bytes:
        return _png(self._size, tuple(self._pasted))

    def photo_png(self) -> bytes:
        """Return a picture that holds a photo. It needs colours of its own, and no part of it may be kept."""
        picture = _together(self._size, ((_draw(part), left, top) for part, left, top in self._pasted)).image
        return encoded(picture.quantize(PALETTE_SIZE, Image.Quantize.FASTOCTREE))
