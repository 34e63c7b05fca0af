"""The values that Drillers reads from its pack."""

from collections.abc import Iterable
from typing import Annotated, Any, TypeVar

from engine.core.errors import Malformed
from engine.core.files import reading
from engine.core.packs import Pack
from engine.core.values import Spec, read_name
from engine.core.words import read_number
from engine.drillers import board, grid
from engine.drillers.pieces import (
    FLOORS,
    MILESTONES,
    MINERALS,
    Mineral,
    Tile,
    read_milestones,
    read_minerals,
    read_stack,
)

T = TypeVar("T")


def _names(*ranges: Iterable[object]) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(map(str, names)) for names in ranges)


def _number(pattern: str, label: str, *names: Iterable[object], low: int = 0, high: int = 99) -> Spec[int]:
    kind = Annotated[int, reading(lambda raw: read_number(raw, "This", low, high))]
    return Spec(pattern, kind, label, names=_names(*names))


MINERAL_POINTS = _number("minerals.*", "Points for {0}", MINERALS)
FLOOR_MINERALS: Spec[list[Mineral]] = Spec(
    "floors.*.minerals",
    Annotated[list[Mineral], reading(read_minerals)],
    "Floor {0}: minerals at set-up",
    hint="gold sapphire",
    names=_names(FLOORS),
)
STACK: Spec[list[list[Mineral]]] = Spec(
    "floors.*.tiles",
    Annotated[list[list[Mineral]], reading(read_stack)],
    "Floor {0}: the minerals on each corridor tile",
    hint="silver gold; 2 gold",
    names=_names(FLOORS),
)
TILE_DRILLS = {
    "barrier": _number("floors.*.barrier.drills", "Barrier of floor {0}: drills", FLOORS[1:], low=1, high=20),
    "corridor": _number("floors.*.corridor.drills", "Corridor of floor {0}: drills", FLOORS, low=1, high=20),
}
TILE_POINTS = {
    "barrier": _number("floors.*.barrier.points", "Barrier of floor {0}: points", FLOORS[1:]),
    "corridor": _number("floors.*.corridor.points", "Corridor of floor {0}: points", FLOORS),
}
DEPTH_PENALTY = _number("floors.*.penalty", "Points lost for ending on floor {0}", FLOORS)
MILESTONE_POINTS = _number("milestones.*.points", "Milestone {0}: points on its token", MILESTONES)
HUMAN_WIDTH = _number("milestones.*.width", "Milestone {0}: its place on the human's track", MILESTONES, low=1)
REWARD: Spec[str] = Spec(
    "milestones.*.reward",
    Annotated[str, reading(read_name)],
    "Milestone {0}: what the other side gets",
    hint="3 credits",
    names=_names(MILESTONES),
)
OVERFLOW_LIMIT = _number("overflow_limit", "Overflow minerals that count towards completing a track")
CREDITS_PER_POINT = _number("credits_per_point", "Credits that score one point", low=1)
REFRESH_POINTS = _number("refresh_tile_points", "Points for an unspent shop-refresh tile")
SHOP_CARDS = _number("shop.cards", "Cards in the shop", low=1, high=20)
SHOP_GROWS_AT = _number("shop.grows_at", "The floor whose opening enlarges the shop", low=FLOORS[1], high=FLOORS[-1])
LARGE_SHOP_CARDS = _number("shop.large_cards", "Cards in the enlarged shop", low=1, high=20)
DEAREST_CARD = _number("shop.dearest", "The highest credit cost in the shop")

