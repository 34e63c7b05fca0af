"""This module turns a file into a sheet, or into all that is wrong with it."""

import copy
import threading
from functools import lru_cache
from typing import Annotated, Any

from cachetools import LRUCache, cached
from pydantic import AfterValidator, TypeAdapter

from engine import api
from engine.api import _
from engine.sheets import limits
from engine.sheets.model.attached import Attached, joined, parted
from engine.sheets.model.lines import Finding, SheetLines, SheetProblems
from engine.sheets.model.sheet import Sheet
from engine.sheets.model.written import FORMAT, Written, numbered
from engine.sheets.reading.proofs import problems_of
from engine.sheets.values import key

MAX_PROBLEMS = 100
KEPT = 12_000_000
"""Parsed sheets are kept up to so many characters in all: over 100 of the largest, or 2,000 of the usual size."""
_PLAINER = {
    "Field required.": "This is missing.",
    "Input should be a valid string.": "This must be a text in quotes.",
    "Input should be a valid dictionary.": "This must be a table of names and values.",
    "Input should be a valid list.": "This must be a list in square brackets.",
}
_INSTEAD = {
    "then": "What follows a condition stands beside it, or under `do`.",
    "subtract": "Write `add` with a negative number.",
    "discard": 'A drawn card is discarded by itself. For another, write move = "card", to = "discard".',
    "text": "A step tells its text with `say`.",
}
"""Designers expect a step to have these keys."""


def document_of(content: bytes) -> tuple[dict[str, Any], str]:
    """Return the document and the text of a sheet's own file."""
    if len(content) > limits.BYTES:
        raise api.Malformed(f"A sheet has at most {limits.BYTES // 1000} kB.")
    document, text = api.read_toml(content, limits.NESTING)
    if isinstance(format := document.get("format"), int) and format > FORMAT:
        raise api.Malformed(f"This sheet has format {format}; this release reads up to {FORMAT}. Upgrade the bot.")
    if _size(document) > limits.VALUES:
        raise api.Malformed(f"A sheet has at most {limits.VALUES:,} values.")
    return document, text.replace("\r\n", "\n")


def read_sheet(content: bytes, attached: Attached | None = None) -> Sheet:
    """Return the sheet in somebody's file, or raise Refused with every problem."""
    (document, text), attached = document_of(content), attached or Attached()
    if len(joined("", attached)) > limits.ATTACHED or _size(attached.cards) > limits.VALUES:
        most = f"{limits.VALUES:,} cells, of {limits.ATTACHED:,} characters with their headings"
        raise api.Malformed(f"The spreadsheet's cards have at most {most}.")
    lines = SheetLines(text, attached)
    if clashes := _merge(document, attached):
        raise SheetProblems(clashes[:MAX_PROBLEMS], lines)
    written, found = _what_fits(document)
    if written is not None:
        sheet, faulty = Sheet(written, text, attached, document), {lines.order(place) for place, _text in found}
        found += [problem for problem in problems_of(sheet) if lines.order(problem[0]) not in faulty]
        if not found:
            return sheet
    raise SheetProblems(found[:MAX_PROBLEMS], lines)


def _merge(document: dict[str, Any], attached: Attached) -> list[Finding]:
    """Put the spreadsheet's cards and translations into the document. The sheet may add to a card of the same id."""
    typed = {key(name): name for name in document}
    if "cards_from" in typed and not attached.spreadsheet:
        name = api.quote(document[typed["cards_from"]])
        return [(("cards_from",), f"{name} is not beside the sheet. In Discord, upload both files in one zip.")]
    found: list[Finding] = []
    if attached.cards and isinstance(own := numbered(document.get(typed.get("cards", ""), {})), dict):
        cards, ids = copy.deepcopy(attached.cards), {key(id): id for id in attached.cards}
        for id, card in own.items():
            if key(id) not in ids:
                cards[id] = card
                continue
            row, more = cards[ids[key(id)]], card if isinstance(card, dict) else {"text": card}
            twice = sorted(set(map(key, row)) & set(map(key, more)))
            found += [(("cards", id, field), "The sheet gives this too. Keep it in one place.") for field in twice]
            row |= more
        document[typed.get("cards", "cards")] = cards
    if attached.languages and isinstance(own := document.setdefault(typed.get("languages", "languages"), {}), dict):
        for code, texts in attached.languages.items():
            if isinstance(given := own.get(code := next((one for one in own if key(one) == code), code), {}), dict):
                own[code] = texts | given
    return found


