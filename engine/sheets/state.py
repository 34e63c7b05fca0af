"""Where a game of a sheet stands. The sheet itself is in the pack."""

from dataclasses import dataclass, field
from typing import Literal

from engine import api
from engine.sheets.sheet import PLAYER
from engine.sheets.values import Plain

Ending = Literal["", "turn", "phase", "round", "game"]
BUILT_IN = (
    "yes", "no", "true", "false", "it", "drawn", "round", "phase", "turn", "automa", "automas",
    "passed", "player_passed", "first_to_pass", "starter",
)  # fmt: skip


class Holder(api.Checked, api.Struct):
    """An automa, or the table with what is shared."""

    id: str = ""
    name: str = ""
    piles: dict[str, list[str]] = {}
    """Copies of cards, as `id#number`, top first."""
    values: dict[str, Plain] = {}
    """Options, counters, rolls and answers."""
    named: dict[str, str] = {}
    """The cards that steps have named."""
    played: str = ""
    """The id of the card that it played last."""


@dataclass(kw_only=True)
class SheetState(api.State):
    given: dict[str, Plain] = field(default_factory=dict)
    """The options that were named at the start."""
    stage: Literal["set-up", "turns", "between rounds", "over"] = "set-up"
    table: Holder = field(default_factory=Holder)
    automas: list[Holder] = field(default_factory=list)
    marks: dict[str, dict[str, Plain]] = field(default_factory=dict)
    """For each copy of a card, these are the counters on it that have been changed."""
    round: int = 0
    phase: int = 0
    order: list[str] = field(default_factory=list)
    """The turn order for the next phase."""
    lap: list[str] = field(default_factory=list)
    """The turn order of this one."""
    up: int = 0
    """Whose turn it is, as a place in `lap`."""
    turns: dict[str, int] = field(default_factory=dict)
    """How many each seat has finished in this phase."""
    passed: list[str] = field(default_factory=list)
    passed_before: list[str] = field(default_factory=list)
    """The latest order of passing, until somebody passes again."""
    last_round: bool = False
    last_turns: int | None = None
    """How many seats are still to have their turn before the game ends."""
    ending: Ending = ""
    """This is the largest thing that a step has ended, and that is still to be closed."""
    presses: int = 0
    prompt: api.Words = ""
    offers: list[tuple[str, api.Words]] = field(default_factory=list)
    """What may be pressed, as (command or `button:name`, label). Worked out when a step ends."""
    scores: dict[str, int] = field(default_factory=dict)
    winners: list[str] = field(default_factory=list)

    def forget_passes(self) -> None:
        self.passed_before, self.passed = self.passed or self.passed_before, []

    def name_of(self, seat: str) -> str:
        return next((one.name for one in self.automas if one.id == seat), PLAYER)
