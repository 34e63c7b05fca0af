"""Corrections to what is on the board."""

from collections.abc import Iterable

from engine.core.errors import Illegal, Malformed
from engine.core.values import read_name
from engine.core.words import (
    NOTHING,
    amended_bag,
    amended_number,
    counted,
    fold,
    listed,
    plural,
    read_bag,
    read_number,
    signed_parts,
    split,
)
from engine.last_light.board import board
from engine.last_light.board.planets import MAX_PLANETS
from engine.last_light.model.pieces import BIGNESS, RINGS, SIZES, Size, place
from engine.last_light.model.state import Seat, Sector, Ship
from engine.last_light.model.values import PLANET_RINGS, read_resources, read_yield
from engine.last_light.players.corrections.entry import Entry, was
from engine.last_light.rules.places.at_table import unplaced
from engine.last_light.rules.planets import known_colour

NOBODY = "nobody"
FACE_DOWN, GONE = "face down", "flipped or gone"
NO_PLANET = "remove"


def _fleet(sizes: Iterable[Size]) -> str:
    return counted(sorted(sizes, key=BIGNESS.__getitem__), "none")


def _read_ships(typed: object) -> list[Size]:
    return read_bag(typed, SIZES, "ship size")


def _take(seat: Seat, sector: str, sizes: list[Size]) -> list[Ship]:
    """Such ships from a sector, the least damaged first."""
    there = sorted(seat.ships_at(sector), key=lambda ship: ship.damage)
    taken = [ship for size in SIZES for ship in [one for one in there if one.size == size][: sizes.count(size)]]
    if len(taken) < len(sizes):
        raise Illegal(f"{seat.name}'s ships at {place(sector)}: {_fleet(ship.size for ship in there)}.")
    return taken


def _find(seat: Seat, sector: str, sizes: list[Size]) -> None:
    """The table says that such ships are in a sector. Any that are missing there were among those of unknown place."""
    for size in SIZES:
        missing = sizes.count(size) - sum(ship.size == size for ship in seat.ships_at(sector))
        for ship in [ship for ship in unplaced(seat) if ship.size == size and ship.sector != sector][: max(0, missing)]:
            ship.sector = sector


def move(entry: Entry) -> str:
    seat = entry.seat(lumos=True)
    origin = entry.place("origin", seat)
    every = not entry.has("ships") or fold(entry.text("ships")) == "all"
    if not every:
        _find(seat, origin, _read_ships(entry.text("ships")))
    elif len(lost := unplaced(seat)) == 1 and not seat.ships_at(origin):
        lost[0].sector = origin
    elif lost and not seat.ships_at(origin):
        raise Malformed(f"I do not know which of {seat.name}'s ships were there. Name them with the ships option.")
    if not (there := seat.ships_at(origin)):
        held = listed(dict.fromkeys(place(ship.sector) for ship in seat.ships))
        raise Illegal(f"{seat.name} has no ship at {place(origin)}." + f" Its ships are at {held}." * bool(held))
    moved = there if every else _take(seat, origin, _read_ships(entry.text("ships")))
    destination = entry.place("destination", seat)
    if not moved or destination == origin:
        raise Illegal("That would move nothing.")
    for ship in moved:
        entry.turn.move_ship(seat, ship, destination)
    return f"{seat.name} moves {_fleet(ship.size for ship in moved)} from {place(origin)} to {place(destination)}."


def ships(entry: Entry) -> str:
    """Those that go return to the supply, and new ones come from it."""
    seat = entry.seat(lumos=True)
    sector = entry.place("sector", seat)
    before = [ship.size for ship in seat.ships_at(sector)]
    sizes = amended_bag(before, entry.text("ships"), _read_ships)
    _find(seat, sector, sizes)
    there = [ship.size for ship in seat.ships_at(sector)]
    kept = _take(seat, sector, [size for size in SIZES for _ in range(min(there.count(size), sizes.count(size)))])
    added = [Ship(size, sector) for size in SIZES for _ in range(sizes.count(size) - there.count(size))]
    seat.ships = [ship for ship in seat.ships if ship.sector != sector or ship in kept] + added
    return f"{seat.name}'s ships at {place(sector)}: {was(_fleet(before), _fleet(sizes))}"


def damage(entry: Entry) -> str:
    """A number for each ship of one size in one sector; those left out are whole."""
    seat = entry.seat(lumos=True)
    sector, size = entry.place("sector", seat), entry.one_of("size", SIZES, "ship size")
    if fold(entry.text("damage")) and signed_parts(entry.text("damage")):
        raise Malformed("Give each ship's whole damage, with no sign.")
    typed = [] if fold(entry.text("damage")) in NOTHING else split(entry.text("damage"), r",\s")
    points = sorted((read_number(number, "Damage", 0, 99) for number in typed), reverse=True)
    _find(seat, sector, [size] * max(len(points), 1))
    _take(seat, sector, [size] * max(len(points), 1))
    alike = sorted((ship for ship in seat.ships_at(sector) if ship.size == size), key=lambda ship: -ship.damage)
    before = listed(ship.damage for ship in alike)
    for number, ship in enumerate(alike):
        ship.damage = points[number] if number < len(points) else 0
    if points and points[0] >= (health := entry.turn.health(seat, size)):
        raise Illegal(
            f"{seat.name}'s {size} ships are destroyed by {plural(health, 'hit')}.",
            advice="Take a destroyed ship off with /lastlight ships, then add it with /lastlight graveyard.",
        )
    now = listed(ship.damage for ship in alike)
    return f"Damage on {seat.name}'s {size} ship{'s' * (len(alike) > 1)} at {place(sector)}: {was(before, now)}"


