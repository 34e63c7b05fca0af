"""An effect as someone types it, turned into the short form that is stored.

Only what is freshly typed comes this way. What is already stored is never read anew without the table's word.
"""

import re
from collections.abc import Iterable
from contextlib import suppress

from engine.core.errors import Malformed, Refused
from engine.core.words import NOTHING, fold, nearest, quote, split
from engine.last_light.cards import sentences
from engine.last_light.cards.effects import MAX_LENGTH, TRIGGERS, Effect, Power, Trigger, powers_of, read_effect
from engine.last_light.model.pieces import YIELDS

_NAMED = {"return": "return card", "jump": "jump ship", "build": "build tech"}
_CLAUSE = re.compile(rf"(?:({'|'.join(TRIGGERS[1:])})\s*:)?\s*(.*)", re.IGNORECASE)
_AMOUNTS = re.compile(rf"(?:\w+:)?(?:[\d +,]|gain|take|and|hits?|gray|{'|'.join(YIELDS)})+", re.IGNORECASE)
"""A bag or hits, however loosely written: nothing in it can be a condition."""
_QUOTES = '"“”'
A_TYPO = 70


def _written(effect: Effect) -> str:
    if effect.kind == "gain":
        return ", ".join(f"gain {effect.pieces.count(piece)} {piece}" for piece in dict.fromkeys(effect.pieces))
    if effect.kind == "text":
        return f'"{effect.text}"'
    amount = f" {effect.amount}" * (effect.kind in ("speed", "dice", "health", "hits"))
    return f"{_NAMED.get(effect.kind, effect.kind)}{amount} {effect.unit}".strip()


def short_form(powers: Iterable[Power], default: Trigger = "always") -> str:
    clauses = (
        f"{when}: " * (when not in (default, "always")) + ", ".join(map(_written, effects)) for when, effects in powers
    )
    return "; ".join(clauses) or "none"


def _followed(text: str, default: Trigger) -> str | None:
    """The short form of words that are understood in full."""
    with suppress(Refused):
        powers = powers_of(text, default)
        if short_form(powers, default) == text.casefold() and all(power.effects[0].kind != "text" for power in powers):
            return text.casefold()
        if _AMOUNTS.fullmatch(text) and all(power.effects[0].kind != "text" for power in powers):
            return short_form(powers, default)
    read = sentences.read(text, default)
    return short_form(read, default) if read else None


def _refuse_a_slip(text: str, default: Trigger) -> None:
    """Words that lack only their trigger, or a letter, were not meant as a reminder."""
    if default == "always" and sentences.read(text, "built") and not sentences.triggers_of(text):
        raise Malformed(f"Say when {quote(text)} happens: “When you Mine, …”, “Exhaust to …”, “When built, …”.")
    for word in re.findall(r"\d ([^\W\d]+)", text):
        close = None if fold(word) in YIELDS else nearest(word, YIELDS, A_TYPO)
        if close and sentences.read(text.replace(word, close), default):
            raise Malformed(f"{quote(word)} is no resource. Did you mean {close}?")


def _quoted(words: str) -> str:
    return '"' + words.replace(";", ",").strip(_QUOTES) + '"'


def _reminder(text: str) -> str:
    when, words = _CLAUSE.findall(text)[0]
    return f"{when.lower()}: " * bool(when) + _quoted(words)


def understand(typed: object, default: Trigger = "always") -> str:
    """The card is followed if all its words are understood, and is otherwise a reminder.

    A clause is a reminder apart from the rest only if it is set off with quotes or its own `trigger:`. Any other might
    be a condition on the clauses beside it.
    """
    if not isinstance(typed, str | list):
        return read_effect(typed, default)
    clauses = [" ".join(clause.split()) for clause in split(typed, ";\n")]
    text = "; ".join(clauses)
    if len(text) > MAX_LENGTH or fold(text) in NOTHING:
        return read_effect(text, default)
    if whole := _followed(text, default) or _followed(" ".join(str(typed).split()), default):
        return read_effect(whole, default)
    _refuse_a_slip(text, default)
    followed = [_followed(clause, default) for clause in clauses]
    unread = [_CLAUSE.findall(clause)[0] for clause, short in zip(clauses, followed, strict=True) if not short]
    if unread and all(when or words[:1] in _QUOTES for when, words in unread):
        text = "; ".join(short or _reminder(clause) for clause, short in zip(clauses, followed, strict=True))
    else:
        text = _quoted(text) if len(clauses) > 1 else _reminder(text)
    if len(text) > MAX_LENGTH:
        raise Malformed(f"A reminder has at most {MAX_LENGTH - 2} characters.")
    return read_effect(text, default)


def understand_token(typed: object) -> str:
    return understand(typed, "built")


def reading_of(stored: str) -> str | None:
    """What a stored reminder would come to if it were typed today, unless it is in quotes or stays a reminder."""
    if any(mark in stored for mark in _QUOTES) or all(power.effects[0].kind != "text" for power in powers_of(stored)):
        return None
    with suppress(Refused):
        return read_effect(short) if (short := _followed(stored, "always")) else None
    return None
