"""Pictures and charts are drawn at twice the size, then reduced for smooth edges, as a small palette PNG."""

from collections.abc import Iterable
from functools import lru_cache
from io import BytesIO
from math import cos, radians, sin

from PIL import Image, ImageDraw

from bot.views.lettering import font, legible, stencil
from engine.core.phrases import Words

Colour = str
Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""A Box is left, top, right and bottom."""

SCALE = 2
BACKGROUND = "#1e1f24"
PANEL = "#33363f"
INK = "#f4f4f6"
MUTED = "#a9adb8"


@lru_cache(maxsize=1024)
def _length(text: str, size: int, bold: bool) -> float:
    return font(size * SCALE, bold).getlength(text) / SCALE


def measure(words: Words, size: int, *, bold: bool = False) -> float:
    """Return a line's width."""
    return _length(legible(words), size, bold)


def shrunk(words: Words, size: int, width: float, *, bold: bool = True) -> int:
    """Return the size, at most `size`, at which a line fits a width."""
    return max(1, min(size, int(size * width / max(1, measure(words, size, bold=bold)))))


def rgb(number: int) -> Colour:
    """Convert an embed's colour, `0xRRGGBB`, for drawing."""
    return f"#{number:06x}"


def towards(start: Point, distance: float, degrees: float) -> Point:
    """Return the point at a bearing: 0 degrees is to the right, and angles grow clockwise."""
    return start[0] + distance * cos(radians(degrees)), start[1] + distance * sin(radians(degrees))


def encoded(picture: Image.Image) -> bytes:
    picture.save(file := BytesIO(), "PNG", compress_level=1)  # Half the default's time, and a third larger.
    return file.getvalue()


def palette_png(picture: Image.Image) -> bytes:
    """Encode a picture in the 256 colours that suit it best."""
    return encoded(picture.quantize(256, Image.Quantize.FASTOCTREE))


class Canvas:
    """Every measure is in pixels of the finished picture, before `zoom`. A phone shows it about 280 px wide."""

    def __init__(
        self,
        width: float,
        height: float,
        background: Colour | None = BACKGROUND,
        zoom: float = 1,
        corner: Point = (0, 0),
    ) -> None:
        """Without a background it is transparent. `corner` is the point at its top left."""
        self._scale, self._corner = SCALE * zoom, corner
        size = self._pixels(width), self._pixels(height)
        self._image = Image.new("RGB", size, background) if background else Image.new("RGBA", size)
        self._draw = ImageDraw.Draw(self._image)

    def _pixels(self, length: float) -> int:
        return round(length * self._scale)

    def _scaled(self, points: Iterable[Point]) -> list[Point]:
        left, top = self._corner
        return [((x - left) * self._scale, (y - top) * self._scale) for x, y in points]

    def box(
        self, box: Box, fill: Colour | None = None, outline: Colour | None = None, width: int = 2, radius: float = 0
    ) -> None:
        corners = self._scaled([box[:2], box[2:]])
        self._draw.rounded_rectangle(corners, radius * self._scale, fill, outline, self._pixels(width))

    def circle(
        self, centre: Point, radius: float, fill: Colour | None = None, outline: Colour | None = None, width: int = 2
    ) -> None:
        self._draw.circle(self._scaled([centre])[0], radius * self._scale, fill, outline, self._pixels(width))

    def line(self, points: Iterable[Point], colour: Colour = INK, width: int = 2) -> None:
        self._draw.line(self._scaled(points), colour, self._pixels(width), joint="curve")

    def polygon(
        self, points: Iterable[Point], fill: Colour | None = None, outline: Colour | None = None, width: int = 2
    ) -> None:
        corners = list(points)
        if fill is not None:
            self._draw.polygon(self._scaled(corners), fill)
        if outline is not None:
            # Pillow's own wide outline masks the whole picture for each polygon, which is far slower.
            self.line([*corners, *corners[:2]], outline, width)

    def text(
        self, at: Point, words: Words, size: int, colour: Colour = INK, anchor: str = "mm", *, bold: bool = False
    ) -> None:
        """`anchor` is Pillow's: `mm` centres the text, `lm` starts it at the point and `rm` ends it there."""
        mask, left, top = stencil(legible(words), self._pixels(size), anchor, bold)
        x, y = self._scaled([at])[0]
        self._draw.bitmap((round(x) + left, round(y) + top), mask, colour)

    def inlay(self, picture: Image.Image, centre: Point, radius: float) -> None:
        """Inlay a square picture, cut to a disc."""
        side = self._pixels(2 * radius)
        disc = Image.new("1", (side, side))
        ImageDraw.Draw(disc).ellipse((0, 0, side, side), 1)
        left, top = (self._pixels(at - radius) for at in centre)
        self._image.paste(picture.resize((side, side), Image.Resampling.BILINEAR), (left, top), disc)

    def image(self) -> Image.Image:
        return self._image.reduce(SCALE)

    def png(self) -> bytes:
        return palette_png(self.image())
