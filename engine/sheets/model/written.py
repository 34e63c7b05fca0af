"""This module defines a sheet as it is written. The docstrings are the JSON Schema's descriptions."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, get_args

from babel import localedata
from pydantic import AfterValidator, BeforeValidator, model_validator

from engine import api
from engine.sheets import limits
from engine.sheets.model import stand_in_answers
from engine.sheets.model.example import Example
from engine.sheets.model.shapes import (
    ONCE_EACH,
    Data,
    DieFace,
    FormulaText,
    Label,
    Name,
    Names,
    OneOrMore,
    Section,
    Text,
    Whole,
    in_any_case,
)
from engine.sheets.model.step import Button, SheetStep, Steps
from engine.sheets.values import key

FORMAT = 1
Choices = Annotated[list[Label], api.Field(max_length=limits.CHOICES - 1)]
Faces = Annotated[list[DieFace], api.Field(min_length=1, max_length=100)]
Shuffle = Literal["yes", "no", "each part"]
WhenEmpty = Literal["reshuffle", "nothing", "pass", "end round", "end game"]


def _question(raw: Any) -> Any:
    return "" if raw is False else None if raw is True else raw


class SheetOption(Section):
    """An option is chosen at set-up. It is one of `choices`, a number up to `max`, or else yes or no."""

    short = "choices"
    choices: Choices = []
    min: Whole = 0
    max: Whole | None = None
    default: Label | None = None
    ask: Annotated[Text | None, BeforeValidator(_question, json_schema_input_type=str | bool)] = None
    """This is the question. With false, the default is taken unless the player names another."""
    random: bool = False
    """Also offer Random."""
    per_automa: bool = False
    """Each automa has its own."""
    if_: FormulaText | None = api.Field(None, alias="if")
    """It is asked only if this holds, and otherwise has its default."""


class SheetCard(Section):
    """Any other key of a card is a field of your own, and is read as `card.key`."""

    model_config = {"extra": "allow"}
    __pydantic_extra__: dict[str, Data]
    short = "text"
    name: Label | None = None
    text: Text = ""
    """The player is told this when the card is played. Each line is an instruction."""
    count: int = api.Field(1, ge=0, le=limits.CARDS)
    """There are this many copies."""
    tags: Names = []
    if_: FormulaText | None = api.Field(None, alias="if")
    """It is in the game only if this holds at set-up."""
    do: Steps = []
    """These steps happen when it is played, after its text."""

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        return {key(name): value for name, value in ONCE_EACH.func(data).items()} if isinstance(data, dict) else data  # type: ignore[call-arg]


class Share(Section):
    """A share is some of the cards that a pile starts with."""

    short = "tag"
    tag: Name | None = None
    """This is a tag or a card's id. With none, any card fits."""
    count: FormulaText | None = None
    """So many of them are taken, at random. By default all are."""
    where: FormulaText | None = None
    if_: FormulaText | None = api.Field(None, alias="if")


class Pile(Section):
    """A pile is a deck, a row, a hand or any other place for cards."""

    cards: Annotated[list[Share], OneOrMore()] | None = api.Field(None, max_length=limits.NAMES)
    """It starts with these cards. By default `deck` has all that are left, and other piles are empty."""
    shuffle: Annotated[Shuffle, in_any_case(*get_args(Shuffle), takes=Shuffle | bool)] = "yes"
    discard: Name = "discard"
    """Its cards go to this pile when they are drawn."""
    empty: Annotated[WhenEmpty, in_any_case(*get_args(WhenEmpty))] = "reshuffle"
    """This happens when a card is to be drawn and there is none."""
    when_empty: Steps = []
    """These steps happen at that moment, before `empty`."""
    open: bool = False
    """Board lists its cards."""
    shared: bool = False
    """There is one for the table, not one for each automa."""


class Counter(Section):
    """A counter is a number. With `choices` it is a word, and with a `start` of true or false it is a switch."""

    short = "start"
    name: Label | None = None
    start: FormulaText | None = None
    min: FormulaText = "0"
    max: FormulaText = str(limits.NUMBER)
    wrap: bool = False
    """Past `max` it goes on from `min`."""
    choices: Choices = []
    reach: dict[int, Steps] = api.Field({}, max_length=limits.NAMES)
    """These steps happen when `add` takes it up to or past a number."""
    lap: Steps = []
    """These steps happen each time that it wraps forwards."""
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


class SheetRule(Section):
    """A rule is what Why?, /rules and reports cite."""

    short = "text"
    title: Label | None = None
    text: Text
    image: Text | None = None
    alt: Text | None = None
    """This says what the picture shows, for a screen reader."""


class Turns(Section):
    turns: FormulaText | None = None
    """Everyone has this many turns."""
    until: FormulaText | None = None
    """It ends after a turn, if this holds."""
    passing: bool | None = None
    """The player has a button to pass. By default they do if an automa can pass."""
    prompt: Text | None = None
    """The player is told this on their turn."""
    button: Text | None = None
    """This is the label of Next."""


