"""ACT-2: what the bot spends its next drills on."""

from collections import Counter
from collections.abc import Sequence

from engine.core.sieve import Criterion
from engine.core.words import plural
from engine.drillers import mine
from engine.drillers.pieces import MINERALS, Mineral, Tile
from engine.drillers.state import DrillersState, DrillersTurn
from engine.drillers.values import PRIORITIES, drills_for

Action = Mineral | Tile


def cost(state: DrillersState, action: Action) -> int:
    return drills_for(state.pack, action) if isinstance(action, Tile) else 1


def existing(state: DrillersState) -> list[Action]:
    """All that the open mine offers, at any cost; corridors from the deepest. Silver is always to be had."""
    actions: list[Action] = [one for one in reversed(MINERALS) if one == "silver" or mine.floors_with(state, one)]
    if barrier := mine.next_barrier(state):
        actions.append(Tile("barrier", barrier))
    return actions + [Tile("corridor", floor.number) for floor in reversed(state.floors) if floor.corridors]


def stock(state: DrillersState) -> Counter[Action]:
    """How often each action could be done, if no tile opened or added anything."""
    found = Counter[Action](mineral for floor in state.floors for mineral in floor.minerals)
    found.update({Tile("corridor", floor.number): len(floor.corridors) for floor in state.floors})
    return found + Counter([Tile("barrier", state.deepest + 1)])


def _meant(priority: str, actions: Sequence[Action]) -> list[Action]:
    """The actions that a priority stands for, the one that it prefers first."""
    if priority == "corridor top":
        return _meant("corridor", actions)[::-1]
    return [one for one in actions if priority == str(one) or (isinstance(one, Tile) and priority == one.kind)]


def _line(state: DrillersState, number: int, priority: str, there: list[Action], drills: int) -> Criterion[Action]:
    costs = [cost(state, action) for action in _meant(priority, there)]
    lack = " (the mine has none)" if not costs else f" (needs {min(costs)} drills)" * (min(costs) > drills)
    label = f"Priority {number}, {priority}{lack}" if lack else f"Priority {number} is the first that it can do"
    return Criterion(label, lambda left: _meant(priority, left)[:1])


def choose(turn: DrillersTurn, drills: int) -> Action | None:
    """The first priority that exists and that it can afford, if any."""
    state, there, subject = turn.state, existing(turn.state), f"With {plural(drills, 'drill')}"
    if not turn.settings.finds_count_at_once:
        if not turn.drilled:
            turn.stock = stock(state)
        there = [action for action in there if action == "silver" or turn.stock[action] > turn.drilled.count(action)]
    affordable = [action for action in there if cost(state, action) <= drills]
    numbered = list(enumerate(turn.value(PRIORITIES, state.stars), 1))
    for action in () if turn.settings.priorities_restart else turn.drilled:
        numbered = numbered[next(at for at, (_, priority) in enumerate(numbered) if _meant(priority, [action])) :]
    lines = [_line(state, number, priority, there, drills) for number, priority in numbered]
    if any(line.keep(affordable) for line in lines):
        return turn.sieve("ACT-2", affordable, *lines, subject=subject, lead=f"{subject} it goes for")
    turn.why("ACT-2", f"{subject}, nothing fits: {'; '.join(str(line.label) for line in lines)}.")
    return None
