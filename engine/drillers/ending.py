"""This module passes the turn between the two sides, and ends the game."""

from engine.api import Phrase, _, sentences
from engine.drillers.state import BOT, HUMAN, DrillersState, DrillersTurn, Seat


def trigger(turn: DrillersTurn, seat: Seat, cause: Phrase) -> None:
    """END-1: That side finishes its turn, and the other takes one more."""
    state = turn.state
    if state.turns_left is not None and not state.settings.second_trigger_counts:
        turn.why("END-1", sentences(cause, _("The end was already triggered, so no turn is added.")), ruling=True)
        return
    state.turns_left, follows = 2, _("That triggers the end: the bot takes one last turn after yours.")
    if seat == HUMAN:
        # The human may still enter something while the bot's turn stands at a question.
        state.turns_left = 2 if state.phase == HUMAN else 1
    elif state.phase == BOT:
        follows = _("That triggers the end: you take one last turn after this one.")
    elif state.settings.human_answers_own_turn:
        state.turns_left, follows = 3, _("That triggers the end: the bot takes its turn, and then you take a last one.")
    turn.note(sentences(cause, follows), "END-1", ruling=state.turns_left == 3)


def finish_turn(state: DrillersState) -> None:
    """BOT-1: Turns alternate."""
    state.human.reporting = False
    if state.turns_left is not None:
        state.turns_left -= 1
    if state.turns_left == 0:
        state.phase = "scoring"
    elif state.phase == HUMAN:
        state.phase = BOT
    else:
        state.phase = HUMAN
        state.round += 1
