"""An automa harms the rival that CMB-3 names, and helps the one that TRD-3 names."""

from collections.abc import Callable
from typing import TypeVar

from engine.core.phrases import Phrase, _
from engine.core.settings import in_order
from engine.core.sieve import Criterion, least, most
from engine.last_light.model.settings import Settings
from engine.last_light.model.state import Seat
from engine.last_light.rules.turn import Turn

T = TypeVar("T")


def strongest_first(turn: Turn, settings: Settings, owner: Callable[[T], Seat]) -> list[Criterion[T]]:
    """Return the priorities of CMB-3, for options that each belong to a rival."""
    return in_order(
        settings.opponent_order,
        light=most(_("Most light"), lambda option: owner(option).light),
        ships=most(_("Most ships"), lambda option: len(owner(option).ships)),
        resources=most(_("Most resources"), lambda option: turn.pieces(owner(option))),
        extractors=most(_("Most extractors"), lambda option: owner(option).extractors, ruling=True),
    )


def weakest_first(turn: Turn, order: tuple[str, ...]) -> list[Criterion[Seat]]:
    """Return the priorities of TRD-3, of which CON-3 uses the first two."""
    return in_order(
        order,
        light=least(_("Least light"), lambda rival: rival.light),
        resources=least(_("Fewest resources"), turn.pieces),
        ships=least(_("Fewest ships"), lambda rival: len(rival.ships)),
        extractors=least(_("Fewest extractors"), lambda rival: rival.extractors),
    )


def choose(
    turn: Turn, rule: str, among: list[Seat], criteria: list[Criterion[Seat]], subject: str, topic: Phrase
) -> Seat:
    return turn.sieve(
        rule, among, *criteria, subject=subject, name=lambda one: one.id, label=lambda one: one.label, topic=topic
    )
