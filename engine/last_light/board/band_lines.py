"""A band is typed as one line: its sectors going clockwise, each with the clock position at which it begins."""

import re
from itertools import pairwise
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from engine.core.errors import Ambiguous, Malformed
from engine.core.letters import SEPARATORS
from engine.core.phrases import _, one_of, p_, sentences, wordings
from engine.core.values import read_name
from engine.core.words import figures, fold, nearest, quote, split
from engine.last_light.board.clock import TIME, read_time, say_time
from engine.last_light.board.layout import ASK, ASTEROID, CIRCLE, CORNER, GAP, MAX_ARCS, Ring
from engine.last_light.board.planets import read_colour

SectorKind = Literal["empty", "planet", "home", "asteroid", "gap", "same"]
EMPTY_NAMES: dict[Ring, str] = {"inner": "Inner", "outer": "Outer", "fixed": "Deep"}
WORDS: dict[str, SectorKind] = {
    **dict.fromkeys(("empty", "e", "space", "inner", "outer", "deep"), "empty"),
    **dict.fromkeys(("planet", "p"), "planet"),
    **dict.fromkeys(("home", "h"), "home"),
    **dict.fromkeys(("asteroid", "asteroids", "a"), "asteroid"),
    "gap": "gap",
    "same": "same",
}
SAID = {
    "empty": p_("one word to type in a map's line", "empty"),
    "planet": p_("one word to type in a map's line", "planet"),
    "home": p_("one word to type in a map's line", "home"),
    "asteroid": p_("one word to type in a map's line", "asteroid"),
    "gap": p_("one word to type in a map's line", "gap"),
    "same": p_("one word to type in a map's line", "same"),
    "inner": p_("one word to type in a map's line, as in the sector's name", "inner"),
    "outer": p_("one word to type in a map's line, as in the sector's name", "outer"),
    "deep": p_("one word to type in a map's line, as in the sector's name", "deep"),
    "no": p_("one word to type in a map's line", "no"),
    "token": p_("one word to type in a map's line", "token"),
}
"""A line is read in any language, and written in the one in force."""
NARROWEST = 1
"""This width is in degrees."""
_SPAN = rf"(?P<start>{TIME})(?: ?(?:-+|to|until) ?(?P<end>{TIME}))?"
_TIME_FIRST = re.compile(rf"(?:from |at )?{_SPAN}(?P<what>.*)")
_TIME_LAST = re.compile(rf"(?P<what>.+?) (?:from |at |(?=\d+(?:[:.]| ?-| to ))){_SPAN}\.?")
_NAME = re.compile('["“”„](.+)["“”]')
_OUTSIDE_QUOTES = r'(?=[^"“”„]*(?:["“”„][^"“”„]*["“”][^"“”„]*)*$)'
_COMMA = r"(?<!\d),|,(?!(?:1[3-9]|[2-5]\d|0\d)\b(?![:.]))"
"""This matches any comma but that of `1,30`, where what follows can only be minutes."""


class Span(Struct, frozen=True):
    """A Span is one entry of a line. With no name, it is still to be given one."""

    start: float
    kind: SectorKind
    name: str = ""
    colour: str = ASK
    token: bool | None = None
    """This says whether a deep space token starts here, if that is said."""


def _unknown(word: str, entry: str) -> Malformed:
    known = [str(said) for kind, said in SAID.items() if kind in get_args(SectorKind)]
    close = nearest(word, known, 70)
    hint = _("Did you mean {word}?", word=close) if close else _("A sector is {kinds}.", kinds=one_of(known))
    return Malformed(sentences(_("I cannot tell what {entry} is.", entry=quote(entry)), hint))


def _what(start: float, typed: str, name: str, entry: str) -> Span:
    english = {fold(form): word for word, said in SAID.items() for form in wordings(said) if fold(form) not in WORDS}
    opening, *others = fold(typed).split() or [""]
    later = {form: word for form, word in english.items() if word != "deep"}  # A colour may be a deep one.
    text = " ".join([english.get(opening, opening), *(later.get(word, word) for word in others)])
    text = re.sub(r"\b(p|planet|h|home|inner|outer|deep)(?=\d)", r"\1 ", text)
    said = re.search(r"\b(no |without )?token\b", text)
    token = not said[1] if said else None
    text = re.sub(r"\b(no |without |with )?token\b|\b(sector|field|is)\b", "", text)
    words = text.split() or ["empty"]
    if "planet" in words[1:] and words[0] not in WORDS:  # A jade planet 3.
        at = words.index("planet")
        words = [*words[at:], *words[:at]]
    first, *rest = ["planet", *words] if words[0].isdecimal() and words[1:] else words
    if (kind := WORDS.get(first)) is None:
        raise _unknown(first, entry)
    if rest and re.fullmatch(r"\d{1,3}[a-z]?" + "|[a-z]" * (kind == "planet"), rest[0]):
        number = rest.pop(0).lstrip("0").capitalize() or "0"
        stem = kind if kind in ("planet", "home") else first
        name = name or f"{stem.capitalize()} {number}" * (stem in ("planet", "home", "inner", "outer", "deep"))
    rest = [word for word in rest if (kind, word) != ("empty", "space")]
    if (rest and kind != "planet") or any(word in WORDS.keys() - {"deep"} or re.search(r"\d", word) for word in rest):
        raise Malformed(_("{entry} seems to be more than one sector. Put a comma between sectors.", entry=quote(entry)))
    if token is not None and kind != "empty":
        raise Malformed(_("Only an empty sector can hold a deep space token. Check {entry}.", entry=quote(entry)))
    named = kind in ("empty", "planet", "home")
    return Span(start, kind, name * named, read_colour(rest, entry) if rest else ASK, token)


