"""A rule that changes the game says what happened, and the cards that wait for it act afterwards."""

from msgspec import Struct

from engine.last_light.cards.kinds.events import CardEvent
from engine.last_light.model.pieces import Size
from engine.last_light.model.state import Seat
from engine.last_light.rules.kit import HeldPower


class Happening(Struct, frozen=True):
    seat: Seat
    """It happened to this seat, whose cards may act."""
    event: CardEvent
    sector: str = ""
    size: Size | None = None
    """Ships of this size took part, so a tech that is fitted to another size stays out of it."""
    rivals: list[Seat] | None = None
    """These opponents took part. Where it is None, a card may mean any opponent."""
    card: str = ""
    """This card has just come into play."""
    token: tuple[HeldPower, ...] = ()
    """These are the powers of a token that has just been flipped."""


class Salvo(Struct):
    """A salvo is the hits that a seat is about to assign in one sector, with all that its cards have added."""

    seat: Seat
    owner: Seat
    """The ships that fire are this seat's own, or the Lumos'."""
    sector: str
    size: Size | None = None
    """It is None for hits that a card deals while no ship is firing."""
    hits: int = 0
    symbols: int = 0
    """These have been rolled, and have yet to act."""
    misses: int = 0
    dice: int = 0
    """These are still to be rolled."""
    sweeps: list[tuple[str, int]] = []
    """Each of these gives so many hits to every enemy ship of a size."""
