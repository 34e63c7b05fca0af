"""The gift of a human's Trade at a box game. Alone among automas, they need a press only to give it to another."""

from engine.last_light.model import values
from engine.last_light.model.state import Seat
from engine.last_light.rules.turn import Turn


def presume(turn: Turn, seat: Seat) -> bool:
    """Give it to the rival who trails, as an automa would. False if the round must stop and ask."""
    state, rivals = turn.state, turn.state.opponents(seat)
    if not (state.brisk and turn.is_terse) or state.keeps_others_waiting:
        return False
    if "light" in (gift := turn.value(values.GIFT)):
        return False
    receiver = min(rivals, key=lambda rival: (rival.light, len(rival.resources), len(rival.ships), rival.extractors))
    turn.gain(receiver, gift, "gift")
    state.gift_presumed = receiver.id if len(rivals) > 1 else ""
    turn.note(f"Your gift goes to {receiver.name}{', unless you choose another' * (len(rivals) > 1)}.")
    return True


def settle(turn: Turn, receiver: Seat) -> None:
    presumed, turn.state.gift_presumed = turn.state.seat(turn.state.gift_presumed), ""
    if receiver is presumed:
        return
    for piece in (gift := turn.value(values.GIFT)):
        if piece in presumed.resources:  # A correction may have taken it already.
            presumed.resources.remove(piece)
    turn.gain(receiver, gift, "gift")
    turn.note(f"The gift goes to {receiver.name}, and not to {presumed.name}.")


def confirm(turn: Turn) -> None:
    """Before an automa spends or compares resources in the same round."""
    state = turn.state
    if state.gift_presumed:
        giver = next(seat for seat in state.seats if seat.human)
        rivals = {rival.id: rival.name for rival in state.opponents(giver)}
        chosen = turn.choose("gift", f"{giver.name}, who gets your gift?", rivals, seat=giver.id, topic="gift")
        settle(turn, state.seat(chosen))