class TypedSector(Struct):
    """A TypedSector is what stands between two commas."""

    typed: str
    span: Span
    timed: bool
    end: float | None = None


def _entry(entry: str) -> TypedSector:
    quoted = _NAME.search(entry)
    name = read_name(quoted[1]) if quoted else ""
    if ":" in name or fold(name) in (ASTEROID, GAP):
        raise Malformed(
            _("A sector cannot be called {name}: a name has no colon, and is not asteroid or gap.", name=quote(name))
        )
    text = figures(_NAME.sub(" ", entry).replace("½", ":30").replace("¼", ":15").replace("¾", ":45"))
    text = " ".join(re.sub(r"o\W?clock", " ", text).split()).replace(" :", ":")
    if not (found := _TIME_FIRST.fullmatch(text) or _TIME_LAST.fullmatch(text)):
        return TypedSector(entry, _what(0, text, name, entry), timed=False)
    span = _what(read_time(found["start"]), found["what"], name, entry)
    return TypedSector(entry, span, timed=True, end=read_time(found["end"]) if found["end"] else None)


def _share_out(entries: list[TypedSector]) -> None:
    """Sectors without times are equally wide. The first begins at its own time, or else at twelve."""
    timed, untimed = ([one.typed for one in entries[1:] if one.timed is wanted] for wanted in (True, False))
    if timed and (untimed or not entries[0].timed):
        raise Ambiguous(
            _(
                "{timed} has a time on the clock, but {untimed} has none. Give every sector its time or, if they are "
                "equally wide, at most the first. Type each sector on its own, even where several are alike.",
                timed=quote(timed[0]),
                untimed=quote([*untimed, entries[0].typed][0]),
            )
        )
    for place, entry in enumerate(entries[1:] if untimed else (), 1):
        entry.span = replace(entry.span, start=(entries[0].span.start + CIRCLE * place / len(entries)) % CIRCLE)


def _must_fit(entry: TypedSector, after: TypedSector, width: float, room: float) -> None:
    one, other = quote(entry.typed), quote(after.typed)
    if room < NARROWEST:
        raise Malformed(_("{one} and {other} begin at the same place.", one=one, other=other))
    if width > room:
        raise Malformed(_("{one} runs into {other}.", one=one, other=other))
    if width < NARROWEST:
        raise Malformed(_("{entry} is too narrow to be a sector.", entry=one))


def read_line(typed: str, ring: Ring) -> list[Span]:
    """Off the rings, whatever lies between one sector's end and the next one's start is a gap."""
    parts = split(re.split(f"(?:[;\r\n]|{_COMMA}){_OUTSIDE_QUOTES}", typed.translate(SEPARATORS)))
    if not 1 <= len(parts) <= MAX_ARCS:
        raise Malformed(_("A band has 1 to {most} sectors, not {number}.", most=MAX_ARCS, number=len(parts)))
    entries = [_entry(part) for part in parts]
    _share_out(entries)
    spans, gone = [], 0.0
    for entry, after in pairwise([*entries, entries[0]]):
        start = entry.span.start
        room = (after.span.start - start) % CIRCLE if len(entries) > 1 else CIRCLE
        width = room if entry.end is None else (entry.end - start) % CIRCLE or CIRCLE
        if (gone := gone + room) > CIRCLE + CORNER:
            raise Malformed(
                _("Go once round, clockwise: your line has come full circle by {entry}.", entry=quote(entry.typed))
            )
        _must_fit(entry, after, width, room)
        spans.append(entry.span)
        if room - width >= NARROWEST:
            if ring != "fixed":
                hole = f"{say_time(start + width)}-{say_time(start + room)}"
                raise Ambiguous(_("What lies at {times}? Add “{times} empty”, or asteroid or gap.", times=hole))
            spans.append(Span((start + width) % CIRCLE, "gap"))
    if len(spans) > MAX_ARCS:
        raise Malformed(_("A band has at most {most} sectors and gaps.", most=MAX_ARCS))
    return spans


def turned(spans: list[Span], degrees: float) -> list[Span]:
    return [replace(span, start=(span.start + degrees) % CIRCLE) for span in spans]


def _say(span: Span) -> str:
    stems = "Inner|Outer|Deep" if span.kind == "empty" else span.kind.capitalize()
    if re.fullmatch(rf"(?:{stems}) [1-9]\d?", span.name):
        stem, number = span.name.lower().split()
        what = f"{SAID[stem]} {number}"
    else:
        what = str(SAID[span.kind]) + f' "{span.name}"' * bool(span.name)
    token = {None: "", True: f" {SAID['token']}", False: f" {SAID['no']} {SAID['token']}"}[span.token]
    return f"{say_time(span.start)} {what}" + f" {span.colour}" * (span.colour != ASK) + token


def write_line(spans: list[Span]) -> str:
    """Write the line that `read_line` reads back, to the nearest minute."""
    return ", ".join(map(_say, spans))
