"""This module holds what the expert reads off the table.

It asks nothing, measures no distance, and looks at no secret.
"""

from typing import TypeVar

from engine.core.values import Spec
from engine.last_light.cards.kinds.changes import Dice, Health
from engine.last_light.model import values
from engine.last_light.model.pieces import BIGNESS, WINNING_LIGHT, Size
from engine.last_light.model.state import Seat
from engine.last_light.rules import building, income
from engine.last_light.rules.places.at_table import AtTable
from engine.last_light.rules.planets import ring_of
from engine.last_light.rules.turn import Turn

T = TypeVar("T")
LIGHT_A_ROTATION = 4
"""This is about what a leader gains between two rotations."""
EVEN_ODDS = 0.5


class Prospects:
    """A value that the pack lacks is guessed at, for weighing cards only, until some rule asks the table for it."""

    def __init__(self, turn: Turn, seat: Seat) -> None:
        self.turn, self.state, self.seat = turn, turn.state, seat
        self.rivals = turn.state.opponents(seat)
        self.rotations_left = (WINNING_LIGHT - max(one.light for one in turn.state.seats)) / LIGHT_A_ROTATION

    def known(self, spec: Spec[T], *names: object, guess: T) -> T:
        found = self.state.pack.get(spec, *names)
        return guess if found is None else found

    def dice(self, size: Size) -> int:
        return max(0, self.known(values.DICE, size, guess=BIGNESS[size]) + self.turn.bonus(self.seat, Dice, size))

    def strength(self, size: Size) -> float:
        health = self.known(values.HEALTH, size, guess=BIGNESS[size]) + self.turn.bonus(self.seat, Health, size)
        return (self.dice(size) + max(1, health)) / 2

    def hits_a_die(self) -> float:
        faces = self.state.pack.get(values.DIE)
        return (faces.count("hit") + 2 * faces.count("double")) / len(faces) if faces else EVEN_ODDS

    def light_a_kill(self) -> float:
        """Return what a hit would come to in the expert's graveyard."""
        if self.known(values.GRAVEYARD_WHEN, guess="never") == "never":
            return 0
        return self.known(values.GRAVEYARD_LIGHT, guess=0) / self.known(values.HEALTH, "small", guess=1)

    def light_of(self, planet: str) -> int:
        return self.known(values.PLANET_LIGHT, ring_of(self.state, planet), guess=1)

    def income(self, seat: Seat, moment: income.Moment) -> int:
        """Return the light that a seat would collect if that moment were now."""
        light = 0
        if self.known(values.PLANET_LIGHT_WHEN, guess="refresh") == moment:
            light += sum(map(self.light_of, income.unblockaded(self.state, seat)))
        if self.known(values.GRAVEYARD_WHEN, guess="never") == moment:
            light += self.known(values.GRAVEYARD_LIGHT, guess=0) * sum(map(len, seat.graveyard.values()))
        if moment == "rotation":
            light += self.in_centre(seat)
        return light

    def in_centre(self, seat: Seat) -> int:
        sectors = self.state.sectors
        return sum(ship.sector in sectors and sectors[ship.sector].depth == 0 for ship in seat.ships)

    def sites(self) -> list[str]:
        """Without a map, it supposes that a fleet which has set out holds the outermost free planet."""
        if self.state.has_map:
            return building.sites(self.turn, self.seat)
        free = AtTable(self.turn).possible_sites(self.seat) if self.state.supply(self.seat, "extractor") > 0 else []
        outermost = sorted(free, key=lambda name: -self.state.sectors[name].depth)[:1]
        return outermost + building.colony_sites(self.turn, self.seat)

    def achievement_share(self, planet: str) -> float:
        """Return the planet's part in the reward for an achievement that has been shown."""
        seat, sectors = self.seat, self.state.sectors
        if seat.achieved or not seat.shown or sectors[planet].planet != seat.achievement:
            return 0
        held = sum(sectors[name].planet == seat.achievement for name in seat.planets)
        missing = max(1, self.known(values.ACHIEVEMENT_COUNT, guess=3) - held)
        return self.known(values.REWARD, guess=3) / missing**2

    def would_win(self, light: int) -> bool:
        total = self.seat.light + light
        return total >= WINNING_LIGHT and all(total >= rival.light for rival in self.rivals)
