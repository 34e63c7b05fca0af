"""This module handles formulas, and texts with formulas in braces. simpleeval reads and works them out, with most of it
switched off.
"""

import ast
import keyword
import re
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate
from typing import Any, Protocol

from simpleeval import SimpleEval

from engine import api
from engine.sheets import limits
from engine.sheets.values import SIGNS, CardValue, Fault, ListValue, extent, key, look_up, word

BUILT_IN = (
    "yes", "no", "true", "false", "it", "drawn", "round", "phase", "turn", "automa", "automas",
    "passed", "player_passed", "first_to_pass", "starter",
)  # fmt: skip
"""These names have a meaning in every sheet."""
FUNCTIONS = {
    "min": (2, 9), "max": (2, 9), "abs": (1, 1), "plural": (2, 3),
    "count": (1, 2), "total": (2, 2), "top": (1, 1), "bottom": (1, 1), "position": (1, 2),
    "counter": (1, 4), "highest": (1, 1), "lowest": (1, 1), "sum": (1, 1),
}  # fmt: skip
"""This says how many values each function takes."""

_LIBRARY_NODES = (ast.Expr, ast.Constant, ast.UnaryOp, ast.BinOp, ast.BoolOp, ast.IfExp, ast.Compare)
_OWN_NODES = (ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.List, ast.Tuple)
_ALLOWED = {*_LIBRARY_NODES, *_OWN_NODES, *SIGNS, ast.And, ast.Or, ast.Load}
_TYPOGRAPHY = str.maketrans("\u2018’“”\u2212–×÷\n\r\t\u00a0", "''\"\"--*/    ")
_COMPARISONS = str.maketrans({"≥": ">=", "≤": "<=", "≠": "!="})
GRAMMAR = ("and", "or", "not", "in", "if", "else")
"""These words cannot be names."""
_WORD_OR_QUOTE = re.compile(r"""'[^']*'|"[^"]*"|([^\W\d]\w*)""")
_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*|(?:[^{}']|'[^']*')*+)\}|[{}]")
_HINTS = {
    r"\w\s*\?\s*$": "A question for the player goes under if_yes, if_no or ask.",
    r"(?i)\bthen\b|^\s*if\b|\?": "For one of two values, write: a if condition else b.",
    r"(?i)(?<![=!<>])=(?!=)|===|<>|\bis\b": "To compare, write ==, !=, >= or <=.",
    r"&|\||!(?!=)": "Write and, or and not as words.",
    r"[{}]": "Braces belong in texts. A formula needs none.",
    r"\d\.\d": "Numbers are whole. For one and a half times, write * 3 / 2.",
    r"(?i)\sx\s|\b\d+[a-z(]": "To multiply, write *.",
    r"\w\s+\w": "A name has no spaces, and a word goes in single quotes: level == 'very hard'.",
    r"": "Check its brackets and quotes.",
}


class Formula(api.Struct, frozen=True):
    source: str
    tree: ast.AST
    parts: tuple[ast.AST, ...]


@lru_cache(8192)
def formula(source: str) -> Formula:
    """Return a formula that uses nothing but what the manual lists, or raise Fault."""
    if len(source) > limits.FORMULA:
        raise Fault(f"A formula has at most {limits.FORMULA} characters. Name a part of it under [formulas].")
    if max(accumulate((sign in "([{") - (sign in ")]}") for sign in source), default=0) > limits.BRACKETS:
        raise Fault(f"A formula has at most {limits.BRACKETS} brackets within each other.")
    text = _WORD_OR_QUOTE.sub(_spelt_plainly, source.translate(_TYPOGRAPHY).translate(_COMPARISONS))
    try:
        tree = SimpleEval.parse(f"({text}\n)") if text.strip() and ";" not in text else None
    except (SyntaxError, ValueError):
        tree = None
    parts = tuple(ast.walk(tree)) if tree else ()
    if tree is None or not all(map(_is_allowed, parts)):
        hint = next(hint for sign, hint in _HINTS.items() if re.search(sign, source))
        raise Fault(f"{api.quote(source)} cannot be read as a formula. {hint}")
    if _height(tree) > limits.DEPTH:
        raise Fault("This formula has too many parts. Name some of them under [formulas].")
    for part in parts:
        if isinstance(part, ast.Name):
            part.id = part.id.rstrip("_")
    return Formula(source, tree, tuple(part for part in parts if isinstance(part, ast.expr)))


