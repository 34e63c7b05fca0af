"""In a practice game a human moves one ship at a time, or the whole stack that it is in."""

from typing import NamedTuple

from engine.last_light.model.state import LastLight, Seat, Ship, Task
from engine.last_light.players.human import actions
from engine.last_light.rules.reach import reachable
from engine.last_light.rules.turn import Turn

MOVE_STACK, STAY_STACK = "move_stack", "stay_stack"


class Stack(NamedTuple):
    owner: Seat
    ships: list[Ship]
    """The next ship comes first, and then the owner's other ships in its sector that are still undecided."""

    def reach(self, turn: Turn, *, together: bool = False) -> list[str]:
        """Return where the next ship can go, or where all of them can."""
        first, *others = (reachable(turn, self.owner, ship) for ship in (self.ships if together else self.ships[:1]))
        return [sector for sector in first if all(sector in reach for reach in others)]


def next_stack(state: LastLight, seat: Seat, task: Task) -> Stack | None:
    if not (left := actions.commanded(state, seat)[task.count :]):
        return None
    owner, first = left[0]
    return Stack(owner, [ship for other, ship in left if other is owner and ship.sector == first.sector])


def leave_out(state: LastLight, gone: list[Ship]) -> None:
    """Call this before ships leave the board, so that a Command that is under way skips none of the others."""
    for task in (task for task in state.agenda if task.kind == "move"):
        decided = actions.commanded(state, state.seat(task.seat))[: task.count]
        task.count -= sum(ship in gone for _owner, ship in decided)


def decide(state: LastLight, seat: Seat, task: Task, goal: str, *, together: bool) -> actions.CommandAction:
    """Count the next ship or its whole stack as decided, and return its move. With no goal, it stays."""
    stack = next_stack(state, seat, task)
    assert stack
    owner, ships = stack.owner, stack.ships if together else stack.ships[:1]
    if others := ships[1:]:
        # Ships are decided in their owner's order, so the rest of the stack moves up behind the first.
        rest = [ship for ship in owner.ships if ship not in others]
        after = rest.index(ships[0]) + 1
        owner.ships = rest[:after] + others + rest[after:]
    task.count += len(ships)
    moves = [actions.ShipMove(owner, ship, goal) for ship in ships if goal]
    return actions.CommandAction(moves, finishes=task.count >= len(actions.commanded(state, seat)))
