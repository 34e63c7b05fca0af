"""These phrases give a ship's damage, health, dice and speed, with the cards that change them."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from engine.core.phrases import Phrase, Words, _, all_of, in_turn, n_
from engine.core.questions import Unanswered
from engine.last_light.cards.kinds import changes
from engine.last_light.model import names
from engine.last_light.model.pieces import BIGNESS, UNKNOWN, Size
from engine.last_light.model.state import Seat, Ship
from engine.last_light.rules.facts import SeatFacts
from engine.last_light.rules.turn import Turn


def named(size: Size, damage: int, count: int = 1) -> Phrase:
    """Return `1 medium ship with 1 damage`."""
    ships = names.ships(count, size)
    return _("{ship} with {damage} damage", ship=ships, damage=damage) if damage else ships


def described(ship: Ship) -> Phrase:
    return named(ship.size, ship.damage)


def placed(ship: Ship) -> Phrase:
    """Return `1 medium ship with 1 damage at Planet 3`."""
    if ship.sector == UNKNOWN:
        return described(ship)
    return _("{ship} at {place}", ship=described(ship), place=names.sector(ship.sector))


def singled_out(seat: Seat, ship: Ship, number: int) -> Phrase:
    """Return `Red's medium ship with 1 damage (no. 2)`, which tells it from its like in a list."""
    words = _("{seat}'s {size} ship", seat=seat.label, size=names.size(ship.size))
    if ship.damage:
        words = _("{ship} with {damage} damage", ship=words, damage=ship.damage)
    return words if number == 1 else _("{ship} (no. {number})", ship=words, number=number)


def fleet(ships: Iterable[Ship]) -> Phrase:
    """Return `1 large ship with 2 damage and 3 small ships`."""
    ordered = sorted(ships, key=lambda ship: (-BIGNESS[ship.size], -ship.damage))
    counts = Counter((ship.size, ship.damage) for ship in ordered)
    return all_of(named(size, damage, count) for (size, damage), count in counts.items()) or _("no ships")


def damaged(owner: Seat, ship: Ship, hits: int, left: int) -> Phrase:
    return n_(
        "{seat}'s {size} ship takes {hits} damage. It has {count} health left.",
        "{seat}'s {size} ship takes {hits} damage. It has {count} health left.",
        left,
        seat=owner.label,
        size=names.size(ship.size),
        hits=hits,
    )


def _changed(turn: Turn, seat: Seat, size: Size, kind: type[changes.Change], number: Phrase) -> Phrase:
    facts = SeatFacts(turn, seat)
    shares = [(one.held.name, one.change.by(facts)) for one in turn.kit(seat).in_force(kind, size, facts)]
    cards = in_turn(_("{change} from {card}", change=f"{amount:+}", card=name) for name, amount in shares if amount)
    return _("{number} ({cards})", number=number, cards=cards) if cards else number


def health(turn: Turn, seat: Seat, size: Size) -> Phrase:
    """Return `health 4 (+1 from Iron Tide, +1 from Slag Armour)`."""
    return _changed(turn, seat, size, changes.Health, _("health {number}", number=turn.health(seat, size)))


def stats(turn: Turn, seat: Seat, size: Size) -> Words:
    """Return `health 2, 3 dice (+1 from Twin Lances), speed 1`, or nothing while the pack lacks one of them."""
    with suppress(Unanswered):
        facts = [
            health(turn, seat, size),
            _changed(turn, seat, size, changes.Dice, names.dice(turn.dice(seat, size))),
            _changed(turn, seat, size, changes.Speed, _("speed {number}", number=turn.speed(seat, size))),
        ]
        facts += [_("can fire on extractors")] * turn.bombards(seat, size)
        return in_turn(facts + [_("can pass asteroids")] * turn.passes_asteroids(seat, size))
    return ""
