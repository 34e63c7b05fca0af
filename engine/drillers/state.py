"""A game of Drillers: the mine, the bot, and as much of the human's side as was reported."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final, Literal

from msgspec import Struct

from engine.core.checked import Checked
from engine.core.once import once
from engine.core.state import State
from engine.core.turn import Turn
from engine.drillers.pieces import SURFACE, Mineral, Tile
from engine.drillers.settings import USUAL, Settings

Seat = Literal["human", "bot"]
HUMAN: Final = "human"
BOT: Final = "bot"
Keeper = Literal["bot", "table"]
"""Who shuffles something: the program, or the people with the real pieces, who then say what came up."""


class Floor(Checked, Struct):
    number: int
    minerals: list[Mineral] = []
    corridors: list[list[Mineral]] = []
    """Top first, unless the table holds the stack."""
    jackpot: bool = False
    """The Jackpot emerald lies here. It is not among the minerals."""
    jackpot_taken: bool = False


class Bot(Checked, Struct):
    floor: int = SURFACE
    deck: list[int] = []
    """Fuel costs. Top first, unless the table holds the deck."""
    revealed: list[int] = []
    slots: list[list[Mineral]] = []
    buffer: list[Mineral] = []
    overflow: list[Mineral] = []
    tiles: list[Tile] = []
    milestones: list[int] = []

    @property
    def minerals(self) -> list[Mineral]:
        return [*(mineral for slot in self.slots for mineral in slot), *self.buffer, *self.overflow]


class Human(Checked, Struct):
    minerals: list[Mineral] = []
    """All that they took from the mine. We do not see what they then spent."""
    tiles: list[Tile] = []
    milestones: list[int] = []
    score: int | None = None
    reporting: bool = False
    """The last thing that happened was a report of this turn."""


@dataclass(kw_only=True)
class DrillersState(State):
    stars: int = 1
    deck_keeper: Keeper = "bot"
    stack_keeper: Keeper = "bot"
    phase: Literal["setup", "human", "bot", "scoring", "over"] = "setup"
    round: int = 1
    turns_left: int | None = None
    """Once the end is triggered: the turns still to be finished, counting the current one."""
    floors: list[Floor] = field(default_factory=list)
    """The open floors, from the top."""
    bot: Bot = field(default_factory=Bot)
    human: Human = field(default_factory=Human)
    shop: list[int] | None = None
    """Credit costs, if the shop is tracked."""
    refill_due: bool = False
    first_edition: bool = True
    """Begun under 1.0.0. Its posted buttons name lists and forms by their contents, so it keeps those as they were."""

    @property
    def settings(self) -> Settings:
        return Settings.changed(self.variant.settings) if self.variant else USUAL

    @property
    def deepest(self) -> int:
        return self.floors[-1].number

    def side(self, seat: Seat) -> Bot | Human:
        return self.bot if seat == BOT else self.human

    def holder(self, milestone: int) -> Seat | None:
        return BOT if milestone in self.bot.milestones else HUMAN if milestone in self.human.milestones else None


class DrillersTurn(Turn[DrillersState]):
    """A step of a Drillers game."""

    defers_milestones = False
    """The bot is drilling, in a variant that hands milestones out afterwards."""
    stock: Mapping[Mineral | Tile, int]
    """What there was to drill before its first action, in a variant that allows only that."""

    @once
    def drilled(self) -> list[Mineral | Tile]:
        """What the bot has spent drills on in this step."""
        return []

    @property
    def settings(self) -> Settings:
        return self.state.settings
