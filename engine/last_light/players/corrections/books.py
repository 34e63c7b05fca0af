"""Corrections to a seat's light, resources, graveyard and achievement."""

from engine.core.errors import Illegal
from engine.core.values import read_name
from engine.core.words import amended_bag, amended_number, counted, fold, match, read_bag
from engine.last_light.model import values
from engine.last_light.model.pieces import UNITS, Unit
from engine.last_light.model.state import Seat
from engine.last_light.players.corrections.entry import Entry, was

MAX_LIGHT = 999
SECRET, SHOWN, MET = "secret", "shown", "met"


def first(entry: Entry) -> str:
    before, entry.state.first = entry.state.first, entry.seat().id
    return f"First player: {was(before.capitalize(), entry.state.first.capitalize())}"


def light(entry: Entry) -> str:
    seat = entry.seat()
    before, seat.light = seat.light, amended_number(seat.light, entry.text("light"), seat.name, "Light", MAX_LIGHT)
    return f"{seat.name}'s light: {was(before, seat.light)}"


def resources(entry: Entry) -> str:
    seat = entry.seat()
    entry.must_keep_books(seat, "resources")
    before = values.read_resources(seat.resources)
    seat.resources = amended_bag(before, entry.text("resources"), values.read_resources)
    return f"{seat.name}'s resources: {was(counted(before), counted(seat.resources))}"


def _read_units(typed: object) -> list[Unit]:
    return sorted(read_bag(typed, UNITS, "unit", noun="ship"), key=UNITS.index)


def graveyard(entry: Entry) -> str:
    """Units come from their owner's supply, and go back to it."""
    holder = entry.seat()
    entry.text("owner")
    owner = entry.seat("owner", lumos=True)
    before = _read_units(holder.graveyard.pop(owner.id, []))
    units = amended_bag(before, entry.text("units"), _read_units)
    if units:
        holder.graveyard[owner.id] = units
    return f"{owner.name}'s units in {holder.name}'s graveyard: {was(counted(before, 'none'), counted(units, 'none'))}"


def _standing(seat: Seat) -> str:
    return MET if seat.achieved else SHOWN if seat.shown else SECRET


def achievement(entry: Entry) -> str:
    """Marking one as met, or as no longer met, moves no light."""
    seat, standings = entry.seat(), (SECRET, SHOWN, MET)
    before = _standing(seat)
    now = entry.one_of("state", standings, "state of an achievement") if entry.has("state") else before
    if before == SECRET and seat.human and (now == SECRET or entry.command.seat != seat.id):
        entry.keep_secret(seat, "secret achievement")
    if entry.has("colour") or not seat.achievement:
        colour, known = entry.text("colour"), entry.state.pack.get(values.COLOURS)
        seat.achievement = match(colour, known, "achievement colour") if known else fold(read_name(colour))
        if not seat.human and now == SECRET:
            now = SHOWN
    elif now == before:
        raise Illegal("Give the achievement's colour, or its new state.")
    seat.shown, seat.achieved = now != SECRET, now == MET
    light_stays = " Its light is unchanged: /lastlight light corrects that." * ((now == MET) != (before == MET))
    return f"{seat.name}'s achievement: {seat.achievement}, {now}.{light_stays}"
