"""Light from planets and graveyards, which a pack puts at a Refresh or at the rotation."""

from typing import Literal

from engine.core.words import listed, plural
from engine.last_light.board.geometry import by_name
from engine.last_light.board.wording import planets_listed
from engine.last_light.model import values
from engine.last_light.model.state import LastLight, Seat
from engine.last_light.rules import story
from engine.last_light.rules.places import places
from engine.last_light.rules.planets import ring_of
from engine.last_light.rules.turn import Turn

Moment = Literal["refresh", "rotation"]


def unblockaded(state: LastLight, seat: Seat) -> list[str]:
    """Return its planets on which no enemy ship is known to be. This never asks the table."""
    blockaded = state.blockaded(seat)
    return by_name(planet for planet in seat.planets if planet not in blockaded)


def blockade(state: LastLight, seat: Seat) -> str:
    """`Planet 3 is blockaded`, if any of its planets is."""
    planets = by_name(state.blockaded(seat))
    return f"{planets_listed(planets)} {'is' if len(planets) == 1 else 'are'} blockaded" if planets else ""


def collect(turn: Turn, seat: Seat, moment: Moment) -> None:
    _from_planets(turn, seat, moment)
    pays = seat.human and turn.state.pack.get(values.PLANET_LIGHT_WHEN) == moment
    if pays and turn.narrates and (lost := blockade(turn.state, seat)):
        turn.note(f"{lost}: no light there.")
    _from_graveyard(turn, seat, moment)


def _ask_outcome(turn: Turn, seat: Seat, source: str) -> int:
    """For a table whose rule does not fit the value's shape."""
    text = f"How much light does {seat.name} get from {source} now?"
    return turn.number(f"light:{seat.id}:{source}", text, 0, 40, topic="once")


def _from_planets(turn: Turn, seat: Seat, moment: Moment) -> None:
    if not unblockaded(turn.state, seat) or turn.value_or_none(values.PLANET_LIGHT_WHEN) not in (moment, None):
        return
    if not (planets := by_name(set(seat.planets).difference(places(turn).blockaded(seat)))):
        return
    rings = [ring_of(turn.state, planet) for planet in planets]
    rates = [turn.value_or_none(values.PLANET_LIGHT, ring) for ring in rings]
    if None in rates or turn.value_or_none(values.PLANET_LIGHT_WHEN) is None:
        light = _ask_outcome(turn, seat, listed(planets))
    else:
        light = sum(filter(None, rates))
    if light:
        turn.gain_light(seat, light, "planets")
    if light and turn.tells:
        source = "planets" if turn.is_terse and len(planets) > 1 else listed(planets)
        text = f"{turn.says(seat, 'gain')} {light} light from {source}."
        turn.tell(seat, text, story=story.planet_light(turn, seat, light, planets))


def _from_graveyard(turn: Turn, seat: Seat, moment: Moment) -> None:
    if not (held := sum(map(len, seat.graveyard.values()))):
        return
    if (when := turn.value_or_none(values.GRAVEYARD_WHEN)) in (moment, None):
        rate = turn.value_or_none(values.GRAVEYARD_LIGHT) if when else None
        if light := _ask_outcome(turn, seat, "its graveyard") if rate is None else rate * held:
            turn.gain_light(seat, light, "graveyard")
            turn.tell(seat, f"{seat.name} gains {light} light from {plural(held, 'unit')} in its graveyard.")
    if turn.value(values.RELEASE) == moment:
        seat.graveyard = {}
        turn.tell(seat, f"The units in {seat.name}'s graveyard return to their owners' supply.")
