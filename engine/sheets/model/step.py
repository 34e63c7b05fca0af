"""This module defines a step as it is written."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, WithJsonSchema, model_validator

from engine import api
from engine.sheets import limits
from engine.sheets.model.shapes import (
    ONCE_EACH,
    FormulaText,
    Label,
    Name,
    Named,
    Names,
    OneOrMore,
    Section,
    Text,
    in_any_case,
)
from engine.sheets.values import key

End = Literal["turn", "phase", "round", "game", "game after this round", "game after last turns"]
Steps = Annotated[list["SheetStep"], OneOrMore()]


def _flattened(raw: Any) -> Any:
    """TOML reads the key `card.wear` as a table within a table."""
    if not isinstance(raw, dict):
        return raw
    within = {name: value if isinstance(value, dict) else {"": value} for name, value in raw.items()}
    return {f"{name} {part}".strip(): value for name, parts in within.items() for part, value in parts.items()}


Changes = Annotated[
    dict[Named, FormulaText], ONCE_EACH, BeforeValidator(_flattened, json_schema_input_type=dict[str, Any])
]

ACTIONS = {
    "draw": ("as", "to", "at", "where", "hidden"),
    "find": ("as", "at", "where", "most", "least"),
    "move": ("to", "under", "into", "at", "count", "where"),
    "remove": ("count", "where"),
    "shuffle": ("with",),
    "sort": ("most", "least"),
    "roll": ("as", "count", "reroll", "rerolls", "hidden"),
    "ask": ("as", "min", "max", "choices", "from", "where", "form"),
    "first": (),
}
LOOPS = {"repeat": (), "while": (), "each": ("as", "where")}
"""A step has at most one action and one loop, and with them only the keys that they take."""
_OR_A_TABLE = WithJsonSchema({"type": ["string", "array", "object"]})
_MAY_HAVE_BRACES = ("draw", "find", "move", "remove", "shuffle", "sort", "roll", "to", "under", "into", "from_")


class FormNumber(Section):
    """This is one number of a form."""

    short = "label"
    label: Label
    min: FormulaText = "0"
    max: FormulaText = "999"
    default: FormulaText | None = None
    """The box holds this to begin with."""
    if_: FormulaText | None = api.Field(None, alias="if")


class Ranking(Section):
    """This gives a number for each seat. Seats with the same number keep their order."""

    short = "automa"
    automa: FormulaText
    player: FormulaText | None = None
    """Without it, the player keeps their place."""


class SheetStep(Section):
    """A step is one thing that happens. A text alone is an instruction to the player."""

    short = "say"

    rule: Text | None = None
    """Why? and reports cite this rule for this step, and for the steps within it."""
    if_: FormulaText | None = api.Field(None, alias="if")
    """The step happens only if this holds."""
    if_yes: Text | None = None
    """The step happens only if the player answers yes to this question."""
    if_no: Text | None = None
    """The step happens only if the player answers no to this question."""
    else_: Steps = api.Field([], alias="else")
    """These steps happen instead, if this one does not happen or finds nothing to do."""

    draw: Named | None = None
    """Take a card of this pile, name it, and put it on the pile's discard."""
    find: Named | None = None
    """Name a card of this pile, and leave it there."""
    move: Named | None = None
    """Move this named card, or cards of this pile."""
    remove: Named | None = None
    """Put this named card, or cards of this pile, back in the box."""
    shuffle: Named | None = None
    """Shuffle this pile."""
    sort: Named | None = None
    """Put this pile in order, by `most` or `least`."""
    roll: Named | None = None
    """Roll a die under [dice], or one with this many sides."""
    ask: Text | None = None
    """Ask the player: yes or no, or with `max` a number, with `choices` or `from` one of several, or a `form`."""
    first: Steps = []
    """Do the first of these steps that is possible."""
    repeat: FormulaText | None = None
    """Do the rest of the step this many times."""
    while_: FormulaText | None = api.Field(None, alias="while")
    """Do the rest of the step for as long as this holds."""
    each: Name | None = None
    """Do the rest of the step for each `automa`, or for each card of a pile."""

    as_: Name | None = api.Field(None, alias="as")
    """The card, roll or answer gets this name. By default it is `card`, `roll` or `answer`."""
    to: Named | None = None
    """The cards go on top of this pile."""
    under: Named | None = None
    """The cards go under this pile."""
    into: Named | None = None
    """The cards are shuffled into this pile."""
    at: FormulaText | None = None
    """This is a position in the pile, counted from 1 at the top."""
    count: FormulaText | None = None
    """The step takes this many cards or dice."""
    where: FormulaText | None = None
    """Only cards for which this holds are taken. The card is called `it`."""
    most: FormulaText | None = None
    """Prefer the card for which this is highest. The card is called `it`."""
    least: FormulaText | None = None
    """Prefer the card for which this is lowest. The card is called `it`."""
    with_: Names = api.Field([], alias="with")
    """The cards of these piles are shuffled in."""
    hidden: bool = False
    """Why? does not say what came up."""
    reroll: FormulaText | None = None
    """Roll again while this holds."""
    rerolls: FormulaText | None = None
    """Roll again at most this many times."""
    min: FormulaText | None = None
    max: FormulaText | None = None
    choices: list["Labelled"] = api.Field([], max_length=limits.CHOICES)
    from_: Named | None = api.Field(None, alias="from")
    """The player picks a card of this pile."""
    form: Annotated[dict[Name, FormNumber], ONCE_EACH] = api.Field({}, max_length=limits.CHOICES)
    """The player fills in these numbers, and each is kept under its name."""

    set: Changes = {}
    """Give counters these values."""
    add: Changes = {}
    """Add to counters. A negative number takes away."""
    say: Text | None = None
    """The player is told this as a numbered instruction."""
    note: Text | None = None
    """The player is told this as a remark, with no number."""
    image: Text | None = None
    """This picture is shown with the instruction or the remark."""
    alt: Text | None = None
    """This says what the picture shows, for a screen reader."""
    why: Text | None = None
    """Only Why? shows this reason."""
    play: Name | None = None
    """Show this named card and do its steps. Given a pile, draw its top card first."""
    run: Annotated[list[Text], OneOrMore()] = api.Field([], max_length=limits.CHOICES)
    """Do the lists of these names under [steps]."""
    do: Steps = []
    """Do all of these steps."""
    starts: Text | None = None
    """This seat starts, and the others follow round the table. It is an older way to write `order`."""
    order: Annotated[list[Text], OneOrMore(), _OR_A_TABLE] = api.Field([], max_length=limits.AUTOMAS + 1)
    """Set the turn order from the next phase or round: names, `passing`, `reverse`, or a table as for `order_by`."""
    order_by: Ranking | None = None
    """Set the turn order by a number, the lowest first."""
    place: FormulaText | None = None
    """This automa takes this place in the turn order from the next phase or round."""
    again: bool = False
    """This automa takes another turn after this one."""
    pass_: bool = api.Field(False, alias="pass")
    """This automa passes: its turn ends, and it takes no more in this phase or round."""
    redraw: Annotated[
        Name | None,
        BeforeValidator(
            lambda raw: ("card" if raw else None) if isinstance(raw, bool) else raw, json_schema_input_type=str | bool
        ),
    ] = None
    """Go back to the step that drew `card`, or the card of this name."""
    winner: Text | None = None
    """End the game with this winner: player, automa, or a name."""
    end: Annotated[End, in_any_case(*get_args(End))] | None = None
    """End this now, or later as it says."""

    @model_validator(mode="before")
    @classmethod
    def _one_order(cls, data: Any) -> Any:
        """An `order` that is a table is the same as `order_by`."""
        if not isinstance(data, dict):
            return data
        return {"order_by" if key(name) == "order" and isinstance(it, dict) else name: it for name, it in data.items()}

    def model_post_init(self, _: Any, /) -> None:
        if self.names_a_card:
            self.as_ = self.as_ or "card"
        elif self.roll or (self.ask and not self.form):
            self.as_ = self.as_ or ("roll" if self.roll else "answer")

    @property
    def written(self) -> list[str]:
        """Return the keys that were given."""
        return sorted(name.rstrip("_") for name in self.model_fields_set)

    @cached_property
    def with_braces(self) -> list[str]:
        """Return the keys whose pile or die is worked out when the step runs."""
        return [part for part in _MAY_HAVE_BRACES if "{" in (getattr(self, part) or "")]

    @cached_property
    def action(self) -> str:
        return next((name for name in ACTIONS if name in self.model_fields_set), "")

    @cached_property
    def only_runs(self) -> bool:
        """Such a step stands for its list, and happens only if a step of that does."""
        return bool(self.run) and self.model_fields_set <= {"run", "rule", "else_"}

    @cached_property
    def gist(self) -> str:
        """This is the text that stands for the step in Overrule, as it is written."""
        return self.say or self.note or ", ".join(self.run) or self.play or next((one.gist for one in self.do), "")

    @cached_property
    def changes(self) -> frozenset[str]:
        """The step may give these names new values before it tells its gist."""
        own = [self.as_ or "", *self.set, *self.add, *self.form, *["card"] * bool(self.play)]
        return frozenset(own).union(*(one.changes for one in self.do[:1]))

    @property
    def names_a_card(self) -> bool:
        return bool(self.draw or self.find or self.from_ or self.each not in (None, "automa"))

    @cached_property
    def where_written(self) -> api.Place:
        return ()

    def within(self, place: api.Place) -> Iterator["SheetStep"]:
        """Yield this step and all steps inside it, each of which learns its place in the file."""
        vars(self)["where_written"] = place
        yield self
        for name, steps in (("first", self.first), ("choices", self.choices), ("do", self.do), ("else", self.else_)):
            for index, step in enumerate(steps):
                yield from step.within((*place, name, index))


class Labelled(SheetStep):
    """A choice or a button is a step with a label, and is offered if its `if` holds."""

    short = "label"
    label: Text


class Button(Labelled):
    """The player may press a button on their turn."""

    ends_turn: bool = False
    """It stands for Next as well."""
