"""A ship's move as the table hears it, and the reasons that no sieve records."""

from itertools import takewhile

from engine.core.sieve import Criterion, where
from engine.core.words import listed
from engine.last_light.movement import goals
from engine.last_light.movement.order import Errand, crowd_for
from engine.last_light.movement.survey import Survey
from engine.last_light.pieces import place
from engine.last_light.space.geometry import NOBODY, by_name
from engine.last_light.state import Ship

MAX_LISTED = 6


def subject(ship: Ship) -> str:
    return f"The {ship.size} ship in {place(ship.sector)}"


def _some(sectors: list[str]) -> str:
    names = [place(sector) for sector in sectors]
    return listed(names if len(names) <= MAX_LISTED else [*names[:MAX_LISTED], f"{len(names) - MAX_LISTED} more"])


def purpose(survey: Survey, errand: Errand, destination: str, stop: str) -> str:
    """What the move is for, in a few words."""
    if errand.rule in (goals.DEFEND, goals.ATTACK):
        if destination in survey.seat.planets:
            return "defends its extractor"
        enemies = dict.fromkeys(enemy.name for enemy, _ in survey.enemies.get(destination, ()))
        return f"attacks {listed(enemies)}" if enemies else "bombards the extractor"
    if not survey.sectors[destination].depth and not survey.sectors[destination].planet:
        return "holds the centre" if stop == destination else "heading for the centre"
    wish = {
        goals.DESPERATE.rule: "a planet to build on",
        goals.COLOUR.rule: "a planet of its colour",
        goals.CENTRE.rule: "an unexplored planet" if survey.sectors[destination].token else "the innermost planet left",
        goals.TOKEN.rule: "a deep space token",
    }[errand.rule]
    return wish if stop == destination else f"heading for {place(destination)}, {wish}"


def move(survey: Survey, ship: Ship, stop: str, reason: str, rule: str) -> None:
    """Tell the table to move a ship, and move it."""
    alike = {other.damage for other in survey.seat.ships_at(ship.sector) if other.size == ship.size}
    which = f"a {ship.size} ship"
    if len(alike) > 1:
        which = f"{which} with {ship.damage} damage" if ship.damage else f"an undamaged {ship.size} ship"
    survey.turn.do(f"Move {which} from {place(ship.sector)} to {place(stop)} ({reason}).", rule)
    survey.turn.move_ship(survey.seat, ship, stop)


def stay(survey: Survey, ship: Ship, reason: str, rule: str) -> None:
    survey.turn.note(f"A {ship.size} ship stays in {place(ship.sector)} ({reason}).", rule)


def explain_goal(survey: Survey, errand: Errand) -> None:
    """Why this ship is next, and why the goals before its own offered nothing. Nothing here asks the table."""
    turn, ship = survey.turn, errand.ship
    if len(survey.undecided) > 1 and errand.rule:
        turn.why("MOV-2", f"{subject(ship)} is next: earliest goal ({errand.rule}), then biggest, then nearest.")
    if errand.ignores_crowding:
        turn.why("MOV-10", f"{subject(ship)} would have no goal, so it ignores crowding.", ruling=True)
    crowded: dict[str, None] = {}
    unread = goals.DESPERATE.rule if errand.rule == goals.HOLD else errand.rule
    for rule in takewhile(lambda rule: rule != unread, goals.RULES):
        for sector in goals.considered(survey, ship, rule):
            if rule == goals.ATTACK and (reason := goals.why_not_attack(survey, ship, sector)):
                turn.why(rule, f"{subject(ship)} does not attack {place(sector)}: {reason}.")
            else:
                crowded[sector] = None
    if crowded:
        turn.why("MOV-10", f"{subject(ship)} leaves {_some(list(crowded))} to its nearer ships.")


def goal_as_sieve(survey: Survey, errand: Errand) -> tuple[list[str], list[Criterion[str]]]:
    """All that the ship's goal considered, and the lines that brought that down to its destinations."""
    ship = errand.ship
    options = by_name({*goals.considered(survey, ship, errand.rule), *errand.destinations})
    crowd = NOBODY if errand.ignores_crowding else crowd_for(survey, ship, errand.rule)
    crowded = set(survey.space.known_crowded(ship.sector, options, crowd)) - set(errand.destinations)
    lines: list[Criterion[str]] = []
    if crowded:
        lines.append(where("Not left to its nearer ships", lambda sector: sector not in crowded, rule="MOV-10"))
    if len(options) - len(crowded) > len(errand.destinations):
        lines.append(where(goals.label(errand.rule), errand.destinations.__contains__))
    return options, lines
