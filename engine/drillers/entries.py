"""This module defines one thing that the human did, and reads it from a line like `take 2 gold from floor 3`."""

import re
from typing import Annotated, Literal, NamedTuple

from engine.api import Ambiguous, Malformed, Model, _, figures, fold, quote, reading, split
from engine.drillers.pieces import TRACK_COMPLETE, Mineral, read_minerals
from engine.drillers.wording import english

Kind = Literal["take", "add", "corridor", "barrier", "jackpot", "take jackpot", "milestone"]
EXAMPLE = _("take 2 gold from 3; corridor 2; barrier; milestone 1")

_VERBS: dict[Kind, str] = {
    "take jackpot": r"(?:take|took) jackpot(?: emerald)?",
    "take": "take|took",
    "add": "add|added",
    "corridor": r"(?:(?:dig|dug) )?(?:an? |1 )?corridor|dig|dug",
    "barrier": r"(?:(?:break|broke) (?:through )?)?(?:an? |1 )?barrier",
    "jackpot": "jackpot",
    "milestone": r"(?:(?:reach|reached) )?milestone",
}
_FILLER = re.compile(r"\b(?:i(?:['\u2019]ve)?|have|the|my)\b ?", re.IGNORECASE)
_VERB_LAST = re.compile(r"^(.+) (take|took|add|added|dug|broke|reached)[.!]?$", re.IGNORECASE)
_NEXT_VERB = re.compile(
    rf"(?:[,.] ?(?:and |then )?| and (?:then )?| then )(?=(?:{'|'.join(_VERBS.values())}|track|complete))",
    re.IGNORECASE,
)
_PLACE = r"(?:(?:from|on|to|of|at) )?(?:floor ?)?(\d{1,9})"
_NEXT_PLACE = re.compile(r"\b((?:from|on|to|at) (?:floor ?)?\d{1,9})(?: ?,(?: ?and)?| and|(?= (?:an?|\d+) [a-z])) ?")
_PLACE_FIRST = re.compile(r"^((?:take|took|add|added) )((?:(?:from|on|to|at) (?:floor ?)?|floor ?)\d{1,9}) (.+)")


class TurnEntry(Model):
    kind: Kind
    number: int | None = None
    """This is the floor or the milestone. A floor may be left out where only one fits."""
    minerals: Annotated[list[Mineral], reading(read_minerals)] = []
    """It holds what was taken or added, or what a corridor tile shows."""
    count: int = 1
    """This says how many times over the minerals were taken or added."""


class TypedLine(NamedTuple):
    """This is an entry in plain English words, with the line that was typed for it. Only that is ever quoted."""

    english: str
    typed: str

    def unreadable(self) -> Malformed:
        text = _("I cannot read {typed}. Write it like this: {example}.", typed=quote(self.typed), example=EXAMPLE)
        return Malformed(text)

    def typed_for(self, words: str) -> str:
        """Return what was typed for some of the English words."""
        found = (word for word in self.typed.split() if fold(figures(english(word))) in words.split())
        return " ".join(found) or self.typed


def _by_floor(entry: str) -> list[str]:
    """Split `take a silver from 2 and a gold from 3` into an entry for each floor."""
    verb = re.match(r"(take|took|add|added) (?!(?:from|on|to|at) )", text := figures(entry))
    first, *others = split(_NEXT_PLACE.sub("\\1\n", text), "\n") or [entry]
    return [first, *(f"{verb[1]} {other}" for other in others)] if verb and others else [entry]


def split_entries(typed: object) -> list[TypedLine]:
    """A comma or an `and` ends an entry only after a floor or before a verb."""
    return [
        TypedLine(part, line)
        for line in split(typed, ";\n")
        for entry in split(_NEXT_VERB.split(_FILLER.sub("", english(line)))) or [line]
        for part in _by_floor(_VERB_LAST.sub(r"\2 \1", entry))
    ]


def readings(line: TypedLine) -> list[TurnEntry]:
    """Return what a line may mean. In `take silver 2` the number is a floor or a count."""
    entry = read_entry(line)
    if (
        len(entry.minerals) != 1
        or entry.number is None
        or not re.fullmatch(r"(?:take|took|add|added) [a-z]+ \d+", fold(figures(line.english)))
    ):
        return [entry]
    return [entry, TurnEntry(kind=entry.kind, minerals=entry.minerals, count=entry.count * entry.number)]


def read_entry(line: TypedLine) -> TurnEntry:
    signed = figures(line.english[:200])
    text = _PLACE_FIRST.sub(r"\1\3 \2", fold(signed))
    if re.fullmatch(r"(?:track )?completed?(?: track)?", text):
        return TurnEntry(kind="milestone", number=TRACK_COMPLETE)
    for kind, verb in _VERBS.items():
        if found := re.fullmatch(rf"(?:{verb})(?![a-z]) ?(.*)", text):
            # Folding drops a minus sign, which must still be refused.
            return _with_details(line, kind, found[1], -1 if re.search(r"(?<!\w)-\d|\s- \d", signed) else 1)
    raise line.unreadable()


def _with_details(line: TypedLine, kind: Kind, rest: str, count: int) -> TurnEntry:
    moves_minerals = kind in ("take", "add")
    if count < 0 and not moves_minerals:
        raise Malformed(_("A floor or a milestone has no negative number."))
    place = re.search(rf"(?:^| )(?<! x ){_PLACE}$" if moves_minerals else rf"^{_PLACE}(?: |$)", rest)
    if place:
        rest = rest[: place.start()] + rest[place.end() :]
    words = re.sub(r"\b(?:an?|showing|with)\b", "", rest).strip()
    if words and not moves_minerals and kind != "corridor":
        raise Malformed(_("I expected only a number there, not {typed}.", typed=quote(line.typed_for(words))))
    try:
        minerals = read_minerals(words)
    except Ambiguous:
        raise line.unreadable() from None
    return TurnEntry(kind=kind, number=int(place[1]) if place else None, minerals=minerals, count=count)
