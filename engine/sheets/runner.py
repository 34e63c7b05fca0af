"""Carrying out steps."""

import ast
from collections.abc import Iterator

from engine import api
from engine.sheets import asking, counters, dice, order, overruling, piles
from engine.sheets.desk import Desk
from engine.sheets.formulas import formula
from engine.sheets.sheet import AUTOMA, CARD_RULE
from engine.sheets.step import ACTIONS, Step
from engine.sheets.values import plain, show

_TOP_CARD = Step.model_construct()


class Ended(Exception):  # noqa: N818
    """Leaves the steps that are under way, because the turn, phase, round or game is over."""

    def __init__(self, what: str) -> None:
        self.what = what


class Redraw(Exception):  # noqa: N818
    def __init__(self, name: str) -> None:
        self.name = name


class Runner:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.state, self.sheet = desk, desk.state, desk.sheet
        self.held: dict[str, str] = {}
        """The cards drawn in this turn, by name. They are on the table, so a reshuffle leaves them out."""
        self.again = False
        self._draws: list[str] = []

    def run(self, steps: list[Step], *, tried: bool = False, forced: bool = False) -> bool:
        """Whether any happened. A redraw goes back to the last that drew its card, or else to the list around."""
        drew: dict[str, int] = {}
        index, happened = 0, False
        while index < len(steps):
            before = len(self._draws)
            try:
                happened |= self.step(steps[index], tried=tried, forced=forced and not index)
            except Redraw as redraw:
                forced = False
                if redraw.name not in self._draws[before:]:
                    if redraw.name not in drew:
                        raise
                    index = drew[redraw.name]
                continue
            drew |= dict.fromkeys(self._draws[before:], index)
            index += 1
        return happened

    def step(self, step: Step, *, offered: bool = False, tried: bool = False, forced: bool = False) -> bool:
        """Whether it happened. The `if` of a choice or a button was read when it was `offered`.

        One that the table has `forced` on the automa has no conditions.
        """
        desk, rule, ids = self.desk, self.desk.rule, self.sheet.rule_ids
        desk.place = step.where_written
        desk.count("steps")
        desk.rule = ids[desk.one_of(step.rule, ids, "rule under [rules]")] if step.rule else rule
        try:
            with desk.deeper():
                happened = False
                if step.only_runs:
                    happened = self._run_lists(step, tried=tried, forced=forced)
                elif forced or ((offered or self._holds(step, tried=tried)) and self._is_confirmed(step)):
                    for _ in self._times(step):
                        if self._act(self._in_full(step)) and self._has_its_card(step):
                            happened, desk.place = True, step.where_written
                            self._carry_out(step)
                        desk.place = step.where_written
                if not happened:
                    self.run(step.else_)
                return happened or bool(step.else_)
        finally:
            desk.rule = rule

    def _holds(self, step: Step, *, tried: bool) -> bool:
        desk = self.desk
        holds = desk.holds(step.if_)
        if step.if_ and (tried or step.rule) and desk.turn.explain:
            names = dict.fromkeys(part.id for part in formula(step.if_).parts if isinstance(part, ast.Name))
            known = desk.state.table.values | (desk.me.values if desk.me else {})
            hidden = [name for name in names if name in desk.written.counters and desk.written.counters[name].hidden]
            shown = [name for name in names if name in known and name not in (*hidden, *self.sheet.answer_names)]
            facts = api.listed(f"{name} is {show(known[name])}" for name in shown)
            told = f"{'It holds' if holds else 'It does not hold'} that {step.if_}{f': {facts}' * bool(facts)}."
            desk.why(told, minor=holds or not (tried and facts))
        return holds

    def _is_confirmed(self, step: Step) -> bool:
        if step.if_yes and not asking.yes(self.desk, step.if_yes):
            return False
        return not (step.if_no and asking.yes(self.desk, step.if_no))

    def _times(self, step: Step) -> Iterator[None]:
        """Yields each time that the step is due."""
        desk = self.desk
        if step.repeat:
            for _ in range(desk.number(step.repeat)):
                desk.count("steps")
                yield
        elif step.while_:
            while desk.holds(step.while_):
                desk.count("steps")
                yield
        elif step.each:
            yield from self._each(step, step.each)
        else:
            yield

    def _each(self, step: Step, what: str) -> Iterator[None]:
        desk = self.desk
        if what != AUTOMA:
            for copy in piles.fitting(desk, what, step):
                desk.count("steps")
                desk.name_card(step.as_ or "card", copy)
                yield
            return
        for automa in sorted(self.state.automas, key=lambda one: self.state.order.index(one.id)):
            with desk.as_automa(automa):
                desk.count("steps")
                if "where" in ACTIONS.get(step.action, ()) or desk.holds(step.where):
                    yield

    def _in_full(self, step: Step) -> Step:
        """With the names in braces worked out."""
        desk, found = self.desk, {}
        for part in step.with_braces:
            known, what = (desk.written.dice, "die") if part == "roll" else (self.sheet.piles, "pile")
            found[part] = desk.one_of(getattr(step, part), known, what)
        return step.model_copy(update=found) if found else step

    def _has_its_card(self, step: Step) -> bool:
        """To play a pile is to draw its top card first."""
        return step.play not in self.sheet.piles or self.draw(step.play or "", "card", _TOP_CARD)

    def _act(self, step: Step) -> bool:
        """Whether the action found something to do."""
        desk, name = self.desk, step.as_ or ""
        if step.draw:
            return self.draw(step.draw, name, step)
        if step.find:
            desk.name_card(name, copy := overruling.found(desk, step, piles.pick(desk, step.find, step)))
            return bool(copy)
        if step.move or step.remove:
            return piles.move(desk, step)
        if step.first:
            return overruling.first_possible(
                desk, step.first_names, lambda index, forced: self.step(step.first[index], tried=True, forced=forced)
            )
        if step.ask:
            return self._ask(step, name)
        if step.shuffle:
            piles.shuffle(desk, step.shuffle, step.with_)
        elif step.sort:
            desk.pile(step.sort)[:] = piles.fitting(desk, step.sort, step)
        elif step.roll:
            dice.roll(desk, step, step.roll, name)
        return True

    def _carry_out(self, step: Step) -> None:
        desk = self.desk
        for written, source in step.set.items():
            name = desk.one_of(written, desk.written.counters, "counter")
            with counters.noted(desk, name):
                counters.put(desk, name, counters.worked_out(desk, name, source))
        due = []
        for written, amount in step.add.items():
            with counters.noted(desk, name := desk.one_of(written, desk.written.counters, "counter")):
                due += counters.add(desk, name, desk.number(amount))
        if step.say:
            desk.tell("do", desk.fill(step.say))
        if step.note:
            desk.tell("note", desk.fill(step.note))
        if step.why:
            desk.why(desk.fill(step.why))
        self.run(due)
        if step.play:
            self._play(step)
        if step.run:
            self._run_lists(step)
        self.run(step.do)
        desk.place = step.where_written
        order.change(desk, step)
        self._leave(step)

    def _run_lists(self, step: Step, *, tried: bool = False, forced: bool = False) -> bool:
        """Braces may name no list or several, as a card's actions do. Under `first`, one that happens is the last."""
        desk, lists = self.desk, self.desk.written.steps
        desk.place = step.where_written
        parts = (part for one in step.run for part in (desk.fill(one).split(",") if "{" in one else [one]))
        names = list(filter(None, map(str.strip, parts)))

        def attempt(index: int, forced: bool = False) -> bool:
            desk.place = step.where_written
            return self.run(lists[desk.one_of(names[index], lists, "list under [steps]")], tried=tried, forced=forced)

        if tried:
            return overruling.first_possible(desk, names, attempt, forced=forced)
        return sum(map(attempt, range(len(names)))) > 0

    def _leave(self, step: Step) -> None:
        state = self.state
        self.again |= step.again
        if step.winner:
            state.winners = list(filter(None, [order.seat_named(self.desk, step.winner)]))
            raise Ended("game")
        if step.pass_:
            self._pass()
        if step.end == "game after this round":
            state.last_round = True
        elif step.end == "game after last turns":
            state.last_turns = len(state.lap) if state.last_turns is None else state.last_turns
        elif step.end:
            raise Ended(step.end)
        if step.pass_:
            raise Ended("turn")
        if step.redraw:
            raise Redraw(step.redraw)

    def _pass(self) -> None:
        automa = self.desk.automa("`pass` is said of one automa")
        if automa.id not in self.state.passed:
            self.state.passed.append(automa.id)
            self.desk.tell("note", f"{automa.name} passes.")

    # Cards

    def draw(self, name: str, as_name: str, step: Step) -> bool:
        desk, place = self.desk, self.desk.place
        self.held.pop(as_name, None)
        if not desk.pile(name):
            self._refill(name)
            desk.place = place
        desk.name_card(as_name, copy := piles.pick(desk, name, step))
        if not copy:
            return False
        piles.put(desk, [copy], step.to or self.sheet.piles[name].discard)
        self.held[as_name] = copy
        self._draws.append(as_name)
        card, who = self.sheet.card(copy), desk.me.name if desk.me else "The table"
        desk.drawn.append(card)
        if step.hidden:
            desk.turn.say("tally", "", tag=f"drawn:{card.id}")
        else:
            face = self.sheet.faces[card.id] if as_name == "card" else None
            desk.why(f"{who} draws {card.name}.", CARD_RULE + card.id, reveals=True, tag=f"drawn:{card.id}", card=face)
        return True

    def _refill(self, name: str) -> None:
        desk, pile = self.desk, self.sheet.piles[name]
        self.run(pile.when_empty)
        if desk.pile(name) or pile.empty == "nothing":
            return
        if pile.empty == "reshuffle":
            piles.shuffle(desk, name, [pile.discard], frozenset(self.held.values()))
            if desk.pile(name):
                desk.why(f"The {name.replace('_', ' ')} is empty, and is shuffled anew.")
            return
        if pile.empty == "pass":
            self._pass()
        raise Ended({"pass": "turn", "end round": "round", "end game": "game"}[pile.empty])

    def _play(self, step: Step) -> None:
        desk, name = self.desk, step.play or ""
        if name in self.sheet.piles:
            name = "card"
        if not (card := desk.named(name)):
            return
        written, rule, outer = desk.written.cards[card.id], desk.rule, desk.named("card")
        desk.rule, desk.place = CARD_RULE + card.id, ("cards", card.id, "text")
        desk.name_card("card", card.copy)
        try:
            (desk.me or self.state.table).played = card.id
            told = f"{desk.me.name} plays {card.name}." if desk.me else f"{card.name} is played."
            desk.tell("note", told, tag=f"played:{card.id}", card=self.sheet.faces[card.id])
            desk.tell("do", desk.fill(written.text))
            self.run(written.do)
        finally:
            desk.rule = rule
            if name != "card":
                desk.name_card("card", outer.copy)

    # Questions

    def _ask(self, step: Step, name: str) -> bool:
        desk = self.desk
        if not (step.min or step.max or step.choices or step.from_ or step.form):
            counters.keep(desk, name, asking.yes(desk, step.ask or ""))
            return True
        text = desk.fill(step.ask or "")
        if step.from_:
            desk.name_card(name, copy := asking.card(desk, text, piles.fitting(desk, step.from_, step)))
            return bool(copy)
        if step.form:
            for blank, value in asking.numbers(desk, text, step).items():
                counters.keep(desk, blank, value)
        elif not step.choices:
            answer = asking.number(desk, text, desk.number(step.min or "0"), desk.number(step.max or "999"))
            counters.keep(desk, name, answer)
            desk.why(f"{text} You said {answer}.")
        elif picked := asking.choice(desk, text, step.choices):
            counters.keep(desk, name, plain(picked[0]))
            desk.why(f"{text} You said: {picked[0]}.")
            self.step(picked[1], offered=True)
        else:
            return False
        return True
