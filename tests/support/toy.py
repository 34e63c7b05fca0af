"""A game just large enough to exercise the core: a robot picks a prize, and a human takes some coins."""

from dataclasses import dataclass, field
from typing import Annotated

from engine.core.errors import Illegal
from engine.core.files import reading
from engine.core.game import Game
from engine.core.packs import Pack
from engine.core.printed import PrintedValues
from engine.core.random import Random
from engine.core.sieve import most
from engine.core.state import Command, State
from engine.core.turn import Turn
from engine.core.values import Spec
from engine.core.words import read_bag, read_number

SMALL = Annotated[int, reading(lambda typed: read_number(typed, "This", 0, 9))]
WORTH = Spec("prizes.*.worth", SMALL, "{0}: worth", "What is {0} worth?")
LIMIT = Spec("limit", SMALL, "Limit", flexible=True)
SIDES = Spec("dice.*", SMALL, "{0} die", names=(("grey", "green"),))
PURSE = Spec(
    "start_purse", Annotated[list[str], reading(lambda typed: read_bag(typed, ["grey", "gold"], "coin"))], "Purse"
)
SPECS = (WORTH, LIMIT, SIDES, PURSE)


@dataclass(kw_only=True)
class ToyState(State):
    prizes: list[str] = field(default_factory=lambda: ["Cup", "Hat"])
    won: str = ""
    coins: int = 0
    roll: int | None = None


class Printed(PrintedValues):
    def problems(self, pack):
        return [("limit", "Too high.")] if pack.values.get("limit") == 9 else []


class Toy(Game):
    id, title, credit, rules, specs = "toy", "Toy", "", (), SPECS
    state_type, turn_type = ToyState, Turn
    printed = Printed()
    packs = {"box": Pack("toy", "box"), "practice": Pack("toy", "practice", {"limit": 3})}

    def new(self, pack, seed, options):
        return ToyState(pack=pack, random=Random(seed), **options)

    def play(self, turn, command):
        state = turn.state
        turn.begin("robot", "The robot plays", automa=True)
        state.roll = state.random.below("dice", 1000)
        state.won = turn.sieve("TOY-1", state.prizes, most("most worth", lambda prize: turn.value(WORTH, prize)))
        turn.do(f"Take the {state.won}.", "TOY-1")
        state.coins += turn.number("coins", "How many coins?", 0, turn.value(LIMIT))
        if state.coins == 2:
            raise Illegal("Never two.")

    def read_position(self, step, document, pack, source):
        return self.new(pack, 0, document), Command(step)

    def write_position(self, state):
        return {"won": state.won, "coins": state.coins}

    follow_up = prompts = standing = view = None


TOY = Toy()


def toy_state(values=None, seed=1, **options):
    return TOY.new(Pack("toy", "box").with_values(values or {}), seed, options)
