"""A band as one typed line: each sector with the clock position at which it begins, going clockwise."""

import re
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.core.errors import Ambiguous, Malformed
from engine.core.letters import SEPARATORS
from engine.core.values import read_name
from engine.core.words import figures, fold, nearest, quote, split
from engine.last_light.board.clock import TIME, read_time, say_time
from engine.last_light.board.layout import ASK, ASTEROID, CIRCLE, GAP, MAX_ARCS, Ring

Kind = Literal["empty", "planet", "home", "asteroid", "gap", "same"]
EMPTY_NAMES: dict[Ring, str] = {"inner": "Inner", "outer": "Outer", "fixed": "Deep"}
WORDS: dict[str, Kind] = {
    **dict.fromkeys(("empty", "e", "space", "inner", "outer", "deep"), "empty"),
    **dict.fromkeys(("planet", "p"), "planet"),
    **dict.fromkeys(("home", "h"), "home"),
    **dict.fromkeys(("asteroid", "asteroids", "a"), "asteroid"),
    "gap": "gap",
    "same": "same",
}
NARROWEST = 1
"""Degrees."""
_SPAN = rf"(?P<start>{TIME})(?: ?(?:-+|to|until) ?(?P<end>{TIME}))?"
_TIME_FIRST = re.compile(rf"(?:from |at )?{_SPAN}(?P<what>.*)")
_TIME_LAST = re.compile(rf"(?P<what>.+?) (?:from |at |(?=\d+(?:[:.]| ?-| to ))){_SPAN}\.?")
_NAME = re.compile('["“”„](.+)["“”]')
_OUTSIDE_QUOTES = r'(?=[^"“”„]*(?:["“”„][^"“”„]*["“”][^"“”„]*)*$)'
_COMMA = r"(?<!\d),|,(?!(?:1[3-9]|[2-5]\d|0\d)\b(?![:.]))"
"""Any but that of `1,30`, where what follows can only be minutes."""


class Piece(Struct, frozen=True):
    """One entry of a line. With no name, it is still to be given one."""

    start: float
    kind: Kind
    name: str = ""
    colour: str = ASK
    token: bool | None = None
    """Whether a deep space token starts here, if that is said."""


def _what(start: float, typed: str, name: str, entry: str) -> Piece:
    text = re.sub(r"\b(p|planet|h|home|inner|outer|deep)(?=\d)", r"\1 ", fold(typed))
    said = re.search(r"\b(no |without )?token\b", text)
    token = not said[1] if said else None
    text = re.sub(r"\b(no |without |with )?token\b|\b(sector|field|is)\b", "", text)
    words = text.split() or ["empty"]
    if "planet" in words[1:] and words[0] not in WORDS:  # A jade planet 3.
        at = words.index("planet")
        words = [*words[at:], *words[:at]]
    first, *rest = ["planet", *words] if words[0].isdecimal() and words[1:] else words
    if (kind := WORDS.get(first)) is None:
        close = nearest(first, [word for word in WORDS if len(word) > 1], 70)
        hint = f"Did you mean {close}?" if close else "Say empty, planet 3 jade, home, asteroid, gap or same."
        raise Malformed(f"I cannot tell what lies at {quote(entry)}. {hint}")
    if rest and re.fullmatch(r"\d{1,3}[a-z]?" + "|[a-z]" * (kind == "planet"), rest[0]):
        number = rest.pop(0).lstrip("0").capitalize() or "0"
        stem = kind if kind in ("planet", "home") else first
        name = name or f"{stem.capitalize()} {number}" * (stem in ("planet", "home", "inner", "outer", "deep"))
    rest = [word for word in rest if (kind, word) != ("empty", "space")]
    if (rest and kind != "planet") or any(word in WORDS.keys() - {"deep"} or re.search(r"\d", word) for word in rest):
        raise Malformed(f"{quote(entry)} seems to be more than one sector. Put a comma between sectors.")
    if token is not None and kind != "empty":
        raise Malformed(f"Only an empty sector starts with a deep space token, or without one: {quote(entry)}.")
    named = kind in ("empty", "planet", "home")
    return Piece(start, kind, name * named, read_name(" ".join(rest)) if rest else ASK, token)


