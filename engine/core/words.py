"""Reading words as people type them, and writing lists as people say them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process

from engine.core.errors import Ambiguous, Malformed

W = TypeVar("W", bound=str)

SPELLINGS = {"gray": "grey", "center": "centre", "color": "colour", "colors": "colours", "civilisation": "civilization"}
NOTHING = {"", "none", "nothing", "empty", "0"}
MAX_BAG = 200


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which two spellings compare: no case, accents, punctuation or extra spaces."""
    bare = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return " ".join(SPELLINGS.get(word, word) for word in re.findall(r"[^\W_]+", bare.casefold()))


def quote(typed: object) -> str:
    """Someone's input, short enough to repeat in a message."""
    text = " ".join(str(typed).split())
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def nearest(typed: str, names: Iterable[W], cutoff: int = 60) -> W | None:
    """The name that `typed` most resembles, if any comes close."""
    by_fold = {fold(name): name for name in names}
    found = process.extractOne(fold(typed[:200]), list(by_fold), scorer=fuzz.ratio, score_cutoff=cutoff)
    return by_fold[found[0]] if found else None


def suggest(typed: str, names: Iterable[str]) -> str:
    """A sentence that points from an unknown word to the known ones."""
    known = list(names)
    if close := nearest(typed, known):
        return f"Did you mean {close}?"
    return f"Choose from: {', '.join(known[:20])}{', …' if len(known) > 20 else '.'}" if known else "There is none."


def match(typed: str, names: Iterable[W], what: str) -> W:
    """The name that was typed, whole or by a beginning that fits only one."""
    known = list(names)
    folded = fold(typed[:200])
    for name in known:
        if name == typed:
            return name
    found = [name for name in known if fold(name) == folded]
    found = found or [name for name in known if fold(name) == folded.removesuffix("s")]
    if not found and folded and not folded[-1].isdigit():
        found = [name for name in known if fold(name).startswith(folded)]
    if len(found) > 1:
        raise Ambiguous(f"{quote(typed)} could be {listed(found[:10], 'or')}.")
    if not found:
        raise Malformed(f"{quote(typed)} is no {what}. {suggest(typed, known)}")
    return found[0]


def read_number(typed: object, what: str, low: int, high: int) -> int:
    """A whole number within bounds."""
    text = str(typed).strip().replace("\N{MINUS SIGN}", "-")
    if not re.fullmatch(r"[+-]?\d{1,9}", text) or not low <= int(text) <= high:
        raise Malformed(f"{what} must be a whole number from {low} to {high}, not {quote(typed)}.")
    return int(text)


def split(typed: object, separators: str = ",;\n") -> list[str]:
    """The items of a typed list, or of a list from a file."""
    parts = typed if isinstance(typed, list | tuple) else re.split(f"[{separators}]", str(typed))
    return [item for part in parts if (item := str(part).strip())]


def read_bag(typed: object, names: Iterable[W], what: str, aliases: Mapping[str, W] | None = None) -> list[W]:
    """Pieces typed as `grey grey purple`, `2 Gray, 1 purple` or `none`, in the order typed."""
    text = " ".join(split(typed))
    if re.search(r"(?<!\w)[-\N{MINUS SIGN}]\s*\d", text):
        raise Malformed(f"A count cannot be negative: {quote(text)}.")
    if fold(text) in NOTHING:
        return []
    known = list(names)
    bag: list[W] = []
    count: int | None = None
    for word in re.findall(r"\d{1,9}|\D+?\b|\D+?(?=\d)", fold(text)):
        if (word := word.strip()).isdecimal() and count is None:
            count = int(word)
        elif word not in ("", "x", "and"):
            name = (aliases or {}).get(word) or match(word, known, what)
            bag += [name] * min(1 if count is None else count, MAX_BAG + 1)
            count = None
        if len(bag) > MAX_BAG:
            raise Malformed(f"That is more than {MAX_BAG} pieces.")
    if count is not None:
        raise Ambiguous(f"Put each count before its {what}, as in “2 {known[0]}”: {quote(text)}.")
    return bag


def listed(items: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    words = list(map(str, items))
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(bag: Iterable[str], empty: str = "nothing") -> str:
    """`2 grey and 1 purple`, in order of first appearance."""
    pieces = list(bag)
    return listed([f"{pieces.count(name)} {name}" for name in dict.fromkeys(pieces)]) or empty


def plural(count: int, noun: str) -> str:
    """`1 drill`, `2 drills`."""
    return f"{count} {noun}{'' if count == 1 else 's'}"
