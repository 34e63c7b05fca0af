"""This module defines the values that Drillers reads from its pack."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Any, TypeVar

from engine.api import Malformed, Pack, Phrase, Spec, _, in_turn, read_name, read_number, reading
from engine.drillers import board, grid, wording
from engine.drillers.pieces import (
    FLOORS,
    MILESTONES,
    Mineral,
    Tile,
    read_milestones,
    read_minerals,
    read_stack,
)

T = TypeVar("T")


def _names(*ranges: Iterable[object]) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(map(str, names)) for names in ranges)


def _number(pattern: str, label: Phrase, *, low: int = 0, high: int = 99, **stars: Iterable[object]) -> Spec[int]:
    kind = Annotated[int, reading(lambda raw: read_number(raw, _("The value"), low, high))]
    return Spec(pattern, kind, label, names=_names(*stars.values()), stars=tuple(stars))


def _of_board(part: str, kind: Any, label: Phrase, ask: Phrase, hint: Phrase, **more: Any) -> Spec[Any]:
    return Spec(f"boards.*.{part}", kind, label, ask, hint, _names(board.STARS), stars=("stars",), **more)


MINERAL_POINTS = replace(
    _number("minerals.*", _("Points for {mineral}")), names=(wording.MINERAL_NAMES,), stars=("mineral",)
)
FLOOR_MINERALS: Spec[list[Mineral]] = Spec(
    "floors.*.minerals",
    Annotated[list[Mineral], reading(read_minerals)],
    _("Floor {floor}: minerals at set-up"),
    hint=_("Like this: gold sapphire"),
    names=_names(FLOORS),
    words=wording.amounts,
    stars=("floor",),
)
STACK: Spec[list[list[Mineral]]] = Spec(
    "floors.*.tiles",
    Annotated[list[list[Mineral]], reading(read_stack)],
    _("Floor {floor}: the minerals on each corridor tile"),
    hint=_("Like this: silver gold; 2 gold"),
    names=_names(FLOORS),
    words=wording.stack,
    stars=("floor",),
)
TILE_DRILLS = {
    "barrier": _number(
        "floors.*.barrier.drills", _("Barrier of floor {floor}: drills"), low=1, high=20, floor=FLOORS[1:]
    ),
    "corridor": _number(
        "floors.*.corridor.drills", _("Corridor of floor {floor}: drills"), low=1, high=20, floor=FLOORS
    ),
}
TILE_POINTS = {
    "barrier": _number("floors.*.barrier.points", _("Barrier of floor {floor}: points"), floor=FLOORS[1:]),
    "corridor": _number("floors.*.corridor.points", _("Corridor of floor {floor}: points"), floor=FLOORS),
}
DEPTH_PENALTY = _number("floors.*.penalty", _("Points lost for ending on floor {floor}"), floor=FLOORS)
MILESTONE_POINTS = _number("milestones.*.points", _("Milestone {number}: points on its token"), number=MILESTONES)
HUMAN_WIDTH = _number("milestones.*.width", _("Milestone {number}: its place on your track"), low=1, number=MILESTONES)
REWARD: Spec[str] = Spec(
    "milestones.*.reward",
    Annotated[str, reading(read_name)],
    _("Milestone {number}: what the other side gets"),
    hint=_("Like this: 3 credits"),
    names=_names(MILESTONES),
    words=wording.reward,
    stars=("number",),
)
OVERFLOW_LIMIT = _number("overflow_limit", _("Overflow minerals that count towards completing a track"))
CREDITS_PER_POINT = _number("credits_per_point", _("Credits that score one point"), low=1)
REFRESH_POINTS = _number("refresh_tile_points", _("Points for an unspent shop-refresh tile"))
SHOP_CARDS = _number("shop.cards", _("Cards in the shop"), low=1, high=20)
SHOP_GROWS_AT = _number("shop.grows_at", _("The floor whose opening enlarges the shop"), low=FLOORS[1], high=FLOORS[-1])
LARGE_SHOP_CARDS = _number("shop.large_cards", _("Cards in the enlarged shop"), low=1, high=20)
DEAREST_CARD = _number("shop.dearest", _("The highest credit cost in the shop"))

DECK: Spec[list[int]] = Spec(
    "deck",
    Annotated[list[int], reading(board.read_deck)],
    _("Fuel costs in the bot's deck"),
    ask=_(
        "Look at the fuel cost of the main effect on each of the bot's cards. Choose the list that matches, or type "
        "the costs. I ask because the solo rules leave TORSO out of the eight starting cards, but the eight that I "
        "know of include it:\n"
        "Vintage Drill 0, Crutch 0, Spider Leg 1, Claw 1, TORSO 1, Stock Propeller 2, Grabber 4, Mining Arm 6. "
        "Damage costs 2."
    ),
    hint=_("One number a card: 0 0 1 1 2 2 4 6"),
    options={
        "0 0 1 1 1 2 2 4 6": _("Nine, with TORSO: 0 0 1 1 1 2 2 4 6"),
        "0 0 1 1 2 2 4 6": _("Eight, no TORSO: 0 0 1 1 2 2 4 6"),
    },
)
PRIORITIES: Spec[list[str]] = _of_board(
    "priorities",
    Annotated[list[str], reading(board.read_priorities)],
    _("{stars}-star board: priority list"),
    _(
        "Copy the priority list of the bot's {stars}-star board, first to last, with commas. Each is a mineral, "
        "“barrier” or “corridor”. Add the floor if one is shown (“corridor 3”). Plain “corridor” digs the deepest "
        "that it can afford, and “corridor top” the shallowest."
    ),
    _("Like this: ruby, barrier, corridor 3, gold, silver"),
    words=lambda lines: in_turn(map(board.priority_name, lines)),
)
COLUMNS: Spec[list[int]] = _of_board(
    "columns",
    Annotated[list[int], reading(board.read_columns)],
    _("{stars}-star board: slots per column"),
    _("Count the mineral slots of each column of the action grid on the {stars}-star board, from the left."),
    _("One number a column, like this: 4 4 3"),
)
BOT_WIDTHS: Spec[list[int]] = _of_board(
    "milestones",
    Annotated[list[int], reading(board.read_widths)],
    _("{stars}-star board: milestone places"),
    _(
        "Measure how far along the progress track of the {stars}-star board its three milestones are, and the "
        "track's end. Measure in drills: a tile is as wide as its drill cost."
    ),
    _("Four numbers. On a player's track they are 5 10 15 25"),
)
RUBIES: Spec[list[int]] = _of_board(
    "rubies",
    Annotated[list[int], reading(read_milestones)],
    _("{stars}-star board: ruby milestones"),
    _("Which milestones show a ruby? Count from the left; the track's end is 4."),
    _("Like this: 1 3. Or: none"),
)
GRID: Spec[list[str]] = _of_board(
    "grid",
    Annotated[list[str], reading(grid.read_grid)],
    _("{stars}-star board: action grid"),
    _(
        "Copy the action grid of the {stars}-star board, a row a line: the fuel cost, then each cell's drills, with "
        "“move” if it moves, as in “2: 2 move, 3, 3”. I ask for any cell that you leave out when it comes up."
    ),
    _("A row a line, like “2: 2 move, 3, 3”. You may leave rows empty"),
    optional=True,
    outline="0: \n1: \n2: \n4: \n6: ",
)
CELL: Spec[str] = Spec(
    "boards.*.fuel.*.column.*",
    Annotated[str, reading(lambda raw: str(board.read_cell(raw)))],
    _("{stars}-star board: {fuel} fuel, column {column}"),
    ask=_(
        "On the action grid of the bot's {stars}-star board, find the row for {fuel} fuel, and column {column} from "
        "the left. How many drills does that cell give, and does it show a move?"
    ),
    hint=_("Like this: 2. Or: 3 move"),
    names=_names(board.STARS, board.FUEL, board.COLUMN_NUMBERS),
    options={str(cell): cell.label for cell in (board.Cell(n, moves) for n in range(12) for moves in (False, True))},
    optional=True,  # Which cells exist depends on the deck and the columns.
    words=lambda cell: board.read_cell(cell).label,
    stars=("stars", "fuel", "column"),
)

SPECS: tuple[Spec[Any], ...] = (
    DECK,
    PRIORITIES,
    COLUMNS,
    BOT_WIDTHS,
    RUBIES,
    GRID,
    CELL,
    MINERAL_POINTS,
    FLOOR_MINERALS,
    STACK,
    *TILE_DRILLS.values(),
    *TILE_POINTS.values(),
    DEPTH_PENALTY,
    MILESTONE_POINTS,
    HUMAN_WIDTH,
    REWARD,
    OVERFLOW_LIMIT,
    CREDITS_PER_POINT,
    REFRESH_POINTS,
    SHOP_CARDS,
    SHOP_GROWS_AT,
    LARGE_SHOP_CARDS,
    DEAREST_CARD,
)


def printed(pack: Pack, spec: Spec[T], *names: object) -> T:
    """Return a value of the base game. Both packs ship them all, so it is never asked for."""
    if (value := pack.get(spec, *names)) is None:
        raise Malformed(_("The pack lacks {key}.", key=spec.key(*names)))
    return value


def drills_for(pack: Pack, tile: Tile) -> int:
    """Return a tile's cost, which is also its width on a progress track."""
    return printed(pack, TILE_DRILLS[tile.kind], tile.floor)


def width_of(pack: Pack, tiles: Iterable[Tile]) -> int:
    return sum(drills_for(pack, tile) for tile in tiles)
