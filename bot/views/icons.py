"""This module puts icons beside a game's words. They go in only as a message is made, so what is stored stays plain."""

import re
from collections.abc import Mapping

from engine.core.languages import in_force
from engine.core.phrases import Phrase, Words

_EVERY_PLURAL = (0, 1, 2, 3, 5, 11, 21)
"""No language has a plural form that none of these counts takes."""


def _pattern(words: Words) -> str:
    if not isinstance(words, Phrase):
        return words
    forms = {str(words.filled(count=count)) for count in _EVERY_PLURAL}
    patterns = {re.sub(r"\d+", r"[+-]?\\d+", re.escape(form)) for form in forms}
    return "|".join(sorted(patterns, key=lambda pattern: (-len(pattern), pattern)))


class Icons:
    """Icons are made from a table of patterns, each with the emoji that goes before what it matches.

    A phrase stands for itself in the language in force, with any `{count}`. A pattern matches whole words in their
    own letter case, and never within quotation marks, so that the names that people give to things are left alone.
    Nor does it match before one of the words in `not_before`.
    """

    def __init__(self, table: Mapping[Words, str], not_before: Words = "") -> None:
        self._table, self._not_before = table, not_before
        self._emoji = {f"icon{number}": emoji for number, emoji in enumerate(table.values())}
        self._by_language: dict[str, re.Pattern[str]] = {}

    def _compiled(self) -> re.Pattern[str]:
        words = "|".join(f"(?P<{name}>{_pattern(one)})" for name, one in zip(self._emoji, self._table, strict=True))
        unless = f"(?! (?:{_pattern(self._not_before)}))" if self._not_before else ""
        return re.compile(rf"[“„][^“”]*[”“]|(?<![\w/.-])(?:{words})(?![\w-]){unless}")

    def put_in(self, line: str) -> str:
        if not self._emoji:
            return line
        if (language := in_force()) not in self._by_language:
            self._by_language[language] = self._compiled()
        return self._by_language[language].sub(self._beside, line)

    def _beside(self, found: re.Match[str]) -> str:
        return f"{self._emoji[found.lastgroup]}\N{NO-BREAK SPACE}{found[0]}" if found.lastgroup else found[0]
