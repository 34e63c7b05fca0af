"""Icons beside a game's words. They are put in only as a message is made, so what is stored stays plain."""

import re
from collections.abc import Mapping


class Icons:
    """From a table of patterns, each with the emoji that goes before what it matches.

    A pattern matches whole words in their own letter case, and never within quotation marks, so that the names that
    people give to things are left alone.
    """

    def __init__(self, table: Mapping[str, str]) -> None:
        self._emoji = {f"icon{number}": emoji for number, emoji in enumerate(table.values())}
        words = "|".join(f"(?P<{name}>{pattern})" for name, pattern in zip(self._emoji, table, strict=True))
        self._found = re.compile(rf"“[^“”]*”|(?<![\w/.-])(?:{words})(?![\w-])")

    def put_in(self, line: str) -> str:
        return self._found.sub(self._beside, line) if self._emoji else line

    def _beside(self, found: re.Match[str]) -> str:
        return f"{self._emoji[found.lastgroup]}\N{NO-BREAK SPACE}{found[0]}" if found.lastgroup else found[0]
