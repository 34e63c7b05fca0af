"""Refresh."""

from engine.core.words import in_words, listed
from engine.last_light.model import values
from engine.last_light.model.pieces import CARDS, KEY_CARDS
from engine.last_light.model.state import Seat
from engine.last_light.rules import income, story
from engine.last_light.rules.planets import ring_of
from engine.last_light.rules.turn import Turn


def skip(turn: Turn, seat: Seat) -> str | None:
    """REF-1, for an automa that is not aggressive. Naming the reason asks the table nothing."""
    settings = turn.settings(seat)
    if not (seat.discard or seat.exhausted or any(ship.damage for ship in seat.ships)):
        pack, planets = turn.state.pack, income.unblockaded(turn.state, seat)
        if not planets:
            return "it would do nothing"
        light = sum(pack.get(values.PLANET_LIGHT, ring_of(turn.state, planet)) or 0 for planet in planets)
        if pack.get(values.PLANET_LIGHT_WHEN) == "refresh" and 1 <= light < settings.refresh_light:
            return f"only {light} light"
        if not settings.refresh_spent and pack.get(values.PLANET_LIGHT_WHEN) not in ("refresh", None):
            return "it would do nothing"
    if sum(card in seat.discard for card in KEY_CARDS) >= settings.refresh_spent:
        return None
    few = f"fewer than {in_words(settings.refresh_spent)}" if settings.refresh_spent > 1 else "none"
    return f"{few} of Mine, Construct and Command are spent"


def resolve(turn: Turn, seat: Seat) -> None:
    """REF-3. Refresh itself stays out until the rotation."""
    seat.deck, seat.discard = [], ["refresh"]
    turn.shuffle_in(seat, [card for card in CARDS if card != "refresh"])
    if seat.human:
        text = f"{seat.name} takes the other cards back. Refresh stays out until the rotation."
        turn.book(seat, text, story=story.minor(turn, text) if turn.state.rotations else None)
    else:
        turn.say(
            "note" if turn.state.detail == "full" else "why",
            "Its other five cards are shuffled into a new deck.",
            "REF-3",
        )
    if any(ship.damage for ship in seat.ships):
        turn.tell(
            seat, f"{turn.says(seat, 'repair')} all its ships.", story=turn.story(f"{seat.name}'s ships are repaired.")
        )
    for ship in seat.ships:
        ship.damage = 0
    if seat.exhausted:
        cards = listed(seat.exhausted)
        told = story.minor(turn, f"{seat.name} readies {cards}.")
        turn.book(seat, f"{turn.says(seat, 'turn')} {cards} upright, ready again.", story=told)
    seat.exhausted = []
    income.collect(turn, seat, "refresh")
