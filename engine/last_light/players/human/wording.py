"""A human's prompts, forms and orders share these options, and the ways to read them back."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple, cast

from engine.core.errors import Illegal
from engine.core.phrases import Phrase, Words, _, in_turn, p_, sentences
from engine.core.prompts import Offer
from engine.core.questions import Option
from engine.core.state import Command
from engine.last_light.model import names
from engine.last_light.model.pieces import Size
from engine.last_light.model.state import LastLight, Seat, Ship
from engine.last_light.players.human.actions import NewShip, commanded
from engine.last_light.rules import building, card_words, ship_words, techs
from engine.last_light.rules.turn import Turn

GIFT = "gift"
_BATCH = re.compile(r"([1-9]) (small|medium|large)(?: from (.+))?")
_KINDS = {"civilization": _("Civilization tech."), "mod": _("Ship mod."), "ability": _("Ship ability.")}


def holding(seat: Seat) -> Phrase:
    return _("You hold {pieces}.", pieces=names.pieces(seat.resources))


def gift_offers(state: LastLight, seat: Seat) -> list[Offer]:
    return [
        Offer(_("Gift to {seat}", seat=rival.label), Command(GIFT, args={"to": rival.id}))
        for rival in state.opponents(seat)
    ]


def tech_option(turn: Turn, seat: Seat, id: str, name: str) -> Option:
    price = techs.price(turn, seat, name)
    label = _("{tech}: {cost}", tech=name, cost=names.pieces(price) if price else p_("a cost", "free"))
    return Option(id, label, sentences(_KINDS[techs.kind_of(turn, name)], card_words.of_tech(turn.state, name)))


def contents(state: LastLight, name: str) -> Words:
    """Return what lies in a sector, in a few words."""
    if (sector := state.sectors.get(name)) is None:
        return ""
    is_face_down = sector.token and state.has_map  # Without a map, nobody says where a token was flipped.
    colour = names.planet_colour(sector.planet, state.pack.practice)
    facts = [_("{colour} planet", colour=colour)] * bool(sector.planet) + [_("face-down token")] * is_face_down
    if sector.planet and sector.yields and not sector.token:
        facts.append(p_("a planet", "yields {pieces}", pieces=names.pieces(sector.yields)))
    if owner := state.controller(name):
        facts.append(_("{seat}'s extractor", seat=owner.label))
    for seat in state.fleets:
        if ships := seat.ships_at(name):
            facts.append(_("{seat}'s {ships}", seat=seat.label, ships=ship_words.fleet(ships)))
    return in_turn(facts) or ""


def sector_option(state: LastLight, name: str) -> Option:
    return Option(name, names.sector(name), contents(state, name))


def site_option(state: LastLight, site: str) -> Option:
    return Option(site, _("Extractor on {site}", site=building.site_label(site)), contents(state, site))


def batch_option(count: int, size: Size, holder: Seat | None = None) -> Option:
    """Return so many new ships of one size, which may come from a rival's graveyard."""
    ships = names.ships(count, size)
    if holder is None:
        return Option(f"{count} {size}", ships)
    label = _("{ships} from {seat}'s graveyard", ships=ships, seat=holder.label)
    return Option(f"{count} {size} from {holder.id}", label)


def is_batch(id: str) -> bool:
    return bool(_BATCH.fullmatch(id))


def new_ships(ticked: Iterable[str]) -> list[NewShip]:
    """Return the ships of the batches that are among these options."""
    batches = [found.groups("") for found in map(_BATCH.fullmatch, ticked) if found]
    if len({(size, holder) for _count, size, holder in batches}) < len(batches):
        raise Illegal(_("Tick one number for each kind of ship."))
    return [NewShip(cast(Size, size), holder) for count, size, holder in batches for _ship in range(int(count))]


class Movable(NamedTuple):
    """A Movable is a ship that a seat may move."""

    owner: Seat
    ship: Ship
    number: int
    """This counts the owner's ships of its size in its sector."""

    @property
    def label(self) -> Phrase:
        ship = ship_words.singled_out(self.owner, self.ship, self.number)
        return _("{ship} at {place}", ship=ship, place=names.sector(self.ship.sector))


def movables(state: LastLight, seat: Seat) -> Iterator[Movable]:
    seen = Counter[tuple[str, str, str]]()
    for owner, ship in commanded(state, seat):
        seen[alike := (owner.id, ship.size, ship.sector)] += 1
        yield Movable(owner, ship, seen[alike])
