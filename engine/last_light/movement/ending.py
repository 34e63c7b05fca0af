"""Ending a ship's move where the rules put it, unless the table overrules them."""

from engine.last_light.movement import telling
from engine.last_light.movement.survey import Survey
from engine.last_light.pieces import place
from engine.last_light.space import board, empties
from engine.last_light.space.table import Table
from engine.last_light.state import Ship

OVERRULED = "the table's choice"


def _open_to(survey: Survey, ship: Ship) -> dict[str, str]:
    """Where else it could end, by the name shown. Without a map, the table judges what is in reach."""
    state = survey.turn.state
    if board.is_mapped(state):
        return {
            place(name): name for name in [ship.sector, *board.reachable(survey.turn, ship.sector, survey.speed(ship))]
        }
    unnamed = {option.label: option.id for option in empties.options(state)}
    return {place(name): name for name in empties.known_places(state)} | unnamed


def end_move(survey: Survey, ship: Ship, stop: str, reason: str, rule: str) -> None:
    """A ship whose stop is its own sector stays."""
    turn = survey.turn
    if turn.explain:
        others = _open_to(survey, ship)
        if (wanted := turn.outcome(rule, telling.subject(ship), place(stop), others)) != place(stop):
            stop, reason, rule = others[wanted], OVERRULED, ""
            if isinstance(survey.space, Table) and stop.startswith(empties.NEW):
                stop = empties.add(turn.state, survey.space.facts, stop)
    if stop == ship.sector:
        telling.stay(survey, ship, reason, rule)
    else:
        telling.move(survey, ship, stop, reason, rule)
