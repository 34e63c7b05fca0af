"""Whose turn it is, and when the game ends."""

from engine.drillers.state import BOT, HUMAN, DrillersState, DrillersTurn, Seat


def trigger_end(turn: DrillersTurn, seat: Seat, cause: str) -> None:
    """END-1: that side finishes its turn, and the other takes one more."""
    state = turn.state
    if state.turns_left is not None and not state.settings.second_trigger_counts:
        turn.why("END-1", f"{cause}, but the end was already triggered, so no turn is added.", ruling=True)
    elif seat == HUMAN:
        # A report may still arrive while the bot's turn stands at a question.
        state.turns_left = 2 if state.phase == HUMAN else 1
        turn.note(f"{cause}, which triggers the end. The bot takes one last turn after yours.", "END-1")
    elif state.phase == BOT:
        state.turns_left = 2
        turn.note(f"{cause}, which triggers the end. You take one last turn after this one.", "END-1")
    elif not state.settings.human_answers_own_turn:
        state.turns_left = 2
        turn.note(f"{cause}, which triggers the end. It takes one last turn after yours.", "END-1")
    else:
        state.turns_left = 3
        turn.note(f"{cause}, which triggers the end. It takes its turn, and then you one last.", "END-1", ruling=True)


def finish_turn(state: DrillersState) -> None:
    """BOT-1: turns alternate."""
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
