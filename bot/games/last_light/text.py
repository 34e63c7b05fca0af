"""The seats and the board in words."""

import re
from collections import Counter
from collections.abc import Iterable

from engine.core.words import counted, listed, plural
from engine.last_light.model.pieces import RINGS, place
from engine.last_light.rules.ship_words import named
from engine.last_light.view import SeatView, SectorView, ShipView, View


def in_board_order(view: View) -> list[SectorView]:
    """From the centre outwards, planets first, and Planet 2 before Planet 10."""

    def order(sector: SectorView) -> tuple[int, bool, str]:
        return sector.depth, not sector.planet, re.sub(r"\d+", lambda number: number[0].zfill(9), sector.name)

    return sorted(view.sectors.values(), key=order)


def fleet(ships: Iterable[ShipView]) -> str:
    """`1 large (2 damage) and 3 small`."""
    return counted(named(ship.size, ship.damage) for ship in ships)


def _ships(view: View, seat: SeatView) -> str:
    stacks = ((one, [ship for ship in one.ships if ship.seat == seat.id]) for one in in_board_order(view))
    return "; ".join(f"{fleet(ships)} at {place(sector.name)}" for sector, ships in stacks if ships) or "none"


def _units(units: Iterable[str]) -> str:
    return listed(
        plural(count, unit if unit == "extractor" else f"{unit} ship") for unit, count in Counter(units).items()
    )


def _card(seat: SeatView, name: str) -> str:
    fitted = seat.techs.get(name, "civilization")
    notes = [f"on {fitted}"] * (fitted != "civilization") + ["exhausted"] * (name in seat.exhausted)
    title = f"{name} ({', '.join(notes)})" if notes else name
    return f"{title}: {seat.effects[name]}" if name in seat.effects else title


def _stats(seat: SeatView) -> list[str]:
    """Of the sizes that it has on the board, and for a human all that they might build."""
    sizes = [size for size in seat.stats if seat.human or any(ship.size == size for ship in seat.ships)]
    return [f"• {size.capitalize()}: {seat.stats[size]}" for size in sizes]


def _seat(view: View, seat: SeatView) -> tuple[str, str]:
    extractors = [*seat.planets, *[f"colony ship ({counted(seat.colony)})"] * bool(seat.colony)]
    facts = {
        "Faction": _card(seat, seat.faction),
        "Resources": "" if seat.resources is None else counted(seat.resources, "none"),
        "Ships": "\n".join([_ships(view, seat), *_stats(seat)]),
        "Extractors": ", ".join(extractors),
        "Playing": (seat.card or "").capitalize(),
        "Played": ", ".join(card.capitalize() for card in seat.discard),
        "Techs": "".join(f"\n• {_card(seat, name)}" for name in seat.techs),
        "Unbuilt": ", ".join(seat.hand or ()),
        "Graveyard": "; ".join(f"{owner.capitalize()}'s {_units(units)}" for owner, units in seat.graveyard.items()),
        "Achievement": seat.achievement and f"{seat.achievement} planets{', met' * seat.achieved}",
    }
    roles = ["human" if seat.human else "automa", *["first player"] * (seat.id == view.first)]
    title = f"{seat.name} ({', '.join(roles)}): {seat.light} light{', wins' * (seat.id in view.winners)}"
    return title, "\n".join(f"{label}: {fact}" for label, fact in facts.items() if fact).replace(" \n", "\n")


def planet_facts(sector: SectorView) -> str:
    facts = [sector.planet, RINGS[sector.depth]]
    facts += [f"yields {counted(sector.yields)}"] if sector.yields is not None else ["unexplored"]
    facts += [f"{sector.extractor.capitalize()}'s"] * bool(sector.extractor) + ["blockaded"] * sector.blockaded
    return ", ".join(facts)


def _table(view: View) -> list[str]:
    sectors = in_board_order(view)
    lines = [f"{sector.name}: {planet_facts(sector)}" for sector in sectors if sector.planet]
    if tokens := [sector.name for sector in sectors if sector.token and not sector.planet]:
        lines.append(f"Deep space tokens: {', '.join(tokens)}")
    return [*lines, f"An achievement pays {view.terms}."] if view.terms else lines


def _moves(view: View) -> list[str]:
    routes: dict[tuple[str, str, str], list[str]] = {}
    for move in view.moves:
        routes.setdefault((move.seat, move.origin, move.destination), []).append(move.size)
    return [
        f"{seat.capitalize()}: {counted(sizes)} from {place(origin)} to {place(destination)}"
        for (seat, origin, destination), sizes in routes.items()
    ]


def describe(view: View) -> list[tuple[str, str]]:
    if not view.sectors:
        return [("Setting up", f"Seats: {listed(seat.name for seat in view.seats) or 'still to be chosen'}")]
    sections = [_seat(view, seat) for seat in view.seats]
    if view.lumos:
        side = view.lumos_side.capitalize() or "nobody"
        lines = ["They side with whoever has less light.", f"Ships: {_ships(view, view.lumos)}", *_stats(view.lumos)]
        sections.append((f"Lumos (neutral), siding with {side}", "\n".join(lines)))
    sections.append((f"The planets, after {plural(view.rotations, 'rotation')}", "\n".join(_table(view))))
    return [*sections, ("Last moves", "\n".join(_moves(view)))] if view.moves else sections
