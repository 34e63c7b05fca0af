"""This module defines what every game's state has, and the commands that change it."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from msgspec import Struct
from pydantic import Field

from engine.core.checked import Checked
from engine.core.packs import Pack
from engine.core.random import Random
from engine.core.settings import Variant

Ties = Annotated[Literal["draw", "table"], Field(description="Who settles the automa's ties (default: a draw)")]


@dataclass(kw_only=True)
class State:
    """A game subclasses this as a dataclass, whose parts are Checked Structs and plain data.

    States travel through TOML, which has no null and may reorder a table. So None appears only as a field's default,
    and no dict's order decides anything. States name seats, never people.
    """

    pack: Pack
    random: Random
    ties: Ties = "draw"
    variant: Variant | None = None
    """This is the game's own copy of the variant. Whoever starts the game sets it, before the first step."""

    @property
    def has_table(self) -> bool:
        """There are real pieces, and people to ask about them. Otherwise the bot plays the table's part too."""
        return not self.pack.practice


class Command(Checked, Struct, frozen=True):
    """A Command is one thing that a seat does, or with no seat the table. Arguments are JSON data without nulls."""

    name: str
    seat: str = ""
    args: dict[str, Any] = {}


NEXT = "next"
"""This command goes on, and is what `/game next` presses."""
PICK = "pick"
"""This command is a secret choice of card, in `card`. It is what `/game pick` presses."""
SET_VALUE = "set_value"
"""Correct the pack value `key` to `value`, or with no value forget it."""
TAKE_OVER = "take_over"
"""An automa takes over the seat."""
HAND_BACK = "hand_back"
"""A human takes the seat from its automa."""
