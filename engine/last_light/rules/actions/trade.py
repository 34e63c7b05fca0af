"""Trade."""

from engine.core.settings import in_order
from engine.core.sieve import least
from engine.core.words import counted, plural
from engine.last_light.model import values
from engine.last_light.model.state import Seat
from engine.last_light.rules import story, trading
from engine.last_light.rules.actions import mine
from engine.last_light.rules.turn import Turn


def skip(turn: Turn, seat: Seat) -> str | None:
    """TRD-1."""
    settings = turn.settings(seat)
    if seat.resources.count("grey") >= settings.trade_greys:
        return None
    poor = f"under {settings.trade_greys} grey"
    if len(seat.ships) >= settings.trade_fleet:
        return f"{poor}, and it has {plural(settings.trade_fleet, 'ship')}"
    if "construct" in seat.discard:
        return f"{poor}, and Construct is spent"
    return f"{poor}, and mining is better" if _mining_is_better(turn, seat) else None


def _mining_is_better(turn: Turn, seat: Seat) -> bool:
    if "mine" in seat.discard or mine.skip(turn, seat):
        return False
    pieces, settings = mine.expected(turn, seat), turn.settings(seat)
    if len(pieces) >= settings.better_mine_pieces:
        return True
    return settings.better_mine_by_worth and settings.worth(pieces) > trading.worth_added(turn, seat)


def choose_receiver(turn: Turn, seat: Seat) -> Seat:
    """TRD-3."""
    return turn.sieve(
        "TRD-3",
        turn.state.opponents(seat),
        *in_order(
            turn.settings(seat).gift_order,
            light=least("Least light", lambda rival: rival.light),
            resources=least("Fewest resources", turn.pieces),
            ships=least("Fewest ships", lambda rival: len(rival.ships)),
            extractors=least("Fewest extractors", lambda rival: rival.extractors),
        ),
        subject="Gift",
        name=lambda rival: rival.id,
        lead="The gift goes to",
    )


def give(turn: Turn, seat: Seat, receiver: Seat) -> None:
    gift = turn.value(values.GIFT)
    turn.gain(receiver, gift, "gift")
    if not turn.tells:
        return
    text = f"{turn.says(seat, 'give')} {receiver.name} the gift: {counted(gift)} from the supply."
    if turn.is_terse:
        text = f"{turn.says(seat, 'give')} {receiver.name} the gift: {counted(gift)}."
    shows = receiver.human or "light" in gift or "TRD-3" in turn.tied  # A tie is shown, and so is what came of it.
    (turn.tell if shows else turn.book)(seat, text, "TRD-3", story=story.gift(turn, seat, receiver, gift))


def resolve(turn: Turn, seat: Seat, steps: int = trading.STEPS) -> None:
    trading.trade_as_automa(turn, seat, steps)
    give(turn, seat, choose_receiver(turn, seat))
