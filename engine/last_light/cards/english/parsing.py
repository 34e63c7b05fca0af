"""This module finds every way in which the grammar can take a sentence, each as the parts and the marks that it holds,
in order.
"""

from contextlib import suppress
from functools import lru_cache
from itertools import chain, product
from typing import Any, NamedTuple

from lark import Token
from lark.parsers.earley_forest import SymbolNode, TokenNode

from engine.last_light.cards.english.grammar import forest
from engine.last_light.cards.english.sentences import Sentence
from engine.last_light.cards.exact_form import blank_of, hints_of
from engine.last_light.cards.kinds import KINDS
from engine.last_light.cards.kinds.counts import Count
from engine.last_light.cards.kinds.part import Part

MAX_PARSES = 200
_VALUES: dict[str, Any] = {
    **dict.fromkeys(("none", "not_any"), 0),
    **dict.fromkeys(("single", "another", "a", "once", "some", "first"), 1),
    **dict.fromkeys(("two", "twice"), 2),
    "three": 3,
    **dict.fromkeys(("more", "above", "second", "raised", "gains"), 1),
    **dict.fromkeys(("less", "below", "lowered", "lose"), -1),
    "true": True,
    "whichever": "any",
    "world": "planet",
}
"""This says what the end of a rule's name stands for, where that is not the word itself. Two rules cannot share one
name.
"""


class Filled(NamedTuple):
    blank: str
    value: Any


class Each(NamedTuple):
    blanks: tuple[Filled, ...]


class PartDraft(NamedTuple):
    kind: type[Part]
    blanks: tuple[Filled, ...]


Element = str | Filled | Part
"""An Element is a mark, a blank that belongs to no one part, or a part."""
_Parse = tuple[Any, ...]


class _TooAmbiguousError(Exception):
    pass


def _made(draft: PartDraft) -> Part:
    """Return the part, or raise a ValueError if a blank is filled in twice, or with what the kind cannot hold."""
    blanks, hints = dict(draft.blanks), hints_of(draft.kind)
    if len(blanks) < len(set(draft.blanks)):
        raise ValueError(draft)
    if "usual" in blanks:
        blanks |= {"number": blanks["number"] - blanks.pop("usual")}
    if "beyond" in blanks:
        blanks |= {"number": blanks["number"] + blanks.pop("beyond")}
    if "step" in hints and "number" in blanks:
        blanks["step"] = blanks.pop("number") * blanks.pop("sign", 1)
    if "size" not in hints and blanks.get("size") == "any":
        del blanks["size"]
    for name, value in blanks.items():
        if name not in hints or ((blank := blank_of(hints[name])) and not blank.open and value not in blank.choices):
            raise ValueError(draft)
    return draft.kind(**blanks)


def _filled_in(drafts: list[PartDraft], parse: _Parse) -> dict[PartDraft, list[PartDraft]]:
    """Return the drafts with the parse's loose blanks, once for each of its `Each`."""
    loose = tuple(item for item in parse if isinstance(item, Filled))
    several = [item.blanks for item in parse if isinstance(item, Each)] or [()]
    return {draft: [PartDraft(draft.kind, draft.blanks + loose + each) for each in several] for draft in drafts}


def _of_kind(kind: type[Part], parse: _Parse) -> _Parse:
    counts = [
        Filled("count", _made(item)) for item in parse if isinstance(item, PartDraft) and issubclass(item.kind, Count)
    ]
    if counts and "count" not in hints_of(kind):
        counts = [Filled("per", count.value) for count in counts]
    others = [item for item in parse if isinstance(item, PartDraft) and not issubclass(item.kind, Count)]
    (drafts,) = _filled_in([PartDraft(kind, ())], (*parse, *counts)).values()
    return (*(item for item in parse if isinstance(item, str)), *drafts, *others)


def _shared(parse: _Parse) -> _Parse:
    sharing = [item for item in parse if isinstance(item, PartDraft) and "size" in hints_of(item.kind)]
    sharing = [draft for draft in sharing if not issubclass(draft.kind, Count)]
    drafts = _filled_in(sharing, tuple(item for item in parse if isinstance(item, Each)))
    return tuple(chain.from_iterable(drafts.get(item, [item]) for item in parse if not isinstance(item, Each)))


def _meaning(rule: str, parse: _Parse) -> _Parse:
    """Return what a rule makes of its children, going by its name (see sentence.lark)."""
    name = rule.partition("___")[0]
    words, parse = parse, tuple(item for item in parse if not isinstance(item, Token))
    if name in KINDS:
        return _of_kind(KINDS[name], parse)
    if name.startswith("each_"):
        return (Each(parse),)
    if name.startswith("shared_"):
        return _shared(parse)
    blank, marked, value = name.partition("__")
    if not marked or not blank:
        return parse
    if not (value := value.rstrip("_")):
        word = str(words[0])
        return (Filled(blank, 1 if word == "a" else int(word) if word.isdecimal() else word),)
    return (value,) if blank == "mark" else (Filled(blank, _VALUES.get(value, value)),)


def _parses(node: Any, seen: dict[int, list[_Parse]]) -> list[_Parse]:
    """Walk the shared forest, whose every node may have several derivations with a left and a right part."""
    if not isinstance(node, SymbolNode):
        return [(node.token,)] if isinstance(node, TokenNode) else [()]
    if id(node) not in seen:
        found: dict[_Parse, None] = {}
        for packed in node.children:
            for left, right in product(_parses(packed.left, seen), _parses(packed.right, seen)):
                with suppress(ValueError):
                    found[left + right if node.is_intermediate else _meaning(node.s.name, left + right)] = None
        if len(found) > MAX_PARSES:
            raise _TooAmbiguousError
        seen[id(node)] = list(found)
    return seen[id(node)]


@lru_cache(maxsize=2048)
def parses(sentence: Sentence, start: str = "sentence") -> tuple[tuple[Element, ...], ...]:
    """Return none if a word of the sentence has no place."""
    try:
        drafted = _parses(root, {}) if (root := forest(sentence, start)) else []
    except _TooAmbiguousError:
        return ()
    found = []
    for parse in drafted:
        with suppress(ValueError):
            found.append(tuple(_made(item) if isinstance(item, PartDraft) else item for item in parse))
    return tuple(dict.fromkeys(found))
