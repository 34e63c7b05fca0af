"""The part of a game's state that says where its geometry comes from, and what the table has said of it."""

from typing import Literal

from msgspec import Struct

from engine.core.checked import Checked

Trip = tuple[str, str]
"""Two sectors, for the distance between them."""


class Bound(Checked, Struct, frozen=True):
    """A trip takes from `low` to `high` moves."""

    trip: Trip
    low: int
    high: int


class Order(Checked, Struct, frozen=True):
    """`far` takes at least `by` moves more than `near`."""

    near: Trip
    far: Trip
    by: int


class Crowding(Checked, Struct, frozen=True):
    """Whether at least `enough` of the ships in `others` are nearer to the destination than the origin is."""

    origin: str
    destination: str
    others: tuple[str, ...]
    enough: int
    crowded: bool


class Route(Checked, Struct, frozen=True):
    """Every sector that lies this many moves along a shortest route."""

    origin: str
    destination: str
    moves: int
    stops: tuple[str, ...]


class Beside(Checked, Struct, frozen=True):
    """A sector touches at least one of the others."""

    sector: str
    others: tuple[str, ...]


class Tokens(Checked, Struct, frozen=True):
    """The nearest deep space tokens that ships in `others` do not crowd."""

    origin: str
    others: tuple[str, ...]
    sectors: tuple[str, ...]


class Space(Checked, Struct):
    source: Literal["links", "map", "table", "eye"] = "links"
    """`table` and `eye` have no map: the one asks exact questions, and the other gives hints."""
    links: list[list[str]] = []
    """A position's chains of touching sectors."""
    bounds: list[Bound] = []
    orders: list[Order] = []
    crowdings: list[Crowding] = []
    routes: list[Route] = []
    besides: list[Beside] = []
    tokens: list[Tokens] = []
    empties: list[str] = []
    """The sectors without a planet that the table has pointed out."""
    unseen: list[str] = []
    """Those of them that are only supposed to hold a token, since nobody has been asked."""
