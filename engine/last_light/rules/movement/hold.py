"""MOV-11: a ship stays if its move would leave the automa nowhere to build."""

from engine.last_light.model.state import Ship
from engine.last_light.rules.movement.survey import Survey

RULE = "MOV-11"
REASON = "keeps its only place to build"


def binds(survey: Survey, ship: Ship) -> bool:
    """It alone makes the automa's only good site, so it may leave only for a fight or for another site."""
    return survey.keeps_a_site(ship)


def pins(survey: Survey, ship: Ship) -> bool:
    """It is bound, and no other site is in reach, so its route need not be looked at."""
    if not binds(survey, ship):
        return False
    return not survey.in_reach(ship, [name for name in survey.places if name != ship.sector and survey.is_free(name)])


def forbids(survey: Survey, ship: Ship, stop: str) -> bool:
    return binds(survey, ship) and not survey.is_free(stop)
