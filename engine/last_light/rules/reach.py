"""This module says how far a ship can go on the map. Automas and humans are measured alike."""

from engine.last_light.board import board
from engine.last_light.board.distances import Chart
from engine.last_light.model.names import by_name
from engine.last_light.model.pieces import Size
from engine.last_light.model.state import LastLight, Seat, Ship
from engine.last_light.rules.turn import Turn


def chart_for(turn: Turn, seat: Seat, size: Size) -> Chart:
    """Return the distances for one size of a seat's ships."""
    return board.chart_of(turn.state, over_asteroids=turn.passes_asteroids(seat, size))


def can_stop(state: LastLight, sector: str) -> bool:
    return sector in state.sectors and not state.sectors[sector].asteroid


def reachable(turn: Turn, seat: Seat, ship: Ship) -> list[str]:
    """Return the other sectors in which the ship can end a move, by name."""
    away, speed = chart_for(turn, seat, ship.size)[ship.sector], turn.speed(seat, ship.size, ship.sector)
    return by_name(sector for sector, moves in away.items() if 0 < moves <= speed and can_stop(turn.state, sector))
