"""Trade."""

from engine.core.sieve import least
from engine.core.words import counted
from engine.last_light import trading, values
from engine.last_light.actions import mine
from engine.last_light.pieces import worth
from engine.last_light.state import Seat
from engine.last_light.turn import Turn


def skip(turn: Turn, seat: Seat) -> str | None:
    """TRD-1."""
    if seat.resources.count("grey") >= 2:
        return None
    if len(seat.ships) >= 3:
        return "under 2 grey, and it has 3 ships"
    if "construct" in seat.discard:
        return "under 2 grey, and Construct is spent"
    return "under 2 grey, and mining is better" if _mining_is_better(turn, seat) else None


def _mining_is_better(turn: Turn, seat: Seat) -> bool:
    if "mine" in seat.discard or mine.skip(turn, seat):
        return False
    pieces = mine.expected(turn, seat)
    return len(pieces) > 2 or worth(pieces) > trading.worth_added(turn, seat)


def choose_receiver(turn: Turn, seat: Seat) -> Seat:
    """TRD-3."""
    return turn.sieve(
        "TRD-3",
        turn.state.opponents(seat),
        least("Least light", lambda rival: rival.light),
        least("Fewest resources", turn.pieces),
        least("Fewest ships", lambda rival: len(rival.ships)),
        least("Fewest extractors", lambda rival: rival.extractors),
        subject="Gift",
        name=lambda rival: rival.id,
    )


def give(turn: Turn, seat: Seat, receiver: Seat) -> None:
    gift = turn.value(values.GIFT)
    turn.gain(receiver, gift, "gift")
    text = f"{turn.says(seat, 'give')} {receiver.name} the gift: {counted(gift)} from the supply."
    shows = receiver.human or "light" in gift or "TRD-3" in turn.tied  # A tie is shown, and so is what came of it.
    (turn.tell if shows else turn.book)(seat, text, "TRD-3")


def resolve(turn: Turn, seat: Seat, steps: int = trading.STEPS) -> None:
    trading.trade_as_automa(turn, seat, steps)
    give(turn, seat, choose_receiver(turn, seat))
