"""Mine."""

from engine.last_light.model.pieces import YIELDS, Yield
from engine.last_light.model.state import Seat
from engine.last_light.rules import powers, reminders, story
from engine.last_light.rules.planets import production
from engine.last_light.rules.turn import Turn


def expected(turn: Turn, seat: Seat) -> list[Yield]:
    """All that the card would give, its powers included."""
    return production(turn, seat) + powers.extra_gains(turn, seat, "mine")


def skip(turn: Turn, seat: Seat) -> str | None:
    return reminders.skip(turn, seat, "mine", _skip_rule)


def _skip_rule(turn: Turn, seat: Seat) -> str | None:
    """MINE-1."""
    settings = turn.settings(seat)
    gains = expected(turn, seat) if settings.mine_counts_powers else production(turn, seat)
    pieces = len(gains) - (0 if settings.mine_counts_light else gains.count("light"))
    if pieces >= settings.mine_pieces:
        return None
    return f"only {pieces} resources" if pieces > 1 else "only one resource" if pieces else "no yield"


def resolve(turn: Turn, seat: Seat) -> None:
    pieces = sorted(production(turn, seat), key=YIELDS.index)
    turn.gain(seat, pieces, "mine")
    if turn.tells:
        turn.tell_gain(seat, pieces, "its extractors", "BASE-MINE", story.gain(turn, seat, pieces))
