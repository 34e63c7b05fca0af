"""Planets and graveyards pay light at a Refresh or at the rotation, as the pack says."""

from typing import Literal

from engine.core.phrases import Words, _, n_, sentences
from engine.core.words import listed
from engine.last_light.model import names, values
from engine.last_light.model.names import by_name
from engine.last_light.model.pieces import LUMOS
from engine.last_light.model.state import LastLight, Seat
from engine.last_light.rules.places import places
from engine.last_light.rules.planets import ring_of
from engine.last_light.rules.turn import Turn

Moment = Literal["refresh", "rotation"]


def unblockaded(state: LastLight, seat: Seat) -> list[str]:
    """Return its planets on which no enemy ship is known to be. This never asks the table."""
    return by_name(set(seat.planets).difference(state.blockaded(seat)))


def collect(turn: Turn, seat: Seat, moment: Moment) -> None:
    _from_planets(turn, seat, moment)
    _from_graveyard(turn, seat, moment)


def blockade(planets: list[str]) -> Words:
    if not planets:
        return ""
    return n_(
        "{planets} pays no light, since an enemy ship blockades it.",
        "{planets} pay no light, since enemy ships blockade them.",
        len(planets),
        planets=names.sectors(by_name(planets)),
    )


def _ask_outcome(turn: Turn, id: str, text: Words) -> int:
    """Ask a table whose rule does not fit the value's shape."""
    return turn.number(f"light:{id}", text, 0, 40, topic="once", title=_("Light gained"))


def _from_planets(turn: Turn, seat: Seat, moment: Moment) -> None:
    state = turn.state
    if not seat.planets or state.pack.get(values.PLANET_LIGHT_WHEN) not in (moment, None):
        return
    if not unblockaded(state, seat):
        if state.pack.get(values.PLANET_LIGHT_WHEN) == moment:
            turn.tell(seat, blockade(seat.planets), "BASE-CONTROL", on_board=False)
        return
    if turn.value_or_none(values.PLANET_LIGHT_WHEN) not in (moment, None):
        return
    blockaded = places(turn).blockaded(seat)
    planets = by_name(set(seat.planets).difference(blockaded))
    rates = [turn.value_or_none(values.PLANET_LIGHT, ring_of(state, planet)) for planet in planets]
    light = sum(filter(None, rates))
    if planets and (None in rates or turn.value_or_none(values.PLANET_LIGHT_WHEN) is None):
        text = _("How much light does {seat} get from {planets} now?", seat=seat.label, planets=names.sectors(planets))
        light = _ask_outcome(turn, f"{seat.id}:{listed(planets)}", text)  # Stored answers are found by this id.
    if light:
        turn.gain_light(seat, light, "planets")
    if light and turn.explain:
        text = _(
            "{seat} gains {light} light from {planets}.", seat=seat.label, light=light, planets=names.sectors(planets)
        )
        because = _("A planet pays light to the seat whose extractor is on it, unless an enemy ship is there.")
        turn.tell(seat, text, "BASE-CONTROL", because=because)
    if blockaded and turn.explain:
        turn.tell(seat, blockade(blockaded), "BASE-CONTROL", on_board=False)


def _from_graveyard(turn: Turn, seat: Seat, moment: Moment) -> None:
    if not (held := sum(map(len, seat.graveyard.values()))):
        return
    if (when := turn.value_or_none(values.GRAVEYARD_WHEN)) in (moment, None):
        rate = turn.value_or_none(values.GRAVEYARD_LIGHT) if when else None
        text = _("How much light does {seat} get from its graveyard now?", seat=seat.label)
        if light := _ask_outcome(turn, f"{seat.id}:its graveyard", text) if rate is None else rate * held:
            turn.gain_light(seat, light, "graveyard")
            text = n_(
                "{seat} gains {light} light for the unit in its graveyard.",
                "{seat} gains {light} light for the {count} units in its graveyard.",
                held,
            )
            because = _("A graveyard holds the enemy ships and extractors that a seat has destroyed.")
            turn.tell(seat, text.filled(seat=seat.label, light=light), "BASE-TARGETS", because=because)
    if turn.value(values.RELEASE) == moment:
        lumos, seat.graveyard = seat.graveyard.get(LUMOS, []), {}
        turn.state.boxed += lumos
        text = _("The units in {seat}'s graveyard go back to their owners' supply.", seat=seat.label)
        boxed = _("The Lumos ships among them go back into the box, and leave the game.") if lumos else ""
        turn.tell(seat, sentences(text, boxed), "BASE-LUMOS" if lumos else "BASE-TARGETS")
