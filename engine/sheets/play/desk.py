"""This module says what a sheet's names, formulas and texts mean just now, in one press at the table."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from engine import api
from engine.api import _
from engine.sheets import limits
from engine.sheets.formulas import Calculator, Formula, formula, pieces
from engine.sheets.model.sheet import PLAYER
from engine.sheets.model.state import Holder, SheetState
from engine.sheets.play.allowance import Allowance
from engine.sheets.play.voice import Voice
from engine.sheets.reading.source import sheet_of
from engine.sheets.values import (
    CardValue,
    Fault,
    ListValue,
    PileValue,
    Plain,
    TableValue,
    among,
    described,
    key,
    look_up,
    number,
    plain,
    same,
    show,
    word,
)

_TRUTHS = {"yes": True, "true": True, "no": False, "false": False}


class Spot(NamedTuple):
    """A spot is a counter, with the copy of the card that it is on, if it is on one."""

    name: str
    copy: str = ""


class Desk:
    def __init__(self, turn: api.Turn[SheetState]) -> None:
        self.turn, self.state = turn, turn.state
        self.sheet = sheet_of(turn.state.pack)
        self.written = self.sheet.written
        self.allowance, self._for_labels = Allowance(), Allowance(limits.WORK_FOR_LABELS)
        self.voice = Voice(turn, self.allowance)
        self.acting: Holder | None = None
        """This is the automa whose turn it is, or that `each` has come to."""
        self.it = ""
        self.drawn: list[CardValue] = []
        """These cards were drawn in this turn, in this order."""
        self.givers: dict[str, api.Place] = {}
        """For each name given to a card in this turn, this is the step that last gave it."""
        self.place: api.Place = ()
        """A fault names this as what was being worked on."""
        self._calculator = Calculator(self)
        self._unknown: frozenset[str] = frozenset()
        """A formula may not read these names just now."""

    def spend(self, work: int) -> None:
        self.allowance.spend(work)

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

    def named(self, name: str) -> CardValue:
        return self.sheet.card((self.me or self.state.table).named.get(name, self.state.table.named.get(name, "")))

    def name_card(self, name: str, copy: str) -> None:
        self._keeper(name).named[name] = copy
        self.givers[name] = self.place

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

    def pile_with(self, card: CardValue) -> list[str]:
        for holder in self.state.holders:
            self.spend(len(holder.piles) // 8 + sum(map(len, holder.piles.values())) // 32)
            for pile in holder.piles.values():
                if card.copy in pile:
                    return pile
        return []

    def name_of(self, automa: Holder) -> api.Words:
        return self.sheet.languages.words(automa.name)

    def own(self, title: api.Words, *, shared: bool) -> api.Words:
        """Return the title of a pile or a counter, with its automa's name if there are several."""
        if shared or self.me is None or len(self.state.automas) == 1:
            return title
        return _("{thing} of {automa}", thing=title, automa=self.name_of(self.me))

    def pile_title(self, name: str) -> api.Words:
        return self.own(self.sheet.title("piles", name), shared=self.sheet.piles[name].shared)

    # Counters

    def spot(self, written: str) -> Spot:
        """Return the counter of a name that braces may work out."""
        if (found := self.sheet.counter_of(name := key(self.fill(written)))) is None:
            raise Fault(f"{api.quote(name)} is no counter. {api.suggest(name, self.written.counters)}")
        return Spot(found[0], self.named(found[1]).copy if found[1] else "")

    def counter(self, spot: Spot) -> Plain:
        counter = self.written.counters[spot.name]
        if spot.name in self._unknown:
            raise Fault("It is a secret.")
        if not counter.per_card:
            return self._kept(spot.name, shared=counter.shared)
        if (found := self.state.marks.get(spot.copy, {}).get(spot.name)) is not None:
            return found
        if counter.choices:
            return plain(among(counter.first, counter.choices) or counter.choices[0])
        with self.allowance.deeper(4):
            start = self.about(spot.copy, counter.first)
        return bool(start) if counter.is_switch else number(start)

    def for_counter(self, name: str, source: str) -> Any:
        """A counter's own words need no quotes."""
        return among(source, self.written.counters[name].choices) or self.value(source)

    def _kept(self, name: str, *, shared: bool) -> Plain:
        if (found := self.holder(name, shared=shared).values.get(name)) is None:
            raise Fault(f"{name} has no value yet. Options come first, then counters, each in the order written.")
        return found

    # Texts

    def words(self, text: str) -> api.Words:
        """Return a text with its formulas worked out, in each of the sheet's languages."""
        return self.sheet.languages.each(lambda language: self.fill(text, language))

    def fill(self, text: str, language: str = "") -> str:
        self.spend(1 + len(text) // 100)
        text = self.sheet.languages.translated(text, language)
        if "{" not in text and "}" not in text:
            return text
        with self.allowance.deeper(2):
            filled = self._joined("", (self._piece(one, language) for one in self._pieces(text)))
        self.spend(len(filled) // 10)
        return filled

    def _pieces(self, text: str) -> tuple[str | Formula, ...]:
        return self.sheet.pieces.get(text) or pieces(text)

    def _piece(self, piece: str | Formula, language: str) -> str:
        return piece if isinstance(piece, str) else self.shown(self._calculator.work_out(piece), language)

    def shown(self, value: Any, language: str) -> str:
        """Return a value as it stands in a text. Lists may hold lists without end, so each is paid for as it comes."""
        if isinstance(value, TableValue):
            raise Fault("A whole table cannot be shown. Name its row, as in table[level].")
        if isinstance(value, ListValue):
            items = ("no cards",) if isinstance(value, PileValue) and not value else value.items
            self.spend(1 + len(items) // 2)
            return self._joined(", ", (self.shown(item, language) for item in items))
        if isinstance(value, str):
            return self.fill(value, language)
        return self.sheet.languages.translated(show(value), language)

    def _joined(self, joint: str, parts: Iterator[str]) -> str:
        kept, length = [], -len(joint)
        for part in parts:
            kept.append(part)
            if (length := length + len(joint) + len(part)) > 2 * limits.TEXT:
                raise Fault(f"A text has come to more than {2 * limits.TEXT:,} characters.")
        return joint.join(kept)

    def foreseen(self, text: str, unknown: frozenset[str]) -> api.Words:
        """Return the text of a step that is not due yet. A part that is secret or cannot be known shows as dots."""

        def piece(one: str | Formula, language: str) -> str:
            try:
                return self._piece(one, language)
            except Fault:
                return "…"

        def word(language: str) -> str:
            filled = "".join(piece(one, language) for one in self._pieces(languages.translated(text, language)))
            return " ".join(filled[: 2 * limits.LABEL].split()).removesuffix(".")[: limits.LABEL]

        allowance, languages = self.allowance, self.sheet.languages
        self.allowance, self._unknown = self._for_labels, self.sheet.secrets | unknown
        try:
            return languages.each(word) if self.allowance.work_left > 0 else "…"
        except Fault:
            return "…"
        finally:
            self.allowance, self._unknown = allowance, frozenset()

    def name_among(self, written: str, names: Collection[str], what: str) -> str:
        """Return a name that braces may work out."""
        if (name := key(self.fill(written))) not in names:
            raise Fault(f"{api.quote(name)} is no {what}. {api.suggest(name, names)}")
        return name

    # Formulas

    def value(self, source: str) -> Any:
        if len(source) < 8 and source.isdecimal():
            self.spend(1)
            return int(source)
        return self._calculator.work_out(self.sheet.formulas.get(source) or formula(source))

    def number(self, source: str) -> int:
        return number(self.value(source))

    def holds(self, source: str | None) -> bool:
        return source is None or bool(self.value(source))

    def about(self, copy: str, source: str) -> Any:
        """Work out a formula in which `it` is this card."""
        before, self.it = self.it, copy
        try:
            return self.value(source)
        finally:
            self.it = before

    def value_of(self, name: str) -> Any:
        sheet, written, table = self.sheet, self.written, self.state.table
        if name == "it":
            return sheet.card(self.it)
        if name in self._unknown:
            raise Fault("It is a secret.")
        if name in written.counters:
            return self.counter(Spot(name, self.named("card").copy if name in sheet.card_counters else ""))
        if name in written.options:
            return self._kept(name, shared=not written.options[name].per_automa)
        if name in sheet.card_names:
            return self.named(name)
        if name in sheet.piles:
            self.spend(len(pile := self.pile(name)) // 2)
            return PileValue(tuple(map(sheet.card, pile)))
        if name == "drawn":
            self.spend(len(self.drawn) // 8)
            return PileValue(tuple(self.drawn))
        if name in sheet.tables:
            return sheet.tables[name]
        if name in written.formulas:
            with self.allowance.deeper(4):
                return self.value(written.formulas[name])
        if name in sheet.answer_names:
            return (self.me or table).values.get(name, table.values.get(name, 0))
        return _TRUTHS[name] if name in _TRUTHS else self._built_in(name)

    def _built_in(self, name: str) -> Any:
        state = self.state
        meanings: dict[str, Callable[[], Any]] = {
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
        if isinstance(holder, TableValue):
            return look_up(holder, field)
        if not isinstance(holder, CardValue):
            raise Fault(f"Only a card or a table has a field such as {field}, but this is {described(holder)}.")
        if field in self.sheet.card_counters:
            return self.counter(Spot(field, holder.copy))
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
            return self.counter(
                self.spot(" ".join(one if isinstance(one, str) else word(one) for one in [first, *rest]))
            )
        if function == "abs":
            return abs(number(first))
        if function == "plural":
            self.spend(10)
            noun, *nouns = (one[: limits.LABEL] if isinstance(one, str) else word(one) for one in rest)
            return f"{number(first)} {noun if first == 1 else nouns[0] if nouns else noun + 's'}"
        if function == "position":
            return self._of_many(function, rest[0], [first]) if rest else self._position(first)
        return self._of_many(function, first, rest)

    def _position(self, card: Any) -> int:
        if not isinstance(card, CardValue) or self._unknown:
            raise Fault(f"position needs a card, but this is {described(card)}.")
        return pile.index(card.copy) + 1 if (pile := self.pile_with(card)) else 0

    def _of_many(self, function: str, many: Any, rest: list[Any]) -> Any:
        if not isinstance(many, ListValue):
            raise Fault(f"{function} needs a pile or a list, but this is {described(many)}.")
        items = many.items
        if function in ("top", "bottom"):
            return items[0 if function == "top" else -1] if items else CardValue()
        self.spend(len(items) * len(rest))
        if function == "position":
            return next((at for at, item in enumerate(items, 1) if same(item, rest[0])), 0)
        if function == "total":
            return sum(number(self.field_of(card, word(rest[0]))) for card in items)
        return sum(same(item, rest[0]) for item in items) if rest else len(items)
