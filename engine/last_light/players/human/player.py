"""This module defines a human, as the rules see them."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TypeVar

from engine.core.phrases import Words
from engine.last_light.model.state import Seat, Task
from engine.last_light.players.human import opening
from engine.last_light.players.human.delegation import Delegated, as_automa, unless_delegated
from engine.last_light.rules.player import DECLINE, AskHuman
from engine.last_light.rules.turn import Turn

T = TypeVar("T")


class Human:
    def __init__(self, turn: Turn, seat: Seat) -> None:
        self.turn, self.seat = turn, seat

    def reveal(self) -> None:
        seat = self.seat
        if seat.pick in self.turn.state.playable(seat):
            seat.card = seat.pick
            seat.deck.remove(seat.pick)

    def act(self, task: Task) -> bool:
        return opening.begin(self.turn, self.seat, task)

    def decide(self, by_rules: Callable[[], T], by_hand: Callable[[AskHuman], T]) -> T:
        with suppress(Delegated):
            if not (self.turn.leaves_to_rules and self.turn.acting == self.seat.id):
                return by_hand(self._ask)
        with as_automa(self.turn, self.seat):
            return by_rules()

    def _ask(
        self, key: str, text: Words, options: Mapping[str, Words], *, secret: bool = False, optional: bool = False
    ) -> str:
        turn, seat = self.turn, self.seat
        id = unless_delegated(turn, seat, turn.unique(key))
        may_go_on = turn.state.keeps_others_waiting and (optional or DECLINE in options)
        about = turn.presence if may_go_on and turn.presence else None
        return turn.choose(id, text, options, seat=seat.id, secret=secret, topic="choice", about=about)
