"""This module corrects what is on the board."""

from engine.core.errors import Illegal, Malformed
from engine.core.phrases import Phrase, Words, _, all_of, in_turn, n_, p_, sentences
from engine.core.values import read_name
from engine.core.words import (
    amended_bag,
    amended_number,
    fold,
    means_nothing,
    read_bag,
    read_number,
    signed_parts,
    split,
)
from engine.last_light.board.planets import MAX_PLANETS
from engine.last_light.model import names
from engine.last_light.model.pieces import RINGS, SIZES, Size
from engine.last_light.model.state import Seat, Sector, Ship
from engine.last_light.model.values import PLANET_RINGS, read_resources, read_yield
from engine.last_light.players.corrections.correction import ALL, NOBODY, Correction, changed
from engine.last_light.players.human import stacks
from engine.last_light.rules.places.at_table import unplaced
from engine.last_light.rules.planets import known_colour

FACE_DOWN, GONE = "face down", "flipped or gone"
NO_PLANET = "remove"
RING_NAMES = {1: _("on the inner ring"), 2: _("on the outer ring"), 3: _("off the rings")}
_TOKENS = {FACE_DOWN: p_("a token", "face down"), GONE: p_("a token", "flipped or gone")}
_TYPED = (p_("typed", "small"), p_("typed", "medium"), p_("typed", "large"), p_("typed", "ship"))


def _read_ships(typed: object) -> list[Size]:
    return read_bag(typed, SIZES, _("ship size"))


def _sizes(ships: list[Ship]) -> list[Size]:
    return [ship.size for ship in ships]


def _ships_in(seat: Seat, sector: str) -> Phrase:
    return _("{seat}'s ships at {place}", seat=seat.label, place=names.sector(sector))


def _find(seat: Seat, sector: str, sizes: list[Size]) -> None:
    """The table says that such ships are in a sector. Any that are missing there were among those of unknown place."""
    for size in SIZES:
        missing = sizes.count(size) - _sizes(seat.ships_at(sector)).count(size)
        for ship in [ship for ship in unplaced(seat) if ship.size == size and ship.sector != sector][: max(0, missing)]:
            ship.sector = sector


def _take(seat: Seat, sector: str, sizes: list[Size]) -> list[Ship]:
    """Return such ships from a sector, the least damaged first."""
    _find(seat, sector, sizes)
    there = sorted(seat.ships_at(sector), key=lambda ship: ship.damage)
    taken = [ship for size in SIZES for ship in [one for one in there if one.size == size][: sizes.count(size)]]
    if len(taken) < len(sizes):
        fleet = names.fleet(_sizes(there))
        raise Illegal(_("There are not so many. {what}: {ships}.", what=_ships_in(seat, sector), ships=fleet))
    return taken


def _all_from(seat: Seat, origin: str) -> list[Ship]:
    if there := seat.ships_at(origin):
        return there
    if len(lost := unplaced(seat)) == 1:
        return _take(seat, origin, _sizes(lost))
    if lost:
        text = _("I do not know which of {seat}'s ships were there. Name them in the option “ships”.", seat=seat.label)
        raise Malformed(text)
    held = names.sectors(dict.fromkeys(ship.sector for ship in seat.ships))
    text = _("{seat} has no ship at {place}.", seat=seat.label, place=names.sector(origin))
    raise Illegal(sentences(text, _("Its ships are at {places}.", places=held) if held else ""))


def move(fix: Correction) -> Words:
    seat = fix.seat(lumos=True)
    origin, destination = fix.place("origin", seat), fix.place("destination", seat)
    every = not fix.has("ships") or fix.says("ships", ALL)
    moved = _all_from(seat, origin) if every else _take(seat, origin, _read_ships(fix.text("ships")))
    if not moved or destination == origin:
        raise Illegal(_("That would move nothing."))
    for ship in moved:
        fix.turn.move_ship(seat, ship, destination)
    text = _("{seat} moves {ships} from {origin} to {place}.", seat=seat.label, ships=names.fleet(_sizes(moved)))
    return text.filled(origin=names.sector(origin), place=names.sector(destination))


