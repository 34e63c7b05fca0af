"""This module checks whether a power can be played as it stands, however it was put together."""

from engine.core.phrases import Phrase, _
from engine.last_light.cards.exact_form import MAX_PARTS
from engine.last_light.cards.kinds import events
from engine.last_light.cards.kinds.effects import Effect
from engine.last_light.cards.power import CardKind, Power


def _fault_of_effects(power: Power, kind: CardKind) -> Phrase | None:
    if not power.events:
        return _("Say when it acts.")
    if kind == "token" and power.events != (events.EntersPlay(),):
        return _("A token acts at once, as it is flipped.")
    if events.AtWill() in power.events and not power.limit:
        return _("A power that its owner uses at will needs a limit, such as once a round.")
    needs = {part.needs for part in power.parts() if isinstance(part, Effect)} - {""}
    if any(needs - {event.side} for event in power.events):
        return _("Hits and dice need a battle. Let it act for a symbol, or when its owner attacks or is attacked.")
    placed = kind == "token" or all(event.has_place for event in power.events)
    if not placed and any(part.speaks_of_here for part in power.parts()):
        return _("It speaks of this sector, but it acts at a moment that has no sector.")
    return None


def fault_of(power: Power, kind: CardKind) -> Phrase | None:
    """Return why the bot could not play it, if there is a reason."""
    if any(
        len(parts) > MAX_PARTS
        for parts in (power.events, power.conditions, power.prices, power.changes, power.options, *power.options)
    ):
        return _("That is more than one card can hold.")
    if power.at_table:
        return None
    if not power.changes:
        return _fault_of_effects(power, kind) if power.options else _("Say what it does.")
    if power.events or power.options or power.prices or power.limit or kind == "token":
        return _("A standing change always holds, so it has no moment, price, limit or effect beside it.")
    return None
