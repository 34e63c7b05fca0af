"""This module defines what a player may decide ahead, and who decides when they are not there. The service keeps the
orders.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Generic, TypeVar

from msgspec import Struct
from pydantic import Field

from engine.core.checked import Checked
from engine.core.errors import Illegal
from engine.core.phrases import Words
from engine.core.prompts import Prompt
from engine.core.questions import Answers, Choice, Option, Question, Several
from engine.core.state import Command, State

S = TypeVar("S", bound=State)

Details = dict[str, str | list[str]]
"""Details hold what was chosen, by field id."""
Move = Command | Answers
"""A Move is a command for a prompt, or the answers to a question."""


class Lapse(Illegal):
    """An order cannot be carried out. Even if it has asked questions already, it ends, and its player is told why."""


class CardOrder(Checked, Struct):
    """A CardOrder is one seat's card for one round, with what it is to do."""

    round: Annotated[int, Field(ge=0, le=1_000_000)]
    card: str
    details: Details = {}
    seen: dict[str, int] = {}
    """This is what `Orders.watch` gave when the details were last changed."""
    queued: bool = False
    """Its card is yet to be picked."""
    done: bool = False
    """Its command has been sent. It may still answer questions."""
    held: Words = ""
    """This says why the order does not run, and its player is asked."""


class Orders(Generic[S]):
    """These are a game's hooks for slow play. It overrides the hooks that it has a use for, and sets `Game.orders`.

    No hook changes the state, and what one offers a seat must not depend on another seat's secrets. A move that the
    game refuses changes nothing: the player is asked instead, and is given the refusal as the reason.
    """

    stands_in: ClassVar[bool] = False
    """`by_rules` can play a human's seat."""

    def picked(self, state: S, seat: str) -> tuple[int, str]:
        """Return the round of the seat's latest pick, and its card, or "" once that has been played out."""
        return 0, ""

    def cards(self, state: S, seat: str, queued: Sequence[str]) -> Sequence[Option]:
        """Return the cards that may follow those queued. A card is played by the command `PICK`, when a prompt offers
        that.
        """
        return ()

    def card_name(self, card: str) -> Words:
        return card.capitalize()

    def lacking(self, state: S, seat: str, order: CardOrder) -> Sequence[Choice | Several]:
        """Return the details that the order still needs, to run without asking its player."""
        return ()

    def details(self, state: S, seat: str, card: str) -> Sequence[Choice | Several]:
        """Return what may be said ahead about a card, in lists of at most 25 options."""
        return ()

    def watch(self, state: S, seat: str) -> dict[str, int]:
        """Return the facts with which an order's conditions are compared when it runs."""
        return {}

    def carry_out(self, state: S, seat: str, asked: Prompt | Question, order: CardOrder) -> Move | None:
        """Return what the order for the card in play says to this prompt or question, if anything."""
        return None

    def habits(self, state: S, seat: str) -> Sequence[Choice]:
        """Return the standing answers that the seat may give.

        Each field's default is what happens without an answer.
        """
        return ()

    def by_habit(self, state: S, seat: str, asked: Prompt | Question, habits: Mapping[str, object]) -> Move | None:
        """Return the standing answer to this, or the passing of an optional step that would hold up others.

        A prompt that names no seat comes with the seat "".
        """
        return None

    def if_unanswered(self, state: S, seat: str, asked: Question, habits: Mapping[str, object]) -> Answers | None:
        """Return what becomes of an optional step that its player is given a few minutes for, or None if
        it must wait.
        """
        return None

    def by_rules(self, state: S, seat: str, asked: Prompt | Question) -> Move | None:
        """Leave this one decision to the automa's rules. Return None if it is a fact that only the table knows."""
        return None
