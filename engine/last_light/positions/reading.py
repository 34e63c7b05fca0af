"""This module turns a position, as somebody wrote it, into a state in which red acts."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from engine.core.files import Place, Problems, validate
from engine.core.packs import Pack
from engine.core.random import Random
from engine.core.state import Command
from engine.core.words import fold, match, quote, spelt, suggest
from engine.last_light.cards import exact_form, stored
from engine.last_light.cards.kinds.changes import Speed
from engine.last_light.cards.power import Power
from engine.last_light.cards.values import FACTION_EFFECT, TECH_EFFECT
from engine.last_light.model import values
from engine.last_light.model.pieces import CARDS, LUMOS, MAX_SEATS, MOD_SLOTS, Card, TechKind, home_of
from engine.last_light.model.state import LastLight, Seat, Sector, Ship
from engine.last_light.positions.written import WrittenPosition, WrittenSeat, WrittenSector, WrittenTech
from engine.last_light.rules.legality import problems

ACTOR = "red"
STEPS: dict[str, Card | None] = {
    "reveal": None, "research": "research", "mine": "mine", "construct": "construct", "trade": "trade",
    "refresh": "refresh", "move": "command", "attack": "command", "powers": None,
    "tokens": "command", "rotation": None, "round_end": None,
}  # fmt: skip
"""It holds each step, and the card that the step implies."""
KNOWN_TECHS: dict[str, tuple[TechKind, str]] = {
    "Hangar Bay": ("ability", "none"),
    "Leadership": ("civilization", "exhaust: return card"),
    "Link Warp": ("civilization", "exhaust: jump ship"),
}


class Spelling:
    """A Spelling keeps names as they were first spelt, so that `a` and `A` are one sector."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names: list[str] = []
        self._alike: dict[str, list[str]] = {}
        for name in names:
            self(name)

    def __call__(self, name: str) -> str:
        alike = self._alike.setdefault(fold(name), [])
        if (first := spelt(name, alike)) is None:
            alike.append(name)
            self.names.append(name)
        return first or name


def _with_speed(effect: str, kind: TechKind, speed: int) -> str:
    reading = stored.reading_of(effect, kind)
    faster = Power(changes=(Speed(step=speed),))
    return (
        exact_form.written(replace(reading, powers=(faster, *reading.powers))) if reading.powers else f"speed {speed}"
    )


