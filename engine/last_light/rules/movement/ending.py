"""Ending a ship's move where the rules put it, unless the table overrules them."""

from engine.last_light.model.pieces import place
from engine.last_light.model.state import Ship
from engine.last_light.rules.movement import telling
from engine.last_light.rules.movement.survey import Survey

OVERRULED = "the table's choice"


def overruling(survey: Survey, ship: Ship, stop: str, rule: str) -> str | None:
    """Where the table has put the ship instead, if it has."""
    if not survey.turn.explain:
        return None
    others = survey.space.open_to(ship.sector, survey.speed(ship))
    wanted = survey.turn.outcome(rule, telling.subject(ship), place(stop), others)
    return None if wanted == place(stop) else others[wanted]


def end_move(survey: Survey, ship: Ship, stop: str, reason: str, rule: str) -> None:
    """A ship whose stop is its own sector stays. One that a report has just taken off the board is passed over."""
    if ship not in survey.seat.ships:
        return
    if instead := overruling(survey, ship, stop, rule):
        stop, reason, rule = instead, OVERRULED, ""
    if stop != ship.sector:
        telling.move(survey, ship, stop, reason, rule)
    elif survey.turn.tells:
        telling.stay(survey, ship, reason, rule)
