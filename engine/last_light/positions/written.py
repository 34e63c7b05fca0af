"""This module defines what people may write in a Last Light position file."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, get_args

from pydantic import Field

from engine.core.errors import Malformed
from engine.core.files import Model, reading
from engine.core.values import read_name
from engine.core.words import NOTHING, fold, match, read_bag, split
from engine.last_light.cards.values import checked
from engine.last_light.model.pieces import (
    CARDS,
    SIZES,
    TECH_KINDS,
    UNITS,
    Card,
    Resource,
    Size,
    TechKind,
    TechPlace,
    Unit,
)
from engine.last_light.model.state import Difficulty
from engine.last_light.model.values import read_resources, read_yield

UNKNOWN = "unknown"
MAX_SECTORS = 400


def _one_of(names: Iterable[str], what: str) -> Any:
    return reading(lambda typed: match(str(typed), names, what))


def _bag_of(names: Iterable[str], what: str) -> Callable[[Any], list[str]]:
    return lambda typed: read_bag(typed, names, what)


def _sector_names(typed: Any) -> list[str]:
    """Read a bag of one-word names, or a list, whose names may hold spaces."""
    return [read_name(name) for name in split(typed, r",\s")]


def _card_names(typed: Any) -> list[str]:
    return [read_name(name) for name in split(typed)]


def _damage(typed: Any) -> list[tuple[Size, int]]:
    """Return (size, points) for each damaged ship."""
    bags = [read_bag(bag, SIZES, "ship size") for bag in (typed if isinstance(typed, list) else [typed])]
    return [(size, bag.count(size)) for bag in bags for size in dict.fromkeys(bag)]


def _colour(typed: Any) -> str:
    if not isinstance(typed, str):
        raise Malformed("Write a colour, such as “jade”.")
    return "" if fold(typed) in NOTHING else read_name(typed).lower()


def _card(typed: Any) -> Card | None:
    return None if fold(str(typed)) in NOTHING else match(str(typed), CARDS, "action card")


def _token(typed: Any) -> Any:
    if not isinstance(typed, int) or not 0 <= typed <= 99:
        raise Malformed("A token is its rank from 1 to 99, true to let the pack rank it, or 0 for none.")
    return typed


Name = Annotated[str, reading(read_name)]
PlanetColour = Annotated[str, reading(_colour)]
Resources = Annotated[list[Resource], reading(read_resources)]
ActionCards = Annotated[list[Card], reading(_bag_of(CARDS, "action card"))]
SectorNames = Annotated[list[str], reading(_sector_names), Field(max_length=MAX_SECTORS)]
CardNames = Annotated[list[str], reading(_card_names), Field(max_length=200)]
SizeName = Annotated[Size, _one_of(SIZES, "ship size")]


class WrittenSector(Model):
    depth: int | None = Field(None, ge=0, le=3)
    planet: PlanetColour = ""
    yields: Annotated[Any, reading(lambda typed: None if fold(str(typed)) == UNKNOWN else read_yield(typed))] = ["grey"]
    token: Annotated[Any, reading(_token)] = 0
    asteroid: bool = False
    effect: Annotated[str, reading(checked)] = "none"


class WrittenTech(Model):
    kind: Annotated[TechKind, _one_of(TECH_KINDS, "kind of tech")] | None = None
    cost: Annotated[Resources, Field(max_length=12)] | None = None
    move: int = Field(0, ge=0, le=9)
    effect: Annotated[str, reading(checked)] | None = None


class WrittenFaction(Model):
    effect: Annotated[str, reading(checked)] = "none"


class WrittenSeat(Model):
    light: int = Field(0, ge=0, le=999)
    resources: Resources = []
    card: Annotated[Card | None, reading(_card)] = None
    deck: ActionCards | None = None
    discard: ActionCards = []
    ships: dict[Name, Annotated[list[Size], reading(_bag_of(SIZES, "ship size"))]] = Field({}, max_length=MAX_SECTORS)
    damage: dict[Name, Annotated[list[tuple[Size, int]], reading(_damage)]] = Field({}, max_length=MAX_SECTORS)
    came_from: dict[Name, SectorNames] = Field({}, max_length=MAX_SECTORS)
    colony: Resources = ["grey"]
    planets: SectorNames = []
    graveyard: dict[Name, Annotated[list[Unit], reading(_bag_of(UNITS, "unit"))]] = Field({}, max_length=20)
    achievement: PlanetColour = ""
    achieved: bool = False
    shown: bool = False
    hand: CardNames = []
    techs: dict[Name, Annotated[TechPlace, _one_of(get_args(TechPlace), "place for a tech")]] = Field({}, max_length=99)
    exhausted: CardNames = []
    uses: dict[str, Annotated[int, Field(ge=0, le=99)]] = Field({}, max_length=200)
    faction: Annotated[str, reading(lambda typed: read_name(typed) if typed else "")] = ""
    human: bool = False
    difficulty: Annotated[Difficulty, _one_of(get_args(Difficulty), "difficulty")] = "normal"


class WrittenPosition(Model):
    links: list[SectorNames] = Field([], max_length=2000)
    sectors: dict[Name, WrittenSector] = Field({}, max_length=MAX_SECTORS)
    techs: dict[Name, WrittenTech] = Field({}, max_length=200)
    factions: dict[Name, WrittenFaction] = Field({}, max_length=20)
    draw: CardNames = []
    hits: dict[SizeName, Annotated[int, Field(ge=0, le=99)]] | None = None
    symbols: dict[SizeName, Annotated[int, Field(ge=0, le=99)]] = {}
    seats: dict[Name, WrittenSeat] = Field({}, max_length=20)
    crowding_limits_attacks: bool = False
