"""This module turns a card's text into sentences of the grammar's own words."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

Sentence = tuple[str, ...]

_VOCABULARY = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text("utf-8"))
NEVER_IN_A_NAME = frozenset(_VOCABULARY["never_in_a_name"])
OPENS_A_RULE = frozenset(_VOCABULARY["opens_a_rule"])
SCENERY = frozenset(_VOCABULARY["scenery"])
_SAME: dict[Sentence, Sentence] = {
    **{tuple(phrase.split()): () for phrase in _VOCABULARY["ignored"]},
    **{
        tuple(phrase.split()): tuple(word.split())
        for word, phrases in _VOCABULARY["same"].items()
        for phrase in phrases
    },
}
_LONGEST = max(map(len, _SAME))
_IN_PHRASES = {word for phrase in _SAME for word in phrase}

_MARKS = (
    (r"[-=]+>|=|[→⇒➜➔]|(?<=\S) ?— ?(?!\d)|\s[-–—]+\s", " : "),
    (r"[\N{MINUS SIGN}–—]", "-"),
    (r"(?<=[a-z])-(?=[a-z])|['’]s\b|(?<=s)['’]|[*_`]", " "),
    (r"\bnow(?= ?(?:[.,;:!]|$))", "immediately"),
    (r"\bcan(?:not|['’]t)\b", "may not"),
    (r"\b(gr[ae]y|purple|orange|light)[\]}]? ?[x×] ?(\d)", r"\2 \1"),
    (r"(?<=\d) ?[x×](?=\s|$)", ""),
    (r"^\((\w+)\)", r"\1 :"),
    (r"[\[{<](gr[ae]y|purple|orange|light)[\]}>]", r" icon_\1 "),
    (r"[\[\]{}<>]", " "),
    (r"[()]", ","),
)
"""These are arrows, dashes, possessives, brackets and icons, and a "now" that ends its clause."""
_TOKEN = re.compile(r"\w+|[^\w\s]")
_NEVER_LAST = frozenset(_VOCABULARY["never_last"])
_ENDS = (".", "!", ";", "\n", "•")


def _stem(word: str, known: frozenset[str]) -> str:
    """A plural or a verb in -s loses its ending, unless the grammar tells it from the plain word."""
    forms = (word.removesuffix("s"), word.removesuffix("es"))
    return word if word in known else next((form for form in forms if form in known or form in _IN_PHRASES), word)


@cache
def _stemmed_phrases(known: frozenset[str]) -> dict[Sentence, Sentence]:
    return {tuple(_stem(word, known) for word in phrase): same for phrase, same in _SAME.items()}


def _same(words: list[str], known: frozenset[str]) -> Iterator[str]:
    """Replace the longest phrase at each place. As it was typed, it goes before its stems: "rivals" is no "rival"."""
    stems, start = [_stem(word, known) for word in words], 0
    lookups = ((words, _SAME), (stems, _stemmed_phrases(known)))
    while start < len(words):
        lengths = range(min(_LONGEST, len(words) - start), 0, -1)
        found = ((size, same.get(tuple(said[start : start + size]))) for size in lengths for said, same in lookups)
        length, same = next(((size, same) for size, same in found if same is not None), (1, (stems[start],)))
        yield from same
        start += length


def _icons(words: list[str]) -> Iterator[str]:
    """An icon with no number before it stands for one piece."""
    for before, word in zip(["", *words], words, strict=False):
        counted = before.isdecimal() or before in ("a", "an", "one", "two", "three", "extra", "additional", "more")
        if word.startswith("icon_") and not counted and before not in ("less", "fewer", "each", "most", "least", "no"):
            yield "a"
        yield word.removeprefix("icon_")


def words_of(text: str, known: frozenset[str]) -> list[str]:
    text = unicodedata.normalize("NFKC", text).casefold()
    for mark, plain in _MARKS:
        text = re.sub(mark, plain, text)
    words = list(_icons(_TOKEN.findall(text.replace("\n", ";"))))
    return list(_same(words, known))


def _is_unfinished(words: list[str]) -> bool:
    """A line break, which is stored as a semicolon, may fall in the middle of a sentence."""
    return bool(words) and words[-1] in _NEVER_LAST


def sentences_of(words: list[str]) -> list[Sentence]:
    """Split at full stops, but keep "If you do" with its price and a list of choices with its "Choose one"."""
    found: list[list[str]] = [[]]
    for word, after in zip(words, [*words[1:], "."], strict=False):
        current = found[-1]
        if word not in _ENDS:
            is_idle = word == "," and (current[-1:] in ([], [","], [":"]) or after == ":")
            current += [] if is_idle else [word]
        elif after in ("to", "or", "•") or current[-1:] == [":"] or (word == ";" and _is_unfinished(current)):
            continue
        elif word in (";", "•") and after != "." and "choose" in current:
            current.append("or")
        else:
            found.append([])
    trimmed = (one[:-1] if one[-1:] == [","] else one for one in found)
    return [tuple(one) for one in trimmed if one]
