"""This module handles the floors, and what either side does to them."""

from collections.abc import Sequence

from engine.api import Illegal, Phrase, Words, _, sentences
from engine.drillers import shop, wording
from engine.drillers.pieces import FLOORS, Mineral, bag, dearest_first
from engine.drillers.state import DrillersState, DrillersTurn, Floor
from engine.drillers.values import FLOOR_MINERALS, STACK, printed
from engine.drillers.wording import amounts


def contents(floor: Floor) -> Words:
    """Return `2 gold and 1 silver, and the Jackpot emerald`."""
    minerals = amounts(dearest_first(floor.minerals), _("no minerals"))
    if not floor.jackpot:
        return minerals
    return (
        _("{minerals}, and the Jackpot emerald", minerals=minerals) if floor.minerals else _("only the Jackpot emerald")
    )


def holdings(floors: Sequence[Floor]) -> Phrase:
    return sentences(
        *(_("Floor {floor} holds {contents}.", floor=one.number, contents=contents(one)) for one in floors)
    )


def open_floor(state: DrillersState, number: int) -> Floor:
    """Return an open floor, or refuses and says what is there."""
    for floor in state.floors:
        if floor.number == number:
            return floor
    fault = _("Floor {floor} is still closed.") if number in FLOORS else _("Nothing is mined on floor {floor}.")
    raise Illegal(sentences(fault.filled(floor=number), holdings(state.floors)))


def floors_with(state: DrillersState, mineral: Mineral) -> list[Floor]:
    """Return the floors that hold a mineral, from the top."""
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
    """Handle what follows a broken barrier."""
    if turn.state.has_table:
        text = _(
            "Turn up floor {floor}'s card. If it is Jackpot, add an emerald there and tell me.", floor=floor.number
        )
        turn.do(text, "FLR-1", because=_("The bot ignores floor cards, but they count for you."))
    shop.grow(turn, floor.number)


def _ask_for_tile(turn: DrillersTurn, floor: Floor) -> list[Mineral]:
    text = _(
        "Look at floor {floor}'s top corridor tile. Which minerals does it show?\n"
        "If it is not listed, /drillers fix stack corrects the stack.",
        floor=floor.number,
    )
    left = {bag(tile) or "none": tile for tile in sorted(floor.corridors)}
    options = {name: amounts(dearest_first(tile)) for name, tile in left.items()}
    return left[turn.choose(turn.unique(f"tile:{floor.number}"), text, options, topic="tile", about=floor.number)]


def dig(turn: DrillersTurn, number: int, shown: Sequence[Mineral] | None = None) -> list[Mineral]:
    """Take a floor's top corridor tile, and add its minerals to the floor. `shown` is the tile, if it was named."""
    floor = open_floor(turn.state, number)
    if not floor.corridors:
        raise Illegal(sentences(_("Floor {floor} has no corridor tiles left.", floor=number), holdings([floor])))
    if shown is None:
        shown = _ask_for_tile(turn, floor) if turn.state.stack_keeper == "table" else floor.corridors[0]
    floor = open_floor(turn.state, number)  # The mine may have been corrected at the question.
    if (tile := next((tile for tile in floor.corridors if bag(tile) == bag(shown)), None)) is None:
        raise Illegal(
            _(
                "No corridor tile left on floor {floor} shows {minerals}. Those left show {tiles}.",
                floor=number,
                minerals=amounts(shown),
                tiles=wording.stack(dict.fromkeys(tuple(dearest_first(tile)) for tile in sorted(floor.corridors))),
            ),
            advice=_("If your stack differs, use /drillers fix stack."),
        )
    floor.corridors.remove(tile)
    floor.minerals += tile
    return dearest_first(tile)
