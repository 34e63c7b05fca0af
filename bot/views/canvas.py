"""Drawing for pictures and charts: at twice the size, then reduced for smooth edges, as a small palette PNG."""

from collections.abc import Iterable
from functools import cache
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
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    face = files("font_source_sans_pro") / "files" / f"SourceSansPro-{'Bold' if bold else 'Regular'}.ttf"
    return ImageFont.truetype(str(face), size * SCALE)


def rgb(number: int) -> Colour:
    """An embed's colour, `0xRRGGBB`, for drawing."""
    return f"#{number:06x}"


def towards(start: Point, distance: float, degrees: float) -> Point:
    """The point at a bearing: 0 degrees is to the right, and angles grow clockwise."""
    return start[0] + distance * cos(radians(degrees)), start[1] + distance * sin(radians(degrees))


def _scaled(points: Iterable[Point]) -> list[Point]:
    return [(x * SCALE, y * SCALE) for x, y in points]


class Canvas:
    """Every measure is in pixels of the finished picture. Discord shows it about 280 px wide on a phone."""

    def __init__(self, width: int, height: int, background: Colour = BACKGROUND) -> None:
        self.width, self.height = width, height
        self._image = Image.new("RGB", (width * SCALE, height * SCALE), background)
        self._draw = ImageDraw.Draw(self._image)

    def box(
        self, box: Box, fill: Colour | None = None, outline: Colour | None = None, width: int = 2, radius: float = 0
    ) -> None:
        self._draw.rounded_rectangle(_scaled([box[:2], box[2:]]), radius * SCALE, fill, outline, width * SCALE)

    def circle(
        self, centre: Point, radius: float, fill: Colour | None = None, outline: Colour | None = None, width: int = 2
    ) -> None:
        self._draw.circle(_scaled([centre])[0], radius * SCALE, fill, outline, width * SCALE)

    def line(self, points: Iterable[Point], colour: Colour = INK, width: int = 2) -> None:
        self._draw.line(_scaled(points), colour, width * SCALE, joint="curve")

    def polygon(
        self, points: Iterable[Point], fill: Colour | None = None, outline: Colour | None = None, width: int = 2
    ) -> None:
        corners = list(points)
        self._draw.polygon(_scaled(corners), fill)
        if outline is not None:
            # Pillow's own wide outline masks the whole picture for each polygon, which is far slower.
            self.line([*corners, *corners[:2]], outline, width)

    def text(
        self, at: Point, text: str, size: int, colour: Colour = INK, anchor: str = "mm", *, bold: bool = False
    ) -> None:
        """`anchor` is Pillow's: `mm` centres the text, `lm` starts it at the point and `rm` ends it there."""
        self._draw.text(_scaled([at])[0], text, colour, _font(size, bold), anchor)

    def inlay(self, picture: Image.Image, centre: Point, radius: float) -> None:
        """A square picture, cut to a disc."""
        side = round(2 * radius * SCALE)
        disc = Image.new("1", (side, side))
        ImageDraw.Draw(disc).ellipse((0, 0, side, side), 1)
        left, top = (round((at - radius) * SCALE) for at in centre)
        self._image.paste(picture.resize((side, side), Image.Resampling.BILINEAR), (left, top), disc)

    def measure(self, text: str, size: int, *, bold: bool = False) -> float:
        """A line's width."""
        return _font(size, bold).getlength(text) / SCALE

    def crop(self, box: Box) -> None:
        """Keep only this part. Nothing is drawn afterwards."""
        left, top, right, bottom = (round(edge) * SCALE for edge in box)
        self._image = self._image.crop((left, top, right, bottom))

    def png(self) -> bytes:
        picture = self._image.reduce(SCALE).quantize(256, Image.Quantize.FASTOCTREE)
        picture.save(file := BytesIO(), "PNG")
        return file.getvalue()
