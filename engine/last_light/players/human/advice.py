"""What helps a person to choose. It is worked out only when a prompt is shown, and holds no secret."""

from engine.core.prompts import Prompt
from engine.core.words import counted
from engine.last_light.model.pieces import SIZES
from engine.last_light.model.state import Seat
from engine.last_light.players.human import presses
from engine.last_light.players.human.opening import commanded
from engine.last_light.players.human.previews import previews
from engine.last_light.rules import agenda, card_words, lumos, powers, ship_words
from engine.last_light.rules.turn import Turn


def advice(turn: Turn, prompt: Prompt) -> list[str]:
    task = next((task for task, open in presses.waiting(turn) if open.id == prompt.id), None)
    if task and task.kind == "pick":
        return _with_the_pick(turn)
    if task is None or not task.seat or turn.state.has_table:
        return []
    seat = turn.state.seat(task.seat)
    if task.kind == "move":
        return _with_a_move(turn, seat)
    return [_effect(turn, seat, name) for name in powers.ready(turn, seat)] if task.kind == "powers" else []


def _with_the_pick(turn: Turn) -> list[str]:
    state = turn.state
    lines = [str(lumos.allegiance(state))] if state.lumos else []
    for seat in (humans := [] if state.has_table else agenda.pickers(state)):
        holds, cards = f"{seat.name} holds {counted([*seat.resources, *['light'] * seat.light])}.", previews(turn, seat)
        lines += [holds, *cards] if len(humans) == 1 else ["", holds, " · ".join(cards)]
    return lines


def _with_a_move(turn: Turn, seat: Seat) -> list[str]:
    """The whole fleet's figures, which stay in place from ship to ship."""
    owners = {owner.id: owner for owner, _ in commanded(turn.state, seat)}.values()
    return [
        f"{'Lumos ' * (owner is not seat)}{size.capitalize()}: {ship_words.stats(turn, owner, size)}"
        for owner in owners
        for size in SIZES
        if any(ship.size == size for ship in owner.ships)
    ]


def _effect(turn: Turn, seat: Seat, name: str) -> str:
    return f"{name}: {card_words.of_card(turn.state, name)}"
