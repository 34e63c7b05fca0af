"""Every catalogue fits the texts that it translates, and German is complete."""

import re
from functools import cache
from io import BytesIO

import pytest
from babel.messages.pofile import read_po

from bot.cli.catalogue import template
from engine.core.languages import CATALOGUES
from engine.core.phrases import PLACEHOLDER

TEMPLATE = cache(template)


def forms(texts):
    return [texts] if isinstance(texts, str) else list(texts)


def entries(language):
    """Yield each of today's texts with its translated forms, which are empty where it has none."""
    catalogue = read_po(BytesIO(CATALOGUES[language].read_bytes()))
    for english in (one for one in TEMPLATE() if one.id):
        found = catalogue.get(english.id, english.context)
        yield english, [form for form in forms(found.string) if form] if found and not found.fuzzy else []


def room(message):
    return min((int(re.search(r"\d+", comment)[0]) for comment in message.auto_comments), default=2000)


def is_too_long(text, message):
    return len(PLACEHOLDER.sub("", text)) > room(message)


@pytest.mark.parametrize("language", CATALOGUES)
def test_a_translation_has_its_texts_placeholders(language):
    wrong = []
    for english, translated in entries(language):
        names = [set(PLACEHOLDER.findall(form)) for form in forms(english.id)]
        needed, allowed = set.intersection(*names) - {"count"}, set.union(*names)
        wrong += [form for form in translated if not needed <= set(PLACEHOLDER.findall(form)) <= allowed]
    assert wrong == []


@pytest.mark.parametrize("language", CATALOGUES)
def test_a_translation_fits_where_discord_shows_it(language):
    assert [form for english, found in entries(language) for form in found if is_too_long(form, english)] == []


def test_english_fits_where_discord_shows_it():
    assert [form for one in TEMPLATE() if one.id for form in forms(one.id) if is_too_long(form, one)] == []


def test_german_is_complete():
    """`automa catalogue de` adds the new texts to the file."""
    assert [english.id for english, found in entries("de") if len(found) < len(forms(english.id))] == []
