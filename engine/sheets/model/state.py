"""This module holds where a game of a sheet stands. The sheet itself is in the pack."""

from dataclasses import dataclass, field
from typing import Literal

from engine import api
from engine.sheets.model.sheet import PLAYER
from engine.sheets.values import Plain

Ending = Literal["", "turn", "phase", "round", "game"]


class Holder(api.Checked, api.Struct):
    """A Holder is an automa, or the table with what is shared."""

    id: str = ""
    name: str = ""
    piles: dict[str, list[str]] = {}
    """It holds copies of cards, as `id#number`, top first."""
    values: dict[str, Plain] = {}
    """It holds options, counters, rolls and answers."""
    named: dict[str, str] = {}
    """It holds the cards that steps have named."""
    played: str = ""
    """This is the id of the card that it played last."""

    @property
    def copies(self) -> list[str]:
        return [copy for pile in self.piles.values() for copy in pile]


@dataclass(kw_only=True)
class SheetState(api.State):
    given: dict[str, Plain] = field(default_factory=dict)
    """These options were named at the start."""
    stage: Literal["set-up", "turns", "between rounds", "over"] = "set-up"
    table: Holder = field(default_factory=Holder)
    automas: list[Holder] = field(default_factory=list)
    marks: dict[str, dict[str, Plain]] = field(default_factory=dict)
    """For each copy of a card, these are the counters on it that have been changed."""
    round: int = 0
    phase: int = 0
    order: list[str] = field(default_factory=list)
    """This is the turn order for the next phase."""
    lap: list[str] = field(default_factory=list)
    """This is the turn order of the current phase."""
    up: int = 0
    """This says whose turn it is, as a place in `lap`."""
    turns: dict[str, int] = field(default_factory=dict)
    """This counts the turns that each seat has finished in this phase."""
    passed: list[str] = field(default_factory=list)
    passed_before: list[str] = field(default_factory=list)
    """This is the latest order of passing, until somebody passes again."""
    last_round: bool = False
    last_turns: int | None = None
    """This says how many seats are still to have their turn before the game ends."""
    ending: Ending = ""
    """This is the largest thing that a step has ended, and that is still to be closed."""
    presses: int = 0
    prompt: api.Words = ""
    offers: list[tuple[str, api.Words]] = field(default_factory=list)
    """It holds what may be pressed, as (command or `button:name`, label). It is worked out when a step ends."""
    scores: dict[str, int] = field(default_factory=dict)
    winners: list[str] = field(default_factory=list)

    @property
    def holders(self) -> list[Holder]:
        return [self.table, *self.automas]

    @property
    def copies(self) -> list[str]:
        return [copy for holder in self.holders for copy in holder.copies]

    def forget_passes(self) -> None:
        self.passed_before, self.passed = self.passed or self.passed_before, []

    def name_of(self, seat: str) -> str:
        return next((one.name for one in self.automas if one.id == seat), PLAYER)
