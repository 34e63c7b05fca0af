"""The floors, and what either side does to them."""

from collections.abc import Sequence

from engine.core.errors import Illegal
from engine.core.words import counted, listed
from engine.drillers import shop
from engine.drillers.pieces import FLOORS, Mineral, bag, dearest_first
from engine.drillers.state import DrillersState, DrillersTurn, Floor
from engine.drillers.values import FLOOR_MINERALS, STACK, printed


def contents(floor: Floor) -> str:
    """`2 gold and 1 silver, and the Jackpot emerald`."""
    minerals = counted(dearest_first(floor.minerals), "no minerals")
    if not floor.jackpot:
        return minerals
    return f"{minerals}, and the Jackpot emerald" if floor.minerals else "only the Jackpot emerald"


def holdings(floors: Sequence[Floor]) -> str:
    return " ".join(f"Floor {floor.number} holds {contents(floor)}." for floor in floors)


def open_floor(state: DrillersState, number: int) -> Floor:
    """An open floor, or a refusal that says what is there."""
    for floor in state.floors:
        if floor.number == number:
            return floor
    fault = f"Floor {number} is still closed." if number in FLOORS else f"Nothing is mined on level {number}."
    raise Illegal(f"{fault} Open: floor {listed(floor.number for floor in state.floors)}. {holdings(state.floors)}")


def floors_with(state: DrillersState, mineral: Mineral) -> list[Floor]:
    """From the top."""
    return [floor for floor in state.floors if mineral in floor.minerals]


def next_barrier(state: DrillersState) -> int | None:
    return state.deepest + 1 if state.deepest < FLOORS[-1] else None


def stack(state: DrillersState, floor: Floor, tiles: Sequence[Sequence[Mineral]]) -> None:
    """Give a floor these corridor tiles."""
    mixed = state.random.shuffled(f"stack {floor.number}", tiles) if state.stack_keeper == "bot" else tiles
    floor.corridors = [list(tile) for tile in mixed]


def uncover(state: DrillersState) -> Floor:
    """Add the next floor to the open mine, as it was set up."""
    number = FLOORS[len(state.floors)]
    floor = Floor(number, list(printed(state.pack, FLOOR_MINERALS, number)))
    stack(state, floor, printed(state.pack, STACK, number))
    state.floors.append(floor)
    return floor


def opened(turn: DrillersTurn, floor: Floor) -> None:
    """What follows a broken barrier."""
    if turn.state.has_table:
        turn.do(f"Turn up floor {floor.number}'s card. If it is Jackpot, add an emerald there and report it.", "FLR-1")
    turn.why("FLR-1", f"The bot ignores floor {floor.number}'s card.")
    shop.grow(turn, floor.number)


def dig(turn: DrillersTurn, floor: Floor, shown: Sequence[Mineral] | None = None) -> list[Mineral]:
    """Take a floor's top corridor tile, and add its minerals to the floor. `shown` is the tile, if it was named."""
    if not floor.corridors:
        raise Illegal(f"Floor {floor.number} has no corridor tiles left. {holdings([floor])}")
    left = {bag(tile): tile for tile in sorted(floor.corridors)}
    labels = {name: counted(dearest_first(tile)) for name, tile in left.items()}
    if shown is not None:
        if bag(shown) not in left:
            raise Illegal(
                f"No corridor tile left on floor {floor.number} shows {counted(shown)}. Those left show: "
                f"{'; '.join(labels.values())}.",
                advice="If your stack differs, use /drillers fix stack.",
            )
        tile = left[bag(shown)]
    elif turn.state.stack_keeper == "table":
        text = (
            f"Take the top corridor tile of floor {floor.number}. Which minerals does it show?\n"
            "If it is not listed, /drillers fix stack corrects the stack."
        )
        options = {name or "none": label for name, label in labels.items()}
        chosen = turn.choose(turn.unique(f"tile:{floor.number}"), text, options, topic="tile", about=floor.number)
        tile = left[chosen.removeprefix("none")]
    else:
        tile = floor.corridors[0]
    floor.corridors.remove(tile)
    floor.minerals += tile
    return dearest_first(tile)
