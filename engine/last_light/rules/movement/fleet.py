"""This module runs an automa's Command on a map: it says whether any ship would move (MOV-1), and moves them all."""

from functools import partial

from engine.core.phrases import Phrase, _, one_of
from engine.core.sieve import Criterion, sieve
from engine.last_light.model import names
from engine.last_light.model.names import by_name
from engine.last_light.model.state import Seat, Ship
from engine.last_light.rules.movement import detours, goals, route, telling
from engine.last_light.rules.movement.lines import Goal, GoalReading, criteria
from engine.last_light.rules.movement.queue import Errand, Queue, preferred
from engine.last_light.rules.movement.survey import Survey
from engine.last_light.rules.turn import Turn

_HOLDS = _("It holds the only planet on which it could build an extractor.")
_IDLE = _("It has nowhere to go.")


def would_move(turn: Turn, seat: Seat, speed: int | None = None) -> bool:
    """Return whether any ship would move (MOV-1). A tie that might move a ship counts as a move. A speed that is given
    holds for every ship.
    """
    survey = Survey(turn, seat, speed)
    return Queue(survey).run(partial(_might_move, survey))


def _might_move(survey: Survey, errand: Errand) -> bool:
    ship, reading = errand.ship, errand.reading
    if reading is None or route.is_pinned(survey, ship, reading):
        return False
    destinations = preferred(survey, errand)
    if ship.sector in destinations:
        return False
    if reading.goal.fights:
        return True
    for sector in goals.NEAREST.keep(survey, ship, destinations):
        if not (ends := route.ends(survey, ship, reading.goal, sector)):
            raise detours.drop(survey, ship, sector)
        if ends != [ship.sector]:
            return True
    return False


def move_fleet(turn: Turn, seat: Seat) -> None:
    """Move the fleet by MOV-2 to MOV-12."""
    survey = Survey(turn, seat)
    queue, objections = Queue(survey), telling.Objections(survey)

    def decide(errand: Errand) -> None:
        if turn.explain:
            objections.before_the_move(errand, queue.passed_over(errand))
        _carry_out(survey, errand)

    queue.run(decide)
    objections.after_all_moves()
    detours.remember(survey)


def move_one_sector(turn: Turn, seat: Seat) -> bool:
    """For a card: the first ship that would move goes one sector along its way. Return whether one did."""
    survey = Survey(turn, seat, 1)

    def decide(errand: Errand) -> bool:
        origin = errand.ship.sector
        if _might_move(survey, errand):
            _carry_out(survey, errand)
        return errand.ship.sector != origin

    return Queue(survey).run(decide)


def _carry_out(survey: Survey, errand: Errand) -> None:
    ship, reading = errand.ship, errand.reading
    if reading is None:
        _stay(survey, ship, "MOV-2", _IDLE)
    elif route.is_pinned(survey, ship, reading):
        _stay(survey, ship, route.HOLD, _HOLDS)
    else:
        _travel(survey, ship, reading.goal, _choose_destination(survey, ship, reading))


def _stay(survey: Survey, ship: Ship, rule: str, because: Phrase) -> None:
    telling.end_move(survey, ship, ship.sector, rule, lambda: because)


def _choose_destination(survey: Survey, ship: Ship, reading: GoalReading) -> str:
    """The sieve that reading the goal began goes on, in the same record, until one destination is left."""
    turn, goal, left = survey.turn, reading.goal, reading.destinations
    decider, record = "", None
    if turn.explain:
        topic = _("The destination of {ship}", ship=telling.named(survey.seat, ship))
        options = {sector: names.sector(sector) for sector in by_name(reading.wanted)}
        lead = _("It picked {choice} as its destination.")
        if record := turn.open_sieve(goal.rule, f"{telling.subject(ship)}, destination", options, lead, topic):
            record.lines += telling.recorded(reading)
    if len(left) > 1:
        lines = [
            *criteria(survey, ship, goals.priorities(survey, goal)),
            Criterion(goals.NEAREST.label, partial(goals.NEAREST.keep, survey, ship), "MOV-2"),
            Criterion(_("Any of them, as all give the same move"), partial(_no_tie, survey, ship, goal), "MOV-2", True),
        ]
        left, decider = sieve(left, lines, record)
    if len(left) == 1:
        turn.decided.append(decider or goal.rule)
    if record and turn.overruled(record):
        return record.chosen
    return turn.settle(goal.rule, left, record)


def _no_tie(survey: Survey, ship: Ship, goal: Goal, destinations: list[str]) -> list[str]:
    """Return one of the destinations, if all give the same move."""
    first, state = route.ends(survey, ship, goal, destinations[0]), survey.turn.state
    if any(route.ends(survey, ship, goal, other) != first for other in destinations[1:]):
        return destinations
    return destinations[:1] if state.ties == "table" else [state.random.choice("ties", destinations)]


def _travel(survey: Survey, ship: Ship, goal: Goal, destination: str) -> None:
    turn, stop = survey.turn, destination
    if not goal.fights and destination != ship.sector:
        leg = route.leg(survey, ship, destination)
        if leg.objection:
            text = leg.objection.text.filled(ship=telling.named(survey.seat, ship), goal=names.sector(destination))
            turn.why(leg.objection.rule, text, ruling=True)
            raise detours.drop(survey, ship, destination)
        feared = one_of(map(names.sector, leg.avoided)) if leg.avoided else ""
        if not leg.stops:
            too_strong = _("The enemy is too strong in {places}, where it would have to stop.", places=feared)
            _stay(survey, ship, route.RULE, too_strong if feared else _("It cannot move far enough."))
            return
        if feared:
            text = _("{ship} does not stop in {places}, where the enemy is too strong.")
            turn.why(route.RULE, text.filled(ship=telling.named(survey.seat, ship), places=feared), ruling=True)
        if route.is_held(survey, ship, goal, leg.stops):
            _stay(survey, ship, route.HOLD, _HOLDS)
            return
        stop = _stop(survey, ship, leg.stops, destination)
    telling.end_move(survey, ship, stop, goal.rule, partial(telling.purpose, survey, goal, destination, stop))


def _stop(survey: Survey, ship: Ship, stops: list[str], destination: str) -> str:
    if len(stops) == 1 and (stops == [destination] or not survey.turn.explain):
        return stops[0]
    return survey.turn.sieve(
        route.RULE,
        stops,
        *criteria(survey, ship, goals.on_the_way(survey)),
        subject=f"{telling.subject(ship)}, stop",
        label=names.sector,
        topic=_("Where {ship} stops on its way", ship=telling.named(survey.seat, ship)),
        lead=_("Of the sectors on its way, it stopped in {choice}."),
    )
