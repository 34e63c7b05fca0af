"""An order may ask its player first. Its conditions compare the board with that when it was given, whatever moved."""

from collections import Counter
from collections.abc import Collection, Mapping

from engine.core.orders import Lapse
from engine.core.phrases import _, all_of
from engine.core.questions import Option
from engine.last_light.board import board
from engine.last_light.model import names
from engine.last_light.model.state import LastLight, Seat
from engine.last_light.rules import techs
from engine.last_light.rules.turn import Turn

NEAR, IN_THE_WAY, GOOD_DRAW = "near", "in the way", "good draw"
_NEAR = Option(NEAR, _("Another enemy ship is next to my ships"), _("It moved there, or the rings turned"))
_BY_CARD = {
    "command": (_NEAR, Option(IN_THE_WAY, _("Another enemy ship is where I am going"))),
    "research": (Option(GOOD_DRAW, _("I could build a tech that I draw")), _NEAR),
}


def offered(card: str) -> tuple[Option, ...]:
    return _BY_CARD.get(card, (_NEAR,))


def _draw(state: LastLight) -> str:
    return f"the draw of round {state.round}"


def watch(state: LastLight, seat: Seat) -> dict[str, int]:
    """Count the enemy ships by owner, size and sector, and again those next to the seat's own. Note a draw of techs."""
    seen = Counter([_draw(state)] * bool(seat.drawn))
    if not state.has_map:
        return dict(seen)
    chart = board.chart_of(state)
    for enemy in state.enemies(seat):
        for ship in enemy.ships:
            seen[f"{IN_THE_WAY}:{enemy.id}:{ship.size}:{ship.sector}"] += 1
            if any(chart[own.sector][ship.sector] <= 1 for own in seat.ships):
                seen[f"{NEAR}:{enemy.id}:{ship.size}:{ship.sector}"] += 1
    return dict(seen)


def check(turn: Turn, seat: Seat, chosen: Collection[str], seen: Mapping[str, int], goals: Collection[object]) -> None:
    """Refuse the order if one of its chosen conditions holds. Its ships are to go to the `goals`."""
    new = [key for key, count in watch(turn.state, seat).items() if count > seen.get(key, 0)]

    def sectors(condition: str) -> list[str]:
        keys = new if condition in chosen else []
        return list(dict.fromkeys(key.split(":", 3)[3] for key in keys if key.startswith(f"{condition}:")))

    if found := sectors(NEAR):
        raise Lapse(_("Another enemy ship is next to your ships, at {places}.", places=names.sectors(found)))
    if found := [sector for sector in sectors(IN_THE_WAY) if sector in goals]:
        raise Lapse(_("Another enemy ship is at {places}, where you were going.", places=names.sectors(found)))
    drawn = dict.fromkeys(seat.drawn if GOOD_DRAW in chosen and _draw(turn.state) in new else ())
    if found := [name for name in drawn if techs.buildable(turn, seat, name)]:
        raise Lapse(_("You drew {techs}, which you could build.", techs=all_of(found)))
