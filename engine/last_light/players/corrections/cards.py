"""Corrections to a seat's action cards, techs and faction."""

from engine.core.errors import Illegal
from engine.core.values import read_name
from engine.core.words import amended_bag, match, read_bag, spelt
from engine.last_light.model import values
from engine.last_light.model.pieces import CARDS, SIZES, Card, TechPlace
from engine.last_light.model.state import Seat
from engine.last_light.players.corrections.entry import Entry, was
from engine.last_light.rules import fitting
from engine.last_light.rules.effect_questions import effect_of

IN_HAND, BUILT, GONE = "in hand", "built", "gone"
TECH_PLACES = (IN_HAND, BUILT, *SIZES, GONE)
READY, EXHAUSTED = "ready", "exhausted"
MAX_TECHS = 60


def _pile(cards: list[Card]) -> str:
    return ", ".join(card.capitalize() for card in cards) or "none"


def discard(entry: Entry) -> str:
    """Cards that leave the discard are shuffled back in (DECK-5)."""
    seat = entry.seat()
    cards = amended_bag(seat.discard, entry.text("cards"), lambda typed: read_bag(typed, CARDS, "action card"))
    if seat.card in cards:
        raise Illegal(f"{seat.name} is playing {str(seat.card).capitalize()}, which is discarded when it resolves.")
    before, seat.discard = seat.discard, cards
    seat.deck = [card for card in seat.deck if card not in cards]
    if returned := [card for card in before if card not in cards]:
        entry.turn.shuffle_in(seat, returned)
    said = f"{seat.name}'s played cards: {was(_pile(before), _pile(cards))}"
    if seat.pick:
        # Whatever the pick was, so that this does not give it away.
        seat.pick = None
        said += f" {seat.name} picks again."
    return said


def _name(entry: Entry, key: str, known: list[str]) -> str:
    """A card that the pack knows or, in a box game, a new one."""
    typed = entry.text(key)
    if not entry.state.has_table:
        return match(typed, known, f"{key} in the practice pack")
    return spelt(typed, known) or read_name(typed)


def _lose_tech(entry: Entry, seat: Seat, name: str) -> str:
    if name in seat.techs:
        fitting.remove(entry.turn, seat, name)
    else:
        if seat.human:
            entry.keep_secret(seat, "hand")
        if name not in seat.hand:
            raise Illegal(f"{seat.name} has no {name}, built or in hand.")
        seat.hand.remove(name)
    if not entry.state.has_table:
        entry.state.tech_discard.append(name)
    return f"{seat.name} no longer has {name}."


def _fetch(entry: Entry, name: str, *piles: list[str]) -> None:
    """Take the card from where it lies. One that is nowhere is not refused, which would tell of a hidden hand."""
    for pile in (*piles, entry.state.tech_discard, entry.state.tech_deck):
        if name in pile:
            pile.remove(name)
            return


def _hold_tech(entry: Entry, seat: Seat, name: str) -> str:
    entry.must_keep_books(seat, "hand")
    if name in seat.techs:
        fitting.remove(entry.turn, seat, name)
    else:
        if seat.human:
            entry.keep_secret(seat, "hand")
        _fetch(entry, name)
    entry.turn.learn(f"{name} is new to me.", [values.TECH_KIND(name), values.TECH_COST(name)])
    seat.hand.append(name)
    return f"{name} is in {seat.name}'s hand, unbuilt."


def _build_tech(entry: Entry, seat: Seat, name: str, where: str) -> str:
    kind = entry.turn.value(values.TECH_KIND, name)
    if kind != "civilization" and where == BUILT:
        raise Illegal(f"{name} is a ship {kind}. Say which size it is on: small, medium or large.")
    fitted: TechPlace = "civilization" if where == BUILT else match(where, SIZES, "ship size")
    if seat.techs.get(name) == fitted:
        raise Illegal(f"That is how I have it already: {seat.name} has built {name}.")
    if name not in seat.techs:
        _fetch(entry, name, seat.hand)
    fitting.fit(entry.turn, seat, name, fitted)
    effect_of(entry.turn, values.TECH_EFFECT, name)
    return f"{seat.name} has built {name}{f' on its {where} ships' * (where != BUILT)}. Nothing was paid."


def tech(entry: Entry) -> str:
    seat, where = entry.seat(), entry.one_of("where", TECH_PLACES, "place for a tech")
    name = _name(entry, "tech", sorted({*entry.state.pack.names(values.TECH_KIND), *seat.techs, *seat.hand}))
    if where == GONE:
        return _lose_tech(entry, seat, name)
    if len(seat.hand) + len(seat.techs) >= MAX_TECHS:
        raise Illegal(f"A seat has at most {MAX_TECHS} techs.")
    return _hold_tech(entry, seat, name) if where == IN_HAND else _build_tech(entry, seat, name, where)


def exhausted(entry: Entry) -> str:
    seat = entry.seat()
    name = entry.one_of("card", filter(None, [seat.faction, *seat.techs]), f"faction or built tech of {seat.name}'s")
    now = entry.one_of("state", (EXHAUSTED, READY), "state of a card")
    before = EXHAUSTED if name in seat.exhausted else READY
    seat.exhausted = [card for card in seat.exhausted if card != name] + [name] * (now == EXHAUSTED)
    return f"{seat.name}'s {name}: {was(before, now)}"


def faction(entry: Entry) -> str:
    """If another seat has it, the two swap."""
    seat = entry.seat()
    name = _name(entry, "faction", entry.state.pack.names(values.FACTION_EFFECT))
    said = f"{seat.name}'s faction: {was(seat.faction or 'none', name)}"
    effect_of(entry.turn, values.FACTION_EFFECT, name)
    changes = [(other, seat.faction) for other in entry.state.opponents(seat) if other.faction == name]
    said += "".join(f" {other.name}'s: {was(name, new or 'none')}" for other, new in changes)
    for one, new in [(seat, name), *changes]:
        one.exhausted = [card for card in one.exhausted if card != one.faction]
        one.faction = new
    return said
