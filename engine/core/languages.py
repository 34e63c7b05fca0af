"""This module knows the languages that the bot speaks, and which of them is in force.

Each language but English is one gettext catalogue, `engine/locales/<code>.po`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from importlib.resources.abc import Traversable
from io import BytesIO

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ENGLISH = "en"
CATALOGUES: dict[str, Traversable] = {
    file.name.removesuffix(".po"): file for file in (files("engine") / "locales").iterdir() if file.name.endswith(".po")
}
_IN_FORCE = ContextVar("language", default=ENGLISH)


def languages() -> list[str]:
    """Return the codes of all languages, with English first."""
    return [ENGLISH, *sorted(CATALOGUES)]


def language_for(locale: object) -> str:
    """Return our language for a locale such as `de` or `pt-BR`. It is English if we have none that fits."""
    code = str(locale).replace("-", "_")
    return next((one for one in (code, code.partition("_")[0]) if one in CATALOGUES), ENGLISH)


def language_name(language: str) -> str:
    """Return what a language calls itself."""
    return Locale.parse(language).get_display_name() or language


def in_force() -> str:
    return _IN_FORCE.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Within this block, and in the tasks that it starts, phrases are worded in this language."""
    token = _IN_FORCE.set(language_for(language))
    try:
        yield
    finally:
        _IN_FORCE.reset(token)


@cache
def translations(language: str) -> NullTranslations:
    """Return a language's catalogue. An entry that is missing, empty or fuzzy stays English."""
    if language == ENGLISH:
        return NullTranslations()
    compiled = BytesIO()
    write_mo(compiled, read_po(BytesIO(CATALOGUES[language].read_bytes())))
    return GNUTranslations(BytesIO(compiled.getvalue()))


@cache
def conventions(language: str) -> Locale:
    """Return how a language writes lists and fractions. Our English is British."""
    return Locale.parse("en_GB" if language == ENGLISH else language)