def ships(fix: Correction) -> Words:
    """Ships that go return to the supply. New ships come from it, unless the seat has such ships of unknown place."""
    seat = fix.seat(lumos=True)
    sector = fix.place("sector", seat)
    before = _sizes(seat.ships_at(sector))
    sizes = amended_bag(before, fix.text("ships"), _read_ships, names.fleet)
    if not signed_parts(fix.text("ships")):
        _find(seat, sector, sizes)
    there = _sizes(seat.ships_at(sector))
    kept = _take(seat, sector, [size for size in SIZES for _one in range(min(there.count(size), sizes.count(size)))])
    added = [Ship(size, sector) for size in SIZES for _one in range(sizes.count(size) - there.count(size))]
    gone = [ship for ship in seat.ships_at(sector) if ship not in kept]
    stacks.leave_out(fix.state, gone)
    seat.ships = [ship for ship in seat.ships if ship not in gone] + added
    return changed(_ships_in(seat, sector), names.fleet(before), names.fleet(sizes))


def damage(fix: Correction) -> Words:
    """A number is given for each ship of one size in one sector. Those left out are whole."""
    seat, typed = fix.seat(lumos=True), fix.text("damage")
    sector, size = fix.place("sector", seat), fix.one_of("size", SIZES, _("ship size"))
    if fold(typed) and signed_parts(typed):
        raise Malformed(_("Give each ship's whole damage, with no sign."))
    numbers = [] if means_nothing(typed) else split(typed, r",\s")
    points = sorted((read_number(number, _("Damage"), 0, 99) for number in numbers), reverse=True)
    if points and points[0] >= (health := fix.turn.health(seat, size)):
        text = n_(
            "{seat}'s {size} ships are destroyed by {count} hit.",
            "{seat}'s {size} ships are destroyed by {count} hits.",
            health,
        )
        advice = _("Take a destroyed ship off with /lastlight ships, then add it with /lastlight graveyard.")
        raise Illegal(text.filled(seat=seat.label, size=names.size(size)), advice=advice)
    _take(seat, sector, [size] * max(len(points), 1))
    alike = sorted((ship for ship in seat.ships_at(sector) if ship.size == size), key=lambda ship: -ship.damage)
    before = all_of(str(ship.damage) for ship in alike)
    for number, ship in enumerate(alike):
        ship.damage = points[number] if number < len(points) else 0
    what = n_("Damage on {seat}'s {size} ship at {place}", "Damage on {seat}'s {size} ships at {place}", len(alike))
    what = what.filled(seat=seat.label, size=names.size(size), place=names.sector(sector))
    return changed(what, before, all_of(str(ship.damage) for ship in alike))


def extractor(fix: Correction) -> Words:
    name, planet = fix.planet(), names.sector(fix.planet())
    nobody = fix.says("seat", NOBODY) or (fix.has("seat") and means_nothing(fix.text("seat")))
    old, new = fix.state.controller(name), None if nobody else fix.seat()
    if old:
        old.planets.remove(name)
    if new:
        new.planets.append(name)
    before, now = (_("{seat}'s", seat=seat.label) if seat else _("none") for seat in (old, new))
    said = changed(_("The extractor on {place}", place=planet), before, now)
    if new and fix.state.sectors[name].yields is None:
        advice = _("Give its yield with /lastlight planet first.")
        raise Illegal(_("I have not seen the token of {place}.", place=planet), advice=advice)
    return said


def colony(fix: Correction) -> Words:
    seat = fix.seat()
    before, seat.colony = seat.colony, amended_bag(seat.colony, fix.text("slots"), read_resources, names.pieces)
    what = _("{seat}'s colony slots with an extractor", seat=seat.label)
    return changed(what, names.pieces(before), names.pieces(seat.colony))


def _planet_facts(sector: Sector, practice: bool) -> Phrase:
    known = sector.yields is not None and not sector.token
    token = p_("a planet", "yields {pieces}", pieces=names.pieces(sector.yields or ()))
    colour = names.planet_colour(sector.planet, practice)
    return in_turn([colour, RING_NAMES[max(1, sector.depth)], token if known else p_("a planet", "unexplored")])


