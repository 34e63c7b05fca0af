"""Ships and extractors: what a seat can build, and the automa's choice of source and site."""

from engine.core.settings import in_order
from engine.core.sieve import least, most, where
from engine.core.words import counted
from engine.last_light.model.pieces import RESOURCES, SHIP_COST, SIZES, WORTH, Resource, Size, covers, place
from engine.last_light.model.settings import USUAL, Settings
from engine.last_light.model.state import LastLight, Seat, Ship
from engine.last_light.rules import story
from engine.last_light.rules.places import places
from engine.last_light.rules.places.at_table import AtTable
from engine.last_light.rules.planets import production, yield_of
from engine.last_light.rules.turn import Turn

SLOTS: dict[str, Resource] = {f"{colour} colony slot": colour for colour in RESOURCES}
"""A site is one of these, or a planet's sector."""


def available(state: LastLight, seat: Seat, size: Size) -> int:
    """Those in its supply, and those that it could buy back."""
    return state.supply(seat, size) + state.buried(seat, size)


def affordable(state: LastLight, seat: Seat, settings: Settings = USUAL) -> list[Size]:
    """CON-2: every ship that it can pay for, in the order in which it builds them."""
    purse, sizes = list(seat.resources), []
    for source in [available] if settings.size_before_source else [LastLight.supply, LastLight.buried]:
        for size in sorted(SIZES, key=settings.ship_order.index):
            for _ in range(source(state, seat, size) if covers(purse, SHIP_COST[size]) else 0):
                if covers(purse, SHIP_COST[size]):
                    sizes.append(size)
                    for piece in SHIP_COST[size]:
                        purse.remove(piece)
    return sizes


def choose_source(turn: Turn, seat: Seat, size: Size) -> Seat | None:
    """CON-3: None for its own supply, else the rival from whom it buys the ship back."""
    if turn.state.supply(seat, size) > 0:
        return None
    return turn.sieve(
        "CON-3",
        turn.state.holders(seat, size),
        *in_order(
            turn.settings(seat).graveyard_order,
            light=least("Least light", lambda rival: rival.light),
            resources=least("Fewest resources", turn.pieces),
        ),
        subject=f"Graveyard for a {size} ship",
        lead=f"It buys the {size} ship back from",
        name=lambda rival: rival.id,
    )


def build_ship(turn: Turn, seat: Seat, size: Size, holder: Seat | None, rule: str = "") -> None:
    cost = SHIP_COST[size]
    turn.pay(seat, cost)
    seat.ships.append(Ship(size, seat.home))
    if holder:
        holder.graveyard[seat.id].remove(size)
        if not holder.graveyard[seat.id]:
            del holder.graveyard[seat.id]
        turn.gain(holder, cost, "")
    if turn.tells:
        _tell_of_ship(turn, seat, size, holder, rule)


def _tell_of_ship(turn: Turn, seat: Seat, size: Size, holder: Seat | None, rule: str) -> None:
    cost = SHIP_COST[size]
    paying = turn.paying(seat, cost)
    if holder:
        paying = f", paying {counted(cost)} to {holder.name}, whose graveyard it leaves"
    text = f"{turn.says(seat, 'build')} a {size} ship at {place(seat.home)}{paying}."
    if turn.is_terse and not (holder and holder.human):  # Only a human is paid by hand, and ships are built at home.
        source = f" from {holder.name}'s graveyard" if holder else ""
        text = f"{turn.says(seat, 'build')} a {size} ship{source}."
    turn.tell(seat, text, rule, story=story.ship_built(turn, seat, size, holder))


def colony_sites(turn: Turn, seat: Seat) -> list[str]:
    """Return the colony slots on which it could place an extractor."""
    free = turn.free_slots(seat) if turn.state.supply(seat, "extractor") > 0 else []
    return [site for site, colour in SLOTS.items() if colour in free]


def sites(turn: Turn, seat: Seat) -> list[str]:
    """Return where it could place an extractor. Without a map, a human sees for themselves which planets they hold."""
    if turn.state.supply(seat, "extractor") <= 0:
        return []
    by_sight = seat.human and not turn.state.has_map
    planets = AtTable(turn).possible_sites(seat) if by_sight else places(turn).planet_sites(seat)
    return planets + colony_sites(turn, seat)


def choose_site(turn: Turn, seat: Seat, options: list[str]) -> str:
    """CON-4."""
    sectors = turn.state.sectors

    def yields_something_new(site: str) -> bool:
        return site not in SLOTS and not set(yield_of(turn, site)) <= set(production(turn, seat))

    def has_its_colour(site: str) -> bool:
        return site not in SLOTS and not seat.achieved and sectors[site].planet == seat.achievement

    def yield_worth(site: str) -> int:
        return 0 if site in SLOTS else turn.settings(seat).worth(yield_of(turn, site))

    hidden = not seat.shown and any(site not in SLOTS for site in options)
    return turn.sieve(
        "CON-4",
        options,
        *in_order(
            turn.settings(seat).site_order,
            new_yield=where("A planet yielding something it does not produce", yields_something_new),
            colour=where(
                "A planet of its achievement colour", has_its_colour, secret=hidden and bool(seat.achievement)
            ),
            innermost=least("The planet nearest the centre", lambda site: 9 if site in SLOTS else sectors[site].depth),
            worth=most("The planet of highest worth", yield_worth),
            colony_slot=most("The best colony slot", lambda site: WORTH[SLOTS[site]] if site in SLOTS else 0),
        ),
        subject="Site for the extractor",
        lead="Its site for the extractor is",
    )


def place_extractor(turn: Turn, seat: Seat, site: str, rule: str = "") -> None:
    if site in SLOTS:
        seat.colony.append(SLOTS[site])
    else:
        yield_of(turn, site)
        seat.planets.append(site)
    text = f"{turn.says(seat, 'place')} an extractor on {'a ' * (site in SLOTS)}{site}."
    turn.tell(seat, text, rule, story=story.extractor(turn, seat, site, slot=site in SLOTS))
