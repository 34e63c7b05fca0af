"""This module runs rounds, phases and turns, from one press to the next time that the player is needed."""

from typing import cast, get_args

from engine import api
from engine.api import _
from engine.sheets.model.languages import changed
from engine.sheets.model.sheet import PLAYER
from engine.sheets.model.state import Ending, Holder
from engine.sheets.model.step import SheetStep
from engine.sheets.model.written import Phase
from engine.sheets.play import asking, corrections, scoring
from engine.sheets.play.desk import Desk
from engine.sheets.play.runner import Ended, Redraw, Runner
from engine.sheets.play.set_up import set_up
from engine.sheets.values import Fault

PASS, FINISH, BUTTON = "pass", "finish", "button:"


class Press:
    def __init__(self, desk: Desk) -> None:
        self.desk, self.state, self.sheet = desk, desk.state, desk.sheet
        self.runner = Runner(desk)
        self.began_round = self.began_phase = False
        self.moved: set[str] = set()
        """These automas have had a turn in this press."""

    @property
    def phase(self) -> Phase:
        return self.sheet.phases[self.state.phase]

    @property
    def phase_place(self) -> api.Place:
        return ("phases", self.state.phase) if self.sheet.written.phases else ("rounds",)

    # What is pressed

    def set_up(self) -> None:
        self.desk.voice.heading = ("", _("Set-up"))
        set_up(self.desk)
        self._run(self._list("setup"))
        self.state.stage = "between rounds"
        self._go_on()

    def press(self, what: str) -> None:
        state, desk = self.state, self.desk
        state.presses += 1
        if what == FINISH:
            state.ending = "game"
        elif button := desk.written.buttons.get(what.removeprefix(BUTTON)) if what.startswith(BUTTON) else None:
            desk.voice.heading = (PLAYER, dict(state.offers)[what])
            self._run([button], offered=True)
            if not button.ends_turn and state.ending in ("", "turn"):
                desk.voice.fill_the_blank(0)
                self.offer()
                return
        if state.stage == "turns" and state.lap[state.up] == PLAYER and state.ending != "game":
            self._player_turn(passes=what == PASS)
        self._go_on()

    def correct(self, command: api.Command) -> None:
        """Whatever the steps that it sets off bring to an end is closed by the press under way, or by the next."""
        with self.desk.as_automa(corrections.automa_of(self.desk, command)):
            self._run(corrections.correct(self.desk, command))
        self.offer()

    # Turns

    def _list(self, name: str) -> list[SheetStep]:
        return self.desk.written.steps.get(name, [])

    def _run(self, steps: list[SheetStep], *, offered: bool = False) -> None:
        self.runner.held.clear()
        self.desk.drawn.clear()
        self.desk.givers.clear()
        acting = self.desk.acting
        try:
            if offered:
                self.runner.step(steps[0], offered=True)
            else:
                self.runner.run(steps)
        except Ended as ended:
            self._end(cast(Ending, ended.what))
        except Redraw as redraw:
            raise Fault(f"No step before this one has drawn {redraw.name}, so there is none to go back to.") from None
        finally:
            self.desk.acting = acting

    def _end(self, what: Ending) -> None:
        self.state.ending = max(self.state.ending, what, key=get_args(Ending).index)

    def _is_done(self, seat: str) -> bool:
        self.desk.place = (*self.phase_place, "turns")
        if not self.phase.turn:
            return seat in self.state.turns
        turns = self.phase.turns
        with self.desk.as_automa(self._automa(seat)):
            return seat in self.state.passed or bool(turns and self.state.turns.get(seat, 0) >= self.desk.number(turns))

    def _automa(self, seat: str) -> Holder | None:
        return next((one for one in self.state.automas if one.id == seat), None)

    @property
    def _player_may_pass(self) -> bool:
        return bool(self.phase.turn) and (self.sheet.can_pass if self.phase.passing is None else self.phase.passing)

    def _is_over(self) -> bool:
        """A player who can neither pass nor run out of turns is done when the automas are."""
        limited = self._player_may_pass or self.phase.turns or not self.phase.turn
        return all(self._is_done(seat) for seat in self.state.lap if seat != PLAYER or limited)

    def _player_turn(self, *, passes: bool) -> None:
        if self._is_done(PLAYER):
            self._next_seat()
            return
        self.desk.voice.heading = self.desk.voice.heading or (PLAYER, _("Your turn"))
        if passes:
            self.state.passed.append(PLAYER)
            self.desk.voice.note(_("You pass."))
        if self.phase.turn:
            self._run(self._list("player_turn"))
        self._end_turn(PLAYER)

    def _automa_turn(self, automa: Holder) -> None:
        voice = self.desk.voice
        voice.heading = (automa.id, _("{automa}'s turn", automa=self.desk.name_of(automa)))
        voice.open_heading()
        voice.unsaid.clear()
        lines = voice.lines
        self.desk.turn.say("tally", "", tag=f"turns:{automa.name}")
        self.moved.add(automa.id)
        with self.desk.as_automa(automa):
            self.runner.again = True
            while self.runner.again and self.state.ending in ("", "turn") and automa.id not in self.state.passed:
                self.runner.again = False
                self._run(self.phase.turn)
            voice.fill_the_blank(lines)
            self._end_turn(automa.id)

    def _end_turn(self, seat: str) -> None:
        self.state.turns[seat] = self.state.turns.get(seat, 0) + 1
        self.desk.place = (*self.phase_place, "until")
        if self.state.ending in ("", "turn"):
            self.state.ending = "phase" if self.phase.until and any(map(self._ends_phase, self.state.automas)) else ""
        self._next_seat()

    def _ends_phase(self, automa: Holder) -> bool:
        with self.desk.as_automa(automa):
            return self.desk.holds(self.phase.until)

    def _next_seat(self) -> None:
        state = self.state
        state.up = (state.up + 1) % len(state.lap)
        if state.last_turns is not None:
            state.last_turns -= 1
            if state.last_turns <= 0:
                state.ending = "game"

    def _go_on(self) -> None:
        """No automa moves twice in a press, or before the player has seen how a phase begins."""
        state = self.state
        while state.stage != "over":
            self.desk.allowance.count("steps")
            if state.ending == "game":
                self._end_game()
            elif state.stage == "between rounds":
                if self.began_round:
                    break
                self._begin_round()
            elif state.ending in ("phase", "round") or self._is_over():
                self._end_phase()
            elif self._is_done(seat := state.lap[state.up]):
                self._next_seat()
            elif (automa := self._automa(seat)) is None or self.began_phase or seat in self.moved:
                break
            else:
                self._automa_turn(automa)
        self.offer()

    # Phases and rounds

    def _begin_round(self) -> None:
        state = self.state
        state.round, state.phase, state.stage = state.round + 1, 0, "turns"
        state.forget_passes()
        self.began_round, state.ending = True, ""
        self.desk.voice.heading = ("", _("Round {round}", round=state.round))
        lines, is_told = self.desk.voice.lines, self.sheet.has_rounds or state.round > 1
        if is_told:
            self.desk.voice.open_heading()
        state.turns = {}
        self._run(self._list("round_start"))
        if is_told and self.desk.voice.lines == lines:
            self.desk.voice.note(_("A new round begins."))
        self._begin_phase(0)

    def _begin_phase(self, first: int) -> None:
        state, desk = self.state, self.desk
        for index in range(first, len(self.sheet.phases)):
            desk.place = ("phases", index, "if")
            if state.ending in ("round", "game") or not desk.holds(self.sheet.phases[index].if_):
                continue
            state.phase, state.turns, state.ending, self.began_phase = index, {}, "", True
            if self.phase.turn and first:
                state.forget_passes()
            if self.phase.name:
                desk.voice.heading = ("", self.sheet.shown(self.phase.name))
            self._run(self.phase.start)
            state.lap, state.up = list(state.order) if self.phase.turn else [PLAYER], 0
            if not (self.phase.turn or self.phase.prompt):
                self._end("phase")
            return
        self._end_round()

    def _end_phase(self) -> None:
        if self.phase.name and self.phase.turn:
            self.desk.voice.heading = ("", _("End of “{phase}”", phase=self.sheet.shown(self.phase.name)))
        self._run(self.phase.end)
        self._begin_phase(self.state.phase + 1)

    def _end_round(self) -> None:
        state, desk, count = self.state, self.desk, self.sheet.rounds.count
        if state.ending == "game":
            return
        desk.voice.heading = ("", _("End of round {round}", round=state.round))
        self._run(self._list("round_end"))
        desk.place, state.stage = ("rounds", "count"), "between rounds"
        is_last = self.state.ending == "game" or state.last_round or (count and state.round >= desk.number(count))
        state.ending = "game" if is_last else ""

    def _end_game(self) -> None:
        self.desk.voice.heading = ("", _("The end"))
        self._run(self._list("end"))
        scoring.settle(self.desk)
        self.state.stage, self.state.ending = "over", ""

    # What may be pressed next

    def offer(self) -> None:
        state, desk = self.state, self.desk
        state.prompt, state.offers = "", []
        if state.stage == "over":
            return
        state.offers = [(api.NEXT, _("Next"))]
        if state.ending == "game":
            state.prompt = _("Press Next to end the game.")
        elif state.stage == "between rounds":
            state.prompt = _("Press Next to begin round {round}.", round=state.round + 1)
        elif (seat := state.lap[state.up]) != PLAYER:
            state.prompt = _("Press Next, and {automa} takes its turn.", automa=self.sheet.shown(state.name_of(seat)))
        else:
            self._offer_turn()
        for name, button in desk.written.buttons.items():
            desk.place = ("buttons", name)
            if (not button.ends_turn or state.lap[state.up : state.up + 1] == [PLAYER]) and desk.holds(button.if_):
                state.offers.append((BUTTON + name, asking.label(desk, button.label)))
        if not self.sheet.ends_itself:
            state.offers.append((FINISH, _("End the game")))

    def _offer_turn(self) -> None:
        state, desk, phase = self.state, self.desk, self.phase
        alone = all(self._is_done(seat) for seat in state.lap if seat != PLAYER)
        desk.place = self.phase_place
        label = asking.label(desk, phase.button) if phase.button else _("Next")
        if alone and self._player_may_pass and not (phase.turns or phase.until or self._list("player_turn")):
            state.prompt, state.offers = (
                _("Keep taking turns, and press “I pass” when you pass."),
                [(PASS, _("I pass"))],
            )
            return
        prompt = changed(desk.words(phase.prompt or ""), str.strip)
        state.prompt = prompt or _("Take your turn, then press {button}.", button=label)
        state.offers = [(api.NEXT, label), *[(PASS, _("I pass"))] * self._player_may_pass]
