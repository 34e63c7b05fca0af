"""An automa plays its action, and uses its powers before and after it."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct

from engine.core.errors import Illegal
from engine.core.events import Revealed
from engine.core.phrases import _
from engine.last_light.cards.kinds import events
from engine.last_light.model import names
from engine.last_light.model.pieces import CARDS, Card
from engine.last_light.model.state import Seat, Task
from engine.last_light.players import deck
from engine.last_light.rules import gift, powers, round_end, tokens
from engine.last_light.rules.actions import attack, command, construct, mine, refresh, research, trade
from engine.last_light.rules.actions.playing import begin_action, card_of, end_action, heading, spend
from engine.last_light.rules.movement import fleet
from engine.last_light.rules.player import AskHuman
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


class Automa(Struct):
    """This is an automa, or the expert, as the rules see it."""

    turn: Turn
    seat: Seat

    def reveal(self) -> None:
        deck.reveal(self.turn, self.seat)

    def act(self, task: Task) -> bool:
        turn, seat = self.turn, self.seat
        if task.kind == "attack":
            turn.begin(seat.id, attack.heading(seat), automa=True)
            attack.resolve(turn, seat, task)
        elif task.kind == "powers":
            turn.resume(seat.id, _("{seat} finishes Command", seat=seat.label), automa=True)
            powers.use_all(turn, seat)
        elif task.kind != "faction":
            play(turn, seat, task)
        return True

    def decide(self, by_rules: Callable[[], T], by_hand: Callable[[AskHuman], T]) -> T:
        return by_rules()


def play(turn: Turn, seat: Seat, task: Task) -> None:
    card = card_of(task)
    if task.begun:
        turn.begin(seat.id, _("{seat} finishes {card}", seat=seat.label, card=names.card(card)), automa=True)
        finish_for_a_human(turn, seat, task)
    else:
        _announce(turn, seat, card)
        powers.use_all(turn, seat)
        begin_action(turn, seat, card)
        if card == "trade":
            gift.confirm(turn)
        ACTIONS[card](turn, seat)
    end_action(turn, seat, card)
    if card != "command":
        powers.use_all(turn, seat)


def _announce(turn: Turn, seat: Seat, card: Card) -> None:
    if not turn.explain:
        turn.begin(seat.id, "", tag=f"played:{card}")
        return
    turn.begin(seat.id, heading(seat, card), automa=True, tag=f"played:{card}", card=Revealed(names.card(card)))
    for passed in seat.passed if turn.state.detail == "full" else ():
        turn.say("skip", passed)


def finish_for_a_human(turn: Turn, seat: Seat, task: Task) -> None:
    """The automa has taken over in the middle of an action. What the human did stands."""
    if task.kind == "research":
        (research.resolve if turn.state.has_table else research.finish)(turn, seat)
    elif task.kind == "construct":
        construct.resolve(turn, seat)
    elif task.kind == "trade":
        trade.resolve(turn, seat, task.count)
    elif task.kind == "move":
        (tokens.flip_all if task.count else command.resolve)(turn, seat)


def run_step(turn: Turn, seat: Seat, step: str) -> None:
    """Run one step of a position file. Cards that could be exhausted are left to the step `powers`."""
    card = next((card for card in CARDS if card == step), None)
    turn.begin(seat.id, _("{seat}: {card}", seat=seat.label, card=step), automa=True)
    if card and card != "command":
        begin_action(turn, seat, card)
        ACTIONS[card](turn, seat)
        end_action(turn, seat, card)
    elif step == "reveal":
        deck.reveal(turn, seat)
        text = _("{seat} plays {card}.", card=names.card(seat.card)) if seat.card else _("{seat} passes.")
        turn.note(text.filled(seat=seat.label))
    elif step == "move":
        powers.before_action(turn, seat, "command")
        fleet.move_fleet(turn, seat)
    elif step == "tokens":
        _flip_tokens(turn, seat)
    elif step == "attack":
        task = attack.plan(turn, seat) or Task("attack")
        spend(seat, "command")
        attack.resolve(turn, seat, task)
        powers.after_action(turn, seat, "command")
    elif step == "powers":
        powers.use_all(turn, seat)
    elif step == "rotation":
        round_end.pay_rotation(turn)
    elif step == "round_end":
        powers.for_everyone(turn, events.RoundEnd())
    else:
        raise Illegal(_("A position has no step {step}.", step=step))


def _flip_tokens(turn: Turn, seat: Seat) -> None:
    """A token may take Command back. Otherwise it is still the card that is being played."""
    spend(seat, "command")
    tokens.flip_all(turn, seat)
    powers.after_moves(turn, seat)
    if "command" in seat.discard:
        seat.discard.remove("command")
        seat.card = "command"
