"""These are the moments of a round at which cards may act."""

from engine.core.phrases import Words
from engine.last_light.cards.kinds import events
from engine.last_light.model.pieces import CARDS, Card
from engine.last_light.model.state import Seat
from engine.last_light.rules.powers.acting import settle
from engine.last_light.rules.turn import Turn

BEFORE = {card: events.BeforeAction(card=card) for card in CARDS}
AFTER = {card: events.Action(card=card) for card in CARDS}
AFTER_MOVES = events.AfterMoves()
_RIVALS = {card: events.RivalAction(card=card) for card in CARDS}


def enter_play(turn: Turn, seat: Seat, card: str) -> None:
    """A faction enters play at set-up."""
    if card:
        turn.read_cards(seat)
        turn.happened(seat, events.EntersPlay(), card=card)
        settle(turn)


def before_action(turn: Turn, seat: Seat, card: Card) -> None:
    turn.happened(seat, BEFORE[card])
    settle(turn)


def after_moves(turn: Turn, seat: Seat) -> None:
    turn.happened(seat, AFTER_MOVES)
    settle(turn)


def after_action(turn: Turn, seat: Seat, card: Card) -> None:
    """The seat's own cards act first, and then its opponents'."""
    turn.happened(seat, AFTER[card])
    for rival in turn.state.in_order():
        if rival is not seat:
            turn.happened(rival, _RIVALS[card], rivals=[seat])
    settle(turn)


def wait_for_action(turn: Turn, seat: Seat, card: Card) -> bool:
    """Return whether any seat has a card that waits for this action to end."""
    for one in turn.state.seats:
        event = AFTER[card] if one is seat else _RIVALS[card]
        for held in turn.kit(one).at.get(type(event), ()):
            if held.power.acts_at(event):
                return True
    return False


def for_everyone(turn: Turn, event: events.CardEvent, heading: Words = "") -> None:
    """The heading is shown only if a card does something."""
    for seat in turn.state.in_order():
        turn.happened(seat, event)
    if heading and turn.happenings:
        turn.resume("", heading)
    settle(turn)
