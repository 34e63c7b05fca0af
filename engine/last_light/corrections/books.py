"""Corrections to a seat's light, resources, graveyard and achievement."""

from engine.core.errors import Illegal
from engine.core.values import read_name
from engine.core.words import counted, fold, match, read_bag, read_number, signed_parts
from engine.last_light import values
from engine.last_light.corrections.entry import Entry, was
from engine.last_light.pieces import UNITS, covers
from engine.last_light.state import Seat

MAX_LIGHT = 999
SECRET, SHOWN, MET = "secret", "shown", "met"


def first(entry: Entry) -> str:
    before, entry.state.first = entry.state.first, entry.seat().id
    return f"First player: {was(before.capitalize(), entry.state.first.capitalize())}"


def light(entry: Entry) -> str:
    seat = entry.seat()
    typed, before = entry.text("light"), seat.light
    changes = [read_number(sign + part, "Light", -MAX_LIGHT, MAX_LIGHT) for sign, part in signed_parts(typed)]
    seat.light = before + sum(changes) if changes else read_number(typed, "Light", 0, MAX_LIGHT)
    if not 0 <= seat.light <= MAX_LIGHT:
        raise Illegal(f"{seat.name} has {before} light, so it cannot have {seat.light}.")
    return f"{seat.name}'s light: {was(before, seat.light)}"


def resources(entry: Entry) -> str:
    seat = entry.seat()
    entry.must_keep_books(seat, "resources")
    typed, before = entry.text("resources"), counted(values.read_resources(seat.resources))
    changes = [(sign, values.read_resources(part)) for sign, part in signed_parts(typed)]
    gained, lost = ([piece for sign, pieces in changes if sign == wanted for piece in pieces] for wanted in "+-")
    seat.resources = values.read_resources([*seat.resources, *gained] if changes else typed)
    if not covers(seat.resources, lost):
        raise Illegal(f"{seat.name} holds {before}, so it cannot lose {counted(lost)}.")
    entry.turn.pay(seat, lost)
    return f"{seat.name}'s resources: {was(before, counted(values.read_resources(seat.resources)))}"


def graveyard(entry: Entry) -> str:
    """Units come from their owner's supply, and go back to it."""
    holder = entry.seat()
    entry.text("owner")
    owner = entry.seat("owner", lumos=True)
    units = sorted(read_bag(entry.text("units"), UNITS, "unit", noun="ship"), key=UNITS.index)
    before = sorted(holder.graveyard.pop(owner.id, []), key=UNITS.index)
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
