"""This module holds a game of Drillers: the mine, the bot, and as much of the human's side as they have entered."""

from dataclasses import dataclass, field
from typing import Final, Literal

from msgspec import Struct

from engine.api import Checked, State, Turn
from engine.drillers.pieces import SURFACE, Mineral, Tile
from engine.drillers.settings import USUAL, Settings

Seat = Literal["human", "bot"]
HUMAN: Final = "human"
BOT: Final = "bot"
Keeper = Literal["bot", "table"]
"""A Keeper shuffles something: it is the program, or the people with the real pieces, who then say what came up."""


class Floor(Checked, Struct):
    number: int
    minerals: list[Mineral] = []
    corridors: list[list[Mineral]] = []
    """The top tile comes first, unless the table holds the stack."""
    jackpot: bool = False
    """The Jackpot emerald lies here. It is not among the minerals."""
    jackpot_taken: bool = False


class Bot(Checked, Struct):
    floor: int = SURFACE
    deck: list[int] = []
    """It holds fuel costs. The top card comes first, unless the table holds the deck."""
    revealed: list[int] = []
    slots: list[list[Mineral]] = []
    buffer: list[Mineral] = []
    overflow: list[Mineral] = []
    tiles: list[Tile] = []
    milestones: list[int] = []

    @property
    def minerals(self) -> list[Mineral]:
        return [*(mineral for slot in self.slots for mineral in slot), *self.buffer, *self.overflow]


class HumanSide(Checked, Struct):
    minerals: list[Mineral] = []
    """It holds all that they took from the mine. We do not see what they then spent."""
    tiles: list[Tile] = []
    milestones: list[int] = []
    score: int | None = None
    reporting: bool = False
    """The last thing that happened was an entry of this turn."""


@dataclass(kw_only=True)
class DrillersState(State):
    stars: int = 1
    deck_keeper: Keeper = "bot"
    stack_keeper: Keeper = "bot"
    phase: Literal["setup", "human", "bot", "scoring", "over"] = "setup"
    round: int = 1
    turns_left: int | None = None
    """Once the end is triggered, this counts the turns still to be finished, including the current turn."""
    floors: list[Floor] = field(default_factory=list)
    """It holds the open floors, from the top."""
    bot: Bot = field(default_factory=Bot)
    human: HumanSide = field(default_factory=HumanSide)
    shop: list[int] | None = None
    """It holds the credit costs, if the shop is tracked."""
    refill_due: bool = False

    @property
    def settings(self) -> Settings:
        return Settings.changed(self.variant.settings) if self.variant else USUAL

    @property
    def deepest(self) -> int:
        return self.floors[-1].number

    def side(self, seat: Seat) -> Bot | HumanSide:
        return self.bot if seat == BOT else self.human

    def holder(self, milestone: int) -> Seat | None:
        return BOT if milestone in self.bot.milestones else HUMAN if milestone in self.human.milestones else None


DrillersTurn = Turn[DrillersState]