def extractor(entry: Entry) -> str:
    name = entry.planet()
    nobody = entry.has("seat") and fold(entry.text("seat")) in (NOBODY, *NOTHING)
    old, new = entry.state.controller(name), None if nobody else entry.seat()
    if old:
        old.planets.remove(name)
    if new:
        new.planets.append(name)
    before, now = (f"{seat.name}'s" if seat else "none" for seat in (old, new))
    said = f"The extractor on {name}: {was(before, now)}"
    sector = entry.state.sectors[name]
    if new and sector.yields is None:
        raise Illegal(f"I have not seen the token of {name}.", advice="Give its yield with /lastlight planet first.")
    return said


def colony(entry: Entry) -> str:
    seat = entry.seat()
    before, seat.colony = seat.colony, amended_bag(seat.colony, entry.text("slots"), read_resources)
    slots = was(counted(read_resources(before), "none"), counted(seat.colony, "none"))
    return f"{seat.name}'s colony slots with an extractor: {slots}"


def _planet_facts(sector: Sector) -> str:
    known = sector.yields is not None and not sector.token
    token = f"yields {counted(sector.yields or ())}" if known else "token face down"
    return f"{sector.planet}, {RINGS[sector.depth]}, {token}"


def _find_planet(entry: Entry) -> str:
    """Without a map, a new name with a colour and a ring is a planet that the set-up missed."""
    typed, state = entry.text("planet"), entry.state
    name = read_name(f"Planet {typed}" if len(typed) <= 2 else typed)
    known = {fold(sector) for sector in state.sectors} & {fold(typed), fold(name)}
    if known or board.is_mapped(state) or not (entry.has("colour") and entry.has("ring")):
        return entry.planet()
    if sum(bool(sector.planet) for sector in state.sectors.values()) >= MAX_PLANETS:
        raise Illegal(f"A board has at most {MAX_PLANETS} planets.")
    state.sectors[name] = Sector(2, token=True)
    return name


def _remove_planet(entry: Entry, name: str) -> str:
    state = entry.state
    if board.is_mapped(state):
        raise Illegal("The planets of a mapped game come from its map.")
    fleets = [seat.ships for seat in [*state.seats, state.lumos] if seat] + [task.ships for task in state.agenda]
    if state.controller(name) or any(ship.sector == name for fleet in fleets for ship in fleet):
        raise Illegal(f"Take the ships and the extractor off {name} first.")
    del state.sectors[name]
    state.moves = [move for move in state.moves if name not in (move.origin, move.destination)]
    return f"{name} is no longer on the board."


def planet(entry: Entry) -> str:
    if not any(map(entry.has, ("colour", "ring", "yields"))):
        raise Malformed("Give the planet's colour, ring or yields.")
    name = _find_planet(entry)
    sector = entry.state.sectors[name]
    before = _planet_facts(sector) if sector.planet else "not on the board"
    if entry.has("ring"):
        if (ring := entry.one_of("ring", (*PLANET_RINGS, NO_PLANET), "ring")) == NO_PLANET:
            return _remove_planet(entry, name)
        if board.is_mapped(entry.state) and RINGS.index(ring) != sector.depth:
            raise Illegal(f"The map puts {name} where it is.", advice="To turn the rings, use /lastlight rotation.")
        if sector.depth != RINGS.index(ring):
            sector.depth = RINGS.index(ring)
    if entry.has("colour"):
        in_play = [one.planet for one in entry.state.sectors.values()]
        sector.planet = known_colour(entry.turn, fold(read_name(entry.text("colour"))), in_play)
    if entry.has("yields"):
        sector.yields, sector.token = amended_bag(sector.yields or [], entry.text("yields"), read_yield), False
    return f"{name}: {was(before, _planet_facts(sector))}"


def token(entry: Entry) -> str:
    name = entry.sector("sector")
    sector, now = entry.state.sectors[name], entry.one_of("state", (FACE_DOWN, GONE), "state of a token")
    before = FACE_DOWN if sector.token else GONE
    said = f"The token at {place(name)}: {was(before, now)}"
    if now == GONE and sector.planet:
        raise Illegal(f"A planet's token stays to show its yield. Give that with /lastlight planet planet:{name}.")
    if now == FACE_DOWN and entry.state.controller(name):
        raise Illegal(f"{name} has an extractor, so its token is face up.")
    if now == FACE_DOWN and not sector.planet and (sector.depth == 0 or name.endswith("-home")):
        raise Illegal("No token lies in the centre or at a home.")
    sector.token, sector.yields = now == FACE_DOWN, None
    return said


def rotation(entry: Entry) -> str:
    """Only the rings turn: no light is paid, and no Refresh comes back."""
    before = entry.state.rotations
    entry.state.rotations = amended_number(before, entry.text("count"), "The game", "Rotations", 999)
    entry.state.moves = []
    return f"Rotations so far: {was(before, entry.state.rotations)}"
