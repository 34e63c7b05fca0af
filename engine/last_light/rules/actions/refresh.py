"""Refresh gives a seat its cards back, and mends its ships. An automa judges it by REF-1."""

from engine.core.phrases import Words, _, all_of, n_
from engine.last_light.model import values
from engine.last_light.model.pieces import CARDS, KEY_CARDS
from engine.last_light.model.state import Seat
from engine.last_light.rules import income
from engine.last_light.rules.planets import ring_of
from engine.last_light.rules.turn import Turn

_TAKEN_BACK = [card for card in CARDS if card != "refresh"]


def skip(turn: Turn, seat: Seat) -> Words | None:
    """Judge for an automa that is not aggressive. Naming the reason asks the table nothing."""
    settings = turn.settings(seat)
    if not (seat.discard or seat.exhausted or any(ship.damage for ship in seat.ships)):
        pack, planets = turn.state.pack, income.unblockaded(turn.state, seat)
        if not planets:
            return _("it would do nothing")
        light = sum(pack.get(values.PLANET_LIGHT, ring_of(turn.state, planet)) or 0 for planet in planets)
        if pack.get(values.PLANET_LIGHT_WHEN) == "refresh" and 1 <= light < settings.refresh_light:
            return _("it would give only {light} light", light=light)
        if not settings.refresh_spent and pack.get(values.PLANET_LIGHT_WHEN) not in ("refresh", None):
            return _("it would do nothing")
    if len(set(seat.discard).intersection(KEY_CARDS)) >= settings.refresh_spent:
        return None
    return n_(
        "it has played none of Mine, Construct and Command",
        "it has played fewer than {count} of Mine, Construct and Command",
        settings.refresh_spent,
    )


def _tell_of_cards(turn: Turn, seat: Seat, *, had_played: bool) -> None:
    text = _("{seat} takes its other action cards back. Refresh stays out until the board rotates.", seat=seat.label)
    if not had_played:
        text = _("{seat} has no action card to take back. Refresh stays out until the board rotates.", seat=seat.label)
    because: Words = "" if seat.human else _("Its other five cards are shuffled into a new deck.")
    turn.tell(seat, text, "BASE-REFRESH" if seat.human else "REF-3", on_board=False, because=because)


def resolve(turn: Turn, seat: Seat) -> None:
    """Refresh itself stays out until the rotation (REF-3)."""
    had_played = bool(set(seat.discard) - {"refresh"})
    seat.deck, seat.discard = [], ["refresh"]
    turn.shuffle_in(seat, _TAKEN_BACK)
    if turn.explain:
        _tell_of_cards(turn, seat, had_played=had_played)
    if turn.explain and any(ship.damage for ship in seat.ships):
        turn.tell(seat, _("{seat} removes all damage from its ships.", seat=seat.label), "BASE-REFRESH")
    for ship in seat.ships:
        ship.damage = 0
    if turn.explain and seat.exhausted:
        turn.detail(
            seat, _("{seat} can use {cards} again.", seat=seat.label, cards=all_of(seat.exhausted)), "BASE-REFRESH"
        )
    seat.exhausted = []
    seat.renew("refresh")
    income.collect(turn, seat, "refresh")
