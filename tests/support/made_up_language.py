"""A made-up language, in which every Latin letter of a text is a Greek one. Any English that is left stands out."""

import re
from functools import cache
from io import BytesIO
from string import ascii_letters
from types import SimpleNamespace

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from bot.cli.catalogue import template

CODE = "el"
GREEK = "αβψδεφγηιξκλμνοπώρστθωςχυζΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠΏΡΣΤΘΩΆΧΥΖ"
KEPT = re.compile(r"(\{\w+\}|`[^`]*`|/(?:game|pack|report|variant|sheet|lastlight|drillers(?: fix)?) [a-z]+|/[a-z]+)")
"""Placeholders, code and the names of commands are not translated."""


def disguised(text):
    letters = str.maketrans(ascii_letters, GREEK)
    return "".join(part if place % 2 else part.translate(letters) for place, part in enumerate(KEPT.split(text)))


@cache
def catalogue_file():
    found = Catalog(locale=CODE, fuzzy=False)
    for one in list(template())[1:]:
        found.add(one.id, tuple(map(disguised, one.id)) if one.pluralizable else disguised(one.id), context=one.context)
    write_po(file := BytesIO(), found)
    return SimpleNamespace(read_bytes=file.getvalue)
