"""This package is the table of kinds: every sort of event, count, condition, price, limit, effect and change that a
card may have.

A kind is one class, which says how it is read, how it is said back, what it does and what it is worth. Marking it with
`@kind` puts it in the grammar, the menus and the stored form, and fails if a part of it is missing.
"""

from engine.last_light.cards.kinds import changes, conditions, counts, effects, events, limits, prices
from engine.last_light.cards.kinds.part import KINDS

__all__ = ["KINDS", "changes", "conditions", "counts", "effects", "events", "limits", "prices"]
