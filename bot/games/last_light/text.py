"""This module puts the seats and the board into words."""

from collections.abc import Iterable
from itertools import groupby

from bot.views.faces import Section
from engine.core.phrases import Phrase, Words, _, all_of, in_turn, n_, on_lines, p_, sentences
from engine.last_light.model import names
from engine.last_light.model.names import by_name
from engine.last_light.model.state import Ship
from engine.last_light.rules import ship_words
from engine.last_light.view import SeatView, SectorView, ShipView, View

RINGS = (_("Centre"), _("Inner ring"), _("Outer ring"), _("Outside the rings"))
"""These are the rings' names, by depth."""


def from_the_centre(view: View) -> list[SectorView]:
    """Sort from the centre outwards, with planets first, and Planet 2 before Planet 10."""
    return sorted(view.sectors.values(), key=lambda one: (one.depth, not one.planet, names.name_order(one.name)))


def _fleet(ships: Iterable[ShipView]) -> Phrase:
    return ship_words.fleet(Ship(ship.size, ship.sector, ship.damage) for ship in ships)


def _ships(seat: SeatView) -> list[Words]:
    """Return where its ships are, and the figures of the sizes that it has or, for a human, might build."""
    places = sorted({ship.sector for ship in seat.ships})
    stacks = {place: _fleet(ship for ship in seat.ships if ship.sector == place) for place in places}
    lines: list[Words] = [_("Ships:") if stacks else _("It has no ship on the board.")]
    lines += [_("• {place}: {ships}", place=names.sector(place), ships=ships) for place, ships in stacks.items()]
    sizes = [size for size in seat.stats if seat.human or any(ship.size == size for ship in seat.ships)]
    return lines + [
        _("Its {ships}: {figures}", ships=names.ships_of_size(size), figures=seat.stats[size]) for size in sizes
    ]


def _card(seat: SeatView, name: str) -> Words:
    fitted = seat.techs.get(name, "civilization")
    notes = [] if fitted == "civilization" else [_("on its {ships}", ships=names.ships_of_size(fitted))]
    notes += [p_("a card", "exhausted")] * (name in seat.exhausted)
    title = _("{card} ({notes})", card=name, notes=in_turn(notes)) if notes else name
    return _("{card}: {effect}", card=title, effect=seat.effects[name]) if name in seat.effects else title


def _holdings(seat: SeatView, practice: bool) -> list[Words]:
    extractors = [*map(names.sector, seat.planets)]
    extractors += [_("its colony ship ({slots})", slots=names.pieces(seat.colony))] * bool(seat.colony)
    buried = [
        _("{units} of {seat}", units=names.units(units), seat=names.seat(owner))
        for owner, units in seat.graveyard.items()
    ]
    achievement = (
        _("Achievement: {colour} planets, met") if seat.achieved else _("Achievement: {colour} planets, not met yet")
    )
    return [
        _("Extractors on: {places}", places=all_of(extractors)) if extractors else "",
        _("Playing now: {card}", card=names.card(seat.card)) if seat.card else "",
        _("Already played: {cards}", cards=in_turn(map(names.card, seat.discard))) if seat.discard else "",
        _("Built techs:") if seat.techs else "",
        *(_("• {tech}", tech=_card(seat, name)) for name in seat.techs),
        _("Techs in hand: {techs}", techs=in_turn(seat.hand)) if seat.hand else "",
        _("In its graveyard: {units}", units=in_turn(buried)) if buried else "",
        achievement.filled(colour=names.planet_colour(seat.achievement, practice)) if seat.achievement else "",
    ]


def _seat(view: View, seat: SeatView) -> Section:
    roles = [p_("seat", "human") if seat.human else p_("seat", "automa")]
    roles += [p_("seat", "first player")] * (seat.id == view.first) + [p_("seat", "wins")] * (seat.id in view.winners)
    title = _(
        "{seat} ({roles}): {light}",
        seat=names.seat(seat.id),
        roles=in_turn(roles),
        light=names.amount(seat.light, "light"),
    )
    return title, on_lines(
        _("Faction: {faction}", faction=_card(seat, seat.faction)) if seat.faction else "",
        "" if seat.resources is None else _("Resources: {resources}", resources=names.pieces(seat.resources)),
        *_ships(seat),
        *_holdings(seat, view.practice),
    )


def _lumos(view: View, lumos: SeatView) -> Section:
    side = _("They side with {seat}, who has less light.", seat=names.seat(view.lumos_side))
    nobody = _("They side with nobody, since both seats have the same light.")
    return _("Lumos, the neutral ships"), on_lines(side if view.lumos_side else nobody, *_ships(lumos))


def _moves(view: View) -> Words:
    routes: dict[tuple[str, str, str], list[str]] = {}
    for move in view.moves:
        routes.setdefault((move.seat, move.origin, move.destination), []).append(move.size)
    moved = _("{seat} moved {ships} from {origin} to {destination}.")
    return on_lines(
        *(
            moved.filled(
                seat=names.seat(seat),
                ships=names.fleet(sizes),
                origin=names.sector(origin),
                destination=names.sector(end),
            )
            for (seat, origin, end), sizes in routes.items()
        )
    )


def describe(view: View) -> list[Section]:
    if not view.sectors:
        return [
            (_("Setting up"), _("The seats are {seats}.", seats=all_of(names.seat(seat.id) for seat in view.seats)))
        ]
    sections = [_seat(view, seat) for seat in view.seats] + ([_lumos(view, view.lumos)] if view.lumos else [])
    sections += [(_("What an achievement pays"), view.terms)] * bool(view.terms)
    return sections + [(_("Moves of round {number}", number=view.round), _moves(view))] * bool(view.moves)


def with_contents(sector: SectorView) -> Words:
    """Return `Planet 3: jade, unexplored, Red's 1 small ship`."""
    facts: list[Words] = [_("face-down token")] * sector.token
    if sector.planet:
        facts = [sector.colour, *[p_("a planet", "unexplored")] * sector.token]
    if sector.planet and sector.yields is not None:
        facts.append(p_("a planet", "yields {pieces}", pieces=names.pieces(sector.yields)))
    facts += [_("{seat}'s extractor", seat=names.seat(sector.extractor))] * bool(sector.extractor)
    facts += [p_("a planet", "blockaded")] * sector.blockaded
    for seat, ships in groupby(sector.ships, key=lambda ship: ship.seat):
        facts.append(_("{seat}'s {ships}", seat=names.seat(seat), ships=_fleet(ships)))
    place = names.sector(sector.name)
    return _("{place}: {facts}", place=place, facts=in_turn(facts)) if facts else place


def _sector(view: View, sector: SectorView) -> Phrase:
    near = view.touching.get(sector.name)
    touches = _("It touches {sectors}.", sectors=names.sectors(by_name(near))) if near else ""
    return sentences(_("{sector}.", sector=with_contents(sector)), touches)


def describe_map(view: View) -> list[Section]:
    sectors = from_the_centre(view)
    rings = [
        (title, on_lines(*(_sector(view, one) for one in sectors if one.depth == depth)))
        for depth, title in enumerate(RINGS)
    ]
    turned = n_("The rings have turned {count} time.", "The rings have turned {count} times.", view.rotations)
    unmapped = "" if view.touching else _("This game has no map, so I do not know which sectors touch.")
    return [(_("The rings"), sentences(turned, unmapped)), *(ring for ring in rings if ring[1])]
