"""This module holds what a sheet takes from the files beside it. That is kept after the sheet's own text, as one
source.
"""

from typing import Any

import msgspec

from engine import api

SEPARATOR = "\x1e"
"""TOML allows this character nowhere."""


class Attached(api.Struct, omit_defaults=True):
    files: dict[str, str] = {}
    """Each file's name, as the sheet writes it, leads to a digest of its content."""
    cards: dict[str, dict[str, Any]] = {}
    """The spreadsheet's cards are kept as if they had been written under [cards]."""
    languages: dict[str, dict[str, str]] = {}
    spreadsheet: str = ""
    rows: dict[str, int] = {}
    columns: dict[str, str] = {}
    cells: dict[str, str] = {}
    """These say where each card, each field and each translation with braces is, for a problem to name."""


def joined(text: str, attached: Attached) -> str:
    return text + SEPARATOR + msgspec.json.encode(attached).decode() if attached != Attached() else text


def parted(source: str) -> tuple[str, Attached]:
    text, _separator, rest = source.partition(SEPARATOR)
    try:
        return text, msgspec.json.decode(rest or "{}", type=Attached)
    except (msgspec.DecodeError, RecursionError):
        raise api.Malformed("The sheet's copy of its files is damaged.") from None
