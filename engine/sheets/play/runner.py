"""This module carries out steps."""

import ast
from collections.abc import Callable

from engine import api
from engine.api import _
from engine.sheets.formulas import formula
from engine.sheets.model.languages import changed
from engine.sheets.model.sheet import AUTOMA, CARD_RULE
from engine.sheets.model.step import ACTIONS, SheetStep
from engine.sheets.play import asking, counters, dice, loops, overruling, piles, turn_order
from engine.sheets.play.desk import Desk
from engine.sheets.play.voice import EMPTY
from engine.sheets.values import plain

_TOP_CARD = SheetStep.model_construct()


class Ended(Exception):  # noqa: N818
    """This leaves the steps that are under way, because the turn, phase, round or game is over."""

    def __init__(self, what: str) -> None:
        self.what = what


class Redraw(Exception):  # noqa: N818
    def __init__(self, name: str) -> None:
        self.name = name


class Runner:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.state, self.sheet = desk, desk.state, desk.sheet
        self.held: dict[str, str] = {}
        """It holds the cards drawn in this turn, by name. They are on the table, so a reshuffle leaves them out."""
        self.again = False
        self._draws: list[str] = []

    def run(self, steps: list[SheetStep], *, tried: bool = False, forced: bool = False) -> bool:
        """Return whether any step happened. A redraw goes back to the last step that drew its card, or else to the list
        around.
        """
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

    def step(self, step: SheetStep, *, offered: bool = False, tried: bool = False, forced: bool = False) -> bool:
        """Return whether the step happened. The `if` of a choice or a button was read when it was `offered`.

        One that the table has `forced` on the automa has no conditions.
        """
        desk, rule, ids = self.desk, self.desk.voice.rule, self.sheet.rule_ids
        desk.place = step.where_written
        desk.allowance.count("steps")
        desk.voice.rule = ids[desk.name_among(step.rule, ids, "rule under [rules]")] if step.rule else rule
        try:
            with desk.allowance.deeper():
                happened = False
                if step.only_runs:
                    happened = self._run_lists(step, tried=tried, forced=forced)
                elif forced or self._is_due(step, offered=offered, tried=tried):
                    times: list[bool] = []
                    self._loop(step, lambda: times.append(self._once(step)))
                    happened = any(times)
                if not happened:
                    self.run(step.else_)
                return happened or bool(step.else_)
        finally:
            desk.voice.rule = rule

    def _holds(self, step: SheetStep, *, tried: bool) -> bool:
        desk = self.desk
        holds = desk.holds(step.if_)
        if step.if_ and (tried or step.rule) and desk.turn.explain:
            names = dict.fromkeys(part.id for part in formula(step.if_).parts if isinstance(part, ast.Name))
            known = desk.state.table.values | (desk.me.values if desk.me else {})
            parts = {name: "options" if name in desk.written.options else "counters" for name in names}
            facts = [
                _("{name}: {value}.", name=self.sheet.title(part, name), value=self.sheet.shown(known[name]))
                for name, part in parts.items()
                if name in known and name not in self.sheet.secrets and name not in self.sheet.answer_names
            ]
            told = _("The condition “{formula}” is met.") if holds else _("The condition “{formula}” is not met.")
            desk.voice.why(api.sentences(told.filled(formula=step.if_), *facts), minor=holds or not (tried and facts))
        return holds

    def _is_due(self, step: SheetStep, *, offered: bool, tried: bool) -> bool:
        def holds_and_is_confirmed() -> bool:
            return (
                (offered or self._holds(step, tried=tried))
                and (not step.if_yes or asking.confirmed(self.desk, step.if_yes))
                and not (step.if_no and asking.confirmed(self.desk, step.if_no))
            )

        return asking.afresh(holds_and_is_confirmed)

    def _once(self, step: SheetStep) -> bool:
        if happened := self._act(self._in_full(step)) and self._has_its_card(step):
            self.desk.place = step.where_written
            self._carry_out(step)
        self.desk.place = step.where_written
        return happened

    def _loop(self, step: SheetStep, act: Callable[[], None]) -> None:
        """Act each time that the step is due."""
        desk = self.desk
        if step.repeat:
            loops.repeat(desk, step.repeat, act)
        elif step.while_:
            while desk.holds(step.while_):
                desk.allowance.count("steps")
                act()
        elif step.each == AUTOMA:
            self._each_automa(step, act)
        elif step.each:
            loops.each_card(desk, step.each, step, act)
        else:
            act()

    def _each_automa(self, step: SheetStep, act: Callable[[], None]) -> None:
        desk = self.desk
        for automa in sorted(self.state.automas, key=lambda one: self.state.order.index(one.id)):
            with desk.as_automa(automa):
                desk.allowance.count("steps")
                if "where" in ACTIONS.get(step.action, ()) or desk.holds(step.where):
                    act()

    def _in_full(self, step: SheetStep) -> SheetStep:
        """Return the step with the names in braces worked out."""
        desk, found = self.desk, {}
        for part in step.with_braces:
            known, what = (desk.written.dice, "die") if part == "roll" else (self.sheet.piles, "pile")
            found[part] = desk.name_among(getattr(step, part), known, what)
        return step.model_copy(update=found) if found else step

    def _has_its_card(self, step: SheetStep) -> bool:
        """To play a pile is to draw its top card first."""
        return step.play not in self.sheet.piles or self.draw(step.play or "", "card", _TOP_CARD)

    def _act(self, step: SheetStep) -> bool:
        """Return whether the action found something to do."""
        desk, name = self.desk, step.as_ or ""
        if step.draw:
            return self.draw(step.draw, name, step)
        if step.find:
            return self._name(name, overruling.found(desk, step, piles.pick(desk, step.find, step)))
        if step.move or step.remove:
            return piles.move(desk, step)
        if step.first:
            return overruling.first_possible(
                desk, step.first, lambda index, forced: self.step(step.first[index], tried=True, forced=forced)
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

    def _name(self, name: str, copy: str) -> bool:
        """A search that finds nothing leaves alone a card that another step has named in this turn."""
        if copy or self.desk.givers.get(name, self.desk.place) == self.desk.place:
            self.desk.name_card(name, copy)
        return bool(copy)

    def _tell(self, step: SheetStep) -> None:
        desk = self.desk
        told = {kind: desk.words(text) for kind, text in (("do", step.say), ("note", step.note)) if text}
        picture = None
        if step.image:
            alt = desk.words(step.alt) if step.alt else next(iter(told.values()), "")
            picture, told = self.sheet.picture(step.image, "", alt), told or {"note": alt}
        for kind, words in told.items():
            desk.voice.tell(kind, words, card=picture)
        if step.why:
            desk.voice.why(changed(desk.words(step.why), lambda text: " ".join(text.split())[:300]))

    def _carry_out(self, step: SheetStep) -> None:
        desk = self.desk
        for written, source in step.set.items():
            with counters.noted(desk, spot := desk.spot(written)):
                counters.put(desk, spot, desk.for_counter(spot.name, source))
        due = []
        for written, amount in step.add.items():
            with counters.noted(desk, spot := desk.spot(written)):
                due += counters.add(desk, spot, desk.number(amount))
        self._tell(step)
        self.run(due)
        if step.play:
            self._play(step)
        if step.run:
            self._run_lists(step)
        self.run(step.do)
        desk.place = step.where_written
        turn_order.change(desk, step)
        self._leave(step)

    def _run_lists(self, step: SheetStep, *, tried: bool = False, forced: bool = False) -> bool:
        """Braces may name no list or several, as a card's actions do. Under `first`, one that happens is the last."""
        desk, lists = self.desk, self.desk.written.steps
        desk.place = step.where_written
        parts = (part for one in step.run for part in (desk.fill(one).split(",") if "{" in one else [one]))
        names = list(filter(None, map(str.strip, parts)))

        def attempt(index: int, forced: bool = False) -> bool:
            desk.place = step.where_written
            return self.run(
                lists[desk.name_among(names[index], lists, "list under [steps]")], tried=tried, forced=forced
            )

        if tried:
            return overruling.first_possible(
                desk, [SheetStep.model_construct(say=name) for name in names], attempt, forced
            )
        return sum(map(attempt, range(len(names)))) > 0

    def _leave(self, step: SheetStep) -> None:
        state = self.state
        self.again |= step.again
        if step.winner:
            state.winners = list(filter(None, [turn_order.seat_named(self.desk, step.winner)]))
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
            self.desk.voice.note(_("{automa} passes.", automa=self.desk.name_of(automa)))

    # Cards

    def draw(self, name: str, as_name: str, step: SheetStep) -> bool:
        desk, place = self.desk, self.desk.place
        self.held.pop(as_name, None)
        if not desk.pile(name):
            self._refill(name)
            desk.place = place
        desk.name_card(as_name, copy := piles.pick(desk, name, step))
        if not copy:
            self._tell_of_no_card(name)
            return False
        piles.put(desk, [copy], step.to or self.sheet.piles[name].discard)
        self.held[as_name] = copy
        self._draws.append(as_name)
        desk.drawn.append(card := self.sheet.card(copy))
        if step.hidden:
            desk.turn.say("tally", "", tag=f"drawn:{card.id}")
            return True
        face = self.sheet.faces[card.id]
        said = _("{automa} draws {card}.", automa=desk.name_of(desk.me)) if desk.me else _("{card} is drawn.")
        desk.voice.unsaid.append(said := said.filled(card=face.title))
        shown = face if as_name == "card" or face.picture else None
        desk.voice.why(said, CARD_RULE + card.id, reveals=True, tag=f"drawn:{card.id}", card=shown)
        return True

    def _tell_of_no_card(self, name: str) -> None:
        desk = self.desk
        if desk.pile(name):
            said = _("No card of “{pile}” fits, so none is drawn.", pile=desk.pile_title(name))
        else:
            said = _("“{pile}” is empty, so no card is drawn.", pile=desk.pile_title(name))
            desk.turn.say("tally", "", tag=EMPTY)
        desk.voice.unsaid.append(said)
        if not desk.voice.heading:
            desk.voice.why(said)

    def _refill(self, name: str) -> None:
        desk, pile, title = self.desk, self.sheet.piles[name], self.desk.pile_title(name)
        desk.voice.unsaid.append(_("“{pile}” has run out.", pile=title))
        self.run(pile.when_empty)
        desk.voice.unsaid.pop()
        if desk.pile(name) or pile.empty == "nothing":
            return
        if pile.empty == "reshuffle":
            piles.shuffle(desk, name, [pile.discard], frozenset(self.held.values()))
            if desk.pile(name):
                desk.voice.why(_("“{pile}” is empty, and is shuffled anew.", pile=title))
            return
        desk.voice.note(_("“{pile}” has run out.", pile=title))
        if pile.empty == "pass":
            self._pass()
        raise Ended({"pass": "turn", "end round": "round", "end game": "game"}[pile.empty])

    def _play(self, step: SheetStep) -> None:
        desk, voice, name = self.desk, self.desk.voice, step.play or ""
        if name in self.sheet.piles:
            name = "card"
        if not (card := desk.named(name)):
            return
        written, face = desk.written.cards[card.id], self.sheet.faces[card.id]
        rule, outer = voice.rule, desk.named("card")
        voice.rule, desk.place = CARD_RULE + card.id, ("cards", card.id, "text")
        desk.name_card("card", card.copy)
        try:
            (desk.me or self.state.table).played = card.id
            said = _("{automa} plays {card}.", automa=desk.name_of(desk.me)) if desk.me else _("{card} is played.")
            desk.allowance.count("lines")
            voice.note(said.filled(card=face.title), tag=f"played:{card.id}", card=face)
            voice.tell("do", desk.words(written.text))
            self.run(written.do)
        finally:
            voice.rule = rule
            if name != "card":
                desk.name_card("card", outer.copy)

    # Questions

    def _ask(self, step: SheetStep, name: str) -> bool:
        desk, text = self.desk, step.ask or ""
        if step.from_:
            pile = step.from_
            copy = asking.afresh(lambda: asking.card(desk, desk.words(text), piles.fitting(desk, pile, step)))
            return self._name(name, copy)
        if step.choices:
            if picked := asking.afresh(lambda: asking.choice(desk, desk.words(text), step.choices)):
                counters.keep(desk, name, plain(picked[0]))
                self.step(picked[1], offered=True)
            return bool(picked)
        if step.form:
            answers = asking.afresh(lambda: asking.numbers(desk, desk.words(text), step))
        elif step.min or step.max:
            answers = {name: asking.afresh(lambda: asking.amount(desk, desk.words(text), step))}
        else:
            answers = {name: asking.afresh(lambda: asking.yes(desk, desk.words(text)))}
        for kept_as, value in answers.items():
            counters.keep(desk, kept_as, value)
        return True
