"""Proof-reading a sheet: every name means something, and every step's keys go together."""

import ast
import keyword
from collections.abc import Collection, Iterator
from typing import Any

from engine import api
from engine.sheets import limits
from engine.sheets.formulas import FUNCTIONS, Formula, formula, pieces
from engine.sheets.model import Card, Turns
from engine.sheets.options import read_value
from engine.sheets.sheet import AUTOMA, MOMENTS, PLAYER, Sheet
from engine.sheets.state import BUILT_IN
from engine.sheets.step import ACTIONS, LOOPS, Step
from engine.sheets.values import Fault, Lookup, among, key

_FORMULAS = ("if", "repeat", "while", "at", "count", "where", "most", "least", "reroll", "rerolls", "min", "max")
_TEXTS = ("if_yes", "if_no", "ask", "say", "note", "why", "label")
_PILES = ("draw", "find", "shuffle", "sort", "to", "under", "into", "from")
_CARD_KEYS = [field.alias or name for name, field in Card.model_fields.items()]


def problems_of(sheet: Sheet) -> list[tuple[api.Place, str]]:
    written = sheet.written
    if len(sheet.steps) > limits.STEPS:
        return [((), f"A sheet has at most {limits.STEPS:,} steps.")]
    if sum(card.count for card in written.cards.values()) > limits.CARDS:
        return [(("cards",), f"A sheet has at most {limits.CARDS} cards, copies included.")]
    if not (written.cards or sheet.steps):
        return [((), "The sheet has nothing to play. Give it [cards], or a turn under [steps].")]
    proof = Proof(sheet)
    try:
        proof.read_all()
    except _Enough as stop:
        proof.found.append(((), str(stop)))
    return proof.found


class _Enough(Exception):  # noqa: N818
    pass


