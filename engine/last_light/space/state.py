"""The part of a game's state that says where its geometry comes from, and what the table has said of it."""

from dataclasses import dataclass, field
from typing import Literal

Trip = tuple[str, str]
"""Two sectors, for the distance between them."""


@dataclass(frozen=True, slots=True)
class Bound:
    """A trip takes from `low` to `high` moves."""

    trip: Trip
    low: int
    high: int


@dataclass(frozen=True, slots=True)
class Order:
    """`far` takes at least `by` moves more than `near`."""

    near: Trip
    far: Trip
    by: int


@dataclass(frozen=True, slots=True)
class Crowding:
    """Whether at least `enough` of the ships in `others` are nearer to the destination than the origin is."""

    origin: str
    destination: str
    others: tuple[str, ...]
    enough: int
    crowded: bool


@dataclass(frozen=True, slots=True)
class Route:
    """Every sector that lies this many moves along a shortest route."""

    origin: str
    destination: str
    moves: int
    stops: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Beside:
    """A sector touches at least one of the others."""

    sector: str
    others: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Tokens:
    """The nearest deep space tokens that ships in `others` do not crowd."""

    origin: str
    others: tuple[str, ...]
    sectors: tuple[str, ...]


@dataclass(slots=True)
class Space:
    source: Literal["links", "map", "table"] = "links"
    links: list[list[str]] = field(default_factory=list)
    """A position's chains of touching sectors."""
    bounds: list[Bound] = field(default_factory=list)
    orders: list[Order] = field(default_factory=list)
    crowdings: list[Crowding] = field(default_factory=list)
    routes: list[Route] = field(default_factory=list)
    besides: list[Beside] = field(default_factory=list)
    tokens: list[Tokens] = field(default_factory=list)
    empties: list[str] = field(default_factory=list)
    """The sectors without a planet that the table has pointed out."""
    unseen: list[str] = field(default_factory=list)
    """Those of them that are only supposed to hold a token, since nobody has been asked."""
