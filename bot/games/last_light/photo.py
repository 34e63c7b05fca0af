"""This module makes the owner's photo of the board fit to draw a map over."""

from io import BytesIO

from PIL import Image, ImageOps

from engine.core.errors import Malformed
from engine.core.phrases import _

MAX_BYTES = 8_000_000
MAX_PIXELS = 16_000_000
"""This limit counts decoded pixels. A JPEG is decoded at a fraction of its size, so a phone's full picture fits."""
MAX_JPEG_PIXELS = 64_000_000
SIDE = 860


def square(content: bytes) -> bytes:
    """Return the middle square of an upload, upright, as a small JPEG with none of the original's metadata."""
    try:
        with Image.open(BytesIO(content), formats=("JPEG", "PNG", "WEBP")) as image:
            whole = image.width * image.height
            image.draft("RGB", (SIDE, SIDE))
            if whole > MAX_JPEG_PIXELS or image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(image).convert("RGB")
        fitted = ImageOps.fit(upright, (SIDE, SIDE))
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        limits = _("That photo is too large. It may have {jpeg} megapixels as a JPEG, or {other} as a PNG or WebP.")
        raise Malformed(limits.filled(jpeg=MAX_JPEG_PIXELS // 10**6, other=MAX_PIXELS // 10**6)) from None
    except (OSError, ValueError, SyntaxError):
        raise Malformed(_("That file is not a JPEG, PNG or WebP picture that I can read.")) from None
    fitted.info.clear()
    fitted.save(file := BytesIO(), "JPEG", quality=80)
    return file.getvalue()
