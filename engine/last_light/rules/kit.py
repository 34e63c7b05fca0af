"""A seat's kit is the powers of its faction and its built techs, sorted by when they matter."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache, partial
from typing import Literal

from engine.core.once import once
from engine.core.packs import Pack
from engine.last_light.cards import stored
from engine.last_light.cards.kinds import counts, effects, events, prices
from engine.last_light.cards.kinds.changes import Change, Stat
from engine.last_light.cards.kinds.part import Part
from engine.last_light.cards.power import CardKind, Power, Reading
from engine.last_light.cards.scene import Facts
from engine.last_light.cards.values import spec_for
from engine.last_light.model.pieces import SIZES, Size, TechPlace
from engine.last_light.model.state import Seat
from engine.last_light.model.values import TECH_KIND

CardPlace = TechPlace | Literal["faction"]
Built = tuple[tuple[str, TechPlace], ...]
"""These are the built techs, each with its place."""
MAX_BONUS = 20
"""Cards that add more than this to one number were mistyped."""
_IN_THE_BOOKS = (
    *(prices.PayTech, effects.BuildTech, effects.DrawTech, effects.DiscardTech, effects.MakeTrade),
    *(counts.Hand, counts.Techs),
)
_OF_PIECES = (prices.Pay, effects.Lose, counts.PiecesHeld)


def _reads_books(part: Part) -> bool:
    if isinstance(part, _IN_THE_BOOKS) or (isinstance(part, _OF_PIECES) and part.piece != "light"):
        return True
    return any(_reads_books(inner) for inner in vars(part).values() if isinstance(inner, Part))


class HeldPower:
    """This is one power of a card that is in play, or of a token that has just been flipped."""

    def __init__(self, name: str, kind: CardKind, reading: Reading, number: int, size: Size | None = None) -> None:
        self.name, self.kind, self.reading, self.number = name, kind, reading, number
        self.size = size
        """Its card is fitted to the ships of this size."""
        self.power: Power = reading.powers[number]
        self.key = f"{name}:{number}"
        self.exhausts = self.power.exhausts
        self.length = max(map(len, self.power.options), default=0)
        """One use has at most so many effects."""
        self.effects = () if self.power.at_table else tuple(one for option in self.power.options for one in option)

    @once
    def reads_books(self) -> bool:
        """It depends on its owner's resources or techs."""
        return any(map(_reads_books, self.power.parts()))

    @once
    def changes(self) -> "list[StandingChange]":
        return [] if self.power.at_table else [StandingChange(self, change) for change in self.power.changes]

    @once
    def takes_back(self) -> bool:
        return self.has(effects.TakeBack)

    @once
    def moments(self) -> tuple[type[events.CardEvent] | None, ...]:
        return tuple(dict.fromkeys(map(self._moment, self.power.events)))

    def _moment(self, event: events.CardEvent) -> type[events.CardEvent] | None:
        """Return the kind of event at which it is offered, or None if it waits for hits that it could ignore."""
        is_chosen, is_attacked = isinstance(event, events.Exhaust | events.AtWill), isinstance(event, events.Attacked)
        if (self.needs("defence") and (is_chosen or is_attacked)) or (self.power.at_table and is_attacked):
            return None
        if is_chosen:
            return events.Attacks if self.needs("attack") else events.Exhaust
        return type(event)

    def serves(self, size: str | None) -> bool:
        return size is None or self.size in (None, size)

    def has(self, effect: type[effects.Effect]) -> bool:
        return any(isinstance(one, effect) for one in self.effects)

    def needs(self, side: str) -> bool:
        return any(effect.needs == side for effect in self.effects)


@lru_cache(maxsize=4096)
def _powers_of(name: str, kind: CardKind, text: str, place: CardPlace) -> tuple[HeldPower, ...]:
    reading, size = stored.reading_of(text, kind), None if place in ("faction", "civilization") else place
    return tuple(HeldPower(name, kind, reading, number, size) for number in range(len(reading.powers)))


def _kind_of(pack: Pack, name: str, place: CardPlace) -> CardKind:
    if place == "faction":
        return place
    return pack.get(TECH_KIND, name) or ("civilization" if place == "civilization" else "mod")


class _CardInPlay:
    def __init__(self, pack: Pack, name: str, place: CardPlace) -> None:
        """Raise a KeyError if the pack lacks the card."""
        self.kind = kind = _kind_of(pack, name, place)
        text = pack.values[spec_for(kind).key(name)]
        self.powers = _powers_of(name, kind, text, place)
        is_made_up = pack.practice and stored.reading_of(text, kind).followed
        self.is_open = not (is_made_up or stored.is_ready(text, kind))
        """The table has something still to say about it."""


