"""The table says which techs are built. An action, a correction and a hand-over all pass the same check."""

import re
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.core.errors import Illegal, Malformed
from engine.core.phrases import _, p_, sentences
from engine.core.questions import Text
from engine.core.values import read_name
from engine.core.words import fold, in_english, match, means_nothing, split
from engine.last_light.model import names, values
from engine.last_light.model.pieces import SIZES, Size, TechPlace
from engine.last_light.model.state import Seat
from engine.last_light.rules import card_questions, legality, tech_questions, techs
from engine.last_light.rules.turn import Turn

MAX_ENTRIES = 10
ON = p_("typed", "on")
"""Players type this between a tech and its ships, in their own language."""
NONE = "-"
_REPLACING = re.compile(r"\s(?:replacing|replaces|instead of|in place of)\s", re.IGNORECASE)


def fit(turn: Turn, seat: Seat, name: str, place: TechPlace) -> None:
    """Put a tech in play, or refuse if it cannot be there."""
    seat.techs[name] = place
    there = {other: at for other, at in seat.techs.items() if other == name or at == place != "civilization"}
    if place != "civilization":
        turn.learn(_("What kind of tech is {card}?", card=name), map(values.TECH_KIND, there))
    if found := [message for _key, message in legality.misfitted(turn.state, replace(seat, techs=there, exhausted=[]))]:
        raise Illegal(sentences(*found))


def remove(seat: Seat, name: str) -> None:
    del seat.techs[name]
    if name in seat.exhausted:
        seat.ready(name)


class BuiltTech(NamedTuple):
    name: str
    size: Size
    replaces: str

    def __str__(self) -> str:
        return f"{self.name} on {self.size}" + f" replacing {self.replaces}" * bool(self.replaces)


def _entry(entry: str) -> BuiltTech:
    built, *old = _REPLACING.split(entry, maxsplit=1)
    words = built.split()
    words = words[:-1] if len(words) > 1 and in_english(fold(words[-1]), ["ship"]) in ("ship", "ships") else words
    name = words[:-2] if len(words) > 2 and in_english(fold(words[-2]), ["on"]) == "on" else words[:-1]
    if not name:
        raise Malformed(_("Give each tech with its ship size, as in “Flak on medium”."))
    return BuiltTech(read_name(" ".join(name)), match(words[-1], SIZES, _("ship size")), "".join(map(read_name, old)))


def _parse(typed: Any) -> list[str]:
    entries = [entry for entry in split(typed) if not means_nothing(entry)]
    if len(entries) > MAX_ENTRIES:
        raise Malformed(_("Give up to {most} techs.", most=MAX_ENTRIES))
    return [str(_entry(entry)) for entry in entries]


BUILT = Text("ship techs", _("Ship techs built"), _parse, _("such as: Flak on medium"), required=False)


def _replaced(turn: Turn, seat: Seat, name: str, size: Size, earlier: list[str]) -> str:
    """If the slots for its kind are full, the table says which earlier tech makes room."""
    there = [other for other, at in seat.techs.items() if at == size and other != name]
    turn.learn(_("What kind of tech is {card}?", card=name), map(values.TECH_KIND, [name, *there]))
    if seat.techs.get(name) == size or size in techs.places_for(turn, seat, name):
        return ""
    alike = {one: one for one in there if one in earlier and techs.kind_of(turn, one) == techs.kind_of(turn, name)}
    text = _("Your {ships} have no free slot for {tech}. Which tech does it replace?")
    text = text.filled(ships=names.ships_of_size(size), tech=name)
    chosen = turn.choose(f"replaces:{name}", text, alike | {NONE: _("None")}, seat=seat.id, topic="choice")
    return "" if chosen == NONE else chosen


def book(turn: Turn, seat: Seat, entries: list[str]) -> None:
    """Book a human's answer to BUILT. Effects are asked last, for techs that fit."""
    earlier, built = list(seat.techs), []
    for typed, size, old in map(_entry, entries):
        (name,) = tech_questions.recognise(turn, [typed])
        if name in built:
            raise Illegal(_("{tech} is given twice. A seat builds each tech once.", tech=name))
        if old:
            old = match(
                old,
                [one for one, at in seat.techs.items() if at == size],
                _("tech on your {ships}", ships=names.ships_of_size(size)),
            )
        if old := old or _replaced(turn, seat, name, size, earlier):
            remove(seat, old)
        fit(turn, seat, name, size)
        built.append(name)
        text = _("{seat} builds {tech} on its {ships}.")
        text = _("{seat} builds {tech} on its {ships}, in place of {old}.", old=old) if old else text
        turn.note(text.filled(seat=seat.label, tech=name, ships=names.ships_of_size(size)))
    for name in built:
        card_questions.read_own(turn, name, techs.kind_of(turn, name))
