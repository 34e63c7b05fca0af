"""A collage is a picture that is pasted together from parts, each of which is drawn only once.

A board changes little from turn to turn, and all games share its rings, ships and labels.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from math import ceil, dist, floor
from threading import Lock
from typing import NamedTuple, TypeVarTuple

from cachetools import LRUCache, cached
from PIL import Image, ImageColor

from bot.views.canvas import BACKGROUND, INK, Box, Canvas, Point, encoded
from engine.core.languages import in_force

A = TypeVarTuple("A")
PART_BYTES, PICTURE_BYTES = 28_000_000, 4_000_000
PALETTE_SIZE = 256
TOO_CLOSE = 8
"""A shade this near a colour would be taken for it."""
GROUND = "#24283a"
"""Most edges fade into a colour close to this one, or into INK."""


class Part(NamedTuple):
    """A Part holds all that its look depends on."""

    draw: Callable[..., object]
    arguments: tuple[object, ...]
    box: Box
    zoom: float
    opaque: bool
    language: str


class Drawn(NamedTuple):
    """This holds a part's pixels, how far they lie from its origin, and the colours that it was drawn in."""

    image: Image.Image
    offset: tuple[int, int]
    colours: frozenset[str]

    @property
    def bytes(self) -> int:
        return self.image.width * self.image.height * len(self.image.getbands()) + 2000


def _draw(part: Part) -> Drawn:
    zoom, (left, top, right, bottom) = part.zoom, part.box
    left, top, right, bottom = floor(left * zoom), floor(top * zoom), ceil(right * zoom), ceil(bottom * zoom)
    background = BACKGROUND if part.opaque else None
    canvas = Canvas((right - left) / zoom, (bottom - top) / zoom, background, zoom, (left / zoom, top / zoom))
    part.draw(canvas, *part.arguments)
    image = canvas.image()
    used = image.getbbox() or (0, 0, 1, 1)
    return Drawn(image.crop(used), (left + used[0], top + used[1]), frozenset(canvas.colours))


@cached(LRUCache(PART_BYTES, lambda drawn: drawn.bytes), lock=Lock())
def _kept(part: Part) -> Drawn:
    """A background is large, so it is kept with one byte for a pixel."""
    drawn = _draw(part)
    return drawn._replace(image=_in_palette(drawn.image, drawn.colours)) if part.opaque else drawn


@lru_cache(maxsize=24)  # Pillow gives each palette a table of half a megabyte.
def _palette(colours: frozenset[str]) -> Image.Image:
    """Return these colours and the shades of their soft edges."""
    flat = sorted(ImageColor.getrgb(colour)[:3] for colour in colours | {BACKGROUND, INK})
    ground, ink = ImageColor.getrgb(GROUND), ImageColor.getrgb(INK)
    blends = [(ink, ground, step / 12) for step in range(1, 12)]
    for other, share in ((ground, 0.5), (ground, 0.25), (ground, 0.75), (ink, 0.5), (ink, 0.25), (ink, 0.75)):
        blends += [(colour, other, share) for colour in flat]
    shades = ([round(a + (b - a) * share) for a, b in zip(one, other, strict=True)] for one, other, share in blends)
    distinct = [shade for shade in shades if all(dist(shade, colour) > TOO_CLOSE for colour in flat)]
    palette = Image.new("P", (1, 1))
    palette.putpalette([level for colour in [*flat, *distinct][:PALETTE_SIZE] for level in colour])
    return palette


def _in_palette(image: Image.Image, colours: frozenset[str]) -> Image.Image:
    """A palette made from the known colours is five times quicker than one chosen from the pixels."""
    return image.quantize(palette=_palette(colours), dither=Image.Dither.NONE)


Pasted = tuple[Part, int, int]
"""This is a part, and the pixel at which its origin lies."""


def _together(size: tuple[int, int], pasted: Iterable[Pasted], draw: Callable[[Part], Drawn]) -> Drawn:
    picture, colours = Image.new("RGB", size, BACKGROUND), set[str]()
    for part, left, top in pasted:
        image, (x, y), own = draw(part)
        picture.paste(image, (left + x, top + y), None if part.opaque else image)
        colours |= own
    return Drawn(picture, (0, 0), frozenset(colours))


@cached(LRUCache(PICTURE_BYTES, lambda png: len(png) + 40_000), lock=Lock())  # Its key holds some hundred parts.
def _png(size: tuple[int, int], pasted: tuple[Pasted, ...]) -> bytes:
    whole = _together(size, pasted, _kept)
    return encoded(_in_palette(whole.image, whole.colours))


class Collage:
    """It shows a box of the plane. A part is a function that draws on a Canvas, with arguments that can be hashed."""

    def __init__(self, box: Box, zoom: float = 1) -> None:
        self._box, self._zoom = box, zoom
        self._size = round((box[2] - box[0]) * zoom), round((box[3] - box[1]) * zoom)
        self._pasted: list[Pasted] = []

    def _paste(
        self, draw: Callable[..., object], arguments: tuple[object, ...], box: Box, at: Point, opaque: bool
    ) -> None:
        x, y = (at[0] - self._box[0]) * self._zoom, (at[1] - self._box[1]) * self._zoom
        self._pasted.append((Part(draw, arguments, box, self._zoom, opaque, in_force()), round(x), round(y)))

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
        picture = _together(self._size, self._pasted, _draw).image
        return encoded(picture.quantize(PALETTE_SIZE, Image.Quantize.FASTOCTREE))
