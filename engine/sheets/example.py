"""An example, as it is written: given these piles, counters and answers, expect this."""

from typing import Annotated, Any

from engine import api
from engine.sheets import limits
from engine.sheets.shapes import Face, Label, Name, OneOrMore, Part, Text

Texts = Annotated[list[Text], OneOrMore()]


class Things(Part):
    """What one automa has."""

    piles: dict[Name, Texts] = {}
    """All the cards of each pile, top first."""
    counters: dict[str, Any] = {}
    """A counter on a card is written as `dawn.wear`."""
    named: dict[Name, Text] = {}
    """The cards that names such as `card` stand for."""


class Table(Things):
    """What the first automa has, and what is shared."""

    automas: dict[Label, Things] = {}
    """What the others have, by name."""


class Expected(Table):
    """What must be so afterwards. Anything that is left out may be as it likes."""

    says: Annotated[list[str], OneOrMore()] = []
    """Words that the turn tells or asks, in this order."""
    never_says: Texts = []
    cites: Texts = []
    """Rules that Why? gives for a line of the turn."""
    winner: Label | None = None


class Example(Table):
    """A test of the sheet. The game is set up, changed as given here, and played for a press."""

    name: Text
    options: dict[str, Face] = {}
    round: int | None = api.Field(None, ge=1, le=limits.NUMBER)
    press: Texts = api.Field(["next"], max_length=50)
    """The buttons to press, one after another."""
    answers: Annotated[list[Any], OneOrMore()] = []
    """The player's answers in order. A form takes one for each of its numbers."""
    rolls: Annotated[list[Face], OneOrMore()] = []
    """What the dice show, in order."""
    seed: int = api.Field(1, ge=0)
    moment: dict[str, Any] = {}
    """Whose turn it is and the like, as a tester's report records it."""
    expect: Expected
