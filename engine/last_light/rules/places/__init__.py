"""This package holds the few facts about places that the rules need apart from movement. A map gives them, or else the
table does.
"""

from typing import Protocol

from engine.last_light.model.state import Seat
from engine.last_light.rules.places.at_table import AtTable
from engine.last_light.rules.places.on_map import OnMap
from engine.last_light.rules.turn import Turn


class Places(Protocol):
    """Any call may cost the table a question, so a rule makes one only where the answer changes something."""

    def has_target_in_reach(self, seat: Seat) -> bool:
        """Return whether one of the seat's ships could attack with its next move (DECK-3)."""

    def planet_sites(self, seat: Seat) -> list[str]:
        """Return the planets without an extractor on which only this seat has ships."""

    def blockaded(self, seat: Seat) -> list[str]:
        """Return the seat's planets on which an enemy has a ship."""

    def in_centre(self, seat: Seat) -> int:
        """Return how many of the seat's ships are in the centre."""

    def before_rotation(self, *, pays_planets: bool) -> None:
        """Find out at once all that a rotation needs to know of every seat."""


def places(turn: Turn) -> Places:
    return OnMap(turn, turn.state) if turn.state.has_map else AtTable(turn)
