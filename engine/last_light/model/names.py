"""This module gives what players read for the ids of seats, sectors, ships, pieces and action cards."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from engine.core.phrases import Phrase, Words, _, all_of, n_, p_, wordings
from engine.core.words import fold, in_english
from engine.last_light.model.pieces import CENTRE, ELSEWHERE, FIGHT, UNKNOWN

_SEATS = {
    "red": p_("seat", "Red"),
    "blue": p_("seat", "Blue"),
    "white": p_("seat", "White"),
    "yellow": p_("seat", "Yellow"),
    "green": p_("seat", "Green"),
    "purple": p_("seat", "Purple"),
    "orange": p_("seat", "Orange"),
    "black": p_("seat", "Black"),
    "pink": p_("seat", "Pink"),
    "teal": p_("seat", "Teal"),
    "lumos": p_("seat", "Lumos"),
}
_CARDS = {
    "research": p_("action card", "Research"),
    "mine": p_("action card", "Mine"),
    "construct": p_("action card", "Construct"),
    "trade": p_("action card", "Trade"),
    "refresh": p_("action card", "Refresh"),
    "command": p_("action card", "Command"),
}
_PRACTICE_COLOURS = {
    "jade": (p_("planet colour", "jade"), p_("planet colour", "Jade")),
    "rust": (p_("planet colour", "rust"), p_("planet colour", "Rust")),
    "amber": (p_("planet colour", "amber"), p_("planet colour", "Amber")),
    "azure": (p_("planet colour", "azure"), p_("planet colour", "Azure")),
}
"""Each is given as it stands in a sentence, and on a button."""
_TYPED_COLOURS = (
    *(p_("typed", "jade"), p_("typed", "rust"), p_("typed", "amber"), p_("typed", "azure"), p_("typed", "red")),
    *(p_("typed", "blue"), p_("typed", "green"), p_("typed", "yellow"), p_("typed", "black"), p_("typed", "white")),
    *(p_("typed", "brown"), p_("typed", "pink"), p_("typed", "purple"), p_("typed", "orange"), p_("typed", "grey")),
)
_SIZES = {"small": p_("ship size", "small"), "medium": p_("ship size", "medium"), "large": p_("ship size", "large")}
_COLOURS = {"grey": _("grey"), "purple": _("purple"), "orange": _("orange"), "light": _("light")}
_SHIPS = {"small": _("small ships"), "medium": _("medium ships"), "large": _("large ships")}
_PLACES = {
    CENTRE: p_("sector", "Centre"),
    UNKNOWN: _("somewhere on the board"),
    ELSEWHERE: _("open space"),
    FIGHT: _("the contested sector"),
}
_NUMBERED = {
    "Planet": p_("sector", "Planet {number}"),
    "Inner": p_("sector", "Inner {number}"),
    "Outer": p_("sector", "Outer {number}"),
    "Distant": p_("sector", "Distant {number}"),
    "Deep": p_("sector", "Deep {number}"),
    "Home": p_("sector", "Home {number}"),
    "Asteroid": p_("sector", "Asteroid {number}"),
}


@lru_cache
def seat(id: str) -> Words:
    return _SEATS.get(id) or id.capitalize()


def card(id: str) -> Phrase:
    return _CARDS[id]


def colour(id: str) -> Phrase:
    return _COLOURS[id]


def planet_colour(id: str, practice: bool) -> Words:
    """Return a colour of the practice pack in the reader's language. One that an owner typed stays as it is."""
    return _PRACTICE_COLOURS[id][0] if practice and id in _PRACTICE_COLOURS else id


def planet_colour_button(id: str, practice: bool) -> Words:
    return _PRACTICE_COLOURS[id][1] if practice and id in _PRACTICE_COLOURS else id[:1].upper() + id[1:]


def english_colour(typed: str) -> str:
    """Return the English word for a colour in any language. Any other text stays as it is."""
    return in_english(typed, (word.template for word in _TYPED_COLOURS))


def ships_of_size(size: str) -> Phrase:
    """Return `small ships`, or for any other word than a size `ships`."""
    return _SHIPS.get(size, _("ships"))


def dice(count: int) -> Phrase:
    return n_("{count} die", "{count} dice", count)


def size(id: str) -> Phrase:
    return _SIZES[id]


@lru_cache(maxsize=1024)
def sector(id: str) -> Words:
    """Return a sector's name. One that a map's owner made up stays as they wrote it."""
    if id.endswith("-home"):
        return _("{seat}'s home", seat=seat(id.removesuffix("-home")))
    kind, _space, number = id.partition(" ")
    if kind in _NUMBERED and number.isalnum():
        return _NUMBERED[kind].filled(number=number)
    return _PLACES.get(id, id)


def sector_id(typed: str) -> str:
    """Return a numbered sector's id from its name in any language. Any other text stays as it is."""
    number = typed.rpartition(" ")[2]
    found = (kind for kind, name in _NUMBERED.items() if fold(typed) in map(fold, wordings(name.filled(number=number))))
    return next((f"{kind} {number}" for kind in found), typed)


@lru_cache(maxsize=1024)
def name_order(sector: str) -> str:
    """Return the key that sorts sectors by name, Planet 2 before Planet 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(6), sector)


def by_name(sectors: Iterable[str]) -> list[str]:
    return sorted(sectors, key=name_order)


def sectors(ids: Iterable[str]) -> Phrase:
    return all_of(map(sector, ids))


def ships(count: int, size: str) -> Phrase:
    """Return `2 small ships`."""
    if size == "small":
        return n_("{count} small ship", "{count} small ships", count)
    if size == "medium":
        return n_("{count} medium ship", "{count} medium ships", count)
    return n_("{count} large ship", "{count} large ships", count)


def fleet(sizes: Iterable[str]) -> Phrase:
    """Return `1 large ship and 2 small ships`, or `no ships`."""
    counts = Counter(sizes)
    return all_of(ships(counts[one], one) for one in reversed(_SIZES) if counts[one]) if counts else _("no ships")


def units(held: Sequence[str]) -> Phrase:
    """Return `2 small ships and 1 extractor`, or `nothing`."""
    kinds = [ships(held.count(one), one) for one in _SIZES if one in held]
    kinds += [n_("{count} extractor", "{count} extractors", held.count("extractor"))] * ("extractor" in held)
    return all_of(kinds) or _("nothing")


def amount(count: int, piece: str) -> Phrase:
    """Return `2 grey` or `1 light`."""
    if piece == "grey":
        return n_("{count} grey", "{count} grey", count)
    if piece == "purple":
        return n_("{count} purple", "{count} purple", count)
    if piece == "orange":
        return n_("{count} orange", "{count} orange", count)
    return n_("{count} light", "{count} light", count)


def cost(bag: Iterable[str]) -> Phrase:
    """Return `2 grey`, or the `free` of `for free`."""
    owed = list(bag)
    return pieces(owed) if owed else p_("a cost, as in: for free", "free")


def pieces(bag: Iterable[str]) -> Phrase:
    """Return `2 grey and 1 light`, or `nothing`."""
    held = list(bag)
    amounts = [amount(held.count(piece), piece) for piece in _COLOURS if piece in held]
    return all_of(amounts) if amounts else _("nothing")
