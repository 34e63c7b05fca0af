"""Trade is a few trades and a gift. An automa judges it by TRD-1."""

from engine.core.phrases import Words, _, n_
from engine.last_light.model import names, values
from engine.last_light.model.state import Seat
from engine.last_light.rules import rivals, trading
from engine.last_light.rules.actions import mine
from engine.last_light.rules.turn import Turn


def skip(turn: Turn, seat: Seat) -> Words | None:
    settings = turn.settings(seat)
    if seat.resources.count("grey") >= (greys := settings.trade_greys):
        return None
    if len(seat.ships) >= settings.trade_fleet:
        return n_(
            "it holds less than {greys} grey, and already has {count} ship",
            "it holds less than {greys} grey, and already has {count} ships",
            len(seat.ships),
            greys=greys,
        )
    if "construct" in seat.discard:
        return _("it holds less than {greys} grey, and has already played Construct", greys=greys)
    if _mining_is_better(turn, seat):
        return _("it holds less than {greys} grey, and Mine would give more", greys=greys)
    return None


def _mining_is_better(turn: Turn, seat: Seat) -> bool:
    if "mine" in seat.discard or mine.skip(turn, seat):
        return False
    pieces, settings = mine.expected(turn, seat), turn.settings(seat)
    if len(pieces) >= settings.better_mine_pieces:
        return True
    return settings.better_mine_by_worth and settings.worth(pieces) > trading.worth_added(turn, seat)


def choose_receiver(turn: Turn, seat: Seat) -> Seat:
    criteria = rivals.weakest_first(turn, turn.settings(seat).gift_order)
    return rivals.choose(turn, "TRD-3", turn.state.opponents(seat), criteria, "Gift", _("Who gets the gift"))


def give(turn: Turn, seat: Seat, receiver: Seat) -> None:
    gift = turn.value(values.GIFT)
    turn.gain(receiver, gift, "gift")
    if turn.explain:
        text = _("{receiver} gets {pieces} from the supply, as {seat}'s gift.")
        text = text.filled(receiver=receiver.label, pieces=names.pieces(gift), seat=seat.label)
        turn.tell(seat, text, "BASE-TRADE" if seat.human else "TRD-3", on_board=receiver.human or "light" in gift)


def resolve(turn: Turn, seat: Seat, made: int = 0) -> None:
    trading.trade_as_automa(turn, seat, turn.trade_steps(seat) - made)
    give(turn, seat, choose_receiver(turn, seat))
