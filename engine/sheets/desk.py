"""One press at the table: what a sheet's names mean just now, what is told, and how much has been done."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any

from engine import api
from engine.sheets import limits
from engine.sheets.formulas import Calculator, Formula, formula, pieces
from engine.sheets.reading import sheet_of
from engine.sheets.sheet import PLAYER, STEPS_RULE
from engine.sheets.state import Holder, SheetState
from engine.sheets.values import Cards, Drawn, Fault, Lookup, Row, described, key, look_up, number, same, show, word

_ALLOWED = {
    "steps": limits.STEPS_A_PRESS,
    "lines": limits.LINES_A_PRESS,
    "reasons": limits.REASONS_A_PRESS,
    "choices": limits.CHOICES_A_PRESS,
    "characters": limits.LETTERS_A_PRESS,
    "questions": limits.QUESTIONS_A_PRESS,
}
_TRUTHS = {"yes": True, "true": True, "no": False, "false": False}


class Desk:
    def __init__(self, turn: api.Turn[SheetState]) -> None:
        self.turn, self.state = turn, turn.state
        self.sheet = sheet_of(turn.state.pack)
        self.written = self.sheet.written
        self.acting: Holder | None = None
        """The automa whose turn it is, or that `each` has come to."""
        self.it = Drawn()
        self.drawn: list[Drawn] = []
        """The cards drawn in this turn, in order."""
        self.place: api.Place = ()
        """What is being worked on, for a fault to name."""
        self.rule = ""
        self.heading: tuple[str, str] | None = None
        """A seat and a heading that wait for their first line."""
        self._calculator = Calculator(self)
        self._used: Counter[str] = Counter()
        self._depth = 0
        self.work_left = limits.WORK_A_PRESS

    # Limits

    def count(self, what: str, amount: int = 1) -> None:
        self._used[what] += amount
        if what == "steps":
            self.spend(limits.WORK_A_STEP * amount)
        if what == "questions" and limits.WORK_A_PRESS - self.work_left > limits.WORK_BEFORE_A_QUESTION:
            raise Fault("One press has had too many formulas and cards to work through before a question.")
        if self._used[what] > _ALLOWED[what]:
            raise Fault(f"One press has come to more than {_ALLOWED[what]:,} {what}. Does it go round in a loop?")

    def has_room(self, what: str) -> bool:
        """Counts one of those things that are left out past their limit, and never stop a turn."""
        self._used[what] += 1
        return self._used[what] <= _ALLOWED[what]

    def spend(self, work: int) -> None:
        self.work_left -= work
        if self.work_left < 0:
            raise Fault("One press has had too many formulas and cards to work through. Does it go round in a loop?")

    @contextmanager
    def deeper(self, by: int = 1) -> Iterator[None]:
        self._depth += by
        try:
            if self._depth > limits.DEPTH:
                raise Fault(f"Steps, formulas or texts are more than {limits.DEPTH} deep. Does one use itself?")
            yield
        finally:
            self._depth -= by

    # Whose things are meant

    @property
    def me(self) -> Holder | None:
        return self.acting or (self.state.automas[0] if len(self.state.automas) == 1 else None)

    def automa(self, why: str) -> Holder:
        if (me := self.me) is None:
            if not self.state.automas:
                raise Fault(f"{why}, and the automas are not set up yet.")
            raise Fault(f'{why}, and it is no automa\'s turn. Put this in a step with each = "automa".')
        return me

    def holder(self, name: str, *, shared: bool) -> Holder:
        return self.state.table if shared else self.automa(f"Each automa has its own {name}")

    @contextmanager
    def as_automa(self, automa: Holder | None) -> Iterator[None]:
        before, self.acting = self.acting, automa
        try:
            yield
        finally:
            self.acting = before

    def pile(self, name: str) -> list[str]:
        pile = self.holder(name, shared=self.sheet.piles[name].shared).piles.setdefault(name, [])
        self.spend(1 + len(pile) // 8)
        return pile

    def named(self, name: str) -> Drawn:
        return self.sheet.card((self.me or self.state.table).named.get(name, self.state.table.named.get(name, "")))

    def name_card(self, name: str, copy: str) -> None:
        self._keeper(name).named[name] = copy

    def keep(self, name: str, value: Any) -> None:
        """Keep a roll or an answer."""
        self._keeper(name).values[name] = value

    def _keeper(self, name: str) -> Holder:
        """What is named outside any automa's turn holds for all of them."""
        if self.me is None:
            for automa in self.state.automas:
                automa.named.pop(name, None)
                automa.values.pop(name, None)
        return self.me or self.state.table

    def pile_with(self, card: Drawn) -> list[str]:
        for holder in (self.state.table, *self.state.automas):
            self.spend(len(holder.piles) // 8 + sum(map(len, holder.piles.values())) // 32)
            for pile in holder.piles.values():
                if card.copy in pile:
                    return pile
        return []

    # Formulas

    def value(self, source: str) -> Any:
        return self._calculator.work_out(formula(source))

    def number(self, source: str) -> int:
        return number(self.value(source))

    def holds(self, source: str | None) -> bool:
        return source is None or bool(self.value(source))

    def about(self, copy: str, source: str) -> Any:
        """A formula in which `it` is this card."""
        before, self.it = self.it, self.sheet.card(copy)
        try:
            return self.value(source)
        finally:
            self.it = before

    def fill(self, text: str) -> str:
        """A text with its formulas worked out."""
        self.spend(1 + len(text) // 100)
        if "{" not in text and "}" not in text:
            return text
        filled = ""
        with self.deeper(2):
            for piece in pieces(text):
                filled += show(self._calculator.work_out(piece), self.fill) if isinstance(piece, Formula) else piece
                if len(filled) > 2 * limits.TEXT:
                    raise Fault(f"A text has come to more than {2 * limits.TEXT:,} characters.")
        self.spend(len(filled) // 10)
        return filled

    def one_of(self, written: str, names: Collection[str], what: str) -> str:
        """A name that braces may work out."""
        if (name := key(self.fill(written))) not in names:
            raise Fault(f"{api.quote(name)} is no {what}. {api.suggest(name, names)}")
        return name

    def value_of(self, name: str) -> Any:
        sheet, written, table = self.sheet, self.written, self.state.table
        if name in written.counters or name in written.options:
            shared = written.counters[name].shared if name in written.counters else not written.options[name].per_automa
            if (found := self.holder(name, shared=shared).values.get(name)) is None:
                raise Fault(f"{name} has no value yet. Options come first, then counters, each in the order written.")
            return found
        if name in sheet.card_names:
            return self.named(name)
        if name in sheet.piles:
            self.spend(len(pile := self.pile(name)) // 2)
            return Cards(tuple(map(sheet.card, pile)))
        if name == "drawn":
            self.spend(len(self.drawn) // 8)
            return Cards(tuple(self.drawn))
        if name in sheet.tables:
            return sheet.tables[name]
        if name in written.formulas:
            with self.deeper(4):
                return self.value(written.formulas[name])
        if name in sheet.answer_names:
            return (self.me or table).values.get(name, table.values.get(name, 0))
        return _TRUTHS[name] if name in _TRUTHS else self._built_in(name)

    def _built_in(self, name: str) -> Any:
        state = self.state
        meanings: dict[str, Callable[[], Any]] = {
            "it": lambda: self.it,
            "round": lambda: state.round,
            "phase": lambda: self.sheet.phases[state.phase].name,
            "turn": lambda: state.turns.get(self.me.id if self.me else PLAYER, 0) + 1,
            "automa": lambda: self.automa("`automa` is the name of one automa").name,
            "automas": lambda: len(state.automas),
            "passed": lambda: self.automa("`passed` is said of one automa").id in state.passed,
            "player_passed": lambda: PLAYER in state.passed,
            "first_to_pass": lambda: next(map(state.name_of, state.passed or state.passed_before), ""),
            "starter": lambda: state.name_of(state.order[0]) if state.order else "",
        }
        return meanings[name]()

    def field_of(self, holder: Any, field: str) -> Any:
        if isinstance(holder, Lookup):
            return look_up(holder, field)
        if not isinstance(holder, Drawn):
            raise Fault(f"Only a card or a table has a field such as {field}, but this is {described(holder)}.")
        if field not in self.sheet.blanks:
            raise Fault(f"No card has a field {field}. {api.suggest(field, self.sheet.blanks)}")
        return self.sheet.fields.get(holder.id, {}).get(field, self.sheet.blanks[field])

    def call(self, function: str, arguments: list[Callable[[], Any]]) -> Any:
        if across := {"highest": max, "lowest": min, "sum": sum}.get(function):
            each = []
            for automa in self.state.automas:
                with self.as_automa(automa):
                    each.append(number(arguments[0]()))
            return across(each or [0])  # type: ignore[operator]
        first, *rest = (argument() for argument in arguments)
        if function in ("min", "max"):
            return (min if function == "min" else max)(map(number, [first, *rest]))
        if function == "counter":
            return self.value_of(self.one_of(word(first), self.written.counters, "counter"))
        if function == "abs":
            return abs(number(first))
        if function == "plural":
            self.spend(10)
            noun, *nouns = (one[: limits.LABEL] if isinstance(one, str) else word(one) for one in rest)
            return f"{first} {nouns[0]}" if number(first) != 1 and nouns else api.plural(int(first), noun)
        if function == "position":
            if rest:
                return self._of_many(function, rest[0], [first])
            if not isinstance(first, Drawn):
                raise Fault(f"position needs a card, but this is {described(first)}.")
            return pile.index(first.copy) + 1 if (pile := self.pile_with(first)) else 0
        return self._of_many(function, first, rest)

    def _of_many(self, function: str, many: Any, rest: list[Any]) -> Any:
        if not isinstance(many, Cards | Row):
            raise Fault(f"{function} needs a pile or a list, but this is {described(many)}.")
        items = many.cards if isinstance(many, Cards) else many.items
        if function in ("top", "bottom"):
            return items[0 if function == "top" else -1] if items else Drawn()
        self.spend(len(items) * len(rest))
        if function == "position":
            return next((at for at, item in enumerate(items, 1) if same(item, rest[0])), 0)
        if function == "total":
            return sum(number(self.field_of(card, word(rest[0]))) for card in items)
        return sum(same(item, rest[0]) for item in items) if rest else len(items)

    # Telling

    def open_heading(self) -> None:
        if self.heading:
            (seat, text), self.heading = self.heading, None
            self.turn.begin(seat, text, automa=seat not in ("", PLAYER))

    def tell(self, kind: Any, text: str, rule: str = "", **details: Any) -> None:
        """Each line of a text is a line of the turn."""
        for line in filter(None, map(str.strip, text.splitlines())):
            self.count("lines")
            self.count("characters", len(line))
            self.open_heading()
            self.turn.say(kind, line, rule or self.rule, **details)

    def why(self, text: str, rule: str = "", **details: Any) -> None:
        if self.has_room("reasons"):
            self.open_heading()
            self.turn.why(rule or self.rule or STEPS_RULE.id, " ".join(text.split())[:300], **details)
