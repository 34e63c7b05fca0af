"""This module defines what a formula can come to, and what its signs do.

Everything here is small, and of a fixed cost.
"""

import ast
import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from engine import api
from engine.sheets import limits

Plain = bool | int | str
_RANGE = re.compile(r"\s*([-+]?\d{1,7})\s*(?:(\+)|[-–]\s*([-+]?\d{1,7}))?\s*")
_MINUS = re.compile(r"(?<!\w)[-\N{MINUS SIGN}\N{EN DASH}](?=\d)|(?<=\w)-$")

key = lru_cache(4096)(api.key_of)
"""This gives a name as the sheet's parts are filed under it."""


@lru_cache(4096)
def signed(text: str) -> str:
    """Return a word as it is compared. Of all but its letters and digits, only plus and minus signs count."""
    return key(_MINUS.sub(" minus ", text).replace("+", " plus ")) or text


def id_of(copy: str) -> str:
    """Return the id of a card from the name of one of its copies, which is `id#number`."""
    return copy.partition("#")[0]


def plain(label: str) -> Plain:
    """A choice that is written in figures is a number."""
    return int(label) if re.fullmatch(r"[-+]?[0-9]{1,6}", label) else label


class Fault(Exception):  # noqa: N818
    """The sheet asks for something that cannot be done. Whoever runs the step adds its place."""


class CardValue(api.Struct, frozen=True):
    """This is one copy of a card, or no card if it has no id."""

    copy: str = ""
    id: str = ""
    name: str = ""
    tags: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.id)

    def is_a(self, word: str) -> bool:
        return key(word) == self.id or key(word) in self.tags


class ListValue(api.Struct, frozen=True):
    """This is a list, which is read from 1."""

    items: tuple[Any, ...]
    blank: Any = ""
    """This is what is read from the list if it is empty."""

    def __bool__(self) -> bool:
        return bool(self.items)


class PileValue(ListValue, frozen=True):
    """This is a pile, top card first."""


class TableValue(api.Struct, frozen=True):
    """This is a table, which is read by a word or by a number in a range."""

    words: dict[str, Any]
    ranges: tuple[tuple[int, int, Any], ...]


def from_toml(raw: Any) -> Any:
    if isinstance(raw, list):
        return ListValue(tuple(map(from_toml, raw)))
    if not isinstance(raw, dict):
        return raw
    words, ranges = {}, []
    for label, value in raw.items():
        if found := _RANGE.fullmatch(label):
            ranges.append((int(found[1]), limits.NUMBER if found[2] else int(found[3] or found[1]), from_toml(value)))
        else:
            words[signed(label)] = from_toml(value)
    return TableValue(words, tuple(ranges))


def nothing_like(value: Any) -> Any:
    """Return 0, no, an empty text, or a list or table from which only such a nothing is read."""
    if isinstance(value, ListValue):
        return ListValue((), nothing_like(next(iter(value.items), "")))
    if isinstance(value, TableValue):
        rows = [*value.words.values(), *(row for _, _, row in value.ranges)]
        return TableValue({"else": nothing_like(next(iter(rows), ""))}, ())
    return type(value)()


def extent(value: Any) -> int:
    """Return how many items it takes to look through a value."""
    return (
        len(value.items) if isinstance(value, ListValue) else len(value.ranges) if isinstance(value, TableValue) else 0
    )


def show(value: Any) -> str:
    """Return one plain value or card as the sheet's formulas spell it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (value.name or "no card") if isinstance(value, CardValue) else str(value)


def described(value: Any) -> str:
    kinds: dict[Any, str] = {PileValue: "a pile", ListValue: "a list", TableValue: "a table", CardValue: "a card"}
    return kinds.get(type(value)) or api.quote(show(value))


def number(value: Any) -> int:
    """Yes counts as 1, and no as 0."""
    if not isinstance(value, int):
        raise Fault(f"A number is needed, but this is {described(value)}.")
    if abs(value) > limits.NUMBER:
        raise Fault(f"A number has gone past {limits.NUMBER:,}.")
    return int(value)


def word(value: Any) -> str:
    """Return a value as the name of a row or a field."""
    if isinstance(value, ListValue | TableValue):
        raise Fault(f"A word is needed, but this is {described(value)}.")
    return key(show(value))


def among(value: Any, choices: list[str]) -> str | None:
    """Return the choice that a value names, however it is spelt."""
    return next((choice for choice in choices if same(choice, value)), None)


def look_up(within: Any, at: Any) -> Any:
    if isinstance(within, PileValue):
        return within.items[at - 1] if 1 <= number(at) <= len(within.items) else CardValue()
    if isinstance(within, ListValue):
        if number(at) < 1:
            raise Fault(f"A list is counted from 1, so it has no item {at}. A table may have a row 0.")
        return within.items[min(at, len(within.items)) - 1] if within.items else within.blank
    if not isinstance(within, TableValue):
        raise Fault(f"Only a table, a list or a pile can be looked into, but this is {described(within)}.")
    if (found := _row(within, at)) is None and (found := within.words.get("else")) is None:
        raise Fault(f"The table has no row for {api.quote(show(at))}. Add one, or a row named else.")
    return found


def _row(table: TableValue, at: Any) -> Any:
    """A card's id or a word may be a number too."""
    name = at.id if isinstance(at, CardValue) else word(at)
    text = at if isinstance(at, str) else name
    if isinstance(sought := at if type(at) is int else plain(text), str):
        return table.words.get(signed(text))
    return next((value for low, high, value in table.ranges if low <= sought <= high), None)


def same(left: Any, right: Any) -> bool:
    """Words are the same in any letter case, and a card is the same as its id or one of its tags. 2 is '2'."""
    if isinstance(right, CardValue):
        left, right = right, left
    if isinstance(left, CardValue):
        return (
            left.id == right.id if isinstance(right, CardValue) else type(right) in (str, int) and left.is_a(str(right))
        )
    if {type(left), type(right)} == {str, int}:
        return plain(str(left)) == plain(str(right))
    if isinstance(left, str) and isinstance(right, str):
        return signed(left) == signed(right)
    return isinstance(left, int) and isinstance(right, int) and left == right


def holds(item: Any, within: Any) -> bool:
    if isinstance(within, TableValue):
        return _row(within, item) is not None
    if not isinstance(within, ListValue):
        raise Fault(f"`in` needs a pile or a list after it, but this is {described(within)}.")
    return any(same(item, one) for one in within.items)


def _sum(work: Callable[[int, int], int]) -> Callable[[Any, Any], int]:
    def worked(left: Any, right: Any) -> int:
        try:
            return number(work(number(left), number(right)))
        except ZeroDivisionError:
            raise Fault("It divides by zero.") from None

    return worked


def _comparison(work: Callable[[int, int], bool]) -> Callable[[Any, Any], bool]:
    return lambda left, right: work(number(left), number(right))


SIGNS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: _sum(operator.add),
    ast.Sub: _sum(operator.sub),
    ast.Mult: _sum(operator.mul),
    ast.Div: _sum(operator.floordiv),
    ast.FloorDiv: _sum(operator.floordiv),
    ast.Mod: _sum(operator.mod),
    ast.Lt: _comparison(operator.lt),
    ast.LtE: _comparison(operator.le),
    ast.Gt: _comparison(operator.gt),
    ast.GtE: _comparison(operator.ge),
    ast.Eq: same,
    ast.NotEq: lambda left, right: not same(left, right),
    ast.In: holds,
    ast.NotIn: lambda item, within: not holds(item, within),
    ast.Not: operator.not_,
    ast.USub: lambda value: -number(value),
    ast.UAdd: number,
}
