"""This is a simple stand-in for the human, for simulations and tests. It has no cards: it is a yardstick, not a player.

It rests every third turn. Otherwise it has 2 drills, one more for every three rounds played, and 0 to 2 more by chance.
It takes the dearest tile that it can afford, spends the rest on the best minerals, and claims the milestones that its
tiles reach. It scores all that it took, with no credits and no penalties.
"""

from functools import cache
from typing import Any

from engine.api import (
    ANSWER_PREFIX,
    NEXT,
    PRACTICE,
    Choice,
    Command,
    Number,
    Pack,
    Question,
    Random,
    Several,
    Text,
    shipped_packs,
    show,
)
from engine.drillers import cells, grid, priorities, prompts, scoring, shop
from engine.drillers.pieces import MINERALS, Tile
from engine.drillers.state import HUMAN, DrillersState
from engine.drillers.values import COLUMNS, DEAREST_CARD, DECK, GRID, SPECS, printed

PURPOSE = "stand-in"
REST_EVERY = 3
OTHER_CELL = "2"
"""This cell serves for a row or a column that the practice boards lack."""


def _dig(state: DrillersState, random: Random) -> list[str]:
    drills = 2 + state.round // 3 + random.below(PURPOSE, 3)
    tiles = [one for one in priorities.existing(state) if isinstance(one, Tile)]
    affordable = [tile for tile in tiles if priorities.cost(state, tile) <= drills]
    entries = []
    if tile := max(affordable, key=lambda one: priorities.cost(state, one), default=None):
        entries.append(str(tile))
        drills -= priorities.cost(state, tile)
    best_first = [
        f"take 1 {mineral} from {floor.number}"
        for mineral in reversed(MINERALS)
        for floor in state.floors
        for _ in range(floor.minerals.count(mineral))
    ]
    return entries + best_first[:drills]


def act(state: DrillersState, random: Random) -> Command:
    """Return a legal next command for the human."""
    if state.phase == "scoring":
        return Command("score", HUMAN, {"total": scoring.points(state, HUMAN).total})
    entries = [f"milestone {number}" for number in prompts.unclaimed_milestones(state)]
    if not entries and not state.human.reporting and state.round % REST_EVERY:
        entries = _dig(state, random)
    return Command("report", HUMAN, {"chosen": entries}) if entries else Command(NEXT, HUMAN)


@cache
def _practice(game: str) -> Pack:
    return shipped_packs(__package__, game, SPECS)[PRACTICE]


def _practice_grid(state: DrillersState) -> str:
    pack = _practice(state.pack.game)
    columns = range(1, len(state.pack.get(COLUMNS, state.stars) or printed(pack, COLUMNS, state.stars)) + 1)
    return "\n".join(
        grid.write_row(fuel, [cells.known(pack, state.stars, fuel, column) or OTHER_CELL for column in columns])
        for fuel in sorted(set(printed(pack, DECK)))
    )


def _reply(state: DrillersState, question: Question, field: Choice | Several | Number | Text, random: Random) -> Any:
    if field.id == ANSWER_PREFIX + GRID.key(state.stars):
        return _practice_grid(state)
    if question.topic == "value":
        return show(_practice(state.pack.game).values.get(field.id.removeprefix(ANSWER_PREFIX), OTHER_CELL))
    if question.topic == "shop":
        prices = printed(state.pack, DEAREST_CARD) + 1
        return show([random.below(PURPOSE, prices) for _ in range(question.about or shop.size(state))])
    if isinstance(field, Choice):
        return field.default or random.choice(PURPOSE, field.options).id
    if isinstance(field, Number):
        return scoring.points(state, HUMAN).total if field.default is None else field.default
    return "; ".join(_dig(state, random)) or f"add silver to {state.deepest}"


def answer(state: DrillersState, question: Question, random: Random) -> dict[str, Any]:
    """Return replies by field id. Asked about a real board, the stand-in reads out the practice board."""
    return {field.id: _reply(state, question, field, random) for field in question.fields}
