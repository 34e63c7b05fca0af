"""Mine gives a seat what its extractors yield. An automa judges it by MINE-1."""

from engine.core.phrases import Words, _
from engine.last_light.model import names
from engine.last_light.model.pieces import Yield
from engine.last_light.model.state import Seat
from engine.last_light.rules import powers
from engine.last_light.rules.planets import production
from engine.last_light.rules.turn import Turn


def expected(turn: Turn, seat: Seat) -> list[Yield]:
    """Return all that the card would give, with what powers add."""
    return production(turn, seat) + powers.extra_gains(turn, seat, "mine")


def skip(turn: Turn, seat: Seat) -> Words | None:
    settings = turn.settings(seat)
    gains = expected(turn, seat) if settings.mine_counts_powers else production(turn, seat)
    if len(gains) - (0 if settings.mine_counts_light else gains.count("light")) >= settings.mine_pieces:
        return None
    reason = _("it would yield only {pieces}", pieces=names.pieces(gains)) if gains else _("it would yield nothing")
    return powers.unless_a_card_helps(turn, seat, "mine", reason)


def resolve(turn: Turn, seat: Seat) -> None:
    pieces = production(turn, seat)
    turn.gain(seat, pieces, "mine")
    if turn.explain:
        text = _("{seat} mines {pieces}.", seat=seat.label, pieces=names.pieces(pieces))
        because = _("Each of its extractors gives what its planet or its slot on the colony ship yields.")
        turn.tell(seat, text, "BASE-MINE", on_board="light" in pieces, because=because)
