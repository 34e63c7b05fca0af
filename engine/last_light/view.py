"""This module shows the board as anyone at the table sees it, and what each human knows besides."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from engine.core.phrases import Words, _, in_turn, n_, sentences
from engine.last_light.board import board
from engine.last_light.board.layout import Arc
from engine.last_light.cards.values import FACTION_EFFECT, TECH_EFFECT
from engine.last_light.model import names, values
from engine.last_light.model.pieces import (
    BIGNESS,
    LUMOS,
    SEAT_COLOURS,
    SIZES,
    Card,
    Resource,
    Size,
    TechPlace,
    Unit,
    Yield,
)
from engine.last_light.model.state import LastLight, Seat
from engine.last_light.players.human import stacks
from engine.last_light.rules import achievements, card_words, ship_words
from engine.last_light.rules.places.at_table import AtTable
from engine.last_light.rules.turn import Turn

NEUTRAL_COLOUR = 0xB8A888
_KINDS = {"civilization": _("civilization tech"), "mod": _("ship mod"), "ability": _("ship ability")}


class ShipView(Struct, frozen=True):
    seat: str
    size: Size
    sector: str
    damage: int = 0


class MoveView(Struct, frozen=True):
    seat: str
    size: Size
    origin: str
    destination: str


class SectorView(Struct, frozen=True):
    name: str
    depth: int
    planet: str = ""
    yields: tuple[Yield, ...] | None = None
    """This is None until its token has flipped."""
    token: bool = False
    extractor: str = ""
    """This says whose extractor is on it."""
    blockaded: bool = False
    ships: tuple[ShipView, ...] = ()
    """The ships are ordered by seat, the largest first."""
    practice: bool = False

    @property
    def colour(self) -> Words:
        return names.planet_colour(self.planet, self.practice)


class SeatView(Struct, frozen=True):
    id: str
    name: Words
    colour: int
    human: bool
    faction: str
    light: int
    resources: tuple[Resource, ...] | None
    """This is None for a human who keeps their own resources."""
    card: Card | None
    discard: tuple[Card, ...]
    ships: tuple[ShipView, ...]
    colony: tuple[Resource, ...]
    planets: tuple[str, ...]
    graveyard: dict[str, tuple[Unit, ...]]
    achievement: str
    """This is empty while the achievement is secret."""
    achieved: bool
    hand: tuple[str, ...] | None
    """This is an automa's open stack, oldest first. It is None for a human's hand."""
    techs: dict[str, TechPlace]
    exhausted: tuple[str, ...]
    effects: Mapping[str, Words] = {}
    """It holds the effects of the seat's faction and built techs, in words, as far as the pack knows."""
    stats: Mapping[Size, Words] = {}
    """It holds the health, dice and speed of the seat's ships, in words, as far as the pack knows."""


class MoverView(Struct, frozen=True):
    """A MoverView is the ship that a human is asked to move, and where it can go."""

    ship: ShipView
    reach: tuple[str, ...]
    others: tuple[ShipView, ...] = ()
    """The question is about these ships too, which may move with it."""


class View(Struct, frozen=True):
    sectors: dict[str, SectorView]
    arcs: tuple[Arc, ...] = ()
    """This is the map as it lies now. It is empty without a map."""
    arcs_before: tuple[Arc, ...] = ()
    """This is the map as it lay for `moves`, if the rings have turned since."""
    touching: Mapping[str, Sequence[str]] = {}
    """It holds each sector's neighbours. It is empty without a map."""
    seats: tuple[SeatView, ...] = ()
    lumos: SeatView | None = None
    lumos_side: str = ""
    moves: tuple[MoveView, ...] = ()
    first: str = ""
    round: int = 0
    """This is the latest round to have begun. It is 0 until the first cards have been picked."""
    round_is_over: bool = False
    """The cards of the next round are being picked."""
    rotations: int = 0
    winners: tuple[str, ...] = ()
    practice: bool = False
    tech_names: tuple[str, ...] = ()
    """It names all the techs that the pack knows, wherever they are."""
    faction_names: tuple[str, ...] = ()
    colours: tuple[str, ...] = ()
    """These are the colours of planets and achievements."""
    terms: Words = ""
    """This says what an achievement asks for, and what it pays."""
    mover: MoverView | None = None

    @property
    def fleets(self) -> tuple[SeatView, ...]:
        """Return the seats, and Lumos."""
        return (*self.seats, self.lumos) if self.lumos else self.seats


def _seat(state: LastLight, seat: Seat) -> SeatView:
    ships = sorted(seat.ships, key=lambda ship: (-BIGNESS[ship.size], -ship.damage, ship.sector))
    seen = AtTable(Turn(state)).seen(seat)
    return SeatView(
        id=seat.id,
        name=seat.label,
        colour=SEAT_COLOURS.get(seat.id, NEUTRAL_COLOUR),
        human=seat.human,
        faction=seat.faction,
        light=seat.light,
        resources=tuple(seat.resources) if state.keeps_books(seat) else None,
        card=None if state.is_revealing else seat.card,
        discard=tuple(seat.discard),
        ships=tuple(ShipView(seat.id, ship.size, seen.get(ship, ship.sector), ship.damage) for ship in ships),
        colony=tuple(seat.colony),
        planets=tuple(seat.planets),
        graveyard={owner: tuple(units) for owner, units in sorted(seat.graveyard.items()) if units},
        achievement=seat.achievement if seat.shown or seat.achieved else "",
        achieved=seat.achieved,
        hand=None if seat.human else tuple(name for name in seat.hand if name not in seat.hidden),
        techs=dict(sorted(seat.techs.items())),
        exhausted=tuple(seat.exhausted),
        effects=_effects(state, seat),
        stats={size: words for size in SIZES if (words := ship_words.stats(Turn(state), seat, size))},
    )


