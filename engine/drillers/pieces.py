"""Minerals and tiles, and reading them as people type them."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeVar, get_args

from engine.core.errors import Malformed
from engine.core.words import NOTHING, figures, fold, match, quote, read_bag, read_number, split

T = TypeVar("T")

Mineral = Literal["silver", "gold", "sapphire", "emerald", "ruby"]
MINERALS: tuple[Mineral, ...] = get_args(Mineral)
"""From the cheapest to the dearest."""
PAIRING: tuple[Mineral, ...] = ("silver", "gold")
"""Two of these share a slot of the bot's track."""
_PLURALS: dict[str, Mineral] = {"rubies": "ruby"}

SURFACE = 0
FLOORS = range(2, 7)
MILESTONES = range(1, 5)
TRACK_COMPLETE = MILESTONES[-1]
MAX_LIST = 40


@dataclass(frozen=True, slots=True)
class Tile:
    """A dataclass, since a position's validators hand pydantic finished tiles, which Checked does not take."""

    kind: Literal["corridor", "barrier"]
    floor: int
    """For a barrier, the floor that it opens."""

    def __str__(self) -> str:
        return f"{self.kind} {self.floor}"


def dearest_first(minerals: Iterable[Mineral]) -> list[Mineral]:
    return sorted(minerals, key=MINERALS.index, reverse=True)


def bag(minerals: Iterable[Mineral]) -> str:
    """`silver gold gold`: the same words for the same minerals, in whatever order."""
    return " ".join(sorted(minerals, key=MINERALS.index))


def one(mineral: Mineral) -> str:
    return f"{'an' if mineral == 'emerald' else 'a'} {mineral}"


def without(items: Iterable[T], gone: Iterable[T]) -> list[T]:
    """The items, less one copy for each that is gone."""
    return list((Counter(items) - Counter(gone)).elements())


def read_minerals(typed: object) -> list[Mineral]:
    return read_bag(typed, MINERALS, "mineral", _PLURALS)


def _items(typed: object, separators: str = ",;\n") -> list[str]:
    items = [] if isinstance(typed, str) and fold(typed) in NOTHING - {"0"} else split(typed, separators)
    if len(items) > MAX_LIST:
        raise Malformed(f"That is more than {MAX_LIST} items.")
    return items


def read_stack(typed: object) -> list[list[Mineral]]:
    """Corridor tiles, each as the minerals that it shows: `silver gold; 2 gold`."""
    if isinstance(typed, list) and len(typed) <= MAX_LIST:
        return [read_minerals(tile) for tile in typed]
    return [read_minerals(tile) for tile in _items(typed, ";\n" if re.search("[;\n]", str(typed)) else ",")]


def read_numbers(typed: object, what: str, low: int, high: int) -> list[int]:
    items = _items(typed, r",;\s")
    return [read_number(item, what, low, high) for item in items if fold(item) != "and"]


def read_milestones(typed: object) -> list[int]:
    if typed == "0":
        return []
    return sorted(set(read_numbers(typed, "A milestone", MILESTONES[0], MILESTONES[-1])))


def read_floor(typed: object) -> int:
    return read_number(str(typed).lower().removeprefix("floor"), "A floor", FLOORS[0], FLOORS[-1])


def read_tile(typed: object) -> Tile:
    found = re.fullmatch(r"([a-z]+) ?(?:floor )?(\d+)", fold(figures(typed)))
    if not found:
        raise Malformed(f"{quote(typed)} is no tile. Write its kind and floor, as in “corridor 2” or “barrier 3”.")
    floor = read_floor(found[2])
    if match(found[1], ("corridor", "barrier"), "kind of tile") == "corridor":
        return Tile("corridor", floor)
    if floor == FLOORS[0]:
        raise Malformed(f"Floor {floor} starts open, and has no barrier.")
    return Tile("barrier", floor)


def read_tiles(typed: object) -> list[Tile]:
    """`corridor 2, barrier 3`, with or without the commas."""
    return [read_tile(tile) for item in _items(typed) for tile in re.split(r"(?<=\d)\s+(?:and\s+)?", figures(item))]
