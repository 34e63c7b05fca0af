"""An automa's Command, worked out: whether any ship would move (MOV-1), and moving them all."""

from functools import partial

from engine.core.sieve import Criterion, sieve
from engine.core.words import listed
from engine.last_light.board.geometry import NOBODY, by_name
from engine.last_light.model.pieces import place
from engine.last_light.model.state import Seat, Ship
from engine.last_light.rules.movement import detours, goals, hold, route, telling
from engine.last_light.rules.movement.ending import end_move
from engine.last_light.rules.movement.lines import Goal, Reading, criteria
from engine.last_light.rules.movement.order import Errand, Queue, preferred
from engine.last_light.rules.movement.survey import Survey
from engine.last_light.rules.turn import Turn


def would_move(turn: Turn, seat: Seat) -> bool:
    """MOV-1. A tie that might move a ship counts as a move."""
    survey = Survey(turn, seat)
    if any(_must_move(survey, ship) for ship in survey.undecided):
        return True
    return _any_moves(survey)


def _must_move(survey: Survey, ship: Ship) -> bool:
    """A ship in open space, with somewhere to go and nothing in reach to fear, moves whatever its goal is."""
    here = survey.sectors[ship.sector]
    if here.planet or here.token or not here.depth or ship.sector in survey.enemies or detours.behind(survey, ship):
        return False
    near = survey.in_reach(ship, survey.enemy_sectors)
    if any(survey.dice(ship) < survey.settings.least_firepower * survey.enemy_firepower(sector) for sector in near):
        return False
    crowd = NOBODY if survey.may_ignore_crowding(ship) else survey.crowd(ship)
    return bool(goals.CENTRE.read(survey, ship, crowd).destinations)


def _any_moves(survey: Survey) -> bool:
    return Queue(survey).run(partial(_might_move, survey))


def _is_pinned(survey: Survey, ship: Ship, reading: Reading) -> bool:
    return not reading.goal.fights and ship.sector not in reading.destinations and hold.pins(survey, ship)


def _might_move(survey: Survey, errand: Errand) -> bool:
    ship, reading = errand.ship, errand.reading
    if reading is None or _is_pinned(survey, ship, reading):
        return False
    destinations = preferred(survey, errand)
    if ship.sector in destinations:
        return False
    if reading.goal.fights:
        return True
    for sector in survey.space.nearest(ship.sector, destinations):
        if not (ends := route.outcome(survey, ship, reading.goal, sector)):
            raise detours.drop(survey, ship, sector)
        if ends != [ship.sector]:
            return True
    return False


def move_fleet(turn: Turn, seat: Seat) -> None:
    """MOV-2 to MOV-12."""
    queue = Queue(Survey(turn, seat))
    queue.run(partial(carry_out, queue))
    detours.remember(queue.survey)


def carry_out(queue: Queue, errand: Errand) -> None:
    survey, ship, reading = queue.survey, errand.ship, errand.reading
    if survey.turn.explain:
        telling.explain_goal(survey, errand, queue.passed_over(errand))
    if errand.held or (reading and _is_pinned(survey, ship, reading)):
        end_move(survey, ship, ship.sector, hold.REASON, hold.RULE)
    elif reading is None:
        end_move(survey, ship, ship.sector, "nowhere to go", "MOV-2")
    else:
        _travel(survey, ship, reading.goal, _choose_destination(survey, ship, reading))


def _choose_destination(survey: Survey, ship: Ship, reading: Reading) -> str:
    """The sieve that reading the goal began goes on, in the same record, until one destination is left."""
    turn, goal, left = survey.turn, reading.goal, reading.destinations
    decider, subject, record = "", f"{telling.subject(ship)}, destination", None
    if turn.explain and (record := turn.open_sieve(goal.rule, subject, map(place, by_name(reading.wanted)))):
        record.lead = f"{telling.subject(ship)} seeks {goal.label.lower()}, and picks"
        record.lines += telling.recorded(reading)
    if len(left) > 1:
        lines = [
            *criteria(survey, ship, goals.priorities(survey, goal)),
            Criterion(goals.NEAREST.label, partial(survey.space.nearest, ship.sector), "MOV-2"),
            Criterion("Any of them, as all give the same move", partial(_no_tie, survey, ship, goal), "MOV-2", True),
        ]
        left, decider = sieve(left, lines, record, place)
    if len(left) == 1:
        turn.decided.append(decider or goal.rule)
    if record and turn.overruled(record):
        return next(sector for sector in reading.wanted if place(sector) == record.chosen)
    return turn.settle(goal.rule, left, record, subject=subject, name=place)


def _no_tie(survey: Survey, ship: Ship, goal: Goal, destinations: list[str]) -> list[str]:
    """One of the destinations, if all give the same move."""

    def all_alike() -> bool:
        first = route.outcome(survey, ship, goal, destinations[0])
        return all(route.outcome(survey, ship, goal, other) == first for other in destinations[1:])

    state = survey.turn.state
    if state.ties == "table":
        return destinations[:1] if all_alike() else destinations
    return [state.random.choice("ties", destinations)] if all_alike() else destinations


def _travel(survey: Survey, ship: Ship, goal: Goal, destination: str) -> None:
    turn = survey.turn
    if goal.fights or destination == ship.sector:
        _arrive(survey, ship, goal, destination, destination)
        return
    stops, avoided, objection = route.leg(survey, ship, destination)
    if objection:
        text = f"{telling.subject(ship)} gives up {place(destination)}: it would {objection.text}."
        turn.why(objection.rule, text, ruling=True)
        raise detours.drop(survey, ship, destination)
    if avoided and stops:
        text = f"{telling.subject(ship)} does not stop in {listed(map(place, avoided), 'or')}, where it is outgunned."
        turn.why(goals.ROUTE, text, ruling=True)
    if not stops:
        end_move(survey, ship, ship.sector, f"it would be outgunned in {listed(map(place, avoided))}", goals.ROUTE)
    elif route.is_held(survey, ship, goal, stops):
        end_move(survey, ship, ship.sector, hold.REASON, hold.RULE)
    else:
        stop = stops[0]
        if len(stops) > 1 or (turn.explain and stop != destination):
            lines = criteria(survey, ship, goals.on_the_way(survey))
            subject, lead = f"{telling.subject(ship)}, stop", "On the way it stops in"
            stop = turn.sieve(goals.ROUTE, stops, *lines, subject=subject, name=place, lead=lead)
        _arrive(survey, ship, goal, destination, stop)


def _arrive(survey: Survey, ship: Ship, goal: Goal, destination: str, stop: str) -> None:
    reason = telling.purpose(survey, goal, destination, stop) if survey.turn.tells else ""
    end_move(survey, ship, stop, reason, goal.rule)
