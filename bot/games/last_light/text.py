"""This module puts the seats and the board into words."""

import re
from collections import Counter
from collections.abc import Iterable

from bot.views.faces import Section
from engine.core.phrases import Phrase, Words, _, all_of, in_turn, n_, on_lines, p_, sentences
from engine.last_light.model import names
from engine.last_light.model.names import by_name
from engine.last_light.model.pieces import BIGNESS, SIZES
from engine.last_light.view import SeatView, SectorView, ShipView, View

RINGS = (_("Centre"), _("Inner ring"), _("Outer ring"), _("Outside the rings"))
"""These are the rings' names, by depth."""


def from_the_centre(view: View) -> list[SectorView]:
    """Sort from the centre outwards, with planets first, and Planet 2 before Planet 10."""

    def order(sector: SectorView) -> tuple[int, bool, str]:
        return sector.depth, not sector.planet, re.sub(r"\d+", lambda number: number[0].zfill(9), sector.name)

    return sorted(view.sectors.values(), key=order)


def fleet(ships: Iterable[ShipView]) -> Phrase:
    """Return `1 large ship (2 damage) and 3 small ships`."""
    alike = Counter((ship.size, ship.damage) for ship in sorted(ships, key=lambda ship: -BIGNESS[ship.size]))
    return all_of(
        _("{ships} ({damage} damage)", ships=names.ships(count, size), damage=damage)
        if damage
        else names.ships(count, size)
        for (size, damage), count in alike.items()
    )


def _ships(seat: SeatView) -> list[Words]:
    """Return where its ships are, and the figures of the sizes that it has or, for a human, might build."""
    places = sorted({ship.sector for ship in seat.ships})
    stacks = {place: fleet(ship for ship in seat.ships if ship.sector == place) for place in places}
    lines: list[Words] = [_("Ships:") if stacks else _("It has no ship on the board.")]
    lines += [_("• {place}: {ships}", place=names.sector(place), ships=ships) for place, ships in stacks.items()]
    sizes = [size for size in seat.stats if seat.human or any(ship.size == size for ship in seat.ships)]
    return lines + [
        _("Its {ships}: {figures}", ships=names.ships_of_size(size), figures=seat.stats[size]) for size in sizes
    ]


def _units(units: tuple[str, ...]) -> Phrase:
    ships = [names.ships(units.count(size), size) for size in SIZES if size in units]
    extractors = [n_("{count} extractor", "{count} extractors", units.count("extractor"))] * ("extractor" in units)
    return all_of([*ships, *extractors])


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
        _("{units} of {seat}", units=_units(units), seat=names.seat(owner)) for owner, units in seat.graveyard.items()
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


def planet_facts(sector: SectorView) -> Phrase:
    facts: list[Words] = [sector.colour]
    facts += [p_("a planet", "unexplored")] * sector.token
    facts += [] if sector.yields is None else [p_("a planet", "yields {pieces}", pieces=names.pieces(sector.yields))]
    facts += [_("{seat}'s extractor", seat=names.seat(sector.extractor))] * bool(sector.extractor)
    return in_turn(facts + [p_("a planet", "blockaded")] * sector.blockaded)


def _sector(view: View, sector: SectorView) -> Phrase:
    name = names.sector(sector.name)
    facts = planet_facts(sector) if sector.planet else _("a face-down token") if sector.token else ""
    by_seat = {seat.id: [ship for ship in sector.ships if ship.seat == seat.id] for seat in view.fleets}
    return sentences(
        _("{sector}: {facts}.", sector=name, facts=facts) if facts else _("{sector}.", sector=name),
        *(
            _("{seat} has {ships} there.", seat=names.seat(seat), ships=fleet(ships))
            for seat, ships in by_seat.items()
            if ships
        ),
        _("It touches {sectors}.", sectors=names.sectors(by_name(near)))
        if (near := view.touching.get(sector.name))
        else "",
    )


def describe_map(view: View) -> list[Section]:
    sectors = from_the_centre(view)
    rings = [
        (title, on_lines(*(_sector(view, one) for one in sectors if one.depth == depth)))
        for depth, title in enumerate(RINGS)
    ]
    turned = n_("The rings have turned {count} time.", "The rings have turned {count} times.", view.rotations)
    unmapped = "" if view.touching else _("This game has no map, so I do not know which sectors touch.")
    return [(_("The rings"), sentences(turned, unmapped)), *(ring for ring in rings if ring[1])]
