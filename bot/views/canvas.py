"""Drawing for pictures and charts: at twice the size, then reduced for smooth edges, as a small palette PNG."""

from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from math import cos, radians, sin

from PIL import Image, ImageDraw, ImageFont

Colour = str | tuple[int, int, int]
Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

SCALE = 2
BACKGROUND = "#1e1f24"
PANEL = "#33363f"
INK = "#f4f4f6"
MUTED = "#a9adb8"


@cache
def _font(pixels: int, bold: bool) -> ImageFont.FreeTypeFont:
    face = files("font_source_sans_pro") / "files" / f"SourceSansPro-{'Bold' if bold else 'Regular'}.ttf"
    return ImageFont.truetype(str(face), pixels)


@lru_cache(maxsize=512)
def _lettering(text: str, pixels: int, anchor: str, bold: bool) -> tuple[Image.Image, int, int]:
    """A line as a stencil, with its corner's offset from the anchor. The same few words are on every picture."""
    font = _font(pixels, bold)
    left, top, right, bottom = map(int, ImageDraw.Draw(Image.new("L", (1, 1))).textbbox((0, 0), text, font, anchor))
    stencil = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(stencil).text((-left, -top), text, 255, font, anchor)
    return stencil, left, top


@lru_cache(maxsize=1024)
def _length(text: str, size: int, bold: bool) -> float:
    return _font(size * SCALE, bold).getlength(text) / SCALE


def rgb(number: int) -> Colour:
    """An embed's colour, `0xRRGGBB`, for drawing."""
    return f"#{number:06x}"


def towards(start: Point, distance: float, degrees: float) -> Point:
    """The point at a bearing: 0 degrees is to the right, and angles grow clockwise."""
    return start[0] + distance * cos(radians(degrees)), start[1] + distance * sin(radians(degrees))


class Canvas:
    """Every measure is in pixels of the finished picture, before `zoom`. A phone shows it about 280 px wide."""

    def __init__(self, width: int, height: int, background: Colour = BACKGROUND, zoom: float = 1) -> None:
        self.width, self.height, self._scale = width, height, SCALE * zoom
        self._image = Image.new("RGB", (self._pixels(width), self._pixels(height)), background)
        self._draw = ImageDraw.Draw(self._image)

    def _pixels(self, length: float) -> int:
        return round(length * self._scale)

    def _scaled(self, points: Iterable[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]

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
        self._draw.polygon(self._scaled(corners), fill)
        if outline is not None:
            # Pillow's own wide outline masks the whole picture for each polygon, which is far slower.
            self.line([*corners, *corners[:2]], outline, width)

    def text(
        self, at: Point, text: str, size: int, colour: Colour = INK, anchor: str = "mm", *, bold: bool = False
    ) -> None:
        """`anchor` is Pillow's: `mm` centres the text, `lm` starts it at the point and `rm` ends it there."""
        stencil, left, top = _lettering(text, self._pixels(size), anchor, bold)
        self._draw.bitmap((self._pixels(at[0]) + left, self._pixels(at[1]) + top), stencil, colour)

    def inlay(self, picture: Image.Image, centre: Point, radius: float) -> None:
        """A square picture, cut to a disc."""
        side = self._pixels(2 * radius)
        disc = Image.new("1", (side, side))
        ImageDraw.Draw(disc).ellipse((0, 0, side, side), 1)
        left, top = (self._pixels(at - radius) for at in centre)
        self._image.paste(picture.resize((side, side), Image.Resampling.BILINEAR), (left, top), disc)

    def measure(self, text: str, size: int, *, bold: bool = False) -> float:
        """A line's width."""
        return _length(text, size, bold)

    def crop(self, box: Box) -> None:
        """Keep only this part. Nothing is drawn afterwards."""
        left, top, right, bottom = (self._pixels(round(edge)) for edge in box)
        self._image = self._image.crop((left, top, right, bottom))

    def png(self) -> bytes:
        picture = self._image.reduce(SCALE).quantize(256, Image.Quantize.FASTOCTREE)
        picture.save(file := BytesIO(), "PNG", compress_level=3)  # Half the default's time, and a fifth larger.
        return file.getvalue()
