"""This module seats automas and baseline players at one table."""

from typing import cast, get_args

from engine.core.errors import Illegal
from engine.core.events import Event
from engine.core.questions import Answers, Question
from engine.core.state import NEXT, Command
from engine.core.words import match
from engine.last_light.model.state import Difficulty, LastLight
from engine.simulation.last_light.greedy import Greedy
from engine.simulation.last_light.watch import KINDS, Watch
from engine.simulation.setting import Setting
from engine.simulation.table import Suspicion, Table

RANDOM, GREEDY = "random", "greedy"
DIFFICULTIES: tuple[str, ...] = get_args(Difficulty)
SEAT_OPTIONS = ("humans", "automas", "difficulty")


class LastLightTable(Table):
    """The players move on one seat with each game, so that none of them has the luck of a seat."""

    suspicions = KINDS
    state: LastLight

    def set_up(self, setting: Setting, number: int) -> LastLight:
        players = [match(name, (*DIFFICULTIES, RANDOM, GREEDY), "player") for name in setting.seats]
        if players and (clash := next((name for name in SEAT_OPTIONS if name in setting.options), None)):
            raise Illegal(f"Give either seats or {clash}, not both.")
        options = {"humans": 0, **setting.options} | ({"automas": len(players)} if players else {})
        state: LastLight = self.game.new(setting.pack, setting.seed_of(number), options)
        players = players or [RANDOM if seat.human else seat.difficulty for seat in state.seats]
        shift = (number - 1) % len(players)
        self._players = {}
        for seat, player in zip(state.seats[shift:] + state.seats[:shift], players, strict=True):
            self._players[seat.id] = player
            seat.human = player not in DIFFICULTIES
            seat.difficulty = "normal" if seat.human else cast(Difficulty, player)
        self._greedy = {
            seat.id: Greedy(state, seat, self.random) for seat in state.seats if self._players[seat.id] == GREEDY
        }
        self._watch = Watch(state)
        return state

    def players(self) -> dict[str, str]:
        return self._players

    def act(self) -> Command:
        if not any(seat.human for seat in self.state.seats):
            return Command(NEXT)
        # The greedy seats go first, so the stand-in only ever finds a random seat waiting.
        for prompt in self.game.prompts(self.state) if self._greedy else ():
            if seat := next((seat for seat in prompt.waiting if seat in self._greedy), None):
                return self._greedy[seat].act(prompt)
        return super().act()

    def answer(self, question: Question) -> Answers:
        greedy = self._greedy.get(question.seat or "")
        return greedy.answer(question) if greedy else super().answer(question)

    def watch(self, events: list[Event]) -> list[Suspicion]:
        return self._watch.step(events)
