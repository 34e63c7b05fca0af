"""The checks that every seat's pieces and cards must pass. Positions and corrections are held to them."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy

from engine.core.questions import Unanswered
from engine.core.words import counted, plural
from engine.last_light.cards.kinds.changes import Health
from engine.last_light.model import values
from engine.last_light.model.pieces import (
    MOD_SLOTS,
    SIZES,
    STOCK,
    UNITS,
    covers,
    place,
)
from engine.last_light.model.state import LastLight, Seat
from engine.last_light.rules.facts import SeatFacts
from engine.last_light.rules.turn import Turn

Found = Iterator[tuple[str, str]]


def problems(state: LastLight) -> list[tuple[str, str, str]]:
    """(seat, key of its table, message). What needs a value that the pack lacks goes unchecked."""
    checks = (_stock, _ships, _extractors, _cards, misfitted)
    return [(seat.id, key, message) for seat in state.fleets for check in checks for key, message in check(state, seat)]


def _stock(state: LastLight, seat: Seat) -> Found:
    for unit in UNITS:
        if (left := state.supply(seat, unit)) < 0:
            noun = unit if unit == "extractor" else f"{unit} ship"
            held = sum(other.graveyard.get(seat.id, []).count(unit) for other in state.seats)
            where = f"{STOCK[unit] - left - held} on the board" + f" and {held} in graveyards" * bool(held)
            key = "planets" if unit == "extractor" else "ships"
            yield key, f"{seat.name} owns {plural(STOCK[unit], noun)}, and cannot have {where}."
    if seat.graveyard.get(seat.id):
        yield "graveyard", f"{seat.name}'s graveyard cannot hold its own units."


def _may_weaken(turn: Turn, seat: Seat) -> bool:
    """Return whether a card could have lowered a ship's health after it was damaged."""
    kit = turn.kit(seat)
    lowers = any(one.varies or one.change.by(SeatFacts(turn, seat)) < 0 for one in kit.standing.get(Health, ()))
    return lowers or any(held.power.at_table for powers in kit.at.values() for held in powers)


def _ships(state: LastLight, seat: Seat) -> Found:
    probe = Turn(copy(state))
    for ship in seat.ships:
        if ship.sector in state.sectors and state.sectors[ship.sector].asteroid:
            yield "ships", f"{place(ship.sector)} is an asteroid, which no ship can enter."
        with suppress(Unanswered):
            if (
                ship.damage
                and not _may_weaken(probe, seat)
                and ship.damage >= (health := probe.health(seat, ship.size))
            ):
                yield "damage", f"{seat.name}'s {ship.size} ships are destroyed by {plural(health, 'hit')}."


def _extractors(state: LastLight, seat: Seat) -> Found:
    for name in dict.fromkeys(seat.planets):
        if not state.sectors[name].planet:
            yield "planets", f"{place(name)} has no planet to hold an extractor."
        elif state.controller(name) is not seat or seat.planets.count(name) > 1:
            yield "planets", f"{name} holds one extractor, not two."
    if (slots := state.pack.get(values.COLONY)) is not None and not covers(slots, seat.colony):
        yield "colony", f"A colony ship's slots are {counted(slots)}, so {counted(seat.colony)} do not fit."


def _cards(state: LastLight, seat: Seat) -> Found:
    cards = [*seat.deck, *seat.discard, *filter(None, [seat.card])]
    for card in dict.fromkeys(cards):
        if cards.count(card) > 1:
            key = "deck" if card in seat.deck else "discard"
            yield key, f"{seat.name} has one {card.capitalize()} card: in its deck, in its discard or being played."


def misfitted(state: LastLight, seat: Seat) -> Found:
    kinds = {name: state.pack.get(values.TECH_KIND, name) for name in seat.techs}
    for name, kind in kinds.items():
        if kind and (kind == "civilization") != (seat.techs[name] == "civilization"):
            where = "no ship" if kind == "civilization" else "a ship size"
            yield "techs", f"{name} is of the kind “{kind}”, so it goes on {where}."
    for size in SIZES:
        fitted = [kinds[name] for name, at in seat.techs.items() if at == size]
        if fitted.count("mod") > MOD_SLOTS[size] or fitted.count("ability") > 1:
            yield "techs", f"{size.capitalize()} ships take one ability and {plural(MOD_SLOTS[size], 'mod')}."
    for name in seat.exhausted:
        if name not in seat.techs and name != seat.faction:
            yield "exhausted", f"{seat.name} has not built {name}, so it cannot be exhausted."
