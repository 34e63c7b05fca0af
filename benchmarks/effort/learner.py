"""Somebody who plays Red in a practice game of Last Light."""

from msgspec.structs import replace

from benchmarks.effort.owner import ORDER, SEAT
from engine.core.prompts import Prompt
from engine.core.questions import Answers, Question
from engine.core.random import Random
from engine.core.state import NEXT, PICK, Command
from engine.last_light.model.state import LastLight
from engine.last_light.players.human.stacks import MOVE_STACK, STAY_STACK
from engine.simulation.last_light.greedy import Greedy


class Learner:
    """Plays all six cards in turn, each as the lab's greedy player would."""

    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self._greedy: Greedy | None = None

    def _player(self, state: LastLight) -> Greedy:
        self._greedy = self._greedy or Greedy(state, state.seat(SEAT), self.random)
        self._greedy.state, self._greedy.seat = state, state.seat(SEAT)
        return self._greedy

    def act(self, state: LastLight, prompt: Prompt) -> Command:
        if not prompt.seats:
            return Command(NEXT)
        if prompt.id.endswith(":pick"):
            return Command(PICK, SEAT, {"card": next(one for one in ORDER if one in state.playable(state.seat(SEAT)))})
        return self._with_its_stack(state, prompt, self._player(state).act(prompt))

    def _with_its_stack(self, state: LastLight, prompt: Prompt, press: Command) -> Command:
        """A stack keeps together, unless its first ship is bound for a planet of its own."""
        whole = Command({"move": MOVE_STACK, "stay": STAY_STACK}.get(press.name, ""), args=press.args)
        goal = press.args.get("chosen", [""])[0]
        settles = goal in state.sectors and state.sectors[goal].planet and not state.controller(goal)
        return replace(whole, seat=SEAT) if whole in prompt.commands() and not settles else press

    def answer(self, state: LastLight, question: Question) -> Answers:
        return self._player(state).answer(question)
