"""This module reads the TOML files that people write, within limits and with errors that name their place."""

import io
import re
import tomllib
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, TypeAdapter, ValidationError, model_validator

from engine.core.errors import Malformed, Refused
from engine.core.letters import reveal
from engine.core.phrases import Phrase
from engine.core.toml_lines import Lines
from engine.core.toml_lines import Place as Place
from engine.core.toml_slips import cause_of
from engine.core.words import fold, quote, suggest

T = TypeVar("T")

MAX_BYTES = 1_000_000
MAX_DEPTH = 12
MAX_ITEMS = 50_000
# tomllib's time grows with the square of a dotted key's length, so such a key is refused before parsing.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){40}""")
_PASTED = re.compile(
    r"""(?P<kept>"{3}(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|'{3}.*?(?:'{3,5}|\Z)|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*+'?|#[^\n]*+)"""
    r"|(?:`{3,}|~{3,})(?: ?[a-zA-Z]+(?=[ \t]*\n))?|[^\S\n\t ]|[\u200b-\u200f\u2060\ufeff]",
    re.DOTALL,
)
"""This finds a Markdown fence or an unusual space, and passes over texts and comments, where those may be meant."""
_OTHER_KINDS = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a spreadsheet, an office document or a zip",
    (b"%PDF",): "a PDF",
    (b"{\\rtf",): "rich text (RTF)",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "a picture",
    (b"<!DOCTYPE", b"<!doctype", b"<html"): "a web page",
}


class Problems(Malformed):
    """This error lists everything that is wrong with a file or a value, each with its place."""

    def __init__(self, found: list[tuple[Place, str]], source: str = "") -> None:
        self.found, lines = found, Lines(source)
        self.lines = [f"{lines.name(place)}: {message}" if place else message for place, message in found]
        super().__init__("\n".join(self.lines))


def _walk(data: object, deepest: int, depth: int = 0) -> Iterator[int]:
    yield depth
    if depth <= deepest and isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _walk(item, deepest, depth + 1)


def _faulty_line(text: str, error: str) -> str:
    """Return the line that a TOML error points at, from shortly before its column, and the likely cause."""
    found = re.search(r"\(at (?:line (\d+), column (\d+)|end of document)\)$", error)
    if not found:
        return ""
    lines = text.rstrip("\n").split("\n")
    number = min(int(found[1] or len(lines)), len(lines))
    line, start = lines[number - 1], max(0, int(found[2] or 0) - 60)
    shown = "…" * bool(start) + reveal(line[start : start + 100]) + "…" * (len(line) > start + 100)
    at = int(found[2] or len(line) + 1) - 1
    cause = cause_of(error, line[:at], line[at:])
    return f"{f' {cause}' * bool(cause)} Line {number} reads: {shown}"


def _text_of(content: bytes) -> str:
    """Return the text without what pasting adds to it. Every line keeps its number."""
    if kind := next((kind for starts, kind in _OTHER_KINDS.items() if content.lstrip().startswith(starts)), None):
        raise Malformed(
            f"The file is {kind}, but it must be plain text in TOML, such as a file whose name ends in .toml."
        )
    text = io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig").read()
    return _PASTED.sub(lambda found: found["kept"] or " ", text)


def read_toml(content: bytes, deepest: int = MAX_DEPTH) -> tuple[dict[str, Any], str]:
    """Return a TOML file's document, which is its keys and values, and its text."""
    if len(content) > MAX_BYTES:
        raise Malformed("The file is over the limit of 1 MB.")
    too_deep = Malformed(f"The file nests deeper than {deepest} levels.")
    try:
        text = _text_of(content)
        if _LONG_KEY.search(text):
            raise too_deep
        data = tomllib.loads(text)
    except UnicodeDecodeError:
        raise Malformed("The file is not UTF-8 text. Save it again with the UTF-8 encoding.") from None
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise Malformed(f"The file is not valid TOML: {str(error)[:200]}.{_faulty_line(text, str(error))}") from None
    for count, depth in enumerate(_walk(data, deepest)):
        if depth > deepest:
            raise too_deep
        if count > MAX_ITEMS:
            raise Malformed(f"The file holds more than {MAX_ITEMS:,} items.")
    return data, text


def key_of(typed: object) -> str:
    """Return a key as the code spells it: `Action Grid` is `action_grid`."""
    return fold(str(typed)).replace(" ", "_")


class Model(BaseModel):
    """A Model is a table that people write: its keys may be in any case, and an unknown key names its nearest match."""

    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = [field.alias or name for name, field in cls.model_fields.items()]
        tidy: dict[str, Any] = {}
        for typed, value in data.items():
            key = key_of(typed)
            if key in tidy:
                raise ValueError(f"{quote(typed)} is given twice.")
            # An unknown key carries its hint, to be reported beside the table's other problems.
            tidy[key if key in known else str(typed)] = value if key in known else suggest(str(typed), known)
        return tidy


def reading(read: Callable[[Any], Any]) -> BeforeValidator:
    """Make a pydantic validator from a function that raises Refused: `Annotated[list[Mineral], reading(minerals)]`."""

    def validator(raw: Any) -> Any:
        try:
            return read(raw)
        except Refused as error:
            raise ValueError(error.words) from None

    return BeforeValidator(validator)


def validate(kind: type[T] | TypeAdapter[T], data: object, source: str = "") -> T:
    """Return data as a type, or raise Problems. The refusal of one typed value stays a phrase."""
    try:
        return (kind if isinstance(kind, TypeAdapter) else TypeAdapter(kind)).validate_python(data)
    except ValidationError as error:
        found: list[tuple[Place, str]] = []
        for fault in error.errors()[:100]:
            message = fault["msg"].removeprefix("Value error, ").rstrip(".?") + (
                "?" if fault["msg"][-1] == "?" else "."
            )
            if fault["type"] == "extra_forbidden":
                message = f"Unknown key. {fault['input']}"
            found.append((tuple(part for part in fault["loc"] if part != "[key]"), message))
        problems = Problems(found, source)
        if len(found) == 1 and not found[0][0] and (cause := error.errors()[0].get("ctx", {}).get("error")):
            problems.words = next((one for one in cause.args if isinstance(one, Phrase)), problems.words)
        raise problems from None
