"""Short ways to reach a moment of a Drillers game."""

from engine.core.decisions import reasons
from engine.core.game import Done
from engine.core.positions import read_position
from engine.core.random import Random
from engine.core.state import Command
from engine.core.telling import transcript
from engine.drillers import stand_in
from engine.drillers.game import DRILLERS
from engine.drillers.pieces import Tile
from engine.games import find_game


class Sitting:
    """A state, and what its last step said."""

    def __init__(self, state):
        self.state = state
        self.events, self.questions = [], []
        self.random = Random(1)

    @classmethod
    def new(cls, pack="practice", seed=1, **options):
        return cls(DRILLERS.new(DRILLERS.packs[pack], seed, options)).go_on()

    @classmethod
    def at(cls, tables, phase="bot"):
        """From a position's tables."""
        content = f'game = "drillers"\nstep = "turn"\n{tables}'
        state = read_position(content.encode(), find_game).state
        state.phase = phase
        return cls(state)

    def _answer(self, question):
        self.questions.append(question)
        return stand_in.answer(self.state, question, self.random)

    def run(self, command, answers=None):
        done = DRILLERS.step(self.state, command, answers, self._answer)
        assert isinstance(done, Done)
        self.state = done.state
        self.events += done.events
        return self

    def go_on(self, answers=None):
        """Run whatever is due with no press."""
        while command := DRILLERS.follow_up(self.state):
            self.run(command, answers)
        return self

    def send(self, name, answers=None, **args):
        self.events = []
        return self.run(Command(name, "human", args), answers).go_on(answers)

    def report(self, typed):
        return self.send("report", chosen=typed)

    def fix(self, fact, **given):
        return self.send("fix", fact=fact, **given)

    def with_tiles(self):
        """The human has tiles enough for every milestone."""
        self.state.human.tiles = [Tile("corridor", 6)] * 5
        return self

    def play_out(self, watch=lambda state: None):
        while self.state.phase != "over":
            self.run(DRILLERS.follow_up(self.state) or stand_in.act(self.state, self.random))
            watch(self.state)
        return self

    @property
    def after(self):
        return DRILLERS.write_position(self.state)

    @property
    def bot(self):
        return self.after["bot"]

    def floor(self, number):
        return self.after["floors"][str(number)]["minerals"]

    @property
    def text(self):
        return "\n".join(transcript(self.events))

    @property
    def cited(self):
        return {rule for rule, _ in reasons(self.events)}


def bot_turn(tables, answers=None):
    return Sitting.at(tables).go_on(answers)
