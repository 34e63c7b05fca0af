"""This module proof-reads a sheet's formulas and texts: each name and word in them means something."""

import ast
import keyword
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Any

from rapidfuzz import fuzz, process

from engine import api
from engine.sheets import limits
from engine.sheets.formulas import BUILT_IN, FUNCTIONS, Formula, formula, pieces
from engine.sheets.model.lines import Finding
from engine.sheets.model.sheet import Sheet, strings_in
from engine.sheets.values import Fault, ListValue, TableValue, key, plain, signed


def nearest(name: str, keys: Collection[str], cutoff: int) -> str | None:
    """Return the key that a name most resembles. Unlike `api.nearest`, it folds no key again, which is slow."""
    found = process.extractOne(key(name[:200]), keys, scorer=fuzz.ratio, score_cutoff=cutoff)
    return found[0] if found else None


class Enough(Exception):  # noqa: N818
    pass


class FormulaProof:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.written = sheet, sheet.written
        self.found: list[Finding] = []
        self.names = dict.fromkeys(BUILT_IN, "a built-in name")
        self.kinds = {*sheet.cards, *(tag for card in sheet.cards.values() for tag in card.tags)}
        self.fields_read: set[str] = set()
        self.reads_any_field = False
        self.doubts: list[Finding] = []
        """These are likely slips, which do not stop a sheet from being played."""
        self._looked_up: set[tuple[str, str]] = set()
        self.parts = 0

    def report(self, place: api.Place, text: str) -> None:
        self.found.append((place, text))
        if len(self.found) >= 99:
            raise Enough("There may be more problems. Mend these first.")

    def known(self, place: api.Place, name: str | None, names: Collection[str], what: str) -> None:
        if name and "{" in name:
            self.text(place, name)
        elif name is not None and key(name) not in names:
            hint = api.suggest(name, sorted(names)) if names else "The sheet has none."
            self.report(place, f"{api.quote(name)} is no {what}. {hint}")

    def counter(self, place: api.Place, name: str) -> None:
        if "{" in name or not self.sheet.counter_of(key(name)):
            self.known(place, name, self.written.counters, "counter")

    def formulas(self, place: api.Place, part: Any, *names: str) -> None:
        for name in names if part else ():
            if (source := given(part, name)) is not None:
                self.formula((*place, name), source)

    def formula(self, place: api.Place, source: str) -> None:
        try:
            self.names_in(place, formula(source))
        except Fault as fault:
            self.report(place, str(fault))

    def data(self, place: api.Place, value: Any) -> None:
        for inner, text in strings_in(value, place):
            self.text(inner, text)

    def text(self, place: api.Place, text: str | None) -> None:
        try:
            for piece in pieces(text) if text else ():
                if isinstance(piece, Formula):
                    self.names_in(place, piece)
        except Fault as fault:
            self.report(place, str(fault))

    def names_in(self, place: api.Place, what: Formula) -> None:
        self.parts += len(what.parts)
        if self.parts > limits.FORMULA_PARTS:
            raise Enough(f"A sheet's formulas have at most {limits.FORMULA_PARTS:,} names, numbers and signs in all.")
        called = [part.func for part in what.parts if isinstance(part, ast.Call)]
        for part in what.parts:
            if isinstance(part, ast.Name) and part not in called:
                self.name(place, part.id)
            elif isinstance(part, ast.Attribute):
                self.field(place, part.value, part.attr.rstrip("_"))
            elif isinstance(part, ast.Call):
                self.call(place, part)
            elif isinstance(part, ast.Compare):
                self.words(place, part.left, part.comparators[0])
                self.words(place, part.comparators[0], part.left)
            elif isinstance(part, ast.BoolOp):
                self.both_sides(place, part)
            elif isinstance(part, ast.Subscript):
                self.reads_any_field |= self.is_card(part.value)
                self.rows(part)

    def both_sides(self, place: api.Place, sides: ast.BoolOp) -> None:
        """`level == 'easy' or 'hard'` would always hold."""
        first = sides.values[0]
        if isinstance(first, ast.Compare) and isinstance(sides.values[1], ast.Constant):
            both = ", ".join(map(ast.unparse, (first.comparators[0], sides.values[1])))
            example = f"{ast.unparse(first.left)} in [{both}]"
            self.report(place, f"Each side of `and` and `or` is a whole condition. For either value, write {example}.")

    def name(self, place: api.Place, name: str) -> None:
        choices = (key(one) for option in self.written.options.values() for one in option.choices)
        if name not in self.names and (name in self.kinds or name in choices):
            self.report(place, f"{api.quote(name)} is no name. As a word, it goes in single quotes: '{name}'.")
        elif name not in self.names and not api.nearest(name, self.names):
            self.report(place, f"{api.quote(name)} is no name in this sheet. A counter needs a line under [counters].")
        else:
            self.known(place, name, self.names, "name in this sheet")

    def is_card(self, part: ast.expr) -> bool:
        return isinstance(part, ast.Name) and part.id in (*self.sheet.card_names, "it")

    def field(self, place: api.Place, holder: ast.expr, field: str) -> None:
        self.fields_read.add(field)
        if isinstance(holder, ast.Name) and holder.id in self.sheet.piles:
            self.report(place, f"A pile has no fields. Write count({holder.id}), or top({holder.id}).{field}.")
        elif self.is_card(holder):
            self.known(place, field, self.sheet.blanks, "field of any card")

    def call(self, place: api.Place, call: ast.Call) -> None:
        name = ast.unparse(call.func)
        self.known(place, name, FUNCTIONS, "function")
        least, most = FUNCTIONS.get(name, (0, 99))
        if not least <= len(call.args) <= most:
            self.report(place, f"{name} takes {least if least == most else f'{least} to {most}'} in its brackets.")
        elif name == "count" and len(call.args) == 2:
            self.words(place, call.args[0], call.args[1])
        elif name == "counter":
            for word in _words_in(call.args[0]) if len(call.args) == 1 else ():
                self.counter(place, word)
        elif name == "total":
            for word in _words_in(call.args[1]):
                self.fields_read.add(key(word))
                self.known(place, word, self.sheet.blanks, "field of any card")

    def words(self, place: api.Place, subject: ast.expr, words: ast.expr) -> None:
        """A word that something is compared with must be one that it can be."""
        if allowed := self.words_for(subject):
            for word in _words_in(words):
                self.known(place, word or None, allowed, f"word for {ast.unparse(subject)}")
        elif isinstance(subject, ast.Attribute) and self.is_card(subject.value):
            printed = self.printed.get(subject.attr.rstrip("_"), ())
            for word in _words_in(words):
                # Only a near miss is a slip, since a draft may not have all its cards yet.
                if key(word) not in printed and word.isalpha() and (near := nearest(word, printed, 65)):
                    self.report(place, f"No card has {api.quote(word)} as its {subject.attr}. Did you mean {near}?")

    @cached_property
    def printed(self) -> dict[str, set[str]]:
        """Return the words that each field has on some card."""
        found: dict[str, set[str]] = {}
        for fields in self.sheet.fields.values():
            for name, value in fields.items():
                items = value.items if isinstance(value, ListValue) else [value]
                found.setdefault(name, set()).update(key(item) for item in items if isinstance(item, str))
        return found

    def words_for(self, subject: ast.expr) -> Collection[str]:
        if isinstance(subject, ast.Attribute):
            return self.kinds if subject.attr in ("tags", "id") else ()
        name = subject.id if isinstance(subject, ast.Name) else ""
        if name in (*self.sheet.piles, *self.sheet.card_names, "it", "drawn"):
            return self.kinds
        if name == "phase":
            return [key(phase.name) for phase in self.written.phases]
        holder = self.written.options.get(name) or self.written.counters.get(name)
        return [key(choice) for choice in holder.choices] if holder else ()

    def rows(self, lookup: ast.Subscript) -> None:
        """A table needs a row for each word that it is read by. The slip is in the table, so its line is named."""
        name, by = ast.unparse(lookup.value), ast.unparse(lookup.slice)
        if not isinstance(table := self.sheet.tables.get(name), TableValue) or (name, by) in self._looked_up:
            return
        self._looked_up.add((name, by))
        holder = self.written.options.get(by) or self.written.counters.get(by)
        words = holder.choices if holder else []
        if isinstance(lookup.slice, ast.Attribute) and self.is_card(lookup.slice.value):
            printed = (fields.get(lookup.slice.attr.rstrip("_")) for fields in self.sheet.fields.values())
            words = [word for word in dict.fromkeys(one for one in printed if isinstance(one, str)) if word]
        wanted = {signed(word): word for word in words if isinstance(plain(word), str) and "{" not in word}
        spare = {signed(row): row for row in self.written.tables[name] if signed(row) not in (*wanted, "else")}
        is_sure = by in self.written.options and "else" not in table.words
        for word in (word for row, word in wanted.items() if row not in table.words):
            if near := spare.get(nearest(word, list(spare), 60) or ""):
                found: Finding = (
                    ("tables", name, near),
                    f"{by} is never {api.quote(near)}. Did you mean {word}?",
                )
            elif "else" not in table.words:
                found = ("tables", name), f"This table has no row for {api.quote(word)}, which {by} can be."
            else:
                continue
            self.report(*found) if is_sure else self.doubts.append(found)


def given(part: Any, name: str) -> str | None:
    found: str | None = getattr(part, f"{name}_" if keyword.iskeyword(name) else name)
    return found


def _words_in(part: ast.expr) -> Iterator[str]:
    for one in part.elts if isinstance(part, ast.List | ast.Tuple) else [part]:
        if isinstance(one, ast.Constant) and isinstance(one.value, str):
            yield one.value
