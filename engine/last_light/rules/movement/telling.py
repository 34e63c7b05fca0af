"""A ship's move as the table hears it, and the readings of its goals as Why? tells them."""

from engine.core import sieve
from engine.core.words import listed
from engine.last_light.model.pieces import place
from engine.last_light.model.settings import BIGGEST_FIRST
from engine.last_light.model.state import Ship
from engine.last_light.rules import story
from engine.last_light.rules.movement import goals
from engine.last_light.rules.movement.lines import Goal, Reading
from engine.last_light.rules.movement.order import Errand
from engine.last_light.rules.movement.survey import Survey

MAX_LISTED = 6
NO_WAY = "has no route to {}, or leaves that to its nearer ships"


def subject(ship: Ship) -> str:
    return f"The {ship.size} ship in {place(ship.sector)}"


def _some(sectors: list[str]) -> str:
    names = [place(sector) for sector in sectors]
    return listed(names if len(names) <= MAX_LISTED else [*names[:MAX_LISTED], f"{len(names) - MAX_LISTED} more"])


def purpose(survey: Survey, goal: Goal, destination: str, stop: str) -> str:
    """What the move is for, in a few words."""
    if goal.fights:
        if destination in survey.seat.planets:
            return "defends its extractor"
        enemies = dict.fromkeys(enemy.name for enemy, _ in survey.enemies.get(destination, ()))
        return f"attacks {listed(enemies)}" if enemies else "bombards the extractor"
    if not survey.sectors[destination].depth and not survey.sectors[destination].planet:
        return "holds the centre" if stop == destination else "heading for the centre"
    wish = {
        goals.DESPERATE: "a planet to build on",
        goals.COLOUR: "a planet of its colour",
        goals.TOKEN: "a deep space token",
    }.get(goal, "an unexplored planet" if survey.sectors[destination].token else "the innermost planet left")
    return wish if stop == destination else f"heading for {place(destination)}, {wish}"


def move(survey: Survey, ship: Ship, stop: str, reason: str, rule: str) -> None:
    """Tell the table to move a ship, and move it."""
    if survey.turn.tells:
        _order(survey, ship, stop, reason, rule)
    survey.turn.move_ship(survey.seat, ship, stop)


def _order(survey: Survey, ship: Ship, stop: str, reason: str, rule: str) -> None:
    alike = {other.damage for other in survey.seat.ships_at(ship.sector) if other.size == ship.size}
    which = f"a {ship.size} ship"
    if len(alike) > 1:
        which = f"{which} with {ship.damage} damage" if ship.damage else f"an undamaged {ship.size} ship"
    text = f"Move {which} from {place(ship.sector)} to {place(stop)} ({reason})."
    if survey.turn.is_terse:
        origin = "home" if ship.sector == survey.seat.home else place(ship.sector)
        text = f"Move {which if len(alike) > 1 else ship.size}: {origin} to {place(stop)} ({reason})."
    unusual = not rule.startswith("MOV")  # A card's jump, or the table's choice.
    survey.turn.do(text, rule, story=story.move(survey.turn, survey.seat, ship, stop, reason, unusual=unusual))


def stay(survey: Survey, ship: Ship, reason: str, rule: str) -> None:
    """It changes nothing on the board, unless the table chose it over a move, in which case it has no rule."""
    (survey.turn.book_note if rule else survey.turn.note)(
        f"A {ship.size} ship stays in {place(ship.sector)} ({reason}).", rule
    )


def explain_goal(survey: Survey, errand: Errand, passed_over: list[Reading]) -> None:
    """Why this ship is next, and why the goals before its own offered nothing."""
    turn, ship = survey.turn, subject(errand.ship)
    if len(survey.undecided) > 1 and errand.reading:
        size = "biggest" if survey.settings.moving_order == BIGGEST_FIRST else "by size"
        order = f"earliest goal ({errand.reading.goal.rule}), then {size}, then nearest"
        turn.why("MOV-2", f"{ship} is next: {order}.", minor=True)
    if errand.ignores_crowding:
        text = f"{ship} has no goal that its other ships are not nearer to, and a ship at home then ignores crowding."
        turn.why("MOV-10", text, ruling=True)
    objections: dict[tuple[str, str], list[str]] = {}
    for reading in passed_over:
        for line, removed in reading.removals():
            sectors = objections.setdefault((line.rule or reading.goal.rule, line.objection), [])
            sectors += [sector for sector in removed if sector not in sectors]
    for (rule, objection), sectors in objections.items():
        turn.why(rule, f"{ship} {(objection or NO_WAY).format(_some(sectors))}.", minor=rule != goals.ATTACK.rule)


def recorded(reading: Reading) -> list[sieve.Line]:
    """The lines that narrowed a goal's destinations."""
    return [
        sieve.Line(line.rule or reading.goal.rule, line.label, [place(sector) for sector in removed])
        for line, removed in reading.removals()
    ]
