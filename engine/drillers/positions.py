"""This module defines what a position file of Drillers holds."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import InstanceOf

from engine.api import Illegal, Malformed, Model, Pack, Place, Problems, Random, Spec, read_number, reading, validate
from engine.drillers import audit, board, scoring
from engine.drillers.corrections import check_buffer
from engine.drillers.pieces import (
    FLOORS,
    PAIRING,
    SURFACE,
    TRACK_COMPLETE,
    Mineral,
    Tile,
    bag,
    read_floor,
    read_milestones,
    read_minerals,
    read_stack,
    read_tiles,
)
from engine.drillers.shop import read_prices
from engine.drillers.state import BOT, Bot, DrillersState, Floor, HumanSide
from engine.drillers.values import BOT_WIDTHS, CELL, COLUMNS, PRIORITIES, RUBIES, STACK

PARTS: dict[str, Spec[Any]] = {"columns": COLUMNS, "priorities": PRIORITIES, "milestones": BOT_WIDTHS, "rubies": RUBIES}
DEFAULTS = {"columns": [4, 4], "priorities": ["silver"]}


def _read_slots(typed: object) -> list[list[Mineral]]:
    slots = read_stack(typed)
    for slot in slots:
        pairing = sum(mineral in PAIRING for mineral in slot)
        if (len(slot), pairing) not in ((1, 0), (2, 2)):
            raise Illegal(f"A slot holds two of silver and gold, or one other mineral, not “{bag(slot)}”.")
    return slots


Minerals = Annotated[list[Mineral], reading(read_minerals)]
Milestones = Annotated[list[int], reading(read_milestones)]
Tiles = Annotated[list[InstanceOf[Tile]], reading(read_tiles)]
Fuel = Annotated[int, reading(lambda raw: read_number(raw, "A fuel cost", board.FUEL[0], board.FUEL[-1]))]


class BoardTable(Model):
    stars: Annotated[int, reading(board.read_stars)] = 1
    columns: Annotated[list[int], reading(board.read_columns)] | None = None
    priorities: Annotated[list[str], reading(board.read_priorities)] | None = None
    milestones: Annotated[list[int], reading(board.read_widths)] | None = None
    rubies: Milestones | None = None
    rows: dict[Fuel, list[Annotated[str, reading(CELL.read)]]] = {}


class FloorTable(Model):
    minerals: Minerals = []
    corridors: Annotated[list[list[Mineral]], reading(read_stack)] = []
    jackpot: bool = False


class BotTable(Model):
    floor: int = SURFACE
    deck: Annotated[list[int], reading(board.read_cards)] = [1, 1]
    slots: Annotated[list[list[Mineral]], reading(_read_slots)] = []
    buffer: Annotated[list[Mineral], reading(lambda raw: check_buffer(read_minerals(raw)))] = []
    overflow: Minerals = []
    tiles: Tiles = []
    milestones: Milestones = []


class HumanTable(Model):
    milestones: Milestones = []


class WrittenPosition(Model):
    board: BoardTable = BoardTable()
    floors: dict[Annotated[int, reading(read_floor)], FloorTable] = {}
    bot: BotTable = BotTable()
    human: HumanTable = HumanTable()
    shop: Annotated[list[int], reading(read_prices)] = []


def _with_board(pack: Pack, table: BoardTable) -> Pack:
    """Return the pack with the position's board in it. Only a practice position has defaults."""
    stars = table.stars
    values: dict[str, Any] = {STACK.key(floor): [] for floor in FLOORS}
    for name, spec in PARTS.items():
        if (given := getattr(table, name)) is not None:
            values[spec.key(stars)] = given
        elif name in DEFAULTS and pack.sources.get(spec.key(stars)) == "made up":
            values[spec.key(stars)] = DEFAULTS[name]
    for fuel, cells in table.rows.items():
        # A row that is given replaces the practice row whole.
        for column in board.COLUMN_NUMBERS[len(cells) :]:
            pack = pack.without(CELL.key(stars, fuel, column))
        values |= {
            CELL.key(stars, fuel, column): cell for column, cell in zip(board.COLUMN_NUMBERS, cells, strict=False)
        }
    return pack.with_values(values)


def _contradictions(state: DrillersState) -> list[tuple[Place, str]]:
    bot, found = state.bot, list(audit.contradictions(state))
    if (columns := state.pack.get(COLUMNS, state.stars)) and len(bot.slots) > sum(columns):
        found.append((("bot", "slots"), f"The board has only {sum(columns)} slots."))
    return found


def read(step: str, document: Mapping[str, Any], pack: Pack, source: str) -> DrillersState:
    if step != "turn":
        raise Malformed("A Drillers position has one step: turn.")
    given = validate(WrittenPosition, dict(document), source)
    floors = {number: given.floors.get(number, FloorTable()) for number in FLOORS}
    deepest = max(given.floors, default=FLOORS[0])
    state = DrillersState(
        pack=_with_board(pack, given.board),
        random=Random(0),
        stars=given.board.stars,
        phase=BOT,
        floors=[Floor(number, **dict(floor)) for number, floor in floors.items() if number <= deepest],
        bot=Bot(**dict(given.bot)),
        human=HumanSide(milestones=given.human.milestones),
        shop=given.shop or None,
    )
    if found := _contradictions(state):
        raise Problems(found, source)
    if holder := state.holder(TRACK_COMPLETE):
        state.turns_left = 2 if holder == BOT else 1
    elif not state.bot.deck:
        state.turns_left = 2
    return state


def _write_board(state: DrillersState) -> dict[str, Any]:
    pack, stars = state.pack, state.stars
    known = {name: pack.values[spec.key(stars)] for name, spec in PARTS.items() if spec.key(stars) in pack.values}
    columns = board.COLUMN_NUMBERS[: len(known.get("columns", []))]
    rows = {str(fuel): [pack.get(CELL, stars, fuel, column) or "?" for column in columns] for fuel in board.FUEL}
    return {"stars": stars, **known, "rows": {fuel: cells for fuel, cells in rows.items() if set(cells) - {"?"}}}


def write(state: DrillersState) -> dict[str, Any]:
    bot = state.bot
    return {
        "board": _write_board(state),
        "floors": {
            str(floor.number): {
                "minerals": bag(floor.minerals),
                "corridors": [bag(tile) for tile in floor.corridors],
                "jackpot": floor.jackpot,
            }
            for floor in state.floors
        },
        "bot": {
            "floor": bot.floor,
            "deck": list(bot.deck),
            "slots": [bag(slot) for slot in bot.slots],
            "buffer": bag(bot.buffer),
            "overflow": bag(bot.overflow),
            "tiles": [str(tile) for tile in bot.tiles],
            "milestones": sorted(bot.milestones),
            "score": scoring.bot_points(state).total,
        },
        "human": {"milestones": sorted(state.human.milestones)},
        "shop": " ".join(map(str, state.shop or [])),
        "ending": state.turns_left is not None,
    }
