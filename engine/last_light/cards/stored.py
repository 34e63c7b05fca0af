"""What a card's text in a pack comes to."""

from functools import lru_cache

from engine.core.words import NOTHING, fold, split
from engine.last_light.cards import exact_form, short_form
from engine.last_light.cards.power import CardKind, Power, Reading


def _reminder(clause: str) -> Power:
    event, _body = short_form.trigger_and_body(clause)
    return Power(events=(event,) if event else (), at_table=True)


@lru_cache(maxsize=4096)
def reading_of(stored: str, kind: CardKind) -> Reading:
    """Return the reading of the exact form, the short form, a reminder in quotes, or a card's own words."""
    if exact_form.is_exact(stored):
        return exact_form.read(stored)
    if fold(stored) in NOTHING:
        return Reading()
    clauses = split(stored, ";\n")
    return Reading(stored, tuple(short_form.power_of(clause, kind) or _reminder(clause) for clause in clauses))