def _size(data: Any) -> int:
    if isinstance(data, dict | list):
        return sum(map(_size, data.values() if isinstance(data, dict) else data)) or 1
    return 1


def _what_fits(document: dict[str, Any]) -> tuple[Written | None, list[Finding]]:
    """Keys that do not fit are set aside, so that the names in the rest are checked in the same go."""
    try:
        return api.validate(_adapter(), document), []
    except api.Problems as error:
        found = [(place, _explained(place, text)) for place, text in error.found]
    rest = copy.deepcopy(document)
    for place, _text in found:
        if len(place) < 3 and place[-1:] != ("name",):
            return None, found  # Without a whole part, each use of its names would look like a problem.
        _drop(rest, place)
    try:
        return api.validate(_adapter(), {"name": "Unnamed"} | rest), found
    except api.Problems:
        return None, found


def _explained(place: api.Place, text: str) -> str:
    if text.startswith("Unknown key") and key(place[-1]) in ("setup", "turn", "round_start", "round_end"):
        return "Unknown key. Lists of steps go under a line that reads [steps]."
    if text.startswith("Unknown key") and len(place) > 1 and key(place[-1]) in ("version", "author", "about"):
        return "Unknown key. It belongs at the top of the file, above the first [heading]."
    if text.startswith("Unknown key") and len(place) > 2 and isinstance(place[-2], int) and key(place[-1]) in _INSTEAD:
        return f"Unknown key. {_INSTEAD[key(place[-1])]}"
    return _PLAINER.get(text, text)


def _drop(here: Any, place: api.Place) -> None:
    for depth, part in enumerate(place, 1):
        if isinstance(here, list) and isinstance(part, int):
            here = here[part]
        elif isinstance(here, dict) and isinstance(part, str):
            typed = next((name for name in here if key(name) == key(part)), None)
            here = here.pop(typed, None) if depth == len(place) else here.get(typed)


@lru_cache(1)
def _adapter() -> TypeAdapter[Written]:
    return TypeAdapter(Written)


@cached(
    LRUCache(KEPT, getsizeof=lambda sheet: 2_000 + len(sheet.source)),
    key=lambda source: source,
    condition=threading.Condition(),
)
def sheet_from(source: str) -> Sheet:
    """Return a sheet that `read_sheet` has passed before. A later release's stricter check must not stop its games."""
    text, attached = parted(source)
    document, _text = api.read_toml(text.encode(), limits.NESTING)
    _merge(document, attached)
    sheet = Sheet(api.validate(_adapter(), document), text, attached, document)
    sheet.prepare()
    return sheet


@lru_cache(8)
def _checked(source: str) -> str:
    try:
        text, attached = parted(source)
        return read_sheet(text.encode(), attached).source
    except api.Refused as error:
        raise ValueError(str(error)) from None


SOURCE: api.Spec[str] = api.Spec("sheet", Annotated[str, AfterValidator(_checked)], "The sheet", optional=True)
"""A game's copy of its sheet is the one value of its pack. So it is stored once, and exports and reports carry it."""


def sheet_of(pack: api.Pack) -> Sheet:
    return pack.derive(_sheet_in)


def _sheet_in(pack: api.Pack) -> Sheet:
    if SOURCE.pattern not in pack.values:
        raise api.Malformed(_("Say which sheet to play."))
    return sheet_from(pack.values[SOURCE.pattern])


def json_schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | _adapter().json_schema()
