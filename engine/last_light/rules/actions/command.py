"""Command: the moves. The attacks wait until every Command seat has moved."""

from collections.abc import Callable

from engine.last_light.model.state import Seat
from engine.last_light.rules import achievements, tokens
from engine.last_light.rules.actions import attack
from engine.last_light.rules.movement import fleet
from engine.last_light.rules.movement.eye import moves as by_eye
from engine.last_light.rules.turn import Turn


def skip(turn: Turn, seat: Seat, would_move: Callable[[], bool] | None = None) -> str | None:
    """MOV-1. Firing is tried first, since it needs no geometry."""
    if attack.would_fire(turn, seat) or (seat.ships and (would_move() if would_move else fleet.would_move(turn, seat))):
        return None
    return "no ship would move or fire"


def resolve(turn: Turn, seat: Seat) -> None:
    achievements.show(turn, seat)
    (by_eye if by_eye.has_hints(turn, seat) else fleet).move_fleet(turn, seat)
    tokens.flip_all(turn, seat)
