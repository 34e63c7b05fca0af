"""A sheet, as it is written. The docstrings are the JSON Schema's descriptions."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, get_args

from babel import localedata
from pydantic import AfterValidator, BeforeValidator, model_validator

from engine import api
from engine.sheets import limits, stand_in_answers
from engine.sheets.example import Example
from engine.sheets.shapes import (
    ONCE_EACH,
    Data,
    Face,
    Formula,
    Label,
    Name,
    Names,
    OneOrMore,
    Part,
    Text,
    Whole,
    one_of,
)
from engine.sheets.step import Button, Step
from engine.sheets.values import key

FORMAT = 1
Steps = Annotated[list[Step], OneOrMore()]
Choices = Annotated[list[Label], api.Field(max_length=limits.CHOICES - 1)]
Faces = Annotated[list[Face], api.Field(min_length=1, max_length=100)]
Shuffle = Literal["yes", "no", "each part"]
WhenEmpty = Literal["reshuffle", "nothing", "pass", "end round", "end game"]


def _question(raw: Any) -> Any:
    return "" if raw is False else None if raw is True else raw


class Option(Part):
    """Chosen at set-up: one of `choices`, a number up to `max`, or else yes or no."""

    short = "choices"
    choices: Choices = []
    min: Whole = 0
    max: Whole | None = None
    default: Label | None = None
    ask: Annotated[Text | None, BeforeValidator(_question, json_schema_input_type=str | bool)] = None
    """The question. With false, the default is taken unless the player names another."""
    random: bool = False
    """Also offer Random."""
    per_automa: bool = False
    """Each automa has its own."""
    if_: Formula | None = api.Field(None, alias="if")
    """It is asked only if this holds, and otherwise has its default."""


class Card(Part):
    """A card. Any other key is a field of your own, read as `card.key`."""

    model_config = {"extra": "allow"}
    __pydantic_extra__: dict[str, Data]
    short = "text"
    name: Label | None = None
    text: Text = ""
    """What the player is told when it is played: an instruction a line."""
    count: int = api.Field(1, ge=0, le=limits.CARDS)
    """How many copies there are."""
    tags: Names = []
    if_: Formula | None = api.Field(None, alias="if")
    """It is in the game only if this holds at set-up."""
    do: Steps = []
    """What happens when it is played, after its text."""

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        return {key(name): value for name, value in ONCE_EACH.func(data).items()} if isinstance(data, dict) else data  # type: ignore[call-arg]


class Share(Part):
    """Some of the cards that a pile starts with."""

    short = "tag"
    tag: Name | None = None
    """A tag or a card's id. With none, any card."""
    count: Formula | None = None
    """So many of them, at random. By default all."""
    where: Formula | None = None
    if_: Formula | None = api.Field(None, alias="if")


class Pile(Part):
    """A deck, a row, a hand or any other place for cards."""

    cards: Annotated[list[Share], OneOrMore()] | None = api.Field(None, max_length=limits.NAMES)
    """What it starts with. By default `deck` has all that is left, and other piles nothing."""
    shuffle: Annotated[Shuffle, one_of(*get_args(Shuffle), takes=Shuffle | bool)] = "yes"
    discard: Name = "discard"
    """Where its cards go when they are drawn."""
    empty: Annotated[WhenEmpty, one_of(*get_args(WhenEmpty))] = "reshuffle"
    """What happens when a card is to be drawn and there is none."""
    when_empty: Steps = []
    """Steps for that moment, which come before `empty`."""
    open: bool = False
    """Board lists its cards."""
    shared: bool = False
    """There is one for the table, not one for each automa."""


class Counter(Part):
    """A number, or with `choices` a word, or with a `start` of true or false a switch."""

    short = "start"
    name: Label | None = None
    start: Formula | None = None
    min: Formula = "0"
    max: Formula = str(limits.NUMBER)
    wrap: bool = False
    """Past `max` it goes on from `min`."""
    choices: Choices = []
    reach: dict[int, Steps] = api.Field({}, max_length=limits.NAMES)
    """Steps for when `add` takes it up to or past a number."""
    lap: Steps = []
    """Steps for each time that it wraps forwards."""
    shared: bool = False
    hidden: bool = False
    """Board does not show it."""
    per_card: bool = False
    """Each copy of each card has its own, which is read and changed as `card.name`."""

    @property
    def first(self) -> str:
        return self.start or next(iter(self.choices), "0")

    @property
    def is_switch(self) -> bool:
        return not self.choices and key(self.start or "") in ("yes", "no", "true", "false")


class Rule(Part):
    """What Why?, /rules and reports cite."""

    short = "text"
    title: Label | None = None
    text: Text
    image: Text | None = None
    alt: Text | None = None
    """What the picture shows, for a screen reader."""


class Turns(Part):
    turns: Formula | None = None
    """How many turns everyone has."""
    until: Formula | None = None
    """It ends after a turn, if this holds."""
    passing: bool | None = None
    """Whether the player has a button to pass. By default, if an automa can pass."""
    prompt: Text | None = None
    """What the player is told on their turn."""
    button: Text | None = None
    """The label of Next."""


class Rounds(Turns):
    """How rounds go. Without it, the game is one long round."""

    count: Formula | None = None
    """How many there are."""
    starts: Text = "player"
    """Who starts the first: player, automa, random, or a name."""


