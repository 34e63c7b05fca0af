"""Spotting play that a person at the table would frown at."""

from collections.abc import Iterator

from msgspec import Struct

from engine.core.events import Event
from engine.last_light.pieces import place
from engine.last_light.state import LastLight, Seat, Ship
from engine.last_light.turn import Turn
from engine.simulation.table import Suspicion

SHUTTLE, IDLE, HOPELESS = KINDS = ("shuttle", "idle", "hopeless attack")
IDLE_ROUNDS = 6
"""Enough to play every card once."""


class Stop(Struct, frozen=True):
    """Where a ship stood after one of its seat's Commands."""

    sector: str
    useful: bool
    """It met an enemy there, or turned up a token."""


def firepower(turn: Turn, seat: Seat, sector: str) -> int:
    return sum(turn.dice(seat, ship.size) for ship in seat.ships_at(sector))


class Watch:
    """Follows the automas of one game that is played in place, so that a ship stays the same object."""

    def __init__(self, state: LastLight) -> None:
        self.state = state
        self.round = state.round
        self.trails: dict[Ship, list[Stop]] = {}
        self.progress: dict[str, tuple[object, int]] = {}
        """By seat: what it had, and in which round it first had that."""
        self.tokens: set[str] = set()
        """The sectors with a face-down token as the round began."""
        self.stood: dict[Ship, str] = {}
        """Where each ship stood as the round began."""

    def step(self, events: list[Event]) -> list[Suspicion]:
        state = self.state
        if state.round != self.round:
            self.round = state.round
            self.tokens = {name for name, sector in state.sectors.items() if sector.token}
            self.stood = {ship: ship.sector for seat in state.seats for ship in seat.ships}
            return [found for seat in state.seats if not seat.human for found in self._idle(seat)]
        movers = [state.seat(event.seat) for event in events if event.tag == "played:command"]
        return [found for seat in movers for found in (*self._shuttles(seat), *self._hopeless(seat))]

    def _idle(self, seat: Seat) -> Iterator[Suspicion]:
        has = (seat.light, seat.extractors, len(seat.techs), [ship.sector for ship in seat.ships])
        had, since = self.progress.get(seat.id, (None, 0))
        if has != had:
            self.progress[seat.id] = has, self.round
        elif self.round - since == IDLE_ROUNDS:
            text = f"For {IDLE_ROUNDS} rounds {seat.name} has gained no light, built nothing and moved nothing."
            yield Suspicion(IDLE, seat.id, text)

    def _shuttles(self, seat: Seat) -> Iterator[Suspicion]:
        """A ship that goes straight back to where it came from, with nothing to show for either move."""
        enemies = self.state.enemy_sectors(seat)
        for ship in seat.ships:
            trail = self.trails.setdefault(ship, [Stop(self.stood.get(ship, seat.home), False)])
            trail.append(Stop(ship.sector, ship.sector in enemies or ship.sector in self.tokens))
            if len(trail) < 3:
                continue
            start, out, back = trail[-3:]
            if start.sector == back.sector != out.sector and not (
                out.useful or back.useful or out.sector in seat.planets
            ):
                route = f"from {place(start.sector)} to {place(out.sector)} and straight back"
                yield Suspicion(SHUTTLE, seat.id, f"{seat.name}'s {ship.size} ship went {route}, for nothing.")

    def _hopeless(self, seat: Seat) -> Iterator[Suspicion]:
        turn, enemies = Turn(self.state), self.state.enemies(seat)
        entered = {ship.sector for ship in seat.ships if ship.sector != self.stood.get(ship)}
        for sector in sorted(entered & self.state.enemy_sectors(seat)):
            own, enemy = firepower(turn, seat, sector), sum(firepower(turn, rival, sector) for rival in enemies)
            if enemy > 2 * own:
                odds = f"a firepower of {own} against {enemy}"
                yield Suspicion(HOPELESS, seat.id, f"{seat.name} went into {place(sector)} with {odds}.")
