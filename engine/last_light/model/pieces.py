"""This module defines the cards, ships and resources of the base game, as far as its rules are published."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Final, Literal, get_args

Card = Literal["research", "mine", "construct", "trade", "refresh", "command"]
Size = Literal["small", "medium", "large"]
Resource = Literal["grey", "purple", "orange"]
Yield = Literal["grey", "purple", "orange", "light"]
Unit = Literal["small", "medium", "large", "extractor"]
TechKind = Literal["civilization", "mod", "ability"]
TechPlace = Literal["civilization", "small", "medium", "large"]

CARDS: tuple[Card, ...] = get_args(Card)
"""The cards are in the order in which they resolve."""
KEY_CARDS: tuple[Card, ...] = ("mine", "construct", "command")
SIZES: tuple[Size, ...] = get_args(Size)
RESOURCES: tuple[Resource, ...] = get_args(Resource)
YIELDS: tuple[Yield, ...] = get_args(Yield)
UNITS: tuple[Unit, ...] = get_args(Unit)
TECH_KINDS: tuple[TechKind, ...] = get_args(TechKind)

BIGNESS: dict[str, int] = {"small": 1, "medium": 2, "large": 3}
WORTH: dict[str, int] = {"grey": 1, "purple": 2, "orange": 4, "light": 5}
STOCK: dict[str, int] = {"small": 5, "medium": 3, "large": 2, "extractor": 8}
SHIP_COST: dict[str, tuple[Resource, ...]] = {"small": ("grey",), "medium": ("grey", "purple"), "large": ("orange",)}
MOD_SLOTS: dict[str, int] = {"small": 1, "medium": 2, "large": 3}
TECHS_PER_LIGHT = 4
WINNING_LIGHT = 20
MAX_SEATS = 8
MAX_RESOURCES = 500
"""One seat holds at most so many resources. Only mistyped cards give so many, and the cheapest are then lost."""

RINGS = ("centre", "inner", "outer", "distant")
"""The rings are in order of depth."""
CENTRE = "Centre"
UNKNOWN = "unknown"
"""Without a map, a ship is here once the table has moved it. This and the next two are no sectors of the board."""
ELSEWHERE = "elsewhere"
"""The table has said that the ship is on no planet, at no home and not in the centre."""
FIGHT = "fight"
"""The ships of the latest fight share a sector, but the table was not asked which."""
LUMOS: Final = "lumos"
SEAT_COLOURS = {
    "red": 0xE5484D,
    "blue": 0x3E8BFF,
    "white": 0xF0F0F0,
    "yellow": 0xF5D90A,
    "green": 0x30A46C,
    "purple": 0xA06CF0,
    "orange": 0xF7820A,
    "black": 0x555B66,
    "pink": 0xF58AC8,
    "teal": 0x12B5B0,
}


@lru_cache
def home_of(seat: str) -> str:
    return f"{seat}-home"


@lru_cache
def sizes_in(order: tuple[str, ...]) -> tuple[Size, ...]:
    """Return the sizes as a setting orders them."""
    return tuple(sorted(SIZES, key=order.index))


def worth(pieces: Iterable[str]) -> int:
    return sum(WORTH[piece] for piece in pieces)


def covers(held: list[Resource], cost: Sequence[Resource]) -> bool:
    for piece in cost:  # noqa: SIM110  Asked so often that a generator's cost shows.
        if held.count(piece) < cost.count(piece):
            return False
    return True