class Phase(Turns):
    """A part of each round."""

    name: Label
    if_: Formula | None = api.Field(None, alias="if")
    start: Steps = []
    turn: Steps = []
    """An automa's turn. With none, the automas take no turns in this phase."""
    end: Steps = []


class Automas(Part):
    short = "names"
    names: Annotated[list[Label], OneOrMore()] = api.Field([], max_length=limits.AUTOMAS)
    count: Formula | None = None
    """How many of them play. By default the option `automas`, or else all."""
    ask: Text | None = None
    """With this question, the player chooses which of the names play. Otherwise the first ones do."""


Items = Annotated[
    dict[Text, Formula],
    api.Field(min_length=1, max_length=limits.SCORE_ITEMS),
    BeforeValidator(lambda raw: raw if isinstance(raw, dict) else {"": raw}, json_schema_input_type=Any),
]


class Score(Part):
    """Worked out after the `end` steps."""

    automa: Items
    """A formula, or a table from labels to formulas, which are shown one by one and added up."""
    player: Items = {}
    """By default the player is asked."""
    unit: Label | None = None
    """What is counted, if not points."""
    wins: Annotated[Literal["highest", "lowest"], one_of("highest", "lowest")] = "highest"
    ties: Annotated[Literal["shared", "player", "automa"], one_of("shared", "player", "automa")] = "shared"


def numbered(raw: Any) -> Any:
    return {f"Card {number}": card for number, card in enumerate(raw, 1)} if isinstance(raw, list) else raw


def _language(typed: str) -> str:
    if not localedata.exists(code := typed.strip().lower()):
        raise ValueError(f"{api.quote(typed)} is no language's code. German is de, and French is fr.")
    return code


def _some(most: int = limits.NAMES) -> Any:
    return api.Field({}, max_length=most)


class Written(Part):
    """An automa for Automa Table."""

    model_config = {"title": "Sheet"}
    name: Annotated[str, api.reading(api.read_name)]
    version: Annotated[Label, api.Field(max_length=20)] = "1"
    author: Label | None = None
    about: Text = ""
    game: Label | None = None
    """The board game that it is for. The start panel lists it under that game, whose rules it may cite by id."""
    format: int = api.Field(FORMAT, ge=1, le=FORMAT)
    options: Annotated[dict[Name, Option], ONCE_EACH] = _some(limits.OPTIONS)
    automas: Automas | None = None
    cards_from: Text | None = None
    """A spreadsheet beside this file (.csv or .xlsx), with a row for each card and a column for each field."""
    cards: Annotated[
        dict[Name, Card], ONCE_EACH, BeforeValidator(numbered, json_schema_input_type=dict[str, Card] | list[Card])
    ] = _some(limits.CARDS)
    piles: Annotated[dict[Name, Pile], ONCE_EACH] = _some()
    counters: Annotated[dict[Name, Counter], ONCE_EACH] = _some()
    tables: Annotated[dict[Name, Data], ONCE_EACH] = _some()
    """Lists and tables to look things up in: `storms[level]`."""
    formulas: Annotated[dict[Name, Formula], ONCE_EACH] = _some()
    """Formulas with names, worked out each time that they are read."""
    dice: Annotated[dict[Name, Faces], ONCE_EACH] = _some()
    """Each die's faces."""
    rules: Annotated[dict[Name, Rule], ONCE_EACH] = _some(2 * limits.NAMES)
    rounds: Rounds | None = None
    phases: list[Phase] = api.Field([], max_length=20)
    steps: Annotated[dict[Name, Steps], ONCE_EACH] = _some()
    """Lists of steps: setup, round_start, turn, player_turn, round_end, end, and any of your own."""
    buttons: Annotated[dict[Name, Button], ONCE_EACH] = _some(limits.BUTTONS)
    score: Score | None = None
    languages: dict[Annotated[str, AfterValidator(_language)], dict[str, Text]] = _some(limits.LANGUAGES)
    """For each language's code, a table from the sheet's texts and names to their translations."""
    examples: Annotated[list[Example], OneOrMore()] = api.Field([], max_length=limits.EXAMPLES)
    """Tests: given these piles, counters and answers, expect this."""
    stand_in: dict[Text, stand_in_answers.Answers] = _some(stand_in_answers.MOST)
    """How the player answers in `automa simulate`: from the words of a question or a button to its answers."""

    def all_steps(self) -> Iterator[Step]:
        lists: list[tuple[api.Place, list[Step]]] = [(("steps", name), steps) for name, steps in self.steps.items()]
        lists += [(("cards", name, "do"), card.do) for name, card in self.cards.items()]
        lists += [(("piles", name, "when_empty"), pile.when_empty) for name, pile in self.piles.items()]
        for name, counter in self.counters.items():
            lists.append((("counters", name, "lap"), counter.lap))
            lists += [(("counters", name, "reach", str(at)), steps) for at, steps in counter.reach.items()]
        for index, phase in enumerate(self.phases):
            lists += [(("phases", index, part), getattr(phase, part)) for part in ("start", "turn", "end")]
        for place, steps in lists:
            for index, step in enumerate(steps):
                yield from step.within((*place, index))
        for name, button in self.buttons.items():
            yield from button.within(("buttons", name))
