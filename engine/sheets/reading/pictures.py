"""This module decodes a designer's pictures and writes them afresh, so that nothing but their pixels is passed on."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath

from PIL import Image, ImageOps

from engine import api
from engine.sheets import limits

FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP", ".gif": "GIF"}


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def is_a_file_name(value: str) -> bool:
    """A card's `image` may be any other field too, which is then no picture."""
    return suffix_of(value) in FORMATS and "://" not in value


@contextmanager
def _opened(name: str, content: bytes) -> Iterator[Image.Image]:
    too_many = api.Malformed(f"{name}: A picture has at most {limits.PIXELS // 10**6} million pixels. Scale it down.")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(content), formats=list(FORMATS.values())) as picture,
        ):
            if picture.width * picture.height > limits.PIXELS:
                raise too_many
            yield picture
    except Image.DecompressionBombError:
        raise too_many from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise api.Malformed(f"{name}: This cannot be read as a picture. Save it again as PNG or JPEG.") from None


def rewritten(pictures: dict[str, bytes]) -> dict[str, bytes]:
    """Return each picture without its metadata, and no larger than a phone needs. Sizes are checked first."""
    pixels = 0
    for name, content in pictures.items():
        with _opened(name, content) as picture:
            pixels += picture.width * picture.height
    if pixels > limits.PIXELS_IN_ALL:
        raise api.Malformed(f"The pictures have over {limits.PIXELS_IN_ALL // 10**6} million pixels. Scale them down.")
    return {name: _afresh(name, content) for name, content in pictures.items()}


def _afresh(name: str, content: bytes) -> bytes:
    format, out = FORMATS[suffix_of(name)], io.BytesIO()
    with _opened(name, content) as original:
        original.draft("RGB", (limits.SIDE, limits.SIDE))
        upright = ImageOps.exif_transpose(original)
        if upright.mode.startswith("I"):  # Converting 16 bits would cut them off, and leave the picture white.
            upright = upright.point(lambda level: level / 256)
        picture = upright.convert("RGBA" if upright.has_transparency_data and format != "JPEG" else "RGB")
        picture.thumbnail((limits.SIDE, limits.SIDE))
        if original.mode in ("P", "1") and format == "PNG":
            picture = picture.quantize()
        picture.info = {}
        picture.save(out, format, quality=85)
    return out.getvalue()
