"""Every seat's pieces and cards must pass these checks. Positions and corrections are held to them."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy

from engine.core.phrases import Phrase, _, n_
from engine.core.questions import Unanswered
from engine.last_light.cards.kinds.changes import Health
from engine.last_light.model import names, values
from engine.last_light.model.pieces import (
    MOD_SLOTS,
    SIZES,
    STOCK,
    UNITS,
    covers,
)
from engine.last_light.model.state import LastLight, Seat
from engine.last_light.rules.facts import SeatFacts
from engine.last_light.rules.turn import Turn

Found = Iterator[tuple[str, Phrase]]


def problems(state: LastLight) -> list[tuple[str, str, Phrase]]:
    """Return each fault's seat, key and message. What needs a value that the pack lacks goes unchecked."""
    checks = (_stock, _ships, _extractors, _cards, misfitted)
    return [(seat.id, key, message) for seat in state.fleets for check in checks for key, message in check(state, seat)]


def _stock(state: LastLight, seat: Seat) -> Found:
    for unit in UNITS:
        if (left := state.supply(seat, unit)) < 0:
            held, owned = state.buried(seat, unit), STOCK[unit]
            text = _("{seat} owns {owned}, and cannot have {placed} on the board.")
            if held:
                text = _(
                    "{seat} owns {owned}, and cannot have {placed} on the board and {held} in graveyards.", held=held
                )
            extractors = n_("{count} extractor", "{count} extractors", owned)
            text = text.filled(seat=seat.label, placed=owned - left - held)
            if unit == "extractor":
                yield "planets", text.filled(owned=extractors)
            else:
                yield "ships", text.filled(owned=names.ships(owned, unit))
    if seat.graveyard.get(seat.id):
        yield "graveyard", _("{seat}'s graveyard cannot hold its own units.", seat=seat.label)


def _may_weaken(turn: Turn, seat: Seat) -> bool:
    """Return whether a card could have lowered a ship's health after it was damaged."""
    kit = turn.kit(seat)
    lowers = any(one.varies or one.change.by(SeatFacts(turn, seat)) < 0 for one in kit.standing.get(Health, ()))
    return lowers or any(held.power.at_table for powers in kit.at.values() for held in powers)


def _ships(state: LastLight, seat: Seat) -> Found:
    probe = Turn(copy(state))
    for ship in seat.ships:
        if ship.sector in state.sectors and state.sectors[ship.sector].asteroid:
            yield "ships", _("{place} is an asteroid, which no ship can enter.", place=names.sector(ship.sector))
        with suppress(Unanswered):
            if (
                ship.damage
                and not _may_weaken(probe, seat)
                and ship.damage >= (health := probe.health(seat, ship.size))
            ):
                text = n_(
                    "{seat}'s {ships} are destroyed by {count} hit.",
                    "{seat}'s {ships} are destroyed by {count} hits.",
                    health,
                )
                yield "damage", text.filled(seat=seat.label, ships=names.ships_of_size(ship.size))


def _extractors(state: LastLight, seat: Seat) -> Found:
    for name in dict.fromkeys(seat.planets):
        if not state.sectors[name].planet:
            yield "planets", _("{place} has no planet to hold an extractor.", place=names.sector(name))
        elif state.controller(name) is not seat or seat.planets.count(name) > 1:
            yield "planets", _("{place} holds one extractor, not two.", place=names.sector(name))
    if (slots := state.pack.get(values.COLONY)) is not None and not covers(slots, seat.colony):
        text = _("A colony ship's slots are {slots}, so {extractors} do not fit.")
        yield "colony", text.filled(slots=names.pieces(slots), extractors=names.pieces(seat.colony))


def _cards(state: LastLight, seat: Seat) -> Found:
    cards = [*seat.deck, *seat.discard, *filter(None, [seat.card])]
    for card in dict.fromkeys(cards):
        if cards.count(card) > 1:
            key = "deck" if card in seat.deck else "discard"
            text = _("{seat} has one {card} card: in its deck, in its discard or being played.")
            yield key, text.filled(seat=seat.label, card=names.card(card))


def misfitted(state: LastLight, seat: Seat) -> Found:
    kinds = {name: state.pack.get(values.TECH_KIND, name) for name in seat.techs}
    for name, kind in kinds.items():
        if kind and (kind == "civilization") != (seat.techs[name] == "civilization"):
            text = _("{tech} is a ship tech, so it goes on a ship size.")
            text = _("{tech} is a civilization tech, so it goes on no ship.") if kind == "civilization" else text
            yield "techs", text.filled(tech=name)
    for size in SIZES:
        fitted = [kinds[name] for name, at in seat.techs.items() if at == size]
        if fitted.count("mod") > MOD_SLOTS[size] or fitted.count("ability") > 1:
            text = n_(
                "{ships} take one ability and {count} mod.",
                "{ships} take one ability and {count} mods.",
                MOD_SLOTS[size],
            )
            yield "techs", text.filled(ships=names.ships_of_size(size))
    for name in seat.exhausted:
        if name not in seat.techs and name != seat.faction:
            yield "exhausted", _("{seat} has not built {tech}, so it cannot be exhausted.", seat=seat.label, tech=name)
