"""A collage is a picture that is pasted together from parts, each of which is drawn only once.

A board changes little from turn to turn, and all games share its rings, ships and labels. The parts are kept in the
picture's palette, so that putting them together is plain copying.
"""

from collections.abc import Callable
from functools import lru_cache
from math import ceil, dist, floor
from threading import Lock
from typing import NamedTuple, TypeVarTuple

from cachetools import LRUCache, cached
from PIL import Image, ImageColor

from bot.views.canvas import BACKGROUND, INK, MUTED, PANEL, Box, Canvas, Colour, Point, encoded
from engine.core.languages import in_force

A = TypeVarTuple("A")
PART_BYTES, PICTURE_BYTES = 28_000_000, 4_000_000
PALETTE_SIZE = 256
TOO_CLOSE = 8
"""A shade this near a colour would be taken for it."""
GROUND = "#2a3044"
"""Most parts lie on a colour close to this one, so their soft edges fade into it."""
FAINT = 24
"""A pixel that is less opaque than this, out of 255, is left out of its part."""


class PicturePart(NamedTuple):
    """A PicturePart holds all that its look depends on."""

    draw: Callable[..., object]
    arguments: tuple[object, ...]
    box: Box
    zoom: float
    opaque: bool
    language: str


class Drawn(NamedTuple):
    """This holds a part's pixels, which of them show, and how far they lie from its origin."""

    image: Image.Image
    mask: Image.Image | None
    offset: tuple[int, int]

    @property
    def bytes(self) -> int:
        return self.image.width * self.image.height * (2 if self.mask else 1) + 3000


def _draw(part: PicturePart) -> Drawn:
    zoom, (left, top, right, bottom) = part.zoom, part.box
    left, top, right, bottom = floor(left * zoom), floor(top * zoom), ceil(right * zoom), ceil(bottom * zoom)
    background = BACKGROUND if part.opaque else None
    canvas = Canvas((right - left) / zoom, (bottom - top) / zoom, background, zoom, (left / zoom, top / zoom))
    part.draw(canvas, *part.arguments)
    image = canvas.image()
    image = image.crop(used := image.getbbox() or (0, 0, 1, 1))
    return Drawn(image, None if part.opaque else image.getchannel("A"), (left + used[0], top + used[1]))


@lru_cache(maxsize=8)  # Pillow gives each palette a table of half a megabyte.
def _palette(colours: frozenset[Colour]) -> Image.Image:
    """Return the background, these colours, and the shades of their soft edges."""
    flat = [ImageColor.getrgb(colour)[:3] for colour in (BACKGROUND, INK, MUTED, PANEL, *sorted(colours))]
    ground, ink = ImageColor.getrgb(GROUND), ImageColor.getrgb(INK)
    blends = [(ink, ground, step / 12) for step in range(1, 12)]
    for other, share in ((ground, 0.5), (ground, 0.25), (ground, 0.75), (ink, 0.5), (ink, 0.25), (ink, 0.75)):
        blends += [(colour, other, share) for colour in flat]
    shades = ([round(a + (b - a) * share) for a, b in zip(one, other, strict=True)] for one, other, share in blends)
    distinct = [shade for shade in shades if all(dist(shade, colour) > TOO_CLOSE for colour in flat)]
    palette = Image.new("P", (1, 1))
    palette.putpalette([level for colour in [*flat, *distinct][:PALETTE_SIZE] for level in colour])
    return palette


@cached(LRUCache(PART_BYTES, lambda drawn: drawn.bytes), lock=Lock())
def _kept(part: PicturePart, colours: frozenset[Colour]) -> Drawn:
    """Return a part in a palette. A pixel cannot blend with what is beneath, so it shows whole or not at all."""
    image, mask, offset = _draw(part)
    flat = Image.new("RGB", image.size, GROUND)
    flat.paste(image, mask=mask)
    shown = mask and mask.point(lambda opacity: opacity >= FAINT, "1")
    return Drawn(flat.quantize(palette=_palette(colours), dither=Image.Dither.NONE), shown, offset)


Pasted = tuple[PicturePart, int, int]
"""This is a part, and the pixel at which its origin lies."""


@cached(LRUCache(PICTURE_BYTES, lambda png: len(png) + 40_000), lock=Lock())  # Its key holds some hundred parts.
def _png(size: tuple[int, int], colours: frozenset[Colour], pasted: tuple[Pasted, ...]) -> bytes:
    picture = Image.new("P", size)
    picture.putpalette(_palette(colours).getpalette() or [])
    for part, left, top in pasted:
        image, mask, (x, y) = _kept(part, colours)
        picture.paste(image, (left + x, top + y), mask)
    return encoded(picture)


class Collage:
    """It shows a box of the plane. A part is a function that draws on a Canvas, with arguments that can be hashed."""

    def __init__(self, box: Box, colours: frozenset[Colour], zoom: float = 1) -> None:
        """The parts may use these colours, besides the canvas's own. Any other is shown as the nearest of them."""
        self._box, self._colours, self._zoom = box, colours, zoom
        self._size = round((box[2] - box[0]) * zoom), round((box[3] - box[1]) * zoom)
        self._pasted: list[Pasted] = []

    def _paste(
        self, draw: Callable[..., object], arguments: tuple[object, ...], box: Box, at: Point, opaque: bool
    ) -> None:
        x, y = (at[0] - self._box[0]) * self._zoom, (at[1] - self._box[1]) * self._zoom
        self._pasted.append((PicturePart(draw, arguments, box, self._zoom, opaque, in_force()), round(x), round(y)))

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
        return _png(self._size, self._colours, tuple(self._pasted))

    def in_full_colour(self) -> Image.Image:
        """Return the picture drawn afresh. A photo needs this, for its own colours, and no part of it is kept."""
        picture = Image.new("RGB", self._size, BACKGROUND)
        for part, left, top in self._pasted:
            image, mask, (x, y) = _draw(part)
            picture.paste(image, (left + x, top + y), mask)
        return picture
