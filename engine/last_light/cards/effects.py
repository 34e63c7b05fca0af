"""The vocabulary in which techs, faction powers and tokens are written: `mine: gain 1 grey; speed 1`."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from engine.core.errors import Malformed
from engine.core.words import NOTHING, fold, quote, read_bag, read_number, split
from engine.last_light.model.pieces import SIZES, YIELDS, Yield

Trigger = Literal[
    "always", "built", "exhaust", "symbol", "destroy", "rotation",
    "research", "mine", "construct", "trade", "refresh", "command",
]  # fmt: skip
Kind = Literal["gain", "speed", "dice", "health", "bombard", "hits", "return", "jump", "free", "trade", "build", "text"]

TRIGGERS: tuple[Trigger, ...] = get_args(Trigger)
STATS: tuple[Kind, ...] = ("speed", "dice", "health", "bombard")
MAX_LENGTH = 300
MAX_AMOUNT = 9
HINT = "mine: gain 1 grey · exhaust: trade · speed 1 · none · or the card's own words"

_PHRASES: dict[str, Kind] = {
    "bombard": "bombard", "bombardment": "bombard", "trade": "trade",
    "return card": "return", "return action": "return", "jump ship": "jump", "move ship": "jump", "wormhole": "jump",
    "build tech": "build",
}  # fmt: skip
_NUMBERED: dict[str, Kind] = {
    "speed": "speed", "dice": "dice", "die": "dice", "health": "health", "hits": "hits", "hit": "hits",
}  # fmt: skip
_FILLERS = ("a", "an", "on", "when", "for", "ships", "extra")


class Effect(NamedTuple):
    kind: Kind
    amount: int = 1
    pieces: tuple[Yield, ...] = ()
    unit: str = ""
    """The size that a stat is limited to, or the free unit: a size at most, or `extractor`."""
    text: str = ""


class Power(NamedTuple):
    trigger: Trigger
    effects: tuple[Effect, ...]


def _words(text: str) -> list[str]:
    return [word for word in fold(text).split() if word not in _FILLERS]


def _stat(words: list[str], text: str) -> Effect | None:
    sizes = [word for word in words if word in SIZES]
    rest = [word for word in words if word not in SIZES]
    unit = sizes[0] if sizes else ""
    if len(sizes) < 2 and _PHRASES.get(" ".join(rest)) == "bombard":
        return Effect("bombard", unit=unit)
    names = [word for word in rest if not word.isdecimal()]
    if len(sizes) > 1 or len(rest) > 2 or len(names) != 1 or names[0] not in _NUMBERED:
        return None
    if re.search(r"[-\N{MINUS SIGN}]\s*\d", text):
        return None
    amount = next((word for word in rest if word.isdecimal()), "1")
    return Effect(_NUMBERED[names[0]], read_number(amount, names[0].capitalize(), 1, MAX_AMOUNT), unit=unit)


def _effect(text: str) -> Effect | None:
    words = _words(text)
    if stat := _stat(words, text):
        return stat
    if kind := _PHRASES.get(" ".join(words)):
        return Effect(kind)
    if words[:1] == ["free"] and len(named := [word for word in words[1:] if word != "ship"] or ["large"]) == 1:
        return Effect("free", unit=named[0]) if named[0] in (*SIZES, "extractor") else None
    amounts = words[1:] if words[:1] in (["gain"], ["take"]) else words
    if not amounts or (amounts is words and not all(word.isdecimal() or word in (*YIELDS, "and") for word in words)):
        return None
    if len(amounts) > 2 and not all(word.isdecimal() or word in (*YIELDS, "and") for word in amounts):
        return None
    return Effect(
        "gain", pieces=tuple(read_bag(re.sub(r"(?i)^\s*(gain|take)\s+(an? )?", "", text), YIELDS, "resource"))
    )


def _power(clause: str, default: Trigger) -> Power:
    head, colon, body = clause.partition(":")
    named = next((trigger for trigger in TRIGGERS if colon and _words(head) == [trigger]), None)
    trigger, body = named or default, (body if named else clause).strip()
    read = [] if body[:1] in '"“' else [_effect(part) for part in split(body, ",")]
    effects = tuple(effect for effect in read if effect)
    if not effects or len(effects) < len(read):
        return Power(trigger, (Effect("text", text=body.strip('"“”')),))
    stats = [effect.kind in STATS for effect in effects]
    if any(stats) and (trigger not in ("always", default) or not all(stats)):
        raise Malformed(
            f"Speed, dice, health and bombard always hold. Set them off with “;”, or use quotes: {quote(clause)}."
        )
    if any(effect.kind == "hits" for effect in effects) and trigger != "symbol":
        if named:
            raise Malformed(f"Hits come from a die's symbol. Write “symbol: hits 1”, not {quote(clause)}.")
        trigger = "symbol"
    if trigger == "always" and not any(stats):
        raise Malformed(f"Say when {quote(body)} happens, as in “mine: {body}”. One of: {', '.join(TRIGGERS[1:])}.")
    return Power("always" if any(stats) else trigger, effects)


@lru_cache(maxsize=2048)
def powers_of(text: str, default: Trigger = "always") -> tuple[Power, ...]:
    """A card's powers. A clause outside the vocabulary, or in quotes, is kept as text to remind the table of."""
    if len(text) > MAX_LENGTH:
        raise Malformed(f"An effect has at most {MAX_LENGTH} characters.")
    return () if fold(text) in NOTHING else tuple(_power(clause, default) for clause in split(text, ";\n"))


def read_effect(typed: object, default: Trigger = "always") -> str:
    """Typed powers on one line, checked."""
    if not isinstance(typed, str | list):
        raise Malformed("Write an effect as text, such as “mine: gain 1 grey”.")
    text = "; ".join(" ".join(clause.split()) for clause in split(typed, ";\n"))
    return text if powers_of(text, default) else "none"


def read_token(typed: object) -> str:
    """A deep space token's effect, which needs no trigger."""
    return read_effect(typed, "built")