class Rounds(Turns):
    """This says how rounds go. Without it, the game is one long round."""

    count: FormulaText | None = None
    """There are this many rounds."""
    starts: Text = "player"
    """This seat starts the first round: player, automa, random, or a name."""


class Phase(Turns):
    """A phase is a part of each round."""

    name: Label
    if_: FormulaText | None = api.Field(None, alias="if")
    start: Steps = []
    turn: Steps = []
    """These steps are an automa's turn. With none, the automas take no turns in this phase."""
    end: Steps = []


class Automas(Section):
    short = "names"
    names: Annotated[list[Label], OneOrMore()] = api.Field([], max_length=limits.AUTOMAS)
    count: FormulaText | None = None
    """So many of them play. By default the option `automas` decides, or else all play."""
    ask: Text | None = None
    """With this question, the player chooses which of the names play. Otherwise the first ones do."""


Items = Annotated[
    dict[Text, FormulaText],
    api.Field(min_length=1, max_length=limits.SCORE_ITEMS),
    BeforeValidator(lambda raw: raw if isinstance(raw, dict) else {"": raw}, json_schema_input_type=Any),
]


class Score(Section):
    """The score is worked out after the `end` steps."""

    automa: Items
    """This is a formula, or a table from labels to formulas, which are shown one by one and added up."""
    player: Items = {}
    """By default the player is asked."""
    unit: Label | None = None
    """This says what is counted, if it is not points."""
    wins: Annotated[Literal["highest", "lowest"], in_any_case("highest", "lowest")] = "highest"
    ties: Annotated[Literal["shared", "player", "automa"], in_any_case("shared", "player", "automa")] = "shared"


def numbered(raw: Any) -> Any:
    return {f"Card {number}": card for number, card in enumerate(raw, 1)} if isinstance(raw, list) else raw


def _language(typed: str) -> str:
    if not localedata.exists(code := typed.strip().lower()):
        raise ValueError(f"{api.quote(typed)} is no language's code. German is de, and French is fr.")
    return code


def _some(most: int = limits.NAMES) -> Any:
    return api.Field({}, max_length=most)


class Written(Section):
    """A sheet describes an automa for Automa Table."""

    model_config = {"title": "Sheet"}
    name: Annotated[str, api.reading(api.read_name)]
    version: Annotated[Label, api.Field(max_length=20)] = "1"
    author: Label | None = None
    about: Text = ""
    game: Label | None = None
    """It is for this board game. The start panel lists it under that game, whose rules it may cite by id."""
    format: int = api.Field(FORMAT, ge=1, le=FORMAT)
    options: Annotated[dict[Name, SheetOption], ONCE_EACH] = _some(limits.OPTIONS)
    automas: Automas | None = None
    cards_from: Text | None = None
    """This spreadsheet (.csv or .xlsx) lies beside the file, with a row for each card and a column for each field."""
    cards: Annotated[
        dict[Name, SheetCard],
        ONCE_EACH,
        BeforeValidator(numbered, json_schema_input_type=dict[str, SheetCard] | list[SheetCard]),
    ] = _some(limits.CARDS)
    piles: Annotated[dict[Name, Pile], ONCE_EACH] = _some()
    counters: Annotated[dict[Name, Counter], ONCE_EACH] = _some()
    tables: Annotated[dict[Name, Data], ONCE_EACH] = _some()
    """Formulas look things up in these lists and tables, as in `storms[level]`."""
    formulas: Annotated[dict[Name, FormulaText], ONCE_EACH] = _some()
    """These formulas have names, and are worked out each time that they are read."""
    dice: Annotated[dict[Name, Faces], ONCE_EACH] = _some()
    """This gives each die's faces."""
    rules: Annotated[dict[Name, SheetRule], ONCE_EACH] = _some(2 * limits.NAMES)
    rounds: Rounds | None = None
    phases: list[Phase] = api.Field([], max_length=20)
    steps: Annotated[dict[Name, Steps], ONCE_EACH] = _some()
    """These are the lists of steps: setup, round_start, turn, player_turn, round_end, end, and any of your own."""
    buttons: Annotated[dict[Name, Button], ONCE_EACH] = _some(limits.BUTTONS)
    score: Score | None = None
    languages: dict[Annotated[str, AfterValidator(_language)], dict[str, Text]] = _some(limits.LANGUAGES)
    """Each language's code leads to a table from the sheet's texts and names to their translations."""
    examples: Annotated[list[Example], OneOrMore()] = api.Field([], max_length=limits.EXAMPLES)
    """These are tests. Each gives some piles, counters and answers, and says what to expect."""
    stand_in: dict[Text, stand_in_answers.Answers] = _some(stand_in_answers.MOST)
    """In `automa simulate`, the player gives these answers to a question or a button that has these words."""

    def all_steps(self) -> Iterator[SheetStep]:
        lists: list[tuple[api.Place, list[SheetStep]]] = [
            (("steps", name), steps) for name, steps in self.steps.items()
        ]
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
