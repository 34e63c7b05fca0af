"""This module corrects a seat's light, resources, graveyard and achievement."""

from engine.core.errors import Illegal
from engine.core.phrases import Words, _, p_, sentences
from engine.core.values import read_name
from engine.core.words import amended_bag, amended_number, match, read_bag
from engine.last_light.model import names, values
from engine.last_light.model.pieces import UNITS, Unit
from engine.last_light.model.state import Seat
from engine.last_light.players.corrections.correction import Correction, changed

MAX_LIGHT = 999
SECRET, SHOWN, MET = "secret", "shown", "met"
_STANDINGS = {SECRET: p_("achievement", "secret"), SHOWN: p_("achievement", "shown"), MET: p_("achievement", "met")}


def first(fix: Correction) -> Words:
    before, fix.state.first = fix.state.first, fix.seat().id
    return changed(_("First player"), names.seat(before), names.seat(fix.state.first))


def light(fix: Correction) -> Words:
    seat = fix.seat()
    before, seat.light = seat.light, amended_number(seat.light, fix.text("light"), seat.label, _("Light"), MAX_LIGHT)
    return changed(_("{seat}'s light", seat=seat.label), before, seat.light)


def resources(fix: Correction) -> Words:
    seat = fix.seat()
    fix.must_keep_books(seat)
    before = values.read_resources(seat.resources)
    seat.resources = amended_bag(before, fix.text("resources"), values.read_resources, names.pieces)
    return changed(_("{seat}'s resources", seat=seat.label), names.pieces(before), names.pieces(seat.resources))


def _read_units(typed: object) -> list[Unit]:
    return sorted(read_bag(typed, UNITS, _("unit"), noun="ship"), key=UNITS.index)


def graveyard(fix: Correction) -> Words:
    """Units come from their owner's supply, and go back to it."""
    holder = fix.seat()
    fix.text("owner")
    owner = fix.seat("owner", lumos=True)
    before = _read_units(holder.graveyard.pop(owner.id, []))
    if units := amended_bag(before, fix.text("units"), _read_units, names.units):
        holder.graveyard[owner.id] = units
    what = _("{owner}'s pieces in {seat}'s graveyard", owner=owner.label, seat=holder.label)
    return changed(what, names.units(before), names.units(units))


def _standing(seat: Seat) -> str:
    return MET if seat.achieved else SHOWN if seat.shown else SECRET


def achievement(fix: Correction) -> Words:
    """Marking one as met, or as no longer met, moves no light."""
    seat = fix.seat()
    before = _standing(seat)
    now = fix.one_of("state", _STANDINGS, _("state of an achievement")) if fix.has("state") else before
    if before == SECRET and seat.human and (now == SECRET or fix.command.seat != seat.id):
        fix.keep_secret(seat)
    if fix.has("colour") or not seat.achievement:
        colour, known = fix.text("colour"), fix.state.pack.get(values.COLOURS)
        seat.achievement = match(colour, known, _("achievement colour")) if known else read_name(colour).lower()
        if not seat.human and now == SECRET:
            now = SHOWN
    elif now == before:
        raise Illegal(_("Give the achievement's colour, or its new state."))
    seat.shown, seat.achieved = now != SECRET, now == MET
    said = _(
        "{seat}'s achievement: {colour}, {state}.",
        seat=seat.label,
        colour=names.planet_colour(seat.achievement, fix.state.pack.practice),
        state=_STANDINGS[now],
    )
    light_stays = _("Its light is unchanged: /lastlight light corrects that.")
    return sentences(said, light_stays if (now == MET) != (before == MET) else "")
