"""This module finds the line on which a part of a TOML file is written."""

import re
import tomllib
from functools import cached_property
from typing import Any

from engine.core.words import fold

Place = tuple[str | int, ...]

_STRING = r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+\''''
_WORD = r"""(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')"""
_KEY = rf"{_WORD}(?:[ \t]*+\.[ \t]*+{_WORD})*+"
_TOKEN = re.compile(
    rf"(?P<kept>\#[^\n]*+|{_KEY}[ \t]*+=)|(?P<header>^[ \t]*+\[\[?[ \t]*+{_KEY}[ \t]*+\]\]?(?=[ \t]*+(?:\#|\r?$)))"
    rf"|(?P<empty>\[\s*+\]|\{{[ \t]*+\}})|(?P<open>\[)|(?P<close>\])|{_STRING}|[\w+.:-]++(?:[ ]\d[\w+.:-]*+)?",
    re.DOTALL | re.MULTILINE,
)


class Lines:
    """tomllib keeps no positions. So each value is replaced by its line's number, and the file is read again."""

    def __init__(self, source: str) -> None:
        self.source = source

    @cached_property
    def _numbers(self) -> dict[str, Any]:
        line, seen, depth = 1, 0, 0

        def numbered(token: re.Match[str]) -> str:
            nonlocal line, seen, depth
            line, seen = line + self.source.count("\n", seen, token.start()), token.start()
            depth += bool(token["open"]) - bool(token["close"])
            if token["header"] and not depth:
                return f'{token[0]}\n"\\u0000" = {line}'
            return token[0] if token["kept"] or token["open"] or token["close"] else str(line)

        try:
            return tomllib.loads(_TOKEN.sub(numbered, self.source))
        except ValueError:
            return {}

    def of(self, place: Place) -> int:
        """Return the line of a place, or 0 if the place is not in the file."""
        here: Any = self._numbers
        for part in place:
            if isinstance(here, list):
                index = part if isinstance(part, int) else int(re.sub(r"\D", "", part) or 1) - 1
                here = here[index] if index < len(here) else here
            elif isinstance(here, dict) and isinstance(part, str):
                found = here.get(part) or next((one for name, one in here.items() if fold(name) == fold(part)), None)
                if found is None:
                    break
                here = found
        return 0 if here is self._numbers else _first(here)

    def name(self, place: Place) -> str:
        """Return words such as `line 12, steps.turn.2`."""
        path = ".".join(str(part + 1) if isinstance(part, int) else part[:60] for part in place)
        return f"line {line}, {path}" if (line := self.of(place)) else path


def _first(numbers: Any) -> int:
    if isinstance(numbers, int):
        return numbers
    return min(map(_first, numbers.values() if isinstance(numbers, dict) else numbers), default=0)
