"""A human's Command in a practice game: the ship that is next, the stack that it is in, and where they can go."""

from typing import NamedTuple

from engine.last_light.board import board
from engine.last_light.model.state import LastLight, Seat, Ship, Task
from engine.last_light.players.human.opening import commanded
from engine.last_light.rules.movement import telling
from engine.last_light.rules.turn import Turn

MOVE_STACK, STAY_STACK = "move_stack", "stay_stack"


class Stack(NamedTuple):
    owner: Seat
    ships: list[Ship]
    """The next ship, and after it the owner's other ships in its sector that are still undecided."""

    def reach(self, turn: Turn, *, together: bool = False) -> list[str]:
        """Where the next ship can go, or all of them at the pace of the slowest."""
        ships = self.ships if together else self.ships[:1]
        return board.reachable(turn.state, ships[0].sector, min(turn.speed(self.owner, ship.size) for ship in ships))


def next_stack(state: LastLight, seat: Seat, task: Task) -> Stack | None:
    if not (left := commanded(state, seat)[task.count :]):
        return None
    owner, first = left[0]
    return Stack(owner, [ship for other, ship in left if other is owner and ship.sector == first.sector])


def decide(turn: Turn, seat: Seat, task: Task, goal: str, *, together: bool) -> None:
    """Move the next ship or its whole stack, or with no goal leave them. The caller counts the first of them."""
    stack = next_stack(turn.state, seat, task)
    assert stack
    owner, ships = stack.owner, stack.ships if together else stack.ships[:1]
    if others := ships[1:]:
        # Ships are decided in their owner's order, so the rest of the stack moves up behind the first.
        rest = [ship for ship in owner.ships if ship not in others]
        after = rest.index(ships[0]) + 1
        owner.ships = rest[:after] + others + rest[after:]
        task.count += len(others)
    for ship in ships if goal else ():
        telling.move(turn, owner, ship, goal)
