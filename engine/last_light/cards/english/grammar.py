"""This module holds the grammar of a sentence: sentence.lark, and the rules that each kind brings to it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from lark import Lark, Token, UnexpectedInput
from lark.common import ParserConf
from lark.grammar import NonTerminal, Rule, Terminal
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


class _Needs(NamedTuple):
    """A rule has its place in the grammar, and needs these other rules."""

    place: int
    rule: Rule
    rules: set[str]


@cache
def _symbol(name: str, *, is_term: bool) -> Any:
    """The parser compares symbols all the time, which is far quicker if equal ones are one object with a plain name."""
    return Terminal(name) if is_term else NonTerminal(name)


@cache
def _rules() -> dict[frozenset[str], list[_Needs]]:
    """Return the rules by the terminals that they need."""
    found = defaultdict(list)
    for place, rule in enumerate(_compiled().rules):
        origin, *parts = (_symbol(str(one.name), is_term=one.is_term) for one in (rule.origin, *rule.expansion))
        plain = Rule(origin, parts, rule.order, options=rule.options)
        needs = _Needs(place, plain, {one.name for one in parts if not one.is_term})
        found[frozenset(one.name for one in parts if one.is_term)].append(needs)
    return found


def _usable(terminals: set[str], start: str) -> list[Rule]:
    """Return the rules that these words could complete. They are few, which makes parsing ten times quicker."""
    rules = _rules()
    possible = sorted(one for words in filter(terminals.issuperset, rules) for one in rules[words])
    complete: set[str] = set()
    while newly := {one.rule.origin.name for one in possible if one.rules <= complete} - complete:
        complete |= newly
    whole = [one for one in possible if one.rules <= complete]
    reached = {start}
    while newly := {name for one in whole if one.rule.origin.name in reached for name in one.rules} - reached:
        reached |= newly
    return [one.rule for one in whole if one.rule.origin.name in reached]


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