def _known_cards(pack: Pack) -> Callable[[str, CardPlace], _CardInPlay]:
    return cache(partial(_CardInPlay, pack))


class StandingChange:
    """This is a standing change of a card that is in play."""

    def __init__(self, held: HeldPower, change: Change) -> None:
        self.held, self.change = held, change
        self.varies = bool(held.power.conditions) or (isinstance(change, Stat) and change.per is not None)

    def is_in_force(self, subject: str, facts: Facts) -> bool:
        covers = self.change.covers(subject) and (subject not in SIZES or self.held.serves(subject))
        return covers and self.held.power.holds(facts)


class Kit:
    """A kit is never changed once it is made, so games with the same pack share it."""

    def __init__(self, faction: str, built: Built, lent: tuple[tuple[str, str], ...], pack: Pack) -> None:
        """Raise a KeyError if the pack lacks a card. `lent` holds changes that the table booked for this round."""
        self.made_of = pack, faction, dict(built), list(lent)
        self.at: dict[type[events.CardEvent], list[HeldPower]] = {}
        """These powers wait for each kind of event: the faction's first, and then the techs' by name."""
        self.defences: list[HeldPower] = []
        """These powers wait until hits are about to be assigned to their owner."""
        self.standing: dict[type[Change], list[StandingChange]] = {}
        self.varying: set[type[Change]] = set()
        """These numbers depend on where a ship is, or on something else that may change."""
        self.needs_the_table = False
        """The table carries out one of its powers."""
        self.unconfirmed = False
        """The table has something still to say about one of its cards."""
        self.fixed: dict[tuple[type[Change], str], int] = {}
        """These bonuses have been worked out, and depend on nothing that may change."""
        known = pack.derive(_known_cards)
        for name, place in _in_play(faction, built):
            card = known(name, place)
            self.unconfirmed |= card.is_open
            self._file(card.powers)
            for lender, loan in lent:
                if lender == name:
                    self._file(_powers_of(name, card.kind, loan, place))
        self.exhaustible = sorted(self.at.get(events.Exhaust, ()), key=lambda held: (not held.takes_back, held.name))
        """The powers that return an action card come first (RES-7)."""

    def _file(self, powers: tuple[HeldPower, ...]) -> None:
        for held in powers:
            self.needs_the_table |= held.power.at_table
            for one in held.changes:
                self.standing.setdefault(type(one.change), []).append(one)
                if one.varies:
                    self.varying.add(type(one.change))
            for event in held.moments:
                (self.at.setdefault(event, []) if event else self.defences).append(held)

    def in_force(self, kind: type[Change], subject: str, facts: Facts) -> list[StandingChange]:
        return [one for one in self.standing.get(kind, ()) if one.is_in_force(subject, facts)]

    def bonus(self, kind: type[Change], subject: str, facts: Facts) -> int:
        total = 0
        for one in self.standing.get(kind, ()):
            total += one.change.by(facts) if one.is_in_force(subject, facts) else 0
        total = min(total, MAX_BONUS)
        if kind not in self.varying:
            self.fixed[kind, subject] = total
        return total


def _in_play(faction: str, built: Built) -> list[tuple[str, CardPlace]]:
    return [(faction, "faction"), *sorted(built)] if faction else [*sorted(built)]


def cards_of(pack: Pack, seat: Seat) -> list[tuple[str, CardKind]]:
    return [(name, _kind_of(pack, name, place)) for name, place in _in_play(seat.faction, tuple(seat.techs.items()))]


def _known_kits(pack: Pack) -> Callable[[str, Built, tuple[tuple[str, str], ...]], Kit]:
    return lru_cache(maxsize=2048)(partial(Kit, pack=pack))


def kit_of(pack: Pack, seat: Seat) -> Kit:
    """Raise a KeyError if the pack lacks one of the seat's cards."""
    return pack.derive(_known_kits)(seat.faction, tuple(seat.techs.items()), tuple(seat.lent))


def latest_kits(pack: Pack) -> dict[str, Kit]:
    """Return each seat's latest kit, for `Pack.derive`. It may be another game's, so `Turn.kit` checks its cards."""
    return {}


def read_ahead(pack: Pack, seat: Seat) -> None:
    """Read those of a seat's cards that the pack has, so that its next step finds them ready."""
    hand: Built = tuple((name, "civilization") for name in seat.hand)
    for card in _in_play(seat.faction, (*seat.techs.items(), *hand)):
        with suppress(KeyError):
            pack.derive(_known_cards)(*card)
    with suppress(KeyError):
        kit_of(pack, seat)
