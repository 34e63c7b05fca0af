"""This module defines the one interface through which the rules reach whoever decides for a seat."""

from collections.abc import Callable, Mapping
from typing import Protocol, TypeVar

from engine.core.phrases import Words
from engine.last_light.model.state import Task

T = TypeVar("T")

DECLINE = "-"
"""This option passes up something optional."""
UNATTENDED = "optional, and unattended"
"""A question is about this if it may be declined and an order raised it. Nobody is to wait for it."""
LEAVING = "optional, and after the last press"
"""A question is about this if an action by hand raised it as it ended. Its player may no longer be looking."""


class AskHuman(Protocol):
    """A call puts one question to a human, and returns the id of the option that they chose."""

    def __call__(
        self, key: str, text: Words, options: Mapping[str, Words], *, secret: bool = False, optional: bool = False
    ) -> str: ...


class Player(Protocol):
    """A player is an automa, the expert or a human, who may speak through an order."""

    def reveal(self) -> None:
        """Turn up the seat's card for this round."""

    def act(self, task: Task) -> bool:
        """Start one of the seat's tasks, and return whether it is finished. Otherwise it waits for a press."""

    def decide(self, by_rules: Callable[[], T], by_hand: Callable[[AskHuman], T]) -> T:
        """Settle a choice by the automa's rules, or by asking. A human may leave any question to the rules."""
