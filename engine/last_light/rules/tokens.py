"""After all its moves, a seat flips the tokens where its ships stand, and finishes each before the next."""

from collections.abc import Callable

from engine.core.events import LINES
from engine.core.phrases import _
from engine.last_light.model.names import name_order
from engine.last_light.model.state import Seat
from engine.last_light.rules import card_words, planets, powers
from engine.last_light.rules.turn import Turn


def flip_all(turn: Turn, seat: Seat, then: Callable[[str], None] = lambda sector: None) -> None:
    """Flip them by depth and then by name (EXP-5), and `then` is called with each one's sector."""
    sectors = turn.state.sectors
    found = {ship.sector for ship in seat.ships if ship.sector in sectors and sectors[ship.sector].token}
    for name in sorted(found, key=lambda name: (sectors[name].depth, name_order(name))):
        if sectors[name].token and seat.ships_at(name):
            explore(turn, seat, name)
            then(name)


def explore(turn: Turn, seat: Seat, name: str, chosen: str = "") -> None:
    """Flip one token and carry it out. Without a map, its sector is unknown, and the table may have `chosen` it."""
    reading, told = planets.flip(turn, seat, name, chosen), len(turn.events)
    powers.settle(turn)
    if turn.explain and reading.powers and not any(event.kind in LINES for event in turn.events[told:]):
        text = _("{seat} makes no use of the token, which does this: {words}")
        turn.note(text.filled(seat=seat.label, words=card_words.summary(reading, "token")), "EXP-5")
