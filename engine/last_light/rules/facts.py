"""These are the counts and conditions that a card may name, read from the game for one seat."""

from collections.abc import Sequence

from engine.core.phrases import _
from engine.core.turn import Turn
from engine.last_light.cards.blanks import Ring, ShipSize, TechSort, UnitKind
from engine.last_light.cards.scene import Ground, Region
from engine.last_light.model import names, values
from engine.last_light.model.pieces import FIGHT, RINGS, UNKNOWN, Yield
from engine.last_light.model.state import LastLight, Seat, Ship

TOPIC = "card places"
_WHETHER = {
    "centre": _("A card of {seat} depends on it: is this happening in the centre?"),
    "planet": _("A card of {seat} depends on it: is this happening at a planet?"),
    "extractor": _("A card of {seat} depends on it: is this happening at a planet with {seat}'s extractor?"),
    "home": _("A card of {seat} depends on it: is this happening at {seat}'s home?"),
}


def of_size(ships: list[Ship], size: str) -> list[Ship]:
    return [ship for ship in ships if size in ("any", ship.size)]


class SeatFacts:
    """Without a map, the table is asked about places while something is happening in a sector that it alone sees."""

    def __init__(self, turn: Turn[LastLight], seat: Seat, sector: str = "") -> None:
        self._turn, self.state, self.seat, self.sector = turn, turn.state, seat, sector

    @property
    def may_ask(self) -> bool:
        return bool(self.sector)

    def ships(self, size: ShipSize, region: Region) -> int:
        ships = of_size(self.seat.ships, size)
        if region == "board":
            return len(ships)
        if region == "here" and self.sector != UNKNOWN:
            return sum(ship.sector == self.sector for ship in ships)
        sectors = self.state.sectors
        known = sum(region == "centre" and ship.sector in sectors and not sectors[ship.sector].depth for ship in ships)
        doubtful = sum(ship.sector in (UNKNOWN, FIGHT) for ship in ships)
        if not (doubtful and self.may_ask):
            return known
        text = _("A card counts them: how many {ships} does {seat} have in that sector?")
        if region == "centre":
            text = _("A card counts them: how many {ships} does {seat} have in the centre?")
        text = text.filled(ships=names.ships_of_size(size), seat=self.seat.label)
        return self._turn.number(f"count:{self.seat.id}:{region}:{size}", text, known, known + doubtful, topic=TOPIC)

    def enemy_ships_here(self, size: ShipSize) -> int:
        if self.sector == UNKNOWN:
            return 0
        return sum(len(of_size(enemy.ships_at(self.sector), size)) for enemy in self.state.enemies(self.seat))

    def extractors(self) -> int:
        return self.seat.extractors

    def planets(self, colour: str, ring: Ring) -> int:
        held = (self.state.sectors[name] for name in self.seat.planets)
        return sum(colour.casefold() in ("any", one.planet) and ring in ("any", RINGS[one.depth]) for one in held)

    def techs(self, sort: TechSort) -> int:
        return sum(sort in ("any", self.state.pack.get(values.TECH_KIND, name)) for name in self.seat.techs)

    def techs_in_hand(self) -> int:
        return len(self.seat.hand)

    def holdings(self) -> Sequence[Yield]:
        light: list[Yield] = ["light"]
        return [*self.seat.resources, *light * self.seat.light]

    def graveyard(self, unit: UnitKind) -> int:
        units = [one for held in self.seat.graveyard.values() for one in held]
        return sum(unit in ("any", one) or (unit == "ship" and one != "extractor") for one in units)

    def rivals_light(self) -> Sequence[int]:
        return [rival.light for rival in self.state.opponents(self.seat)]

    def is_at(self, ground: Ground) -> bool:
        if self.sector in (UNKNOWN, FIGHT) and (ground != "extractor" or self.seat.planets):
            id, options = f"at:{self.seat.id}:{ground}", {"no": _("No"), "yes": _("Yes")}
            return self._turn.choose(id, _WHETHER[ground].filled(seat=self.seat.label), options, topic=TOPIC) == "yes"
        return self.lies_at(self.sector, ground)

    def lies_at(self, name: str, ground: Ground) -> bool:
        if (sector := self.state.sectors.get(name)) is None:
            return False
        match ground:
            case "centre":
                return not sector.depth
            case "planet":
                return bool(sector.planet)
            case "extractor":
                return name in self.seat.planets
            case "home":
                return name == self.seat.home
