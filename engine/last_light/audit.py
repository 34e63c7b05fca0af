"""This module checks for what cannot be so on any table.

Positions, corrections and imported games are all held to it.
"""

from collections.abc import Iterator
from dataclasses import replace

from engine.core.errors import Refused
from engine.core.packs import Pack
from engine.core.words import quote
from engine.last_light.board import board
from engine.last_light.cards import exact_form
from engine.last_light.model.pieces import (
    CARDS,
    CENTRE,
    ELSEWHERE,
    FIGHT,
    LUMOS,
    MAX_RESOURCES,
    MAX_SEATS,
    RINGS,
    SIZES,
    STOCK,
    UNKNOWN,
)
from engine.last_light.model.settings import Settings
from engine.last_light.model.state import LastLight
from engine.last_light.rules.legality import problems

MAX_SECTORS = 250
MAX_TECHS = 200
"""This is the limit on the techs in one seat's hand, or built by it."""
MAX_POWERS = 2000
MAX_SYMBOLS = 99
MAX_TASKS = 100
MAX_COUNT = 1_000_000
FLEET = sum(STOCK[size] for size in SIZES)


def audit(state: LastLight) -> list[str]:
    """Report what is wrong with a whole state from a file. Each kind of check relies on the kinds before it."""
    if found := list(_sizes(state)) or list(_names(state)) or list(_board(state)) or list(_settings(state)):
        return found
    return [str(message) for *_where, message in problems(replace(state, pack=state.pack.derive(_as_shipped)))]


def _as_shipped(pack: Pack) -> Pack:
    """A table may enter or correct a value after the pieces are placed, so a real game need not fit such a value."""
    return Pack(
        pack.game, pack.name, {key: one for key, one in pack.values.items() if pack.sources.get(key) == "made up"}
    )


def _sizes(state: LastLight) -> Iterator[str]:
    ranges = [
        ("seats", len(state.seats), 2, 2 if state.lumos else MAX_SEATS),
        ("sectors", len(state.sectors), 0, MAX_SECTORS),
        ("tasks", len(state.agenda), 0, MAX_TASKS),
        ("rounds", state.round, 0, MAX_COUNT),
        ("rotations", state.rotations, 0, MAX_COUNT),
        ("answers about places", len(state.space.told) + len(state.space.moved), 0, MAX_SECTORS),
        *(("ships in one attack", len(ships), 0, FLEET) for task in state.agenda for ships in (task.ships, task.lumos)),
        *(("hits", hits, 0, MAX_COUNT) for hits in (state.hits or {}).values()),
        *(("symbols", symbols, 0, MAX_SYMBOLS) for symbols in state.symbols.values()),
    ]
    for seat in state.fleets:
        ranges += [
            ("ships of one seat", len(seat.ships), 0, MAX_SECTORS),
            ("extractors of one seat", seat.extractors, 0, MAX_SECTORS),
            ("light for one seat", seat.light, 0, MAX_COUNT),
            ("resources of one seat", len(seat.resources), 0, MAX_RESOURCES),
            ("techs of one seat", max(len(seat.hand), len(seat.drawn), len(seat.techs)), 0, MAX_TECHS),
            ("powers of one seat", max(len(seat.uses), len(seat.lent)), 0, MAX_POWERS),
            ("action cards in a pile", max(len(seat.deck), len(seat.discard)), 0, 2 * len(CARDS)),
        ]
    return (f"A game cannot have {count:,} {what}." for what, count, low, high in ranges if not low <= count <= high)


def _settings(state: LastLight) -> Iterator[str]:
    for seat in state.seats:
        try:
            Settings.changed(seat.settings)
            for _card, text in seat.lent:
                exact_form.read(text)
        except Refused as error:
            yield f"{seat.label}: {error}"


def _names(state: LastLight) -> Iterator[str]:
    everyone = state.fleets
    ids = {seat.id for seat in everyone}
    if len(ids) < len(everyone) or "" in ids or any((seat.id == LUMOS) != (seat is state.lumos) for seat in everyone):
        yield "Each seat needs a name of its own."
    humans = [seat.id for seat in state.seats if seat.human]
    if state.gift_presumed and (len(humans) != 1 or state.gift_presumed in humans):
        yield "A gift is presumed only from a lone human to an automa."
    seats = [
        *filter(None, [state.first, state.gift_presumed, *(task.seat for task in state.agenda)]),
        *(*state.commanders, *state.winners, *(move.seat for move in state.moves)),
        *(owner for seat in everyone for owner in seat.graveyard),
    ]
    yield from (f"{quote(name)} is no seat of this game." for name in dict.fromkeys(seats) if name not in ids)
    ships = [ship for seat in everyone for ship in seat.ships]
    ships += [ship for task in state.agenda for ship in (*task.ships, *task.lumos)]
    sectors = [
        *(ship.sector for ship in ships if state.has_map or ship.sector not in (UNKNOWN, ELSEWHERE, FIGHT)),
        *(name for seat in everyone for name in seat.planets),
        *(name for chain in state.space.links for name in chain),
        *(seat.home for seat in state.seats if state.sectors or state.round),
    ]
    yield from (f"{quote(name)} is not on the board." for name in dict.fromkeys(sectors) if name not in state.sectors)


def _board(state: LastLight) -> Iterator[str]:
    for name, sector in state.sectors.items():
        if not 0 <= sector.depth < len(RINGS):
            yield f"{quote(name)} lies in no ring."
    if state.sectors and not state.has_map and CENTRE not in state.sectors:
        yield "The board has no centre."
    if state.space.source == "map":
        layout, homes = board.layout_of(state), tuple(seat.home for seat in state.seats)
        if not layout or len(layout.homes) != len(homes) or {*layout.names_in_play(homes).values()} != {*state.sectors}:
            yield f"The sectors are not those of the pack's map for {len(homes)} seats."
