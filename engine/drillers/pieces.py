"""This module defines minerals and tiles, and reads them as people type them."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal, TypeVar, get_args

from engine.api import (
    Checked,
    Malformed,
    Phrase,
    Struct,
    Words,
    _,
    figures,
    fold,
    match,
    means_nothing,
    quote,
    read_bag,
    read_number,
    split,
)
from engine.drillers.wording import in_any_language

T = TypeVar("T")

Mineral = Literal["silver", "gold", "sapphire", "emerald", "ruby"]
MINERALS: tuple[Mineral, ...] = get_args(Mineral)
"""The minerals run from the cheapest to the dearest."""
PAIRING: tuple[Mineral, ...] = ("silver", "gold")
"""Two of these share a slot of the bot's track."""
_PLURALS: dict[str, Mineral] = {"rubies": "ruby"}

SURFACE = 0
FLOORS = range(2, 7)
MILESTONES = range(1, 5)
TRACK_COMPLETE = MILESTONES[-1]
MAX_LIST = 40


class Tile(Checked, Struct, frozen=True):
    kind: Literal["corridor", "barrier"]
    floor: int
    """For a barrier, this is the floor that it opens."""

    def __str__(self) -> str:
        """Return its id, as positions and commands hold it."""
        return f"{self.kind} {self.floor}"

    @property
    def label(self) -> Phrase:
        return (_("barrier {floor}") if self.kind == "barrier" else _("corridor {floor}")).filled(floor=self.floor)


def dearest_first(minerals: Iterable[Mineral]) -> list[Mineral]:
    return sorted(minerals, key=MINERALS.index, reverse=True)


def bag(minerals: Iterable[Mineral]) -> str:
    """Write minerals as `silver gold gold`: the same words for the same minerals, in whatever order."""
    return " ".join(sorted(minerals, key=MINERALS.index))


def without(items: Iterable[T], gone: Iterable[T]) -> list[T]:
    """Return the items, less one copy for each that is gone."""
    return list((Counter(items) - Counter(gone)).elements())


def read_minerals(typed: object) -> list[Mineral]:
    return read_bag(typed, MINERALS, _("mineral"), _PLURALS)


def _items(typed: object, separators: str = ",;\n") -> list[str]:
    items = [] if isinstance(typed, str) and fold(typed) != "0" and means_nothing(typed) else split(typed, separators)
    if len(items) > MAX_LIST:
        raise Malformed(_("That is more than {most} items.", most=MAX_LIST))
    return items


def read_stack(typed: object) -> list[list[Mineral]]:
    """Read corridor tiles, each as the minerals that it shows: `silver gold; 2 gold`."""
    if isinstance(typed, list) and len(typed) <= MAX_LIST:
        return [read_minerals(tile) for tile in typed]
    return [read_minerals(tile) for tile in _items(typed, ";\n" if re.search("[;\n]", str(typed)) else ",")]


@in_any_language
def read_numbers(typed: object, what: Words, low: int, high: int) -> list[int]:
    items = _items(typed, r",;\s")
    return [read_number(item, what, low, high) for item in items if fold(item) != "and"]


def read_milestones(typed: object) -> list[int]:
    if typed == "0":
        return []
    return sorted(set(read_numbers(typed, _("A milestone"), MILESTONES[0], MILESTONES[-1])))


@in_any_language
def read_floor(typed: object) -> int:
    return read_number(str(typed).lower().removeprefix("floor"), _("A floor"), FLOORS[0], FLOORS[-1])


def read_tile(typed: object) -> Tile:
    found = re.fullmatch(r"([a-z]+) ?(?:floor )?(\d+)", fold(figures(typed)))
    if not found:
        raise Malformed(
            _("{typed} is no tile. Write its kind and floor, as in “corridor 2” or “barrier 3”.", typed=quote(typed))
        )
    floor = read_floor(found[2])
    if match(found[1], ("corridor", "barrier"), _("kind of tile")) == "corridor":
        return Tile("corridor", floor)
    if floor == FLOORS[0]:
        raise Malformed(_("Floor {floor} starts open, and has no barrier.", floor=floor))
    return Tile("barrier", floor)


@in_any_language
def read_tiles(typed: object) -> list[Tile]:
    """Read tiles such as `corridor 2, barrier 3`, with or without the commas."""
    return [read_tile(tile) for item in _items(typed) for tile in re.split(r"(?<=\d)\s+(?:and\s+)?", figures(item))]