def _find_planet(fix: Correction) -> str:
    """Without a map, a new name with a colour and a ring is a planet that the set-up missed."""
    typed, state = fix.text("planet"), fix.state
    name = read_name(f"Planet {typed}" if len(typed) <= 2 else names.sector_id(typed))
    known = {fold(sector) for sector in state.sectors} & {fold(typed), fold(name)}
    if known or state.has_map or not (fix.has("colour") and fix.has("ring")):
        return fix.planet()
    if sum(bool(sector.planet) for sector in state.sectors.values()) >= MAX_PLANETS:
        raise Illegal(_("A board has at most {most} planets.", most=MAX_PLANETS))
    state.sectors[name] = Sector(2, token=True)
    return name


def _remove_planet(fix: Correction, name: str) -> Words:
    state = fix.state
    if state.has_map:
        raise Illegal(_("This game's planets come from its map."), advice=_("/pack map corrects that."))
    fleets = [seat.ships for seat in state.fleets] + [task.ships + task.lumos for task in state.agenda]
    if state.controller(name) or any(ship.sector == name for fleet in fleets for ship in fleet):
        raise Illegal(_("Take the ships and the extractor off {place} first.", place=names.sector(name)))
    del state.sectors[name]
    state.moves = [move for move in state.moves if name not in (move.origin, move.destination)]
    return _("{place} is no longer on the board.", place=names.sector(name))


def planet(fix: Correction) -> Words:
    if not any(map(fix.has, ("colour", "ring", "yields"))):
        raise Malformed(_("Give the planet's colour, ring or yields."))
    name = _find_planet(fix)
    sector = fix.state.sectors[name]
    before = _planet_facts(sector, fix.state.pack.practice) if sector.planet else _("not on the board")
    if fix.has("ring"):
        if (ring := fix.one_of("ring", (*PLANET_RINGS, NO_PLANET), _("ring"))) == NO_PLANET:
            return _remove_planet(fix, name)
        if fix.state.has_map and RINGS.index(ring) != sector.depth:
            text = _("The map puts {place} where it is.", place=names.sector(name))
            raise Illegal(text, advice=_("To turn the rings, use /lastlight rotation."))
        sector.depth = RINGS.index(ring)
    if fix.has("colour"):
        in_play = [one.planet for one in fix.state.sectors.values()]
        sector.planet = known_colour(fix.turn, read_name(fix.text("colour")).lower(), in_play)
    if fix.has("yields"):
        sector.yields = amended_bag(sector.yields or [], fix.text("yields"), read_yield, names.pieces)
        sector.token = False
    return changed(names.sector(name), before, _planet_facts(sector, fix.state.pack.practice))


def token(fix: Correction) -> Words:
    if not fix.state.has_map and fold(fix.text("sector")) == "elsewhere":
        raise Illegal(_("Without a map I keep no list of the tokens in deep space, so there is nothing to correct."))
    name = fix.sector("sector")
    sector, now = fix.state.sectors[name], fix.one_of("state", _TOKENS, _("state of a token"))
    place = names.sector(name)
    said = changed(_("The token at {place}", place=place), _TOKENS[FACE_DOWN if sector.token else GONE], _TOKENS[now])
    if now == GONE and sector.planet:
        raise Illegal(_("A planet's token stays to show its yield."), advice=_("Give that with /lastlight planet."))
    if now == FACE_DOWN and fix.state.controller(name):
        raise Illegal(_("{place} has an extractor, so its token is face up.", place=place))
    if now == FACE_DOWN and not sector.planet and (sector.depth == 0 or name.endswith("-home")):
        raise Illegal(_("No token lies in the centre or at a home."))
    sector.token, sector.yields = now == FACE_DOWN, None
    return said


def rotation(fix: Correction) -> Words:
    """Only the rings turn: no light is paid, and no Refresh comes back."""
    before = fix.state.rotations
    fix.state.rotations = amended_number(before, fix.text("count"), _("this game"), _("Rotations"), 999)
    fix.state.moves = []
    return changed(_("Rotations so far"), before, fix.state.rotations)
