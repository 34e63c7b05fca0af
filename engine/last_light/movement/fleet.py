"""An automa's Command: whether any ship would move (MOV-1), and moving them all."""

from engine.core.sieve import Criterion
from engine.core.words import listed
from engine.last_light.movement import goals, route, telling
from engine.last_light.movement.ending import end_move
from engine.last_light.movement.order import Errand, Queue, preferred
from engine.last_light.movement.survey import Survey
from engine.last_light.pieces import place
from engine.last_light.space.geometry import NOBODY
from engine.last_light.state import Seat, Ship
from engine.last_light.turn import Turn


def has_target_in_reach(turn: Turn, seat: Seat) -> bool:
    """DECK-3. What is known already is tried before anything is asked."""
    survey = Survey(turn, seat)
    space = survey.space
    if any(space.known_in_reach(ship.sector, survey.speed(ship), survey.targets(ship)) for ship in seat.ships):
        return True
    return space.asks and any(survey.in_reach(ship, survey.targets(ship)) for ship in survey.undecided)


def would_move(turn: Turn, seat: Seat) -> bool:
    """MOV-1. A tie that might move a ship counts as a move."""
    survey = Survey(turn, seat)
    if any(_must_move(survey, ship) for ship in survey.undecided):
        return True
    if seat.shown or not survey.colour or not survey.space.asks:
        return _any_moves(survey)
    # The questions would betray its secret colour, so the same ones are asked whichever colour it has.
    verdicts = {}
    for colour in ["", *sorted({sector.planet for sector in survey.sectors.values() if sector.planet})]:
        supposed = Survey(turn, seat)
        supposed.colour = colour
        verdicts[colour] = _any_moves(supposed)
    return verdicts.get(survey.colour, verdicts[""])


def _must_move(survey: Survey, ship: Ship) -> bool:
    """A ship in open space, with somewhere to go and nothing in reach to fear, moves whatever its goal is."""
    here = survey.sectors[ship.sector]
    if here.planet or here.token or not here.depth or ship.sector in survey.enemies:
        return False
    near = survey.in_reach(ship, survey.enemy_sectors)
    if any(survey.enemy_firepower(sector) > 2 * survey.dice(ship) for sector in near):
        return False
    crowd = NOBODY if ship.sector == survey.seat.home else survey.crowd(ship)
    return bool(goals.offer(survey, ship, goals.CENTRE.rule, crowd))


def _any_moves(survey: Survey) -> bool:
    return Queue(survey).run(lambda errand: _might_move(survey, errand))


def _might_move(survey: Survey, errand: Errand) -> bool:
    here = errand.ship.sector
    if not errand.rule or route.is_pinned(survey, errand):
        return False
    destinations = preferred(survey, errand)
    if here in destinations:
        return False
    if errand.rule == goals.ATTACK:
        return True
    return any(route.outcome(survey, errand, sector) != [here] for sector in survey.space.nearest(here, destinations))


def move_fleet(turn: Turn, seat: Seat) -> None:
    """MOV-2 to MOV-12."""
    survey = Survey(turn, seat)
    Queue(survey).run(lambda errand: _carry_out(survey, errand))


def _carry_out(survey: Survey, errand: Errand) -> None:
    if survey.turn.explain:
        telling.explain_goal(survey, errand)
    if not errand.rule:
        end_move(survey, errand.ship, errand.ship.sector, "nowhere to go", "MOV-2")
    elif route.is_pinned(survey, errand):
        end_move(survey, errand.ship, errand.ship.sector, "keeps its only place to build", goals.HOLD)
    else:
        _travel(survey, errand, _choose_destination(survey, errand))


def _choose_destination(survey: Survey, errand: Errand) -> str:
    turn, ship = survey.turn, errand.ship
    options, lines = telling.goal_as_sieve(survey, errand) if turn.explain else (errand.destinations, [])
    if len(options) == 1:
        turn.decided.append(errand.rule)
        if not turn.explain:
            return options[0]
    return turn.sieve(
        errand.rule,
        options,
        *lines,
        *goals.later_priorities(survey, ship, errand.rule),
        Criterion("The nearest", lambda sectors: survey.space.nearest(ship.sector, sectors), "MOV-2"),
        Criterion("Any, if all give the same move", lambda sectors: _no_tie(survey, errand, sectors), "MOV-2", True),
        subject=f"{telling.subject(ship)}, destination",
        name=place,
    )


def _no_tie(survey: Survey, errand: Errand, destinations: list[str]) -> list[str]:
    """One of the destinations, if all give the same move.

    Where ties are drawn, the draw is made either way. So the table need not be asked for every route, only for the one
    that is drawn, and a game goes the same way with a map and without.
    """
    state = survey.turn.state
    if state.ties == "draw" and survey.space.asks:
        return destinations
    first = route.outcome(survey, errand, destinations[0])
    if any(route.outcome(survey, errand, destination) != first for destination in destinations[1:]):
        return destinations
    return [state.random.choice("ties", destinations) if state.ties == "draw" else destinations[0]]


def _travel(survey: Survey, errand: Errand, destination: str) -> None:
    turn, ship = survey.turn, errand.ship
    if destination == ship.sector:
        end_move(survey, ship, ship.sector, telling.purpose(survey, errand, destination, destination), errand.rule)
        return
    stops, avoided = ([destination], []) if errand.rule == goals.ATTACK else route.leg(survey, ship, destination)
    if avoided and stops:
        text = f"{telling.subject(ship)} does not stop in {listed(map(place, avoided), 'or')}, where it is outgunned."
        turn.why("MOV-12", text, ruling=True)
    if not stops:
        end_move(survey, ship, ship.sector, f"it would be outgunned in {listed(map(place, avoided))}", "MOV-12")
    elif route.is_held(survey, errand, stops):
        end_move(survey, ship, ship.sector, "keeps its only place to build", goals.HOLD)
    else:
        stop = stops[0]
        if len(stops) > 1 or (turn.explain and stop != destination):
            subject = f"{telling.subject(ship)}, stop"
            stop = turn.sieve("MOV-12", stops, *route.stop_priorities(survey, ship), subject=subject, name=place)
        end_move(survey, ship, stop, telling.purpose(survey, errand, destination, stop), errand.rule)
