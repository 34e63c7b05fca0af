"""This module holds the pictures' font, and says which words it can write."""

import unicodedata
from functools import lru_cache
from importlib.resources import files
from threading import Lock

from cachetools import LRUCache, cached
from PIL import Image, ImageDraw, ImageFont

from engine.core.languages import ENGLISH, speaking
from engine.core.phrases import Words

STENCIL_BYTES = 3_000_000
_IN_NO_FONT = "\U0010ffff"


@lru_cache(maxsize=48)
def font(pixels: int, bold: bool) -> ImageFont.FreeTypeFont:
    face = files("font_source_sans_pro") / "files" / f"SourceSansPro-{'Bold' if bold else 'Regular'}.ttf"
    return ImageFont.truetype(str(face), pixels)


@lru_cache(maxsize=4096)
def _glyph(character: str) -> bytes:
    return bytes(font(16, False).getmask(character))


def _has(character: str) -> bool:
    """A font draws the same box for every character that it lacks."""
    return character.isascii() or _glyph(character) != _glyph(_IN_NO_FONT)


def legible(words: Words) -> str:
    """Return what a picture can show of some words.

    Symbols that the font lacks are left out, and so is a whole word with a letter that it lacks. Where that would
    take a word from a translation, the English is shown.
    """
    text = unicodedata.normalize("NFC", str(words))
    if not all(_has(character) for character in text if character.isalpha()):
        with speaking(ENGLISH):
            text = unicodedata.normalize("NFC", str(words))
    readable = (word for word in text.split() if all(_has(character) for character in word if character.isalpha()))
    shown = ("".join(one for one in word if _has(one) and one.isprintable()) for word in readable)
    return " ".join(filter(None, shown))


@cached(LRUCache(STENCIL_BYTES, lambda made: made[0].width * made[0].height + 1000), lock=Lock())
def stencil(text: str, pixels: int, anchor: str, bold: bool) -> tuple[Image.Image, int, int]:
    """Return a line as a mask, with its corner's offset from the anchor."""
    face = font(pixels, bold)
    left, top, right, bottom = map(int, face.getbbox(text, anchor=anchor))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, face, anchor)
    return mask, left, top
