"""This module holds the grammar of a sentence: sentence.lark, and the rules that each kind brings to it."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from lark import Lark, Token, UnexpectedInput
from lark.common import ParserConf
from lark.grammar import Rule
from lark.parsers import earley
from lark.parsers.earley_forest import SymbolNode

from engine.last_light.cards.english.sentences import Sentence
from engine.last_light.cards.kinds import KINDS

MAX_WORDS = 48
STARTS = ["sentence", "opening"]


class _Lexed(NamedTuple):
    tokens: list[Token]

    def lex(self, expected: Any) -> Iterator[Token]:
        return iter(self.tokens)


def source() -> str:
    """Return the whole grammar. A kind's first reading has the kind's own name, and others have their role added."""
    rules: dict[str, list[str]] = {}
    for id, kind in KINDS.items():
        for number, (role, reading) in enumerate(kind.readings.items()):
            name = f"{id}___{role}" if number else id
            rules[name] = [reading]
            rules.setdefault(role, []).extend([name] * (role != name))
        rules |= {name: [phrase] for name, phrase in kind.phrases.items()}
    added = (f"{name}: {' '.join('|'.join(options).split())}\n" for name, options in rules.items())
    return files(__package__).joinpath("sentence.lark").read_text("utf-8") + "".join(added)


@cache
def _compiled() -> Lark:
    return Lark(source(), start=STARTS, parser=None, lexer="basic")


@cache
def _terminals() -> dict[str, str]:
    return {terminal.pattern.value: terminal.name for terminal in _compiled().terminals} | {"0": "ZERO"}


@cache
def known_words() -> frozenset[str]:
    return frozenset(_terminals())


@cache
def _rules() -> list[tuple[Rule, set[str], set[str]]]:
    """Return each rule with the terminals and the rules that it needs."""
    return [
        (
            rule,
            {one.name for one in rule.expansion if one.is_term},
            {one.name for one in rule.expansion if not one.is_term},
        )
        for rule in _compiled().rules
    ]


def _usable(terminals: set[str], start: str) -> list[Rule]:
    """Return the rules that these words could complete. They are few, which makes parsing ten times quicker."""
    possible = [(rule, needed) for rule, words, needed in _rules() if words <= terminals]
    complete: set[str] = set()
    while newly := {rule.origin.name for rule, needed in possible if needed <= complete} - complete:
        complete |= newly
    whole = [(rule, needed) for rule, needed in possible if needed <= complete]
    reached = {start}
    while newly := {name for rule, needed in whole if rule.origin.name in reached for name in needed} - reached:
        reached |= newly
    return [rule for rule, _needed in whole if rule.origin.name in reached]


def forest(sentence: Sentence, start: str) -> SymbolNode | None:
    """Return all the parses of a sentence, or None if it has none."""
    types = [_terminals().get(word, "NUMBER" if word.isdecimal() and len(word) < 3 else "") for word in sentence]
    if len(sentence) > MAX_WORDS or not all(types):
        return None
    if not (rules := _usable(set(types), start)):
        return None
    conf, lexed = ParserConf(rules, {}, [start]), _Lexed(list(map(Token, types, sentence)))
    parser = earley.Parser(_compiled().lexer_conf, conf, lambda term, token: term.name == token.type, tree_class=None)
    try:
        root: SymbolNode = parser.parse(lexed, start)  # type: ignore[no-untyped-call]
    except UnexpectedInput:
        return None
    return root
