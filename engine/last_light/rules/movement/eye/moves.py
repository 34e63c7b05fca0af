"""An automa's Command by eye. A ship whose end is known moves as it would with a map; the others get a hint."""

from functools import partial
from itertools import islice

from engine.last_light.board import board, empties
from engine.last_light.board.facts import Facts
from engine.last_light.board.glance import Hop
from engine.last_light.model.pieces import place
from engine.last_light.model.state import Seat, Ship
from engine.last_light.rules.movement import detours, fleet, goals, telling
from engine.last_light.rules.movement.ending import OVERRULED, overruling
from engine.last_light.rules.movement.eye import asking, wording
from engine.last_light.rules.movement.eye.asking import Answer
from engine.last_light.rules.movement.eye.hints import Hint, Outlook
from engine.last_light.rules.movement.order import Queue
from engine.last_light.rules.movement.survey import Survey
from engine.last_light.rules.turn import Turn

HINTED_STACKS, HINTED_ATTACKS = 2, 4
"""Hints hold the attacks of two ships, or a few of two stacks. More than that are asked together, in one list."""


def has_hints(turn: Turn, seat: Seat) -> bool:
    """A seat with settings that a hint has no words for is asked for exactly, even in a game by eye."""
    settings = turn.settings(seat)
    worded = settings.later_goals_narrow and not (settings.own_planets_draw_ships or settings.stops_for_tokens)
    return board.is_by_eye(turn.state) and worded and settings.goal_order[0] == goals.ATTACK.id


def move_fleet(turn: Turn, seat: Seat) -> None:
    outlook = Outlook(turn, seat)
    _ask_attacks(outlook)
    while outlook.still_to_decide():
        if _fight_without_asking(outlook):
            continue
        hints = outlook.hints()
        first = next((hint for hint in hints if hint.attacks), hints[0])
        if outlook.is_settled(first):
            _decide(outlook, first.ships[0])
        else:
            shown = asking.fitting(
                [first, *(hint for hint in hints if hint is not first and not outlook.is_settled(hint))]
            )
            _follow(outlook, shown, asking.where_it_ended(outlook, shown))
    detours.remember(outlook)


def _ask_attacks(outlook: Outlook) -> None:
    """What one list has no room for is often few enough for the hints, and then takes no second list."""
    while outlook.still_to_decide() and not _fit_in_hints(attacks := outlook.open_attacks()):
        asking.which_attacks(outlook, dict(islice(attacks.items(), empties.MAX_OPTIONS)))


def _fit_in_hints(attacks: dict[Hop, list[Ship]]) -> bool:
    ships = {ship for stack in attacks.values() for ship in stack}
    stacks = {(origin, speed) for origin, speed, _ in attacks}
    return len(ships) <= HINTED_STACKS or (len(stacks) <= HINTED_STACKS and len(attacks) <= HINTED_ATTACKS)


def _fight_without_asking(outlook: Outlook) -> bool:
    """Decide the next defender, or the next attacker if every reach is known. False if there is none."""
    queue = Queue(outlook)
    errand = queue.first_with(goals.DEFEND, outlook.undecided) or queue.first_helper(outlook.undecided)
    if errand is None and not outlook.open_attacks():
        errand = queue.first_with(goals.ATTACK, outlook.undecided)
    if errand:
        fleet.carry_out(queue, errand)
        outlook.finish(errand.ship)
    return errand is not None


def _decide(survey: Survey, ship: Ship) -> None:
    queue = Queue(survey)
    queue.run_one([ship], partial(fleet.carry_out, queue))


def _work_out(outlook: Outlook, ship: Ship) -> None:
    """By exact questions, for this ship alone."""
    exact = Survey(outlook.turn, outlook.seat)
    exact.undecided, exact.finished, exact.began = outlook.undecided, outlook.finished, outlook.began
    _decide(exact, ship)
    outlook.space.facts = Facts(outlook.turn.state)


def _follow(outlook: Outlook, shown: list[Hint], answer: Answer) -> None:
    turn, (hint, ships, stop) = outlook.turn, answer
    ships = [ship for ship in ships if ship in outlook.still_to_decide()]
    if stop == asking.WORK_IT_OUT:
        for ship in ships:
            _work_out(outlook, ship)
        return
    if ships:
        _learn(outlook, shown, answer)
    origin, rule, advice = hint.origin, _rule(hint, stop), wording.advice(outlook, hint)
    for ship in (ship for ship in ships if ship in outlook.still_to_decide()):
        turn.why(
            rule, f"{telling.subject(ship)} had the hint: {advice} The table judged that it ends in {place(stop)}."
        )
        if (instead := overruling(outlook, ship, stop, rule)) == origin:
            telling.stay(outlook, ship, OVERRULED, "")
        elif instead:
            telling.move(outlook, ship, instead, OVERRULED, "")
        elif stop == origin:
            turn.note(f"{ship.size.capitalize()}: stays in {place(origin)}.", rule)
        else:
            whence = "home" if origin == outlook.seat.home else place(origin)
            turn.note(f"{ship.size.capitalize()}: {whence} to {place(stop)}.", rule)
            turn.move_ship(outlook.seat, ship, stop)
        outlook.finish(ship)


def _rule(hint: Hint, stop: str) -> str:
    """The goal of which the stop is a destination. Short of one, it is a stop on the way."""
    return next((step.goal.rule for step in hint.steps if stop in step.sectors), goals.ROUTE)


def _learn(outlook: Outlook, shown: list[Hint], answer: Answer) -> None:
    """A target that a ship passed over is out of its reach, and none attacks after one that did not.

    Only the move itself is kept beyond this Command: the rest is wrong if the table took its ships out of order.
    """
    if answer.stop != answer.hint.origin:
        outlook.space.keep({outlook.hop(answer.hint.ships[0], answer.stop): True})
    attacked = any(answer.stop in step.sectors for step in answer.hint.attacks)
    for hint in [answer.hint] if attacked else shown:
        for step in hint.attacks:
            (target,) = step.sectors
            hit = attacked and target == answer.stop
            if outlook.reaches(hint.ships[0], target) is None and (hit or step.helper is None):
                outlook.space.seen[outlook.hop(hint.ships[0], target)] = hit
            if hit and step.helper:
                outlook.space.seen[outlook.hop(step.helper, target)] = True
            if hit:
                break
