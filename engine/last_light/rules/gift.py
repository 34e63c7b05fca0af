"""A lone human with a box needs a press for their Trade's gift only to give it to another than the last."""

from engine.core.phrases import _, sentences
from engine.last_light.model import values
from engine.last_light.model.state import Seat
from engine.last_light.rules.turn import Turn


def presume(turn: Turn, seat: Seat) -> bool:
    """Give it to the rival who trails, as an automa would. Return False if the round must stop and ask."""
    state, rivals = turn.state, turn.state.opponents(seat)
    if not state.has_table or state.detail == "full" or state.keeps_others_waiting:
        return False
    if "light" in (gift := turn.value(values.GIFT)):
        return False
    receiver = min(rivals, key=lambda rival: (rival.light, len(rival.resources), len(rival.ships), rival.extractors))
    turn.gain(receiver, gift, "gift")
    state.gift_presumed = receiver.id if len(rivals) > 1 else ""
    text = _("{seat}'s gift goes to {receiver}.", seat=seat.label, receiver=receiver.label)
    other = _("I will let you change that before the next round.") if len(rivals) > 1 else ""
    turn.note(sentences(text, other), "BASE-TRADE", because=_("I suppose that you give it to whoever trails."))
    return True


def settle(turn: Turn, receiver: Seat) -> None:
    presumed, turn.state.gift_presumed = turn.state.seat(turn.state.gift_presumed), ""
    if receiver is presumed:
        return
    for piece in (gift := turn.value(values.GIFT)):
        if piece in presumed.resources:  # A correction may have taken it already.
            presumed.resources.remove(piece)
    turn.gain(receiver, gift, "gift")
    turn.note(_("The gift goes to {receiver}, and not to {other}.", receiver=receiver.label, other=presumed.label))


def confirm(turn: Turn) -> None:
    """Call this before an automa spends or compares resources in the same round."""
    state = turn.state
    if state.gift_presumed:
        giver = next(seat for seat in state.seats if seat.human)
        rivals = {rival.id: rival.label for rival in state.opponents(giver)}
        text = _("{seat}, your gift matters now. Does it stay with {receiver}, or who gets it?")
        text = text.filled(seat=giver.label, receiver=rivals[state.gift_presumed])
        chosen = turn.choose("gift", text, rivals, seat=giver.id, topic="gift")
        settle(turn, state.seat(chosen))
