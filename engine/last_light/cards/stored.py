"""This module reads what a card's text in a pack comes to. The text is the exact form, the short form, a reminder in
quotes or own words.
"""

from dataclasses import replace
from functools import lru_cache

from engine.core.phrases import Phrase, _, sentences
from engine.core.words import NOTHING, fold, split
from engine.last_light.cards import exact_form, short_form
from engine.last_light.cards.english import reader
from engine.last_light.cards.power import CardKind, Power, Reading


def _reminder(clause: str, kind: CardKind) -> Power | None:
    """Return the power of a clause in quotes, which is left to the table."""
    event, body = short_form.trigger_and_body(clause)
    if not (body[:1] in short_form.QUOTES and body[-1:] in short_form.QUOTES):
        return None
    event = event or (short_form.TRIGGERS["built"] if kind == "token" else None)
    return Power(events=(event,) if event else (), at_table=True)


def _clauses(stored: str, kind: CardKind) -> list[tuple[str, Power | None]]:
    """Return each clause, with its power if it is in the short form or in quotes."""
    return [(clause, short_form.power_of(clause, kind) or _reminder(clause, kind)) for clause in split(stored, ";\n")]


@lru_cache(maxsize=4096)
def reading_of(stored: str, kind: CardKind) -> Reading:
    if exact_form.is_exact(stored):
        return exact_form.read(stored)
    if fold(stored) in NOTHING:
        return Reading()
    clauses = _clauses(stored, kind)
    short = tuple(power for _clause, power in clauses if power)
    if len(short) == len(clauses):
        return Reading(stored, short)
    whole = Reading(stored, reader.read(stored, kind))
    own_words = "; ".join(clause for clause, power in clauses if power is None)
    if whole.followed or not short or not all(power.changes or power.at_table for power in short):
        return whole
    # "speed 1; When you Mine, gain 1 grey." is two powers, but unread words may bear on what stands beside them.
    mixed = Reading(stored, (*short, *reader.read(own_words, kind)))
    return mixed if mixed.followed or any(power.at_table for power in short) else whole


def proposal(stored: str, kind: CardKind) -> Reading:
    """Return what the text would come to without its quotes."""
    if exact_form.is_exact(stored):
        return exact_form.read(stored)
    bare = "".join(letter for letter in stored if letter not in short_form.QUOTES)
    found = reading_of(stored, kind)
    return found if found.followed else replace(reading_of(bare, kind), text=stored)


@lru_cache(maxsize=4096)
def is_ready(stored: str, kind: CardKind) -> bool:
    """Return whether the table has nothing left to say about this text."""
    found = reading_of(stored, kind)
    if exact_form.is_exact(stored) or not found.powers:
        return found.settled
    is_short = all(power for _clause, power in _clauses(stored, kind))
    return is_short and found.settled and (found.followed or not proposal(stored, kind).followed)


def said_back(stored: str, kind: CardKind) -> Phrase:
    """Return the card's own words, if there are any, and how the bot plays them."""
    found = reading_of(stored, kind)
    if not found.text or (found.followed and all(power for _clause, power in _clauses(found.text, kind))):
        return found.words(kind)
    return sentences(_("It says: {text}", text=found.quoted), found.words(kind))
