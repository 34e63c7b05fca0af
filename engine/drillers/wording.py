"""This module names Drillers' pieces for players, and reads the words that they type in other languages."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from engine.api import Phrase, Refused, Words, _, all_of, in_english, in_turn, n_, p_

P = ParamSpec("P")
T = TypeVar("T")

MINERAL_NAMES = {
    "silver": _("silver"),
    "gold": _("gold"),
    "sapphire": _("sapphire"),
    "emerald": _("emerald"),
    "ruby": _("ruby"),
}
AMOUNTS = {
    "silver": n_("{count} silver", "{count} silver", 1),
    "gold": n_("{count} gold", "{count} gold", 1),
    "sapphire": n_("{count} sapphire", "{count} sapphires", 1),
    "emerald": n_("{count} emerald", "{count} emeralds", 1),
    "ruby": n_("{count} ruby", "{count} rubies", 1),
}
NONE, NOTHING = _("none"), _("nothing")
_TYPED = (
    *(p_("typed", "silver"), p_("typed", "gold"), p_("typed", "sapphire"), p_("typed", "emerald"), p_("typed", "ruby")),
    *(p_("typed", "corridor"), p_("typed", "barrier"), p_("typed", "floor"), p_("typed", "top")),
    *(p_("typed", "take"), p_("typed", "add"), p_("typed", "from"), p_("typed", "to"), p_("typed", "then")),
    *(p_("typed", "jackpot"), p_("typed", "milestone"), p_("typed", "track"), p_("typed", "complete")),
    *(p_("typed", "drills"), p_("typed", "move"), p_("typed", "fuel"), p_("typed", "stars"), p_("typed", "off")),
    *(p_("typed", "took"), p_("typed", "added"), p_("typed", "dug"), p_("typed", "broke"), p_("typed", "reached")),
    *(p_("typed", "i"), p_("typed", "have"), p_("typed", "the"), p_("typed", "my")),
)


def amount(mineral: str, count: int = 1) -> Phrase:
    return AMOUNTS[mineral].filled(count=count)


def amounts(minerals: Iterable[str], empty: Words = NOTHING) -> Words:
    """Return `2 gold and 1 ruby`, in the order in which they first appear."""
    return all_of(amount(mineral, count) for mineral, count in Counter(minerals).items()) or empty


def in_slots(slots: Iterable[Iterable[str]]) -> Words:
    said = ([MINERAL_NAMES[mineral] for mineral in slot] for slot in slots)
    return in_turn(_("{one} + {other}", one=it[0], other=it[1]) if len(it) == 2 else all_of(it) for it in said) or NONE


def stack(tiles: Iterable[Iterable[str]]) -> Words:
    return in_turn(_("“{words}”", words=amounts(tile)) for tile in tiles) or NONE


def numbers(values: Iterable[int]) -> Words:
    return in_turn(map(str, values)) or NONE


def floor_name(floor: int) -> Phrase:
    return _("floor {floor}", floor=floor)


def drills(count: int) -> Phrase:
    return n_("{count} drill", "{count} drills", count)


def cards(count: int) -> Phrase:
    return n_("{count} card", "{count} cards", count)


def credits_(count: int) -> Phrase:
    return n_("{count} credit", "{count} credits", count)


def points(count: int) -> Phrase:
    return n_("{count} point", "{count} points", count)


def turns_left(count: int) -> Phrase:
    return n_(
        "{count} turn is left, counting the current one.", "{count} turns are left, counting the current one.", count
    )


def reward(printed: str) -> Words:
    """A pack gives a milestone's reward in English words. Any but credits and cards are shown as they are."""
    found = re.fullmatch(r"([0-9]{1,3}) (credit|card)s?", printed)
    return (cards if found[2] == "card" else credits_)(int(found[1])) if found else printed


def english(typed: object) -> str:
    return in_english(typed, (word.template for word in _TYPED))


def in_any_language(read: Callable[Concatenate[object, P], T]) -> Callable[Concatenate[object, P], T]:
    """Make a reader of English try again, with a text's words translated, before it refuses."""

    @wraps(read)
    def reader(typed: object, /, *args: P.args, **named: P.kwargs) -> T:
        try:
            return read(typed, *args, **named)
        except Refused:
            translated = [english(one) for one in typed] if isinstance(typed, list) else english(typed)
            if translated == typed:
                raise
            return read(translated, *args, **named)

    return reader
