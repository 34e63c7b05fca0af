"""This module says which ships and extractors a seat can build, and makes the automa's choice of source and site."""

from collections.abc import Iterator, Sequence
from functools import partial

from engine.core.phrases import Words, _
from engine.core.settings import in_order
from engine.core.sieve import least, most, where
from engine.last_light.cards.kinds import changes, events
from engine.last_light.model import names
from engine.last_light.model.pieces import RESOURCES, SHIP_COST, UNITS, WORTH, Resource, Size, covers, sizes_in
from engine.last_light.model.state import Seat, Ship
from engine.last_light.rules import planets, rivals
from engine.last_light.rules.places import places
from engine.last_light.rules.places.at_table import AtTable
from engine.last_light.rules.turn import Turn

SLOTS: dict[str, Resource] = {f"{colour} colony slot": colour for colour in RESOURCES}
"""A site is one of these, or a planet's sector."""
_SLOT_LABELS = {
    "grey": _("a grey slot of the colony ship"),
    "purple": _("a purple slot of the colony ship"),
    "orange": _("an orange slot of the colony ship"),
}
_BUILDS = {unit: events.Builds(unit=unit) for unit in UNITS}


def cost_of(turn: Turn, seat: Seat, size: Size) -> Sequence[Resource]:
    return turn.changed_cost(seat, changes.ShipCost, size, SHIP_COST[size])


def berths(turn: Turn, seat: Seat, size: Size) -> list[str]:
    """Return where a new ship may be placed. An automa always takes the first, its home (CARD-3)."""
    return [seat.home, *(seat.planets if turn.bonus(seat, changes.BuildAtPlanets, size) > 0 else ())]


def affordable(turn: Turn, seat: Seat) -> Iterator[Size]:
    """Yield every ship that it can pay for, in the order in which it builds them (CON-2)."""
    purse, settings = list(seat.resources), turn.settings(seat)
    costs_differ = changes.ShipCost in turn.kit(seat).standing
    by_source = partial(turn.state.supply, seat), partial(turn.state.buried, seat)
    for source in [seat.off_board] if settings.size_before_source else by_source:
        for size in sizes_in(settings.ship_order):
            cost = cost_of(turn, seat, size) if costs_differ else SHIP_COST[size]
            for _ship in range(source(size) if covers(purse, cost) else 0):
                yield size
                for piece in cost:
                    purse.remove(piece)
                if not covers(purse, cost):
                    break


def choose_source(turn: Turn, seat: Seat, size: Size) -> Seat | None:
    """Return the rival from whom it buys the ship back, or None for its own supply (CON-3)."""
    if turn.state.supply(seat, size) > 0:
        return None
    if len(holders := turn.state.holders(seat, size)) == 1 and not turn.explain:
        return holders[0]
    criteria = rivals.weakest_first(turn, turn.settings(seat).graveyard_order)
    subject, topic = f"Graveyard for a {size} ship", _("From whom it buys the ship back")
    return rivals.choose(turn, "CON-3", holders, criteria, subject, topic)


def build_ship(turn: Turn, seat: Seat, size: Size, holder: Seat | None, rule: str = "", at: str = "") -> None:
    cost, sector = cost_of(turn, seat, size), at or seat.home
    turn.pay(seat, cost)
    seat.ships.append(Ship(size, sector))
    if holder:
        holder.graveyard[seat.id].remove(size)
        if not holder.graveyard[seat.id]:
            del holder.graveyard[seat.id]
        turn.gain(holder, cost, "")
    if turn.explain:
        _tell_of_ship(turn, seat, seat.ships[-1], holder, cost, rule or "BASE-CONSTRUCT")
    turn.happened(seat, _BUILDS[size], sector=sector, size=size)


