"""This module defines the blanks that a part of a card fills in, such as a colour or a ship size, each with all that it
may hold.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from engine.core.phrases import Phrase, Words, _, n_
from engine.last_light.model import names
from engine.last_light.model.pieces import CARDS
from engine.last_light.model.values import PLANET_RINGS

MAX_NUMBER = 20


@dataclass(frozen=True, eq=False)
class Blank:
    """A menu offers these choices, and a stored card is checked against them."""

    label: Phrase
    choices: Mapping[Any, Words]
    open: bool = False
    """Any name will do as well."""


def _numbers(label: Phrase, low: int, high: int) -> Blank:
    return Blank(label, {number: str(number) for number in range(low, high + 1)})


ACTIONS: dict[str, Phrase] = {**{card: names.card(card) for card in CARDS}, "any": _("any action card")}
COLOURS = {"grey": _("grey"), "purple": _("purple"), "orange": _("orange"), "any": _("any resource")}
PIECES = COLOURS | {"light": _("light")}
SHIPS = {"any": _("ships"), "small": _("small ships"), "medium": _("medium ships"), "large": _("large ships")}
A_SHIP = {"any": _("a ship"), "small": _("a small ship"), "medium": _("a medium ship"), "large": _("a large ship")}
A_UNIT = A_SHIP | {"any": _("a ship or an extractor"), "ship": _("a ship"), "extractor": _("an extractor")}
TECHS = {
    "any": _("techs"),
    "civilization": _("civilization techs"),
    "mod": _("ship mods"),
    "ability": _("ship abilities"),
}
RINGS = {"any": _("anywhere on the board"), **PLANET_RINGS}
RIVALS = {"one": _("one opponent"), "that": _("the opponent involved"), "each": _("each opponent")}

Number = Annotated[int, _numbers(_("How many"), 1, MAX_NUMBER)]
Threshold = Annotated[int, _numbers(_("How many"), 0, MAX_NUMBER)]
Step = Annotated[int, Blank(_("How much more or less"), {step: f"{step:+}" for step in range(9, -10, -1) if step})]
Every = Annotated[int, _numbers(_("For every how many"), 1, 10)]
Cap = Annotated[int, Blank(_("At most"), {0: _("no limit"), **_numbers(Phrase(), 1, MAX_NUMBER).choices})]
ActionCard = Annotated[
    Literal["research", "mine", "construct", "trade", "refresh", "command", "any"], Blank(_("Which action"), ACTIONS)
]
Colour = Annotated[Literal["grey", "purple", "orange", "any"], Blank(_("Which resource"), COLOURS)]
Piece = Annotated[Literal["grey", "purple", "orange", "light", "any"], Blank(_("Which resource, or light"), PIECES)]
"""`any` is a resource of its owner's choice, and never light."""
ShipSize = Annotated[Literal["any", "small", "medium", "large"], Blank(_("Which ships"), SHIPS)]
UnitKind = Annotated[Literal["any", "ship", "small", "medium", "large", "extractor"], Blank(_("Which unit"), A_UNIT)]
TechSort = Annotated[Literal["any", "civilization", "mod", "ability"], Blank(_("Which techs"), TECHS)]
Rival = Annotated[Literal["one", "that", "each"], Blank(_("Which opponent"), RIVALS)]
"""`that` is the rival in the event or the battle. Where there is none, it is `one`, whom CARD-3 names."""
Ring = Annotated[Literal["any", "inner", "outer", "distant"], Blank(_("Where"), RINGS)]
PlanetColour = Annotated[str, Blank(_("Planet colour"), {"any": _("any colour")}, open=True)]


def pieces(piece: Piece, count: int) -> Phrase:
    if piece == "any":
        return n_("{count} resource of any colour", "{count} resources of any colours", count)
    return names.amount(count, piece)


def ships(size: ShipSize, count: int) -> Phrase:
    return n_("{count} ship", "{count} ships", count) if size == "any" else names.ships(count, size)
