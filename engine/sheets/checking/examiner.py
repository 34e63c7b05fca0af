"""This module runs a sheet's examples."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from engine import api
from engine.sheets.game import GAME, SET_UP, Stuck
from engine.sheets.model.example import Arrangement, Example, Things
from engine.sheets.model.languages import original
from engine.sheets.model.lines import Finding
from engine.sheets.model.sheet import PLAYER, Sheet
from engine.sheets.play import counters
from engine.sheets.play.desk import Desk, Spot
from engine.sheets.play.rounds import BUTTON, Press
from engine.sheets.stand_in import command_for
from engine.sheets.values import Fault, among, id_of, key, same, show, signed

MOMENT = (
    "stage", "phase", "order", "lap", "up", "turns", "passed", "passed_before",
    "last_round", "last_turns", "ending", "presses", "random",
)  # fmt: skip
"""An example's `moment` may give these parts of the state."""
RECORDED = "recorded"
"""Under this key, a `moment` holds the corrections and overrulings that were made during the press."""


class _Loaded(api.Random):
    """These dice show what the example says."""

    rolls: list[Any] = []

    def choice(self, purpose: str, options: Any) -> Any:
        if purpose != "dice" or not self.rolls:
            return super().choice(purpose, options)
        wanted = self.rolls.pop(0)
        if (face := next((face for face in options if same(face, wanted)), None)) is None:
            raise Fault(f"The die has no face {api.quote(wanted)}.")
        return face


class OutOfAnswers(Exception):  # noqa: N818
    def __init__(self, question: api.Question) -> None:
        self.question = question


def failures(sheet: Sheet) -> list[Finding]:
    """Return how each example fails, with its place."""
    found: list[Finding] = []
    for number, example in enumerate(sheet.written.examples):
        try:
            faults = list(_Examiner(sheet, example).faults())
        except Stuck as stuck:
            faults = [f"The sheet stops at {sheet.lines.name(stuck.place)}: {stuck.fault}"]
        except (Fault, api.Refused) as error:
            faults = [str(error)]
        if faults:
            found.append((("examples", number), f"{api.quote(example.name)} fails. {' '.join(faults[:5])}"))
    return found


