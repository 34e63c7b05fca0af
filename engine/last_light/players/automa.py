"""An automa's part in a round: its action, with its powers before and after."""

from collections.abc import Callable
from typing import TypeVar, cast

from engine.core.errors import Illegal
from engine.core.events import Revealed
from engine.last_light.model import names
from engine.last_light.model.pieces import CARDS, Card
from engine.last_light.model.state import Seat, Task
from engine.last_light.players import deck
from engine.last_light.rules import gift, powers, tokens, trading
from engine.last_light.rules.actions import attack, command, construct, mine, refresh, research, trade
from engine.last_light.rules.movement import fleet
from engine.last_light.rules.player import Ask
from engine.last_light.rules.turn import Turn

T = TypeVar("T")
ACTIONS = {
    "research": research.resolve,
    "mine": mine.resolve,
    "construct": construct.resolve,
    "trade": trade.resolve,
    "refresh": refresh.resolve,
    "command": command.resolve,
}


class Automa:
    """An automa, or the expert, as the rules see it."""

    def __init__(self, turn: Turn, seat: Seat) -> None:
        self.turn, self.seat = turn, seat

    def reveal(self) -> None:
        deck.reveal(self.turn, self.seat)

    def act(self, task: Task) -> bool:
        turn, seat = self.turn, self.seat
        if task.kind == "attack":
            turn.begin(seat.id, f"{seat.name} attacks", automa=True)
            attack.resolve(turn, seat, task)
        elif task.kind == "powers":
            turn.begin(seat.id, f"{seat.name} uses its powers", automa=True)
            powers.use_all(turn, seat)
            if len(turn.events) == 1:
                turn.events.clear()
        elif task.kind != "faction":
            play(turn, seat, task)
        return True

    def decide(self, by_rules: Callable[[], T], by_hand: Callable[[Ask], T]) -> T:
        return by_rules()


def card_of(task: Task) -> Card:
    return cast(Card, task.kind) if task.kind in CARDS else "command"


def spend(seat: Seat, card: Card) -> None:
    """DECK-1: the card goes to the discard as it resolves."""
    seat.card, seat.passed = None, []
    seat.deck = [other for other in seat.deck if other != card]
    seat.discard = [other for other in seat.discard if other != card] + [card]


def begin_action(turn: Turn, seat: Seat, card: Card) -> None:
    """Lumos keeps its side from the first move of a Command to the last attack."""
    state = turn.state
    if card == "command" and state.lumos and state.lumos_held is None:
        state.lumos_held = side.id if (side := state.lumos_side()) else ""
    spend(seat, card)
    powers.remind_of_texts(turn, seat, card)


def play(turn: Turn, seat: Seat, task: Task) -> None:
    card = card_of(task)
    if task.begun:
        turn.begin(seat.id, f"{seat.name} finishes {card.capitalize()}", automa=True)
        finish_for_a_human(turn, seat, task)
    else:
        name = card.capitalize()
        turn.begin(
            seat.id, f"{seat.name} plays {name}", automa=True, tag=f"played:{card}", card=Revealed(names.card(card))
        )
        for passed in seat.passed if turn.state.detail == "full" else ():
            turn.say("skip", passed)
        powers.use_all(turn, seat)
        begin_action(turn, seat, card)
        if card == "trade":
            gift.confirm(turn)
        ACTIONS[card](turn, seat)
    powers.trigger(turn, seat, card)
    if card != "command":
        powers.use_all(turn, seat)


def finish_for_a_human(turn: Turn, seat: Seat, task: Task) -> None:
    """The automa has taken over in the middle of an action. What the human did stands."""
    if task.kind == "research":
        (research.resolve if turn.state.has_table else research.finish)(turn, seat)
    elif task.kind == "construct":
        construct.resolve(turn, seat)
    elif task.kind == "trade":
        trade.resolve(turn, seat, trading.STEPS - task.count)
    elif task.kind == "move":
        (tokens.flip_all if task.count else command.resolve)(turn, seat)


def run_step(turn: Turn, seat: Seat, step: str) -> None:
    """One step of a position file, with no powers around it."""
    card = next((card for card in CARDS if card == step), None)
    turn.begin(seat.id, f"{seat.name}: {step}", automa=True)
    if card and card != "command":
        spend(seat, card)
        ACTIONS[card](turn, seat)
        powers.trigger(turn, seat, card)
    elif step == "reveal":
        deck.reveal(turn, seat)
        turn.note(f"It plays {seat.card.capitalize()}." if seat.card else "It passes.")
    elif step == "move":
        fleet.move_fleet(turn, seat)
    elif step == "attack":
        attack.resolve(turn, seat, attack.plan(turn, seat) or Task("attack"))
        spend(seat, "command")
    elif step == "powers":
        powers.use_all(turn, seat)
    else:
        raise Illegal(f"A position has no step {step}.")
