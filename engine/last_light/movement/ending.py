"""Ending a ship's move where the rules put it, unless the table overrules them."""

from engine.last_light.movement import telling
from engine.last_light.movement.survey import Survey
from engine.last_light.pieces import place
from engine.last_light.state import Ship

OVERRULED = "the table's choice"


def end_move(survey: Survey, ship: Ship, stop: str, reason: str, rule: str) -> None:
    """A ship whose stop is its own sector stays."""
    turn = survey.turn
    if turn.explain:
        others = survey.space.open_to(ship.sector, survey.speed(ship))
        if (wanted := turn.outcome(rule, telling.subject(ship), place(stop), others)) != place(stop):
            stop, reason, rule = survey.space.sector(others[wanted]), OVERRULED, ""
    if stop == ship.sector:
        telling.stay(survey, ship, reason, rule)
    else:
        telling.move(survey, ship, stop, reason, rule)
