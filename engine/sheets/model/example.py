"""This module defines an example as it is written: given these piles, counters and answers, expect this."""

from typing import Annotated, Any

from engine import api
from engine.sheets import limits
from engine.sheets.model.shapes import DieFace, Label, Name, OneOrMore, Section, Text

Texts = Annotated[list[Text], OneOrMore()]


class Things(Section):
    """This holds what one automa has."""

    piles: dict[Name, Texts] = {}
    """It holds all the cards of each pile, top first."""
    counters: dict[str, Any] = {}
    """A counter on a card is written as `dawn.wear`."""
    named: dict[Name, Text] = {}
    """It holds the cards that names such as `card` stand for."""


class Arrangement(Things):
    """An arrangement holds what the first automa has, and what is shared."""

    automas: dict[Label, Things] = {}
    """It holds what the other automas have, by name."""


class Expected(Arrangement):
    """This says what must be so afterwards. Anything that is left out may be as it likes."""

    says: Annotated[list[str], OneOrMore()] = []
    """The turn tells or asks these words, in this order."""
    never_says: Texts = []
    cites: Texts = []
    """Why? gives these rules for a line of the turn."""
    winner: Label | None = None


class Example(Arrangement):
    """An Example is a test of the sheet. The game is set up, changed as given here, and played for a press."""

    name: Text
    options: dict[str, DieFace] = {}
    round: int | None = api.Field(None, ge=1, le=limits.NUMBER)
    press: Texts = api.Field(["next"], max_length=50)
    """These are the buttons to press, one after another."""
    answers: Annotated[list[Any], OneOrMore()] = []
    """These are the player's answers in order. A form takes one for each of its numbers."""
    rolls: Annotated[list[DieFace], OneOrMore()] = []
    """This is what the dice show, in order."""
    seed: int = api.Field(1, ge=0)
    moment: dict[str, Any] = {}
    """This says whose turn it is and the like, as a tester's report records it."""
    expect: Expected
