"""This module leaves a human's decision to the automa's rules. The seat stays theirs, and so do its secrets."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.core.phrases import _
from engine.last_light.model.pieces import CARDS
from engine.last_light.model.state import Seat
from engine.last_light.rules.turn import Turn

PREFIX = "by rules:"
"""An answer under this and a question's id leaves that question to the rules."""
_READ_THE_HAND = ("RES-2", "RES-3")


class Delegated(Exception):  # noqa: N818
    """It stands in for a question that was left to the rules. The rule that asked goes on as for an automa."""


def unless_delegated(turn: Turn, seat: Seat, question_id: str) -> str:
    if turn.answered(PREFIX + question_id):
        turn.note(_("The automa's rules choose for {seat}.", seat=seat.label))
        raise Delegated
    return question_id


@contextmanager
def as_automa(turn: Turn, seat: Seat) -> Iterator[None]:
    """The rules do not know a hidden achievement, and their reasons do not show the hand."""
    human, achievement, told = seat.human, seat.achievement, len(turn.events)
    seat.human, seat.achievement = False, achievement * seat.shown
    try:
        yield
    finally:
        seat.human, seat.achievement = human, achievement
        seat.deck.sort(key=CARDS.index)
        turn.events[told:] = [one for one in turn.events[told:] if not (one.sieve and one.rule in _READ_THE_HAND)]