def _tell_of_ship(turn: Turn, seat: Seat, ship: Ship, holder: Seat | None, cost: Sequence[Resource], rule: str) -> None:
    text = _("{seat} builds {ships} at its home, for {cost}.")
    if holder:
        text = _("{seat} buys {ships} back from {holder}'s graveyard, to {place}, and pays {holder} {cost}.")
        text = text.filled(holder=holder.label, place=names.sector(ship.sector))
    elif ship.sector != seat.home:
        text = _("{seat} builds {ships} at {place}, for {cost}.", place=names.sector(ship.sector))
    because: Words = _("An automa builds every ship that it can pay for.") if rule == "CON-2" else ""
    text = text.filled(
        seat=seat.label, ships=names.ships(1, ship.size), cost=names.pieces(cost) if holder else names.cost(cost)
    )
    turn.tell(seat, text, rule, because=because, adds=True)


def site_label(site: str) -> Words:
    return _SLOT_LABELS[SLOTS[site]] if site in SLOTS else names.sector(site)


def colony_sites(turn: Turn, seat: Seat) -> list[str]:
    """Return the colony slots on which it could place an extractor."""
    free = turn.free_slots(seat) if turn.state.supply(seat, "extractor") > 0 else []
    return [site for site, colour in SLOTS.items() if colour in free]


def sites(turn: Turn, seat: Seat) -> list[str]:
    """Return where it could place an extractor. Without a map, a human sees for themselves which planets they hold."""
    if turn.state.supply(seat, "extractor") <= 0:
        return []
    by_sight = seat.human and not turn.state.has_map
    found = AtTable(turn).possible_sites(seat) if by_sight else places(turn).planet_sites(seat)
    return found + colony_sites(turn, seat)


def choose_site(turn: Turn, seat: Seat, options: list[str]) -> str:
    """Choose by CON-4."""
    if len(options) == 1 and not turn.explain:
        return options[0]
    sectors = turn.state.sectors

    def yields_something_new(site: str) -> bool:
        return site not in SLOTS and not set(planets.yield_of(turn, site, seat)) <= set(planets.production(turn, seat))

    def has_its_colour(site: str) -> bool:
        return site not in SLOTS and not seat.achieved and sectors[site].planet == seat.achievement

    def yield_worth(site: str) -> int:
        return 0 if site in SLOTS else turn.settings(seat).worth(planets.yield_of(turn, site, seat))

    hidden = bool(seat.achievement) and not seat.shown and any(site not in SLOTS for site in options)
    return turn.sieve(
        "CON-4",
        options,
        *in_order(
            turn.settings(seat).site_order,
            new_yield=where(_("A planet that yields something new to it"), yields_something_new),
            colour=where(_("A planet of its achievement's colour"), has_its_colour, secret=hidden),
            innermost=least(
                _("The planet nearest the centre"), lambda site: 9 if site in SLOTS else sectors[site].depth
            ),
            worth=most(_("The planet whose yield is worth most"), yield_worth),
            colony_slot=most(_("The best slot of its colony ship"), lambda site: WORTH.get(SLOTS.get(site, ""), 0)),
        ),
        subject="Site for the extractor",
        label=site_label,
        topic=_("Where the extractor goes"),
        lead=_("It chooses {choice} for the extractor."),
    )


def place_extractor(turn: Turn, seat: Seat, site: str, rule: str = "") -> None:
    """An extractor that a card gives, by the rule EXP-4, is placed and not built."""
    if site in SLOTS:
        seat.colony.append(SLOTS[site])
    else:
        if turn.state.sectors[site].token:
            planets.flip(turn, seat, site)
        planets.yield_of(turn, site, seat)
        seat.planets.append(site)
    if turn.explain:
        text = _("{seat} places an extractor on {site}.", seat=seat.label, site=site_label(site))
        turn.tell(seat, text, rule or "BASE-CONSTRUCT")
    if rule != "EXP-4":
        turn.happened(seat, _BUILDS["extractor"], sector=seat.home if site in SLOTS else site)


def occupied(seat: Seat) -> list[str]:
    """Return the sites that hold its extractors."""
    return [*seat.planets, *(site for site, colour in SLOTS.items() if colour in seat.colony)]


def remove_extractor(turn: Turn, seat: Seat, site: str) -> None:
    if site in SLOTS:
        seat.colony.remove(SLOTS[site])
    else:
        seat.planets.remove(site)
    turn.tell(seat, _("{seat} returns its extractor on {site} to its supply.", seat=seat.label, site=site_label(site)))
