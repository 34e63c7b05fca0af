"""This module handles the short form that a pack file may use for a card: `mine: gain 1 grey; speed 1 small`."""

from contextlib import suppress
from itertools import groupby
from typing import Any

from engine.core.errors import Refused
from engine.core.words import figures, fold, read_bag, split
from engine.last_light.cards.blanks import MAX_NUMBER
from engine.last_light.cards.kinds import changes, effects, events
from engine.last_light.cards.kinds.changes import Change
from engine.last_light.cards.kinds.effects import Effect
from engine.last_light.cards.power import CardKind, Power
from engine.last_light.model.pieces import CARDS, SIZES, YIELDS

QUOTES = '"“”'
TRIGGERS: dict[str, events.CardEvent | None] = {
    **{card: events.Action(card=card) for card in CARDS},
    "command": events.AfterMoves(),
    "always": None,
    "built": events.EntersPlay(),
    "exhaust": events.Exhaust(),
    "symbol": events.Symbol(),
    "destroy": events.Destroys(),
    "rotation": events.Rotation(),
}
_FILLERS = ("a", "an", "for", "ships", "extra")
_STATS: dict[str, type[changes.Speed | changes.Dice | changes.Health]] = {
    "speed": changes.Speed,
    "dice": changes.Dice,
    "die": changes.Dice,
    "health": changes.Health,
}
_STEPS = [str(step) for step in range(1, 10)]


def _words(text: str) -> list[str]:
    return [word for word in fold(text).split() if word not in _FILLERS]


def _numbered(words: list[str]) -> Effect | Change | None:
    size: Any = next((word for word in words if word in SIZES), "any")
    match sorted((word for word in words if word != size), reverse=True):
        case ["bombard" | "bombardment"]:
            return changes.Bombard(size=size)
        case [name, *steps] if len(steps) < 2 and set(steps) <= set(_STEPS):
            step = int(steps[0]) if steps else 1
            if name in _STATS:
                return _STATS[name](size=size, step=step)
            return effects.Hits(number=step) if name in ("hit", "hits") else None
    return None


def _named(words: list[str], kind: CardKind) -> Effect | None:
    match words:
        case ["trade"]:
            return effects.MakeTrade()
        case ["return", "card" | "action"]:
            return effects.TakeBack()
        case ["jump" | "move", "ship"] | ["wormhole"]:
            return effects.MoveShip(to="here" if kind == "token" else "planet")
        case ["build", "tech"]:
            return effects.BuildTech()
        case ["free", "extractor"]:
            return effects.FreeExtractor()
        case ["free"] | ["free", "ship"]:
            return effects.FreeShip(size="any")
        case ["free", ("small" | "medium" | "large") as size, *rest] if rest in ([], ["ship"]):
            named: Any = size
            return effects.FreeShip(size=named, or_smaller=size != "small")
    return None


def _gains(words: list[str]) -> list[Effect | Change]:
    amounts = words[1:] if words[:1] in (["gain"], ["take"]) else words
    if all(word.isdecimal() or word.removesuffix("s") in (*YIELDS, "and") for word in amounts):
        with suppress(Refused):
            bag: list[Any] = read_bag(" ".join(amounts), YIELDS, "resource")
            runs = [(piece, len(list(run))) for piece, run in groupby(bag)]
            return [
                effects.Gain(piece=piece, number=min(MAX_NUMBER, count - given))
                for piece, count in runs
                for given in range(0, count, MAX_NUMBER)
            ]
    return []


def _parts(item: str, kind: CardKind) -> list[Effect | Change]:
    item = figures(item)
    words = _words(item)
    if not all(letter.isalnum() or letter in " +" for letter in item.rstrip(".")) or "move a" in fold(item):
        return []
    part = _numbered(words) or _named(words, kind)
    return [part] if part else [] if "for" in fold(item).split() else _gains(words)


def trigger_and_body(clause: str) -> tuple[events.CardEvent | None, str]:
    head, colon, body = clause.partition(":")
    named = " ".join(word for word in _words(head) if word not in ("on", "when"))
    return (TRIGGERS[named], body.strip()) if colon and named in TRIGGERS else (None, clause.strip())


def power_of(clause: str, kind: CardKind) -> Power | None:
    """Return the power that one clause gives, or None if the clause is not in the short form."""
    event, body = trigger_and_body(clause)
    items = [] if body[:1] in QUOTES else [_parts(item, kind) for item in split(body, ",")]
    if not items or not all(items):
        return None
    standing = tuple(part for item in items for part in item if isinstance(part, Change))
    done = tuple(part for item in items for part in item if isinstance(part, Effect))
    if standing:
        return None if done or event else Power(changes=standing)
    if any(isinstance(effect, effects.Hits) for effect in done):
        return Power(events=(events.Symbol(),), options=(done,)) if event in (None, events.Symbol()) else None
    event = event or (events.EntersPlay() if kind == "token" else None)
    return Power(events=(event,), options=(done,)) if event else None
