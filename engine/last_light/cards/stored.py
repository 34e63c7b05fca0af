"""What a card's text in a pack comes to."""

from functools import lru_cache

from engine.core.words import NOTHING, fold, split
from engine.last_light.cards import exact_form, short_form
from engine.last_light.cards.english import reader
from engine.last_light.cards.power import CardKind, Power, Reading


def _reminder(clause: str) -> Power | None:
    """Return the power of a clause in quotes, which is left to the table."""
    event, body = short_form.trigger_and_body(clause)
    if not (body[:1] in short_form.QUOTES and body[-1:] in short_form.QUOTES):
        return None
    return Power(events=(event,) if event else (), at_table=True)


@lru_cache(maxsize=4096)
def reading_of(stored: str, kind: CardKind) -> Reading:
    """Return the reading of the exact form, the short form, a reminder in quotes, or a card's own words."""
    if exact_form.is_exact(stored):
        return exact_form.read(stored)
    if fold(stored) in NOTHING:
        return Reading()
    clauses = split(stored, ";\n")
    short = [short_form.power_of(clause, kind) or _reminder(clause) for clause in clauses]
    own_words = [clause for clause, power in zip(clauses, short, strict=True) if power is None]
    if not any(short) or (own_words and not all(power.changes or power.at_table for power in short if power)):
        return Reading(stored, reader.read(stored, kind))
    rest = reader.read("; ".join(own_words), kind) if own_words else ()
    return Reading(stored, (*filter(None, short), *rest))
