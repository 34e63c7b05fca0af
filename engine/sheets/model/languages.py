"""This module handles a sheet's texts in its other languages. Play reads only the originals, so the language never
changes a game.
"""

from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files

from engine import api

CONTEXT = "cards only"
"""The bot's catalogues hold the texts of its shipped sheets under this context."""


def sought(text: str) -> str:
    """Return the form in which a text is looked up."""
    return " ".join(text.replace("_", " ").split()).casefold()


@cache
def _shipped() -> set[str]:
    return {file.read_text(encoding="utf-8") for file in (files("engine.sheets") / "shipped").iterdir()}


class Languages:
    def __init__(self, written: Mapping[str, Mapping[str, str]], source: str) -> None:
        self.texts = {code: {sought(text): said for text, said in texts.items()} for code, texts in written.items()}
        self._is_shipped = source in _shipped()

    def translated(self, text: str, language: str) -> str:
        """Return a text in a language, or as it is if it has no translation. The empty code means the original."""
        if language and self._is_shipped:
            return api.translations(language).pgettext(CONTEXT, text)
        return (language and self.texts[language].get(sought(text))) or text

    def each(self, word: Callable[[str], str]) -> api.Words:
        """Return the words that `word` makes for the original and for each language."""
        codes = api.languages()[1:] if self._is_shipped else self.texts
        return api.in_languages(word(""), {code: word(code) for code in codes})

    def words(self, text: str) -> api.Words:
        return self.each(lambda language: self.translated(text, language))


def original(words: api.Words) -> str:
    """Return a text as the sheet first gives it. One of the bot's own phrases has no such form."""
    return words if isinstance(words, str) else original(words.parts[0]) if words.versions else ""


def versions(words: api.Words) -> list[str]:
    return [original(words), *(() if isinstance(words, str) else words.versions.values())]


def changed(words: api.Words, change: Callable[[str], str]) -> api.Words:
    """Return a sheet's text with the same change made in each language."""
    others = {} if isinstance(words, str) else words.versions
    return api.in_languages(change(original(words)), {code: change(text) for code, text in others.items()})


def lines_of(words: api.Words) -> list[api.Words]:
    """Return a sheet's text line by line. It stays whole if its languages differ in their number of lines."""
    first, *others = (list(filter(None, map(str.strip, text.splitlines()))) for text in versions(words))
    if isinstance(words, str) or not first:
        return list(first)
    if any(len(lines) != len(first) for lines in others):
        return [words]
    return [
        api.in_languages(line, dict(zip(words.versions, rest, strict=True)))
        for line, *rest in zip(first, *others, strict=True)
    ]
