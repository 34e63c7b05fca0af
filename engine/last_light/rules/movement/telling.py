"""This module tells a ship's move as the players hear it, with its reasons for Why?."""

from collections.abc import Callable

from engine.core import sieve
from engine.core.phrases import Phrase, Words, _, all_of, n_
from engine.last_light.model import names
from engine.last_light.model.state import Seat, Ship
from engine.last_light.rules.movement import crowding
from engine.last_light.rules.movement.lines import Goal, GoalReading, Line
from engine.last_light.rules.movement.queue import Errand
from engine.last_light.rules.movement.survey import Survey
from engine.last_light.rules.reach import reachable
from engine.last_light.rules.turn import Turn

MAX_LISTED = 6


def stored_name(sector: str) -> str:
    """Return a sector as it stands in the ids of stored choices and orders. Players never see those."""
    owner = sector.removesuffix("-home")
    return sector if owner == sector else f"{owner.capitalize()}'s home"


def subject(ship: Ship) -> str:
    return f"The {ship.size} ship in {stored_name(ship.sector)}"


def named(seat: Seat, ship: Ship) -> Phrase:
    size, place = names.size(ship.size), names.sector(ship.sector)
    return _("{seat}'s {size} ship in {place}", seat=seat.label, size=size, place=place)


def purpose(survey: Survey, goal: Goal, destination: str, stop: str) -> Phrase:
    if goal.fights:
        return goal.purpose(survey, destination)
    where, what = names.sector(destination), goal.purpose(survey, destination)
    if stop == destination:
        return _("It is at its goal: {place}, {purpose}.", place=where, purpose=what)
    return _("It is on its way to {place}, {purpose}.", place=where, purpose=what)


def move(turn: Turn, seat: Seat, ship: Ship, stop: str, rule: str = "", because: Words = "") -> None:
    """Move anybody's ship, and say so. Its damage is named if that tells it from a ship of the same size."""
    if turn.explain:
        turn.tell(seat, _moving(seat, ship, stop), rule, because=because, adds=True)
    turn.move_ship(seat, ship, stop)


def _moving(seat: Seat, ship: Ship, stop: str) -> Words:
    ships: Words = names.ships(1, ship.size)
    if any(other.size == ship.size and other.damage != ship.damage for other in seat.ships_at(ship.sector)):
        which = _("{ships} with {damage} damage", damage=ship.damage) if ship.damage else _("{ships} without damage")
        ships = which.filled(ships=ships)
    origin, place = names.sector(ship.sector), names.sector(stop)
    return _("{seat} moves {ships} from {origin} to {place}.", seat=seat.label, ships=ships, origin=origin, place=place)


def end_move(survey: Survey, ship: Ship, stop: str, rule: str, because: Callable[[], Words]) -> None:
    """End a ship's move where the rules put it, unless the table overrules them. It may stay where it is."""
    turn, seat = survey.turn, survey.seat
    if ship not in seat.ships:  # A correction has just taken it off the board.
        return
    if not turn.explain:
        if stop != ship.sector:
            turn.move_ship(seat, ship, stop)
        return
    legal = {sector: names.sector(sector) for sector in (stop, ship.sector, *reachable(turn, seat, ship))}
    chosen = turn.outcome(rule, subject(ship), stop, legal, named(seat, ship))
    rule, reason = (rule, because()) if chosen == stop else ("", "")
    if chosen != ship.sector:
        move(turn, seat, ship, chosen, rule, reason)
    else:
        shown = not rule or turn.state.detail == "full"
        turn.say("note" if shown else "why", _("{ship} stays.", ship=named(seat, ship)), rule, because=reason)


def _some(sectors: list[str]) -> Phrase:
    more = n_("{count} other sector", "{count} other sectors", len(sectors) - MAX_LISTED)
    return all_of([*map(names.sector, sectors[:MAX_LISTED]), *[more] * (len(sectors) > MAX_LISTED)])


class Objections:
    """These are the reasons for which earlier goals offered a fleet's ships nothing."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self._to_fights: list[tuple[str, Phrase, list[str]]] = []

    def before_the_move(self, errand: Errand, passed_over: list[GoalReading]) -> None:
        survey = self.survey
        turn, ship = survey.turn, named(survey.seat, errand.ship)
        if len(survey.undecided) > 1 and errand.reading:
            text = _("{ship} is next: ships go by their goal, then by size, and then the nearest to its destination.")
            turn.why("MOV-2", text.filled(ship=ship), minor=True)
        if errand.ignores_crowding:
            text = _("Other ships are nearer to every goal of {ship}, but that never keeps a ship at home.", ship=ship)
            turn.why(crowding.RULE, text, ruling=True)
        objections: dict[tuple[str, Line, bool], list[str]] = {}
        for reading in passed_over:
            for line, removed in reading.removals():
                objections.setdefault((line.rule or reading.goal.rule, line, reading.goal.fights), []).extend(removed)
        for (rule, line, fights), sectors in objections.items():
            if line.objection and fights:
                self._to_fights.append((rule, line.objection.filled(ship=ship), sectors))
            elif line.objection:
                places = _some(list(dict.fromkeys(sectors)))
                turn.why(rule, line.objection.filled(ship=ship, places=places), minor=True)

    def after_all_moves(self) -> None:
        """Say which targets it passed up. Wherever its ships have ended up they fire, so those were not passed up."""
        for rule, objection, sectors in self._to_fights:
            if spared := [sector for sector in sectors if not self.survey.seat.ships_at(sector)]:
                self.survey.turn.why(rule, objection.filled(places=_some(spared)))
            else:
                text = _("{ship} does not pick {places} as its target, but the ships that end their move there fire.")
                self.survey.turn.why(
                    rule, text.filled(ship=objection.values["ship"], places=_some(sectors)), minor=True
                )


def recorded(reading: GoalReading) -> list[sieve.TriedCriterion]:
    """Return the lines that narrowed a goal's destinations."""
    return [
        sieve.TriedCriterion(line.rule or reading.goal.rule, line.label, removed)
        for line, removed in reading.removals()
    ]
