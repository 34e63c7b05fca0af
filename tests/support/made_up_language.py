"""A made-up language, in which every Latin letter of a text is a Greek one. Any English that is left stands out."""

import re
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from string import ascii_letters
from types import SimpleNamespace
from unittest.mock import patch

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from engine.core import phrases
from engine.core.languages import CATALOGUES, translations
from engine.core.words import _foreign_forms
from engine.sheets.model.sheet import Sheet

CODE = "el"
GREEK = "αβψδεφγηιξκλμνοπώρστθωςχυζΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠΏΡΣΤΘΩΆΧΥΖ"
KEPT = re.compile(r"(\{\w+\}|`[^`]*`|/(?:game|pack|report|variant|sheet|lastlight|drillers(?: fix)?) [a-z]+|/[a-z]+)")
"""Placeholders, code and the names of commands are not translated."""


def disguised(text):
    letters = str.maketrans(ascii_letters, GREEK)
    return "".join(part if place % 2 else part.translate(letters) for place, part in enumerate(KEPT.split(text)))


@cache
def catalogue_file():
    """The German catalogue lists every text, as test_catalogues.py checks."""
    found = Catalog(locale=CODE, fuzzy=False)
    for one in list(read_po(BytesIO(CATALOGUES["de"].read_bytes())))[1:]:
        found.add(one.id, tuple(map(disguised, one.id)) if one.pluralizable else disguised(one.id), context=one.context)
    write_po(file := BytesIO(), found, width=0)
    return SimpleNamespace(read_bytes=file.getvalue)


@cache
def _words_of_the_file():
    with patch.dict(CATALOGUES, {CODE: catalogue_file()}):
        return translations(CODE)._catalog


@cache
def _disguised_german():
    return {key: disguised(text) for key, text in translations("de")._catalog.items()}


@contextmanager
def _in_place_of_german(words):
    """The commands offer only real languages. Reading a catalogue is slow, so the one in memory gets other words."""

    def forget():
        phrases._form.cache_clear()
        _foreign_forms.cache_clear()

    afresh = property(Sheet.faces.func)  # A sheet would keep its cards' faces in the words that it first saw.
    with patch.object(translations("de"), "_catalog", words), patch.object(Sheet, "faces", afresh):
        forget()
        yield
    forget()


def german_is_disguised_english():
    return _in_place_of_german(_words_of_the_file())


def german_is_disguised():
    """Each text is as long as the real one, so one game shows both what stays English and what is cut off."""
    return _in_place_of_german(_disguised_german())