def _effects(state: LastLight, seat: Seat) -> dict[str, Words]:
    return {name: said for name in (seat.faction, *sorted(seat.techs)) if (said := card_words.of_card(state, name))}


def _mover(state: LastLight) -> MoverView | None:
    task = next(iter(state.agenda), None)
    if state.has_table or not (task and task.kind == "move" and task.begun):
        return None
    if (stack := stacks.next_stack(state, state.seat(task.seat), task)) is None:
        return None
    first, *others = (ShipView(stack.owner.id, ship.size, ship.sector, ship.damage) for ship in stack.ships)
    return MoverView(first, tuple(stack.reach(Turn(state))), tuple(others))


def _sector(state: LastLight, name: str, ships: list[ShipView]) -> SectorView:
    sector, owner = state.sectors[name], state.controller(name)
    return SectorView(
        name=name,
        depth=sector.depth,
        planet=sector.planet,
        yields=None if sector.token or sector.yields is None else tuple(sector.yields),
        token=sector.token,
        extractor=owner.id if owner else "",
        blockaded=bool(owner and name in state.blockaded(owner)),
        ships=tuple(ship for ship in ships if ship.sector == name),
        practice=state.pack.practice,
    )


def _arcs(state: LastLight, rotations: int) -> tuple[Arc, ...]:
    if (layout := board.layout_of(state)) is None:
        return ()
    in_play = layout.names_in_play(tuple(seat.home for seat in state.seats))
    return tuple(arc._replace(name=in_play.get(arc.name, arc.name)) for arc in layout.arcs(rotations))


def view(state: LastLight) -> View:
    seats = {seat.id: _seat(state, seat) for seat in state.fleets}
    ships = [ship for seat in seats.values() for ship in seat.ships]
    moves = state.moves if state.moves_round == state.round else []
    side, pack = state.lumos_side(), state.pack
    colours = {*(pack.get(values.COLOURS) or ()), *(sector.planet for sector in state.sectors.values())}
    return View(
        sectors={name: _sector(state, name, ships) for name in state.sectors},
        arcs=_arcs(state, state.rotations),
        arcs_before=_arcs(state, state.rotations - 1) if any(move.turned for move in moves) else (),
        touching=board.chart_of(state).neighbours if state.has_map else {},
        seats=tuple(seats[seat.id] for seat in state.seats),
        lumos=seats.get(LUMOS),
        lumos_side=side.id if side else "",
        moves=tuple(MoveView(move.seat, move.size, move.origin, move.destination) for move in moves),
        first=state.first,
        round=state.round,
        round_is_over=any(task.kind == "pick" for task in state.agenda[:1]),
        rotations=state.rotations,
        winners=tuple(state.winners),
        practice=pack.practice,
        tech_names=tuple(pack.names(values.TECH_KIND)),
        faction_names=tuple(pack.names(FACTION_EFFECT)),
        colours=tuple(sorted(colours - {""})),
        terms=achievements.terms(pack),
        mover=_mover(state),
    )


def _tech(state: LastLight, name: str) -> Words:
    """Return `Lens (civilization tech, costs 1 grey): With Mine: gain 1 grey`, as far as the pack knows."""
    kind, cost = state.pack.get(values.TECH_KIND, name), state.pack.get(values.TECH_COST, name)
    facts = [_KINDS[kind]] if kind else []
    facts += [] if cost is None else [_("costs {cost}", cost=names.pieces(cost))]
    title = _("{card} ({notes})", card=name, notes=in_turn(facts)) if facts else name
    effect = state.pack.get(TECH_EFFECT, name)
    return (
        _("{card}: {effect}", card=title, effect=card_words.of_tech(state, name))
        if effect and effect != "none"
        else title
    )


def secrets(state: LastLight, seat: str) -> list[Words]:
    """Return what a human alone knows. Nobody may look at an automa's secrets."""
    own = next((other for other in state.seats if other.id == seat and other.human), None)
    if own is None:
        return []
    lines: list[Words] = [_("You have picked {card}.", card=names.card(own.pick))] if own.pick else []
    if own.achievement and not own.achieved:
        held = sum(state.sectors[name].planet == own.achievement for name in own.planets)
        terms = _("Your achievement: {terms}.", terms=achievements.terms(state.pack, own.achievement))
        lines.append(sentences(terms, n_("You hold {count} such planet.", "You hold {count} such planets.", held)))
    lines += [_("In hand: {tech}", tech=_tech(state, name)) for name in own.hand]
    return lines + [_("Just drawn: {tech}", tech=_tech(state, name)) for name in own.drawn]