def _spelt_plainly(found: re.Match[str]) -> str:
    """Names are read in any case, and may be words that Python keeps for itself: `yield`, `card.pass`."""
    if not found[1]:
        return found[0]
    is_field = found.string[: found.start()].endswith(".")
    name = key(found[1])
    return name + "_" * (keyword.iskeyword(name) and (is_field or name not in GRAMMAR))


def _is_allowed(part: ast.AST) -> bool:
    if isinstance(part, ast.Constant):
        return isinstance(part.value, int | str)
    return isinstance(part.func, ast.Name) if isinstance(part, ast.Call) else type(part) in _ALLOWED


def _height(tree: ast.AST) -> int:
    level, height = [tree], 0
    while level := [child for part in level for child in ast.iter_child_nodes(part)]:
        height += 1
    return height


@lru_cache(8192)
def pieces(text: str) -> tuple[str | Formula, ...]:
    """Split a text into its plain stretches and its formulas, or raise Fault."""
    found: list[str | Formula] = []
    start = 0
    for braces in _BRACES.finditer(text):
        if len(braces[0]) == 1:
            raise Fault(f"A {braces[0]} has no partner. To show the sign itself, write it twice.")
        found += [text[start : braces.start()], braces[0][0] if braces[1] is None else formula(braces[1])]
        start = braces.end()
    return (*found, text[start:])


class Meanings(Protocol):
    """This gives a formula's names their meaning."""

    def value_of(self, name: str) -> Any: ...
    def field_of(self, holder: Any, field: str) -> Any: ...
    def call(self, function: str, arguments: list[Callable[[], Any]]) -> Any: ...
    def spend(self, work: int) -> None: ...


class Calculator:
    """No Python object's attribute, item or method is ever reached: each of those goes to `Meanings`."""

    def __init__(self, names: Meanings) -> None:
        self.names = names
        signs = SIGNS | {sign: self._charged(SIGNS[sign]) for sign in (ast.In, ast.NotIn)}
        self._library = SimpleEval(operators=signs, functions={}, names={}, allowed_attrs={})
        self._library.nodes = {kind: self._library.nodes[kind] for kind in _LIBRARY_NODES} | {
            ast.Name: lambda part: names.value_of(part.id),
            ast.Attribute: lambda part: names.field_of(self._part(part.value), part.attr.rstrip("_")),
            ast.Subscript: self._item,
            ast.Call: lambda part: names.call(part.func.id, [self._later(one) for one in part.args]),
            ast.List: self._row,
            ast.Tuple: self._row,
        }

    def work_out(self, what: Formula) -> Any:
        self.names.spend(len(what.parts))
        return self._part(what.tree)

    def _part(self, part: ast.AST) -> Any:
        return self._library.eval("", part)

    def _later(self, part: ast.expr) -> Callable[[], Any]:
        def work_out() -> Any:
            self.names.spend(sum(1 for _ in ast.walk(part)))
            return self._part(part)

        return work_out

    def _row(self, part: ast.List) -> ListValue:
        return ListValue(tuple(map(self._part, part.elts)))

    def _item(self, part: ast.Subscript) -> Any:
        within = self._part(part.value)
        if isinstance(within, CardValue):
            return self.names.field_of(within, word(self._part(part.slice)))
        self.names.spend(extent(within) // 8)
        return look_up(within, self._part(part.slice))

    def _charged(self, sign: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
        def charged(item: Any, within: Any) -> bool:
            self.names.spend(extent(within))
            return sign(item, within)

        return charged