DECK: Spec[list[int]] = Spec(
    "deck",
    Annotated[list[int], reading(board.read_deck)],
    "Fuel cost of each card in the bot's deck",
    ask="Which cards are in the bot's deck? The solo rules ask for the eight starting cards and one Damage, without "
    "TORSO, but the eight that we know of include TORSO. Their main-effect fuel costs are:\n"
    "Vintage Drill 0, Crutch 0, Spider Leg 1, Claw 1, TORSO 1, Stock Propeller 2, Grabber 4, Mining Arm 6; Damage 2.\n"
    "Choose the list that matches the cards in your hands, or type their costs.",
    hint="One number a card: 0 0 1 1 2 2 4 6",
    options={
        "0 0 1 1 1 2 2 4 6": "Nine cards: 0 0 1 1 1 2 2 4 6",
        "0 0 1 1 2 2 4 6": "Eight, no TORSO: 0 0 1 1 2 2 4 6",
    },
)
PRIORITIES: Spec[list[str]] = Spec(
    "boards.*.priorities",
    Annotated[list[str], reading(board.read_priorities)],
    "{0}-star board: priority list",
    ask="Read the priority list on the bot's {0}-star board, first to last, with commas. Each is a mineral, “barrier” "
    "or “corridor”. Add the floor if one is shown (“corridor 3”). Plain “corridor” digs the deepest that it can "
    "afford, and “corridor top” the shallowest.",
    hint="Like this: ruby, barrier, corridor 3, gold, silver",
    names=_names(board.STARS),
)
COLUMNS: Spec[list[int]] = Spec(
    "boards.*.columns",
    Annotated[list[int], reading(board.read_columns)],
    "{0}-star board: mineral slots per column",
    ask="Each column of the action grid on the bot's {0}-star board has some slots of the mineral track. Count the "
    "slots of each column, from the left.",
    hint="One number a column, like this: 4 4 3",
    names=_names(board.STARS),
)
BOT_WIDTHS: Spec[list[int]] = Spec(
    "boards.*.milestones",
    Annotated[list[int], reading(board.read_widths)],
    "{0}-star board: places of the milestones",
    ask="How far along the progress track of the bot's {0}-star board are its three milestones, and the track's end? "
    "Measure in drills: a tile is as wide as its drill cost.",
    hint="Three and the end, in drills. Yours are reported as 5 10 15 25",
    names=_names(board.STARS),
)
RUBIES: Spec[list[int]] = Spec(
    "boards.*.rubies",
    Annotated[list[int], reading(read_milestones)],
    "{0}-star board: milestones with a ruby",
    ask="Which milestones show a ruby? Count from the left; the track's end is 4.",
    hint="Like this: 1 3. Or: none",
    names=_names(board.STARS),
)
GRID: Spec[list[str]] = Spec(
    "boards.*.grid",
    Annotated[list[str], reading(grid.read_grid)],
    "{0}-star board: action grid, a row a line",
    ask="Type the action grid of the bot's {0}-star board, a row a line: the fuel cost, then each cell's drills, with "
    "“move” if it moves, as in “2: 2 move, 3, 3”. I ask for any cell that you leave out when it comes up.",
    hint="Fuel, then each cell's drills: “2: 2 move, 3, 3”. Rows left empty are asked later",
    names=_names(board.STARS),
    optional=True,
    outline="0: \n1: \n2: \n4: \n6: ",
)
CELL: Spec[str] = Spec(
    "boards.*.fuel.*.column.*",
    Annotated[str, reading(lambda raw: str(board.read_cell(raw)))],
    "{0}-star board: {1} fuel, column {2}",
    ask="On the action grid of the bot's {0}-star board, find the row for {1} fuel, and column {2} from the left. How "
    "many drills does that cell give, and does it show a move?",
    hint="2, or 3 move",
    names=_names(board.STARS, board.FUEL, board.COLUMNS),
    options={str(cell): cell.label for cell in (board.Cell(n, moves) for n in range(12) for moves in (False, True))},
    optional=True,  # Which cells exist depends on the deck and the columns.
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
    """A value of the base game. Both packs ship them all, so it is never asked for."""
    if (value := pack.get(spec, *names)) is None:
        raise Malformed(f"The pack lacks {spec.key(*names)}.")
    return value


def drills_for(pack: Pack, tile: Tile) -> int:
    """A tile's cost, which is also its width on a progress track."""
    return printed(pack, TILE_DRILLS[tile.kind], tile.floor)


def width_of(pack: Pack, tiles: Iterable[Tile]) -> int:
    return sum(drills_for(pack, tile) for tile in tiles)