class Proof:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.written = sheet, sheet.written
        self.found: list[tuple[api.Place, str]] = []
        self.names = dict.fromkeys(BUILT_IN, "a built-in name")
        self.kinds = {*sheet.cards, *(tag for card in sheet.cards.values() for tag in card.tags)}
        self.fields_read: set[str] = set()
        self.lists_run: set[str] = set(MOMENTS) - ({"turn"} if self.written.phases else set())
        self.reads_any_field = False
        self.parts = 0

    def report(self, place: api.Place, text: str) -> None:
        self.found.append((place, text))
        if len(self.found) >= 99:
            raise _Enough("There may be more problems. Mend these first.")

    def known(self, place: api.Place, name: str | None, names: Collection[str], what: str) -> None:
        if name and "{" in name:
            self.text(place, name)
        elif name is not None and key(name) not in names:
            hint = api.suggest(name, sorted(names)) if names else "The sheet has none."
            self.report(place, f"{api.quote(name)} is no {what}. {hint}")

    def read_all(self) -> None:
        self.declare()
        self.set_up()
        self.things()
        for step in self.sheet.steps:
            self.step(step)
        self.leftovers()

    def declare(self) -> None:
        sheet, written = self.sheet, self.written
        if "automas" in written.options:
            del self.names["automas"]
        parts = {part: getattr(written, part) for part in ("options", "counters", "tables", "formulas")}
        for part, names in ({"piles": sheet.piles} | parts).items():
            for name in names:
                self.claim((part, name), name, f"one of the {part}")
        self.names.setdefault("card", "a card")
        for step in sheet.steps:
            for name in filter(None, [step.as_, *step.form]):
                is_card = step.names_a_card
                if is_card or name not in written.counters:
                    self.claim((*step.where_written, "as"), name, "a card" if is_card else "a roll or an answer")

    def claim(self, place: api.Place, name: str, what: str) -> None:
        if not name.isidentifier() or keyword.iskeyword(name):
            self.report(place, f"{api.quote(name)} cannot be used in a formula. Choose a name that is another word.")
        elif self.names.setdefault(name, what) != what:
            self.report(place, f"{api.quote(name)} is {self.names[name]} already. Choose another name.")

    def set_up(self) -> None:
        written = self.written
        for name, option in written.options.items():
            self.formulas(("options", name), option, "if")
            self.text(("options", name, "ask"), option.ask)
            if option.max is not None and (option.choices or option.max < option.min):
                self.report(("options", name, "max"), "An option has choices, or a min and a max that is no lower.")
            elif option.default is not None:
                try:
                    read_value(name, option, option.default)
                except api.Refused as error:
                    self.report(("options", name, "default"), str(error))
            self.distinct(("options", name, "choices"), option.choices)
        self.formulas(("automas",), written.automas, "count")
        self.distinct(("automas",), [PLAYER, *self.sheet.automas] if written.automas else [])
        self.formulas(("rounds",), written.rounds, "count")
        self.seat(("rounds", "starts"), self.sheet.rounds.starts, "random")
        self.turns(("rounds",), self.sheet.rounds)
        for part in ("turns", "until", "passing", "prompt", "button"):
            if written.phases and part in self.sheet.rounds.model_fields_set:
                self.report(("rounds", part), "A sheet with phases gives this in each phase.")
        for index, phase in enumerate(written.phases):
            self.formulas(("phases", index), phase, "if")
            self.turns(("phases", index), phase)
        self.formulas(("score",), written.score, "automa", "player")

    def turns(self, place: api.Place, turns: Turns) -> None:
        self.formulas(place, turns, "turns", "until")
        self.text((*place, "prompt"), turns.prompt)
        self.text((*place, "button"), turns.button)

    def distinct(self, place: api.Place, labels: list[str]) -> None:
        if len({key(label) or label for label in labels}) < len(labels):
            self.report(place, "Two of these are the same.")

    def things(self) -> None:
        written = self.written
        for id, card in written.cards.items():
            self.formulas(("cards", id), card, "if")
            for field, value in {"text": card.text, **(card.model_extra or {})}.items():
                self.data(("cards", id, field), value)
        for name, pile in written.piles.items():
            for index, share in enumerate(pile.cards or ()):
                self.known(("piles", name, "cards", index), share.tag, self.kinds, "tag or card")
                self.formulas(("piles", name, "cards", index), share, "if", "count", "where")
        for name, counter in written.counters.items():
            self.formulas(("counters", name), counter, "min", "max")
            self.change(("counters", name, "start"), name, counter.start)
        for name, source in written.formulas.items():
            self.formula(("formulas", name), source)
        self.data(("tables",), written.tables)
        self.data(("dice",), written.dice)

    def step(self, step: Step) -> None:
        place, sheet = step.where_written, self.sheet
        self.keys(step)
        self.formulas(place, step, *_FORMULAS, "place")
        for part in _TEXTS:
            self.text((*place, part), getattr(step, part, None))
        for part in _PILES:
            self.known((*place, part), _given(step, part), sheet.piles, "pile")
        for name in step.with_:
            self.known((*place, "with"), name, sheet.piles, "pile")
        for part in ("move", "remove", "play"):
            self.known((*place, part), _given(step, part), sheet.piles | sheet.card_names, "pile or named card")
        self.known((*place, "each"), step.each, [AUTOMA, *sheet.piles], "pile, nor the word automa")
        self.known((*place, "redraw"), step.redraw, sheet.card_names, "named card")
        if step.rule and "{" in step.rule:
            self.text((*place, "rule"), step.rule)
        elif step.rule and key(step.rule) not in sheet.rule_ids:
            hint = api.suggest(step.rule, sheet.rule_ids.values())
            self.report((*place, "rule"), f"{api.quote(step.rule)} is no rule under [rules]. {hint}")
        if not (step.roll and step.roll.removeprefix("d").isdecimal() and 0 < int(step.roll.removeprefix("d")) <= 1000):
            self.known((*place, "roll"), step.roll, self.written.dice, "die under [dice], nor a number of sides")
        for part, changes in (("set", step.set), ("add", step.add)):
            for name, source in changes.items():
                self.known((*place, part, name), name, self.written.counters, "counter")
                self.change((*place, part, name), name, source)
        for name, blank in step.form.items():
            self.formulas((*place, "form", name), blank, "if", "min", "max", "default")
            self.text((*place, "form", name), blank.label)
        self.flow(step)

    def flow(self, step: Step) -> None:
        place = step.where_written
        if step.run:
            self.known((*place, "run"), step.run, self.written.steps, "list under [steps]")
            self.lists_run |= set(self.written.steps) if "{" in step.run else {key(step.run)}
        self.seat((*place, "starts"), step.starts, "next", "random")
        self.seat((*place, "winner"), step.winner)
        for seat in step.order:
            self.seat((*place, "order"), seat, *(("passing", "reverse", "random") if len(step.order) == 1 else ()))

    def keys(self, step: Step) -> None:
        place, written = step.where_written, step.written
        actions, loops = ([name for name in written if name in kind] for kind in (ACTIONS, LOOPS))
        if len(clash := actions + loops if step.each not in (None, AUTOMA) else max(actions, loops, key=len)) > 1:
            self.report(place, f"One step cannot have {api.listed(clash)}. Make two steps, or put one under do.")
            return
        for name in written:
            takers = [action for action, takes in (ACTIONS | LOOPS).items() if name in takes]
            if takers and not set(takers) & {*actions, *loops}:
                self.report((*place, name), f"`{name}` goes with {api.listed(takers, 'or')}.")
        if step.move and sum(map(bool, (step.to, step.under, step.into))) != 1:
            self.report(place, "A move needs one of to, under and into.")
        if step.sort and bool(step.most) == bool(step.least):
            self.report(place, "A sort needs one of most and least.")
        if sum(map(bool, (step.min or step.max, step.choices, step.from_, step.form))) > 1:
            self.report(place, "A question has one of max, choices, from and form.")
        if step.else_ and not (step.if_ or step.if_yes or step.if_no or actions or loops or step.play):
            self.report((*place, "else"), "`else` needs a step that may not happen: give this one an `if`.")
        self.distinct((*place, "choices"), [choice.label for choice in step.choices if not choice.if_])

    def seat(self, place: api.Place, text: str | None, *more: str) -> None:
        self.known(place, text, [PLAYER, AUTOMA, *map(key, self.sheet.automas), *more], "player or automa")

    def change(self, place: api.Place, name: str, source: str | None) -> None:
        counter = self.written.counters.get(name)
        if source and not (counter and among(source, counter.choices)):
            self.formula(place, source)

    def leftovers(self) -> None:
        for name in self.written.steps.keys() - self.lists_run:
            hint = f"Did you mean {near}?" if (near := api.nearest(name, set(MOMENTS) - {name}, 70)) else ""
            self.report(("steps", name), f"Nothing runs this list. {hint or f'A step does so with run = {name!r}.'}")
        meant = _CARD_KEYS + ([] if self.reads_any_field else sorted(self.fields_read))
        for id, card in self.written.cards.items():
            for field in (card.model_extra or {}).keys() - self.fields_read:
                if near := api.nearest(field, meant, 75):
                    self.report(("cards", id, field), f"Nothing reads this field. Did you mean {near}?")

    # Formulas and texts

    def formulas(self, place: api.Place, part: Any, *names: str) -> None:
        for name in names if part else ():
            if (source := _given(part, name)) is not None:
                self.formula((*place, name), source)

    def formula(self, place: api.Place, source: str) -> None:
        try:
            self.names_in(place, formula(source))
        except Fault as fault:
            self.report(place, str(fault))

    def data(self, place: api.Place, value: Any) -> None:
        if isinstance(value, dict | list):
            for part, item in value.items() if isinstance(value, dict) else enumerate(value):
                self.data((*place, part), item)
        elif isinstance(value, str):
            self.text(place, value)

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
            raise _Enough(f"A sheet's formulas have at most {limits.FORMULA_PARTS:,} names, numbers and signs in all.")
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
            elif isinstance(part, ast.Subscript):
                self.reads_any_field |= self.is_card(part.value)
                self.rows(place, part)

    def name(self, place: api.Place, name: str) -> None:
        choices = (key(one) for option in self.written.options.values() for one in option.choices)
        if name not in self.names and (name in self.kinds or name in choices):
            self.report(place, f"{api.quote(name)} is no name. As a word, it goes in single quotes: '{name}'.")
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
            for word in _words_in(call.args[0]):
                self.known(place, word, self.written.counters, "counter")
        elif name == "total":
            for word in _words_in(call.args[1]):
                self.fields_read.add(key(word))
                self.known(place, word, self.sheet.blanks, "field of any card")

    def words(self, place: api.Place, subject: ast.expr, words: ast.expr) -> None:
        """A word that something is compared with must be one that it can be."""
        if allowed := self.words_for(subject):
            for word in _words_in(words):
                self.known(place, word or None, allowed, f"word for {ast.unparse(subject)}")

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

    def rows(self, place: api.Place, lookup: ast.Subscript) -> None:
        table, option = self.sheet.tables.get(ast.unparse(lookup.value)), ast.unparse(lookup.slice)
        if isinstance(table, Lookup) and "else" not in table.words and option in self.written.options:
            for choice in self.written.options[option].choices:
                if not choice.isdecimal():
                    self.known(place, choice, table.words, f"row of {ast.unparse(lookup.value)}")


def _given(part: Any, name: str) -> str | None:
    found: str | None = getattr(part, f"{name}_" if keyword.iskeyword(name) else name)
    return found


def _words_in(part: ast.expr) -> Iterator[str]:
    for one in part.elts if isinstance(part, ast.List | ast.Tuple) else [part]:
        if isinstance(one, ast.Constant) and isinstance(one.value, str):
            yield one.value