class PositionReader:
    def __init__(self, position: WrittenPosition, pack: Pack) -> None:
        self.position = position
        self.found: list[tuple[Place, str]] = []
        self.written_seats = {ACTOR: WrittenSeat(), "blue": WrittenSeat()} | self._once("seats", position.seats, fold)
        homes = [home_of(seat) for seat in self.written_seats if seat != LUMOS]
        self.sector = Spelling([*homes, *position.sectors])
        self.tech = Spelling([*KNOWN_TECHS, *position.techs])
        self.homes = homes
        self.state = LastLight(pack=pack, random=Random(0), seats=[], first=ACTOR, round=1)

    def _once(self, key: str, written: Mapping[str, Any], spelt: Any) -> dict[str, Any]:
        tidy: dict[str, Any] = {}
        for name, value in written.items():
            if spelt(name) in tidy:
                self.found.append(((key, name), "This is given twice."))
            tidy[spelt(name)] = value
        return tidy

    def read(self, step: str) -> LastLight:
        state, position = self.state, self.position
        seats = [self._seat(id, written, step) for id, written in self.written_seats.items()]
        state.seats = [seat for seat in seats if seat.id != LUMOS]
        state.lumos = next((seat for seat in seats if seat.id == LUMOS), None)
        if len(state.seats) > (2 if state.lumos else MAX_SEATS):
            self.found.append((("seats",), f"A game has at most {MAX_SEATS} seats, or 2 with Lumos."))
        state.space.links = [[self.sector(name) for name in chain] for chain in position.links]
        described = self._once("sectors", position.sectors, self.sector)
        for name in self.sector.names:
            state.sectors[name] = self._sector(name, described.get(name, WrittenSector()))
        state.tech_deck = [self.tech(name) for name in position.draw]
        state.hits, state.symbols = (
            ({} if position.hits is None and position.symbols else position.hits),
            position.symbols,
        )
        state.crowding_limits_attacks = position.crowding_limits_attacks
        self._describe_cards()
        return state

    def _sector(self, name: str, written: WrittenSector) -> Sector:
        if written.asteroid and (written.planet or written.token):
            self.found.append((("sectors", name), "An asteroid has no planet and no token."))
        return Sector(
            depth=(3 if name in self.homes else 2) if written.depth is None else written.depth,
            planet=written.planet,
            yields=written.yields if written.planet else None,
            token=bool(written.token),
            rank=None if written.token is True else written.token or None,
            asteroid=written.asteroid,
            effect=written.effect if written.token else "",
        )

    def _seat(self, id: str, written: WrittenSeat, step: str) -> Seat:
        seat = Seat(id, written.human, written.difficulty, written.faction, written.light, written.resources)
        seat.colony = [] if id == LUMOS else written.colony
        seat.planets = [self.sector(name) for name in written.planets]
        seat.achievement, seat.achieved, seat.shown = (
            written.achievement,
            written.achieved,
            written.shown or written.achieved,
        )
        seat.hand = [self.tech(name) for name in written.hand]
        seat.techs = {self.tech(name): place for name, place in written.techs.items()}
        seat.exhausted = [spelt(name, [*seat.techs, seat.faction]) or name for name in written.exhausted]
        seat.uses = dict(written.uses)
        for owner, units in written.graveyard.items():
            if fold(owner) not in self.written_seats:
                message = f"{quote(owner)} is no seat here. {suggest(owner, self.written_seats)}"
                self.found.append((("seats", id, "graveyard"), message))
            elif units:
                seat.graveyard.setdefault(fold(owner), []).extend(units)
        self._deal(seat, written, step if id == ACTOR else "")
        self._launch(seat, written)
        return seat

    def _deal(self, seat: Seat, written: WrittenSeat, step: str) -> None:
        implied = STEPS.get(step)
        if step and step not in ("powers", "rotation", "round_end") and written.card not in (None, implied):
            self.found.append((("seats", seat.id, "card"), f"The step “{step}” does not go with {written.card}."))
        seat.card, seat.discard = implied or written.card, written.discard
        deck = [card for card in CARDS if card not in seat.discard] if written.deck is None else written.deck
        seat.deck = [card for card in deck if card != seat.card]

    def _launch(self, seat: Seat, written: WrittenSeat) -> None:
        seat.ships = [Ship(size, self.sector(name)) for name, sizes in written.ships.items() for size in sizes]
        seat.came_from = {self.sector(name): list(map(self.sector, left)) for name, left in written.came_from.items()}
        for name, damaged in written.damage.items():
            for size, points in damaged:
                whole = [ship for ship in seat.ships_at(self.sector(name)) if ship.size == size and not ship.damage]
                if whole:
                    whole[0].damage = points
                else:
                    self.found.append((("seats", seat.id, "damage"), f"{name} has no {size} ship left to damage."))

    def _describe_cards(self) -> None:
        """Put each named tech in the pack. It does what the file says, whatever a practice tech of that name does."""
        pack = self.state.pack
        given = {key: value for key, value in pack.values.items() if pack.sources.get(key) == "entered"}
        described = self._once("techs", self.position.techs, self.tech)
        seats = self.state.seats
        named = [*described, *self.state.tech_deck, *(name for seat in seats for name in (*seat.hand, *seat.techs))]
        kinds = {name: written.kind for name, written in described.items() if written.kind}
        entries: dict[str, Any] = {}
        for name in dict.fromkeys(named):
            written = described.get(name, WrittenTech())
            kind, known_effect = KNOWN_TECHS.get(name) or (self._kind_by_place(name, kinds), "none")
            kinds.setdefault(name, kind)
            effect = written.effect or known_effect
            if written.move:
                effect = _with_speed(effect, written.kind or kind, written.move)
            for spec, stated, default in (
                (values.TECH_KIND, written.kind, kind),
                (values.TECH_COST, written.cost, []),
                (TECH_EFFECT, effect if written.effect or written.move else None, effect),
            ):
                entries[spec.key(name)] = given.get(spec.key(name), default) if stated is None else stated
        for name, faction in self.position.factions.items():
            known = spelt(name, [seat.faction for seat in seats if seat.faction]) or name
            entries[FACTION_EFFECT.key(known)] = faction.effect
        factions = [FACTION_EFFECT.key(seat.faction) for seat in seats if seat.faction]
        self.state.pack = pack.with_values({key: "none" for key in factions if key not in pack.values} | entries)

    def _kind_by_place(self, name: str, kinds: Mapping[str, TechKind]) -> TechKind:
        """An undescribed tech on a ship is a mod, or the ability once the mod slots are full."""
        for seat in self.state.seats:
            if (size := seat.techs.get(name)) in MOD_SLOTS:
                mods = sum(at == size and kinds.get(other) == "mod" for other, at in seat.techs.items())
                return "mod" if mods < MOD_SLOTS[str(size)] else "ability"
        return "civilization"


def read_position(step: str, document: Mapping[str, Any], pack: Pack, source: str = "") -> tuple[LastLight, Command]:
    """Return the state and the command of a position, or raise Problems that lists all that is wrong with it."""
    step = match(step, STEPS, "step of Last Light")
    reader = PositionReader(validate(WrittenPosition, dict(document), source), pack)
    state = reader.read(step)
    if found := reader.found or [(("seats", seat, key), str(message)) for seat, key, message in problems(state)]:
        raise Problems(found[:100], source)
    return state, Command("step", ACTOR, {"step": step})