def _entry(entry: str) -> tuple[Piece, float | None]:
    """A sector, and where it ends if that is said."""
    name = _NAME.search(entry)
    if name and (":" in name[1] or fold(name[1]) in (ASTEROID, GAP)):
        raise Malformed(f"A sector cannot be called {quote(name[1])}: a name has no colon, and is not asteroid or gap.")
    text = figures(_NAME.sub(" ", entry).replace("½", ":30").replace("¼", ":15").replace("¾", ":45"))
    text = " ".join(re.sub(r"o\W?clock", " ", text).split()).replace(" :", ":")
    if not (found := _TIME_FIRST.fullmatch(text) or _TIME_LAST.fullmatch(text)):
        raise Malformed(f"Begin {quote(entry)} with its place on the clock, as in “1:30 {entry[:30]}”.")
    piece = _what(read_time(found["start"]), found["what"], read_name(name[1]) if name else "", entry)
    return piece, read_time(found["end"]) if found["end"] else None


def read_line(typed: str, ring: Ring) -> list[Piece]:
    """Off the rings, whatever lies between one sector's end and the next one's start is a gap."""
    entries = split(re.split(f"(?:[;\r\n]|{_COMMA}){_OUTSIDE_QUOTES}", typed.translate(SEPARATORS)))
    if not 1 <= len(entries) <= MAX_ARCS:
        raise Malformed(f"A band has 1 to {MAX_ARCS} sectors, not {len(entries)}.")
    read = [_entry(entry) for entry in entries]
    pieces, gone = [], 0.0
    for number, (piece, end) in enumerate(read):
        entry, after = entries[number], (number + 1) % len(read)
        room = (read[after][0].start - piece.start) % CIRCLE if len(read) > 1 else CIRCLE
        width = room if end is None else (end - piece.start) % CIRCLE or CIRCLE
        if room < NARROWEST:
            raise Malformed(f"{quote(entry)} and {quote(entries[after])} begin at the same place.")
        if (gone := gone + room) > CIRCLE:
            raise Malformed(f"Go once round, clockwise: the line has come full circle by {quote(entry)}.")
        if width > room:
            raise Malformed(f"{quote(entry)} runs into {quote(entries[after])}.")
        if width < NARROWEST:
            raise Malformed(f"{quote(entry)} is too narrow to be a sector.")
        pieces.append(piece)
        if room - width >= NARROWEST:
            if ring != "fixed":
                hole = f"{say_time(piece.start + width)}-{say_time(piece.start + room)}"
                raise Ambiguous(f"What lies at {hole}? Add “{hole} empty”, or asteroid or gap.")
            pieces.append(Piece((piece.start + width) % CIRCLE, "gap"))
    if len(pieces) > MAX_ARCS:
        raise Malformed(f"A band has at most {MAX_ARCS} sectors and gaps.")
    return pieces


def turned(pieces: list[Piece], degrees: float) -> list[Piece]:
    return [replace(piece, start=(piece.start + degrees) % CIRCLE) for piece in pieces]


def _say(piece: Piece) -> str:
    stems = "Inner|Outer|Deep" if piece.kind == "empty" else piece.kind.capitalize()
    if re.fullmatch(rf"(?:{stems}) [1-9]\d?", piece.name):
        what = piece.name.lower()
    else:
        what = piece.kind + f' "{piece.name}"' * bool(piece.name)
    token = {None: "", True: " token", False: " no token"}[piece.token]
    return f"{say_time(piece.start)} {what}" + f" {piece.colour}" * (piece.colour != ASK) + token


def write_line(pieces: list[Piece]) -> str:
    """What `read_line` reads back, to the nearest minute."""
    return ", ".join(map(_say, pieces))
