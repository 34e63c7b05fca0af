"""This module spots play that a person at the table would frown at."""

from collections.abc import Iterator
from itertools import combinations, permutations

from msgspec import Struct

from engine.core.events import Event
from engine.core.words import listed
from engine.last_light.board import board
from engine.last_light.model import names
from engine.last_light.model.state import LastLight, Seat, Ship
from engine.last_light.rules.turn import Turn
from engine.simulation.table import Suspicion

SHUTTLE, IDLE, HOPELESS, SWAP = KINDS = ("shuttle", "idle", "hopeless attack", "swap")
IDLE_ROUNDS = 6
"""So many rounds are enough to play every card once."""


class Stop(Struct, frozen=True):
    """A Stop is where a ship stood after one of its seat's Commands."""

    sector: str
    useful: bool
    """It met an enemy there, or turned up a token."""


def firepower(turn: Turn, seat: Seat, sector: str) -> int:
    return sum([turn.dice(seat, ship.size) for ship in seat.ships if ship.sector == sector])


class Watch:
    """A Watch follows the automas of one game that is played in place, so that a ship stays the same object."""

    def __init__(self, state: LastLight) -> None:
        self.state, self.turn = state, Turn(state)
        self.round = state.round
        self.trails: dict[Ship, list[Stop]] = {}
        self.progress: dict[str, tuple[object, int]] = {}
        """It holds what each seat had, and in which round the seat first had that."""
        self.tokens: set[str] = set()
        """These sectors had a face-down token as the round began."""
        self.stood: dict[Ship, str] = {}
        """This says where each ship stood as the round began."""

    def step(self, events: list[Event]) -> list[Suspicion]:
        state = self.state
        if state.round != self.round:
            return self._new_round()
        for event in events:
            if event.tag == "played:command":
                seat = state.seat(event.seat)
                enemies = state.enemy_sectors(seat)
                return [*self._shuttles(seat, enemies), *self._hopeless(seat, enemies), *self._swaps(seat, enemies)]
        return []

    def _new_round(self) -> list[Suspicion]:
        state, self.round = self.state, self.state.round
        self.tokens = {name for name, sector in state.sectors.items() if sector.token}
        self.stood = {ship: ship.sector for seat in state.seats for ship in seat.ships}
        return [self._idle(seat) for seat in state.seats if not seat.human and self._rounds_idle(seat) == IDLE_ROUNDS]

    def _rounds_idle(self, seat: Seat) -> int:
        has = (seat.light, seat.extractors, len(seat.techs), [ship.sector for ship in seat.ships])
        had, since = self.progress.get(seat.id, (None, 0))
        if has == had:
            return self.round - since
        self.progress[seat.id] = has, self.round
        return 0

    def _idle(self, seat: Seat) -> Suspicion:
        text = f"For {IDLE_ROUNDS} rounds {seat.label} has gained no light, built nothing and moved nothing."
        return Suspicion(IDLE, seat.id, text)

    def _shuttles(self, seat: Seat, enemies: set[str]) -> Iterator[Suspicion]:
        """Find a ship that goes straight back to where it came from, with nothing to show for either move."""
        for ship in seat.ships:
            if (trail := self.trails.get(ship)) is None:
                trail = self.trails[ship] = [Stop(self.stood.get(ship, seat.home), False)]
            trail.append(Stop(ship.sector, ship.sector in enemies or ship.sector in self.tokens))
            if len(trail) < 3:
                continue
            start, out, back = trail[-3:]
            if start.sector == back.sector != out.sector and not (
                out.useful or back.useful or out.sector in seat.planets
            ):
                route = f"from {names.sector(start.sector)} to {names.sector(out.sector)} and straight back"
                yield Suspicion(SHUTTLE, seat.id, f"{seat.label}'s {ship.size} ship went {route}, for nothing.")

    def _swaps(self, seat: Seat, enemies: set[str]) -> Iterator[Suspicion]:
        """Two ships trade places: each takes the other's, or one takes that of a ship whose errand it could have run.

        The second is no fault if the newcomer comes to fight, or the ship that left fights and is of another size.
        """
        origins = {ship: self.stood[ship] for ship in seat.ships if self.stood.get(ship, ship.sector) != ship.sector}
        state, turn = self.state, self.turn

        def fights(ship: Ship) -> bool:
            rivals = state.controller(ship.sector) not in (None, seat)
            return ship.sector in enemies or (rivals and turn.bombards(seat, ship.size))

        def is_needless(leaver: Ship, newcomer: Ship) -> bool:
            if fights(newcomer) or (fights(leaver) and leaver.size != newcomer.size):
                return False
            return board.chart_of(state)[origins[newcomer]][leaver.sector] <= turn.speed(seat, newcomer.size)

        for pair in combinations(origins, 2):
            if origins[pair[0]] != pair[1].sector and origins[pair[1]] != pair[0].sector:
                continue
            takeovers = [(one, other) for one, other in permutations(pair) if origins[one] == other.sector]
            if len(takeovers) == 2 or any(is_needless(*ships) for ships in takeovers):
                moves = listed(
                    f"{names.sector(origins[ship])} to {names.sector(ship.sector)} ({ship.size})" for ship in pair
                )
                yield Suspicion(SWAP, seat.id, f"Two of {seat.label}'s ships traded places: {moves}.")

    def _hopeless(self, seat: Seat, enemies: set[str]) -> Iterator[Suspicion]:
        entered = {ship.sector for ship in seat.ships if ship.sector != self.stood.get(ship)}
        for sector in sorted(entered & enemies):
            turn, rivals = self.turn, self.state.enemies_at(seat, sector)
            own, enemy = firepower(turn, seat, sector), sum(firepower(turn, rival, sector) for rival in rivals)
            if enemy > 2 * own:
                odds = f"a firepower of {own} against {enemy}"
                yield Suspicion(HOPELESS, seat.id, f"{seat.label} went into {names.sector(sector)} with {odds}.")