class _Examiner:
    def __init__(self, sheet: Sheet, example: Example) -> None:
        self.sheet, self.example, self.answers = sheet, example, list(example.answers)
        self.state = GAME.new(GAME.pack_of(sheet), example.seed, example.options)
        self.events: list[api.Event] = []
        self.new_copies = count(100_000)

    def faults(self) -> Iterator[str]:
        if not self.example.expect.model_fields_set:
            raise Fault("It expects nothing.")
        self._set_up()
        try:
            for label in self.example.press:
                self._press(label)
        except OutOfAnswers as stop:
            self.events.append(api.Event("note", stop.question.text))
            if faults := list(self._differences()):
                yield f"It has no answer to {api.quote(stop.question.text)}."
                yield from faults
            return
        if self.answers:
            yield f"Nothing asks for the answer {api.quote(show(self.answers[0]))}."
        self.events.append(api.Event("note", self.state.prompt))
        yield from self._differences()

    # What is given

    def _set_up(self) -> None:
        GAME.run(api.Turn(self.state, answerer=self._usual), SET_UP)
        moment = {name: value for name, value in self.example.moment.items() if name in MOMENT}
        self.state = GAME.saves.read(GAME.saves.write(self.state) | moment, self.state.pack)
        self.state.round = self.example.round or self.state.round
        for desk, things in self._each(self.example):
            self._lay_out(desk, things)
        for desk, things in self._each(self.example):
            for name, card in things.named.items():
                desk.name_card(api.match(name, self.sheet.card_names, "name of a card"), self._copies(desk, card)[0])
            for name, value in _flat(things.counters):
                self._give(desk, name, value)
        if problems := GAME.saves.audit(self.state):
            raise Fault(f"What it gives cannot be. {' '.join(problems)}")
        self.state.random = _Loaded(self.state.random.seed, self.state.random.counters, list(self.example.rolls))
        Press(Desk(api.Turn(self.state))).offer()

    def _usual(self, question: api.Question) -> api.Answers:
        """Set-up takes each default, or else the first answer. Of the automas, it takes those that are named."""
        answers: api.Answers = {}
        for field in question.fields:
            if isinstance(field, api.Several):
                named = self.example.moment.get("automas")
                named = named if isinstance(named, list) else list(self.example.automas)
                answers[field.id] = sorted((one.id for one in field.options), key=lambda id: id not in named)[
                    : field.least
                ]
            else:
                first = field.low if isinstance(field, api.Number) else field.options[0].id
                answers[field.id] = first if field.default is None else field.default
        return answers

    def _each(self, table: Arrangement) -> Iterator[tuple[Desk, Things]]:
        desk, automas = Desk(api.Turn(self.state)), {automa.name: automa for automa in self.state.automas}
        for name, things in [(self.state.automas[0].name, table), *table.automas.items()]:
            with desk.as_automa(automas[api.match(name, automas, "automa in this game")]):
                yield desk, things

    def _id(self, card: str) -> str:
        names = {one.name: id for id, one in self.sheet.cards.items()}
        typed = id_of(card)
        return key(typed) if key(typed) in self.sheet.cards else names[api.match(typed, names, "card")]

    def _piles(self, desk: Desk) -> list[list[str]]:
        return [pile for holder in (desk.automa(""), self.state.table) for pile in holder.piles.values()]

    def _copies(self, desk: Desk, card: str) -> list[str]:
        """`dawn` means each copy of the card, and `dawn#2` the one that a given pile lists so."""
        id = self._id(card)
        if "#" in card:
            return [f"{id}#{card.partition('#')[2]}x"]
        if copies := [copy for pile in self._piles(desk) for copy in pile if id_of(copy) == id]:
            return copies
        raise Fault(f"No pile holds {api.quote(card)}.")

    def _lay_out(self, desk: Desk, things: Things) -> None:
        """A pile that is given holds just those cards. Each is taken from another pile, if one has it."""
        piles = {api.match(name, self.sheet.piles, "pile"): cards for name, cards in things.piles.items()}
        spare = [copy for name in piles for copy in desk.pile(name)]
        given = [desk.pile(name) for name in piles]
        others = [spare, *(pile for pile in self._piles(desk) if all(pile is not one for one in given))]
        for pile, cards in zip(given, piles.values(), strict=True):
            pile.clear()
            for card in cards:
                id = self._id(card)
                if taken := next(((one, at) for one in others for at in one if id_of(at) == id), None):
                    taken[0].remove(taken[1])
                pile.append(self._copies(desk, card)[0] if "#" in card else f"{id}#{next(self.new_copies)}")
        held = set(self.state.copies)
        self.state.marks = {copy: marks for copy, marks in self.state.marks.items() if copy in held}
        for holder in self.state.holders:
            holder.named = {name: copy for name, copy in holder.named.items() if copy in held}

    def _spots(self, desk: Desk, typed: str) -> list[Spot]:
        card, _dot, name = typed.rpartition(".")
        if not card:
            return [desk.spot(name)]
        name = api.match(name, self.sheet.card_counters, "counter on a card")
        return [Spot(name, copy) for copy in self._copies(desk, card)]

    def _give(self, desk: Desk, name: str, value: Any) -> None:
        if key(name) in self.sheet.written.counters or "." in name:
            for spot in self._spots(desk, name):
                counters.put(desk, spot, value)
        else:
            known = [*self.sheet.written.counters, *self.sheet.written.options, *self.sheet.answer_names]
            option = self.sheet.written.options.get(name := api.match(name, known, "counter"))
            desk.holder(name, shared=bool(option and not option.per_automa)).values[name] = value

    # What is pressed

    def _press(self, label: str) -> None:
        offers = {id.removeprefix(BUTTON): id for id, _words in self.state.offers}
        offers |= {original(words) or str(words): id for id, words in self.state.offers}
        command = command_for(label if label in offers.values() else offers[api.match(label, offers, "button now")])
        recorded = self.example.moment.get(RECORDED)
        turn = api.Turn(self.state, recorded if isinstance(recorded, dict) else {}, self._answer)
        try:
            GAME.run(turn, command)
        finally:
            self.events += turn.events

    def _answer(self, question: api.Question) -> api.Answers:
        if len(self.answers) < len(question.fields):
            raise OutOfAnswers(question)
        self.events.append(api.Event("why", question.text))
        given = {field: show(self.answers.pop(0)) for field in question.fields}
        return {
            field.id: among(typed, [option.id for option in getattr(field, "options", ())]) or typed
            for field, typed in given.items()
        }

    # What is expected

    def _differences(self) -> Iterator[str]:
        expect = self.example.expect
        yield from self._unsaid()
        cited = {key(event.rule) for event in self.events if event.kind in ("do", "note")}
        yield from (f"No line of it cites {rule}." for rule in expect.cites if key(rule) not in cited)
        if expect.winner:
            winners = [self.state.name_of(seat) for seat in self.state.winners]
            kinds = [PLAYER if seat == PLAYER else "automa" for seat in self.state.winners]
            if not among(expect.winner, winners + kinds):
                yield f"The winner is {', '.join(winners) or 'nobody'}, not {expect.winner}."
        for desk, things in self._each(expect):
            for name, cards in things.piles.items():
                found = [id_of(copy) for copy in desk.pile(api.match(name, self.sheet.piles, "pile"))]
                if found != list(map(self._id, cards)):
                    yield f"{name} holds {', '.join(found) or 'nothing'}, not {', '.join(cards) or 'nothing'}."
            for name, card in things.named.items():
                if desk.named(name).id != self._id(card):
                    yield f"{name} is {show(desk.named(name))}, not {card}."
            for name, wanted in _flat(things.counters):
                values = [desk.counter(spot) for spot in self._spots(desk, name)]
                if not any(same(value, wanted) or same(show(value), wanted) for value in values):
                    yield f"{name} is {show(values[0])}, not {show(wanted)}."

    def _unsaid(self) -> Iterator[str]:
        lines = [str(event.text) for event in self.events if event.kind in ("do", "note") or _is_asked(event)]
        whole = rest = _compared(" ".join(lines))
        for words in self.example.expect.says:
            _before, found, after = rest.partition(_compared(words))
            if not found:
                order = " in that order" * (_compared(words) in whole)
                yield f"It does not say {api.quote(words)}{order}. It says: {' '.join(lines)[:400]}"
                break
            rest = f" {after}"
        unwanted = self.example.expect.never_says
        yield from (f"It says {api.quote(words)}." for words in unwanted if _compared(words) in whole)


def _is_asked(event: api.Event) -> bool:
    return event.kind == "why" and not event.rule


def _compared(text: str) -> str:
    """Only whole words count, in any letter case."""
    return f" {signed(text).replace('_', ' ')} "


def _flat(values: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """TOML reads the key `dawn.wear` as a table within a table."""
    for name, value in values.items():
        for part, one in value.items() if isinstance(value, dict) else [("", value)]:
            if not isinstance(one, int | str):
                raise Fault(f"{name} must be a whole number, a word, true or false.")
            yield f"{name}.{part}" if part else name, one
