"""A ship's damage, health, dice and speed in plain words, with the cards that raise them."""

from collections.abc import Iterable
from contextlib import suppress

from engine.core.questions import Unanswered
from engine.core.words import counted
from engine.last_light.model.pieces import BIGNESS, Size
from engine.last_light.model.state import Seat, Ship
from engine.last_light.rules.turn import Turn


def named(size: Size, damage: int) -> str:
    """`medium (1 damage)`."""
    return size + f" ({damage} damage)" * bool(damage)


def fleet(ships: Iterable[Ship]) -> str:
    """`1 large (2 damage) and 3 small`."""
    ordered = sorted(ships, key=lambda ship: (-BIGNESS[ship.size], -ship.damage))
    return counted(named(ship.size, ship.damage) for ship in ordered)


def _raised(turn: Turn, seat: Seat, size: Size, stat: str) -> str:
    cards = turn.kit(seat).raisers(stat, size)
    return f" ({', '.join(f'+{amount} {name}' for name, amount in cards)})" if cards else ""


def health(turn: Turn, seat: Seat, size: Size) -> str:
    """`health 4 (+1 Iron Tide, +1 Slag Armour)`."""
    return f"health {turn.health(seat, size)}{_raised(turn, seat, size, 'health')}"


def stats(turn: Turn, seat: Seat, size: Size) -> str:
    """`health 2, 3 dice (+1 Twin Lances), speed 1`. Empty while a box's pack lacks a value for it."""
    with suppress(Unanswered):
        dice = turn.dice(seat, size)
        facts = [
            health(turn, seat, size),
            f"{dice} {'die' if dice == 1 else 'dice'}{_raised(turn, seat, size, 'dice')}",
            f"speed {turn.speed(seat, size)}{_raised(turn, seat, size, 'speed')}",
        ]
        return ", ".join(facts + ["bombards"] * turn.bombards(seat, size))
    return ""
