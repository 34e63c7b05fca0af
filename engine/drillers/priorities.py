"""This module decides what the bot spends its next drills on (ACT-2)."""

from collections import Counter
from collections.abc import Sequence

from engine.api import Criterion, Phrase, _, in_turn
from engine.drillers import mine, wording
from engine.drillers.board import priority_name
from engine.drillers.pieces import MINERALS, Mineral, Tile
from engine.drillers.state import DrillersState, DrillersTurn
from engine.drillers.values import PRIORITIES, drills_for

Action = Mineral | Tile


def cost(state: DrillersState, action: Action) -> int:
    return drills_for(state.pack, action) if isinstance(action, Tile) else 1


def existing(state: DrillersState) -> list[Action]:
    """List all that the open mine offers, at any cost, with corridors from the deepest. Silver is always to be had."""
    actions: list[Action] = [one for one in reversed(MINERALS) if one == "silver" or mine.floors_with(state, one)]
    if barrier := mine.next_barrier(state):
        actions.append(Tile("barrier", barrier))
    return actions + [Tile("corridor", floor.number) for floor in reversed(state.floors) if floor.corridors]


def stock(state: DrillersState) -> Counter[Action]:
    """Return how often each action could be done, if no tile opened or added anything."""
    found = Counter[Action](mineral for floor in state.floors for mineral in floor.minerals)
    found.update({Tile("corridor", floor.number): len(floor.corridors) for floor in state.floors})
    return found + Counter([Tile("barrier", state.deepest + 1)])


def _meant(priority: str, actions: Sequence[Action]) -> list[Action]:
    """Return the actions that a priority stands for, with the action that it prefers first."""
    if priority == "corridor top":
        return _meant("corridor", actions)[::-1]
    return [one for one in actions if priority == str(one) or (isinstance(one, Tile) and priority == one.kind)]


def _line(state: DrillersState, number: int, priority: str, there: list[Action], drills: int) -> Criterion[Action]:
    costs = [cost(state, action) for action in _meant(priority, there)]
    label = _("Priority {number}: {priority}")
    if not costs:
        label = _("Priority {number}: {priority} (the mine has none)")
    elif min(costs) > drills:
        label = _("Priority {number}: {priority} (needs {drills})", drills=wording.drills(min(costs)))
    return Criterion(
        label.filled(number=number, priority=priority_name(priority)), lambda left: _meant(priority, left)[:1]
    )


def _name(action: Action) -> Phrase:
    return action.label if isinstance(action, Tile) else wording.MINERAL_NAMES[action]


def choose(
    turn: DrillersTurn, drills: int, drilled: Sequence[Action], at_first: Counter[Action] | None
) -> Action | None:
    """Return the first priority that exists and that the bot can afford, if there is one.

    `drilled` is what it has done in this turn. In a variant, it can take only from the stock that it had `at_first`.
    """
    state, there, left = turn.state, existing(turn.state), wording.drills(drills)
    if at_first is not None:
        there = [action for action in there if action == "silver" or at_first[action] > drilled.count(action)]
    affordable = [action for action in there if cost(state, action) <= drills]
    numbered = list(enumerate(turn.value(PRIORITIES, state.stars), 1))
    for action in () if state.settings.priorities_restart else drilled:
        numbered = numbered[next(at for at, (_number, line) in enumerate(numbered) if _meant(line, [action])) :]
    lines = [_line(state, number, priority, there, drills) for number, priority in numbered]
    if not any(line.keep(affordable) for line in lines):
        tried = in_turn(line.label for line in lines)
        turn.why("ACT-2", _("With {drills} left, nothing fits. {priorities}.", drills=left, priorities=tried))
        return None
    return turn.sieve(
        "ACT-2",
        affordable,
        *lines,
        subject="With 1 drill" if drills == 1 else f"With {drills} drills",
        label=_name,
        topic=_("What it does with {drills} left", drills=left),
        lead=_("With {drills} left, the first thing on its list that it can do is {choice}.", drills=left),
    )
