"""Every action begins and ends in the same way, whoever plays it."""

from typing import cast

from engine.core.phrases import Phrase, _
from engine.last_light.model import names
from engine.last_light.model.pieces import CARDS, Card
from engine.last_light.model.state import Seat, Task
from engine.last_light.rules import powers
from engine.last_light.rules.turn import Turn


def card_of(task: Task) -> Card:
    return cast(Card, task.kind) if task.kind in CARDS else "command"


def heading(seat: Seat, card: Card) -> Phrase:
    return _("{seat} plays {card}", seat=seat.label, card=names.card(card))


def spend(seat: Seat, card: Card) -> None:
    """The card goes to the discard as it resolves (DECK-1)."""
    seat.card, seat.passed = None, []
    for pile in seat.deck, seat.discard:
        if card in pile:
            pile.remove(card)
    seat.discard.append(card)


def begin_action(turn: Turn, seat: Seat, card: Card) -> None:
    """The Lumos keep their side from the first move of a Command to the last attack."""
    state = turn.state
    if card == "command" and state.lumos and state.lumos_held is None:
        state.lumos_held = side.id if (side := state.lumos_side()) else ""
    powers.before_action(turn, seat, card)
    spend(seat, card)


def end_action(turn: Turn, seat: Seat, card: Card) -> None:
    """For Command, this is only the end of the moves."""
    if card == "command":
        powers.after_moves(turn, seat)
    else:
        powers.after_action(turn, seat, card)
