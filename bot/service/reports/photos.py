"""A report's photo is kept as its pixels alone, since a phone writes where and when into the file."""

import io

from PIL import Image, ImageOps

from bot.store.reports import Photo
from engine.core.errors import Malformed
from engine.core.phrases import _

MAX_BYTES = 8_000_000
MAX_PIXELS = 26_000_000
"""This many are decoded at most. A large JPEG is decoded at a fraction of its size, so a phone's full picture fits."""
SIDE = 2560
_ENDINGS = {"JPEG": "jpg", "PNG": "png", "WEBP": "webp", "GIF": "gif"}


def read_photo(content: bytes) -> Photo:
    """Draw an upload afresh, upright and with no metadata. Its own name and declared type are not trusted."""
    try:
        with Image.open(io.BytesIO(content), formats=tuple(_ENDINGS)) as image:
            kind = "JPEG" if image.format == "MPO" else str(image.format)
            image.draft(None, (SIDE // 2, SIDE // 2))
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(image)
        upright.thumbnail((SIDE, SIDE))
        upright.info = {name: value for name, value in upright.info.items() if name == "transparency"}
        upright.save(file := io.BytesIO(), kind)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Malformed(_("That photo has too many pixels. Please send a smaller one.")) from None
    except (OSError, ValueError, SyntaxError):
        raise Malformed(_("That file is not a JPEG, PNG, WebP or GIF picture that I can read.")) from None
    return Photo(_ENDINGS[kind], file.getvalue())


def fit_to_show(photo: Photo | None) -> Photo | None:
    """Releases before 2.0.0 kept a photo as it was uploaded. One that cannot be drawn afresh is not shown."""
    try:
        return photo and (read_photo(photo.content) if photo.as_uploaded else photo)
    except Malformed:
        return None
