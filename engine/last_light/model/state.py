"""This module holds a game of Last Light between two steps."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

import msgspec
from msgspec import Struct
from pydantic import Field

from engine.core.checked import Checked
from engine.core.phrases import Words
from engine.core.settings import Value
from engine.core.state import State
from engine.last_light.model import names
from engine.last_light.model.pieces import (
    CARDS,
    ELSEWHERE,
    STOCK,
    UNKNOWN,
    Card,
    Resource,
    Size,
    TechPlace,
    Unit,
    Yield,
    home_of,
)

Difficulty = Literal["easy", "normal", "hard", "expert"]
TaskKind = Literal[
    "set_up", "faction", "deal", "achievement", "pick",
    "research", "mine", "construct", "trade", "refresh", "move", "battle", "attack", "finish", "powers", "end",
]  # fmt: skip


class Ship(Checked, Struct, eq=False):
    """Ships are compared by identity: two alike in one sector are still two ships."""

    size: Size
    sector: str
    damage: Annotated[int, Field(ge=0, le=1000)] = 0


class Sector(Checked, Struct):
    """A Sector holds what lies in a sector. Its name and contents go with it when its ring turns."""

    depth: int
    planet: str = ""
    """This is the planet's colour, if there is a planet."""
    yields: list[Yield] | None = None
    """This is None until the planet's token has been seen."""
    token: bool = False
    """A token lies face down. Which one it is gets decided, or asked, as it flips."""
    rank: int | None = None
    """This says how good that token is, where a position says so. Otherwise the pack ranks it."""
    asteroid: bool = False
    effect: str = ""
    """A position may give the words of that token."""


class Move(Checked, Struct):
    seat: str
    size: Size
    origin: str
    destination: str
    turned: bool = False
    """The rings have turned since."""


class Told(Checked, Struct):
    """This is an answer of the table's about places."""

    basis: str
    """The answer holds while the facts that it depends on have this digest."""
    offered: list[str] = []
    answer: list[str] = []


class Space(Checked, Struct):
    """This says where the game's knowledge of places comes from."""

    source: Literal["links", "map", "table"] = "links"
    links: list[list[str]] = []
    """A position gives chains of touching sectors."""
    moved: dict[str, int] = {}
    """Without a map, this counts how often the table has moved each seat's ships."""
    told: dict[str, Told] = {}


class Seat(Checked, Struct):
    id: str
    human: bool = False
    difficulty: Difficulty = "normal"
    faction: str = ""
    light: int = 0
    resources: list[Resource] = []
    pick: Card | None = None
    """This is a human's choice, which is secret until the reveal."""
    card: Card | None = None
    """This card is revealed, and not yet resolved."""
    passed: list[Words] = []
    """It holds the cards that an automa passed over for its card, each with the reason."""
    deck: list[Card] = msgspec.field(default_factory=lambda: list(CARDS))
    """This is an automa's hidden deck, top first, or a human's hand of action cards."""
    discard: list[Card] = []
    """The oldest card comes first. Refresh lies here while it is out."""
    ships: list[Ship] = []
    colony: list[Resource] = []
    """These colony slots hold its extractors."""
    planets: list[str] = []
    """These sectors hold its extractors."""
    graveyard: dict[str, list[Unit]] = {}
    """These are the units that it holds, by owner."""
    achievement: str = ""
    shown: bool = False
    """Its achievement is no longer secret."""
    achieved: bool = False
    drawn: list[str] = []
    """A human has drawn these techs, and one of them is still to be discarded."""
    hand: list[str] = []
    """It holds the unbuilt techs, oldest first. A human's are secret."""
    hidden: list[str] = []
    """A player who left held these techs. The automa keeps them secret, since that player may come back."""
    techs: dict[str, TechPlace] = {}
    exhausted: list[str] = []
    """It holds the names of the seat's exhausted techs, or of its faction."""
    uses: dict[str, int] = {}
    """Each power with a limit has been used so often. A key starts with the limit's period."""
    lent: list[tuple[str, str]] = []
    """For this round, the table has said that each of these cards makes these standing changes."""
    settings: dict[str, Value] = {}
    """These are an automa's own changes to the rules, laid over the game's variant."""
    came_from: dict[str, list[str]] = {}
    """It holds, by sector, the places from which the seat's last Command brought ships there (MOV-10)."""

    @property
    def label(self) -> Words:
        return names.seat(self.id)

    @property
    def home(self) -> str:
        return home_of(self.id)

    @property
    def extractors(self) -> int:
        return len(self.colony) + len(self.planets)

    def renew(self, period: str) -> None:
        """Forget the uses that count towards a limit for this period."""
        for key in list(self.uses):
            if key.startswith(f"{period}:"):
                del self.uses[key]

    def ready(self, card: str) -> None:
        self.exhausted.remove(card)
        self.renew(f"refresh:{card}")

    def off_board(self, unit: Unit) -> int:
        """Return how many such units it has in its supply, or could buy back from a graveyard."""
        left = STOCK[unit]
        if unit == "extractor":
            return left - self.extractors
        for ship in self.ships:
            left -= ship.size == unit
        return left

    def ships_at(self, sector: str) -> list[Ship]:
        return [ship for ship in self.ships if ship.sector == sector]


class Task(Checked, Struct):
    """A Task is something still to happen this round."""

    kind: TaskKind
    seat: str = ""
    begun: bool = False
    """A human's action has been opened, and waits for them."""
    count: int = 0
    """This counts the trades made, the ships decided or the things built so far. A battle counts an announced fight."""
    extractors: int = 0
    """A human has placed so many in this Construct."""
    ships: list[Ship] = []
    """These are the ships that fire, as they stood before any damage."""
    lumos: list[Ship] = []
    """These are the Lumos ships that fire with them."""


@dataclass(kw_only=True)
class LastLight(State):
    seats: list[Seat]
    """The seats are in clockwise order."""
    sectors: dict[str, Sector] = field(default_factory=dict)
    space: Space = field(default_factory=Space)
    map_wanted: bool | None = None
    """This says whether a box game is to be set up with a map. With None, it uses a saved map or offers to make one."""
    lumos: Seat | None = None
    """It holds the neutral ships of a two-seat game."""
    first: str = ""
    round: int = 0
    rotations: int = 0
    agenda: list[Task] = field(default_factory=list)
    commanders: list[str] = field(default_factory=list)
    """These seats play Command this round."""
    moves: list[Move] = field(default_factory=list)
    """These are the moves of the latest round that had any."""
    moves_round: int = 0
    tech_deck: list[str] = field(default_factory=list)
    """The top tech comes first. The deck is empty in a box game, where the table draws."""
    tech_discard: list[str] = field(default_factory=list)
    flipped: dict[str, list[int]] = field(default_factory=dict)
    """It holds the practice tokens that have come up, by pile."""
    hits: dict[Size, int] | None = None
    """It holds a position's rolls."""
    symbols: dict[Size, int] = field(default_factory=dict)
    boxed: list[Unit] = field(default_factory=list)
    """These Lumos ships have left a graveyard, and so the game."""
    winners: list[str] = field(default_factory=list)
    team: bool = False
    dice: Literal["bot", "table"] = "bot"
    crowding_limits_attacks: bool = False
    lumos_held: str | None = None
    """During a Command, this is the seat that Lumos sided with at its start, or "" for nobody."""
    detail: Literal["brief", "full"] = "full"
    """Brief tells the table only what changes on the shared board."""
    roller: Literal["open", "asked", "fixed"] = "open"
    """This says whether the bot has yet to offer to roll, has done so, or was told who rolls by the game's options."""
    counted: dict[str, int] = field(default_factory=dict)
    """This says how many resources a human holds, if a tie-break has asked this round."""
    gift_presumed: str = ""
    """This automa holds a human's gift, which may go to another until it matters."""
    quick: bool = False
    """The humans are dealt their factions and achievements."""

    @property
    def keeps_others_waiting(self) -> bool:
        """Several humans play, so a stop for one is a stop for all."""
        return sum(seat.human for seat in self.seats) > 1

    @property
    def is_revealing(self) -> bool:
        """The picks are final, but the round's cards have not been announced. They are what fills the agenda."""
        return not self.agenda and not self.winners

    @property
    def has_map(self) -> bool:
        """With a map the bot knows every ship's place. Without one, a ship's sector may be none of `sectors`."""
        return self.space.source != "table"

    @property
    def fleets(self) -> list[Seat]:
        """These are the seats, and the Lumos."""
        return [*self.seats, self.lumos] if self.lumos else self.seats

    def seat(self, id: str) -> Seat:
        for seat in self.seats:
            if seat.id == id:
                return seat
        if self.lumos and self.lumos.id == id:
            return self.lumos
        raise LookupError(f"no seat {id}")

    def in_order(self) -> list[Seat]:
        """Return the seats, clockwise from the first player."""
        for start, seat in enumerate(self.seats):
            if seat.id == self.first:
                return self.seats[start:] + self.seats[:start]
        return list(self.seats)

    def opponents(self, seat: Seat) -> list[Seat]:
        others = self.seats.copy()
        if seat in others:
            others.remove(seat)
        return others

    def lumos_side(self) -> Seat | None:
        """Return the seat with less light, if Lumos is in play. It is rechecked only between actions."""
        if self.lumos_held is not None:
            return next((seat for seat in self.seats if seat.id == self.lumos_held), None)
        if self.lumos is None or self.seats[0].light == self.seats[1].light:
            return None
        return min(self.seats, key=lambda seat: seat.light)

    def enemies(self, seat: Seat) -> list[Seat]:
        """Return the seats whose ships it fights: its opponents, and Lumos while that sides with one of them."""
        if self.lumos and self.lumos_side() not in (None, seat):
            return [*self.opponents(seat), self.lumos]
        return self.opponents(seat)

    def enemies_at(self, seat: Seat, sector: str) -> list[Seat]:
        """Return its enemies that have a ship in a sector."""
        present = []
        for enemy in self.enemies(seat):
            for ship in enemy.ships:
                if ship.sector == sector:
                    present.append(enemy)
                    break
        return present

    def blockaders(self, seat: Seat) -> list[Seat]:
        """Return those whose ships blockade it. The Lumos blockade every seat that they do not side with."""
        if self.lumos and seat is not self.lumos and self.lumos_side() is not seat:
            return [*self.opponents(seat), self.lumos]
        return self.opponents(seat)

    def blockaded(self, seat: Seat) -> list[str]:
        """Return its planets that are known to be blockaded."""
        if not seat.planets:
            return []
        sectors = {ship.sector for one in self.blockaders(seat) for ship in one.ships}
        return [planet for planet in seat.planets if planet in sectors]

    def enemy_sectors(self, seat: Seat) -> set[str]:
        """Return the sectors that are known to hold an enemy ship."""
        return {ship.sector for enemy in self.enemies(seat) for ship in enemy.ships} - {UNKNOWN, ELSEWHERE}

    def rival_planets(self, seat: Seat) -> set[str]:
        planets: set[str] = set()
        for rival in self.seats:
            if rival is not seat:
                planets.update(rival.planets)
        return planets

    def controller(self, sector: str) -> Seat | None:
        for seat in self.seats:
            if sector in seat.planets:
                return seat
        return None

    def holders(self, seat: Seat, unit: Unit) -> list[Seat]:
        """Return the rivals with such a unit of this seat in their graveyard."""
        return [other for other in self.seats if unit in other.graveyard.get(seat.id, ())]

    def supply(self, seat: Seat, unit: Unit) -> int:
        """Return how many such units are neither on the board nor in a graveyard."""
        return seat.off_board(unit) - self.buried(seat, unit) - (self.boxed.count(unit) if seat is self.lumos else 0)

    def buried(self, seat: Seat, unit: Unit) -> int:
        """Return how many such units lie in graveyards."""
        count = 0
        for other in self.seats:
            if seat.id in other.graveyard:
                count += other.graveyard[seat.id].count(unit)
        return count

    def planet_sites(self, seat: Seat) -> list[str]:
        """Return the planets with no extractor where it is known to have ships and no enemy is, by name."""
        held = {ship.sector for ship in seat.ships if ship.sector in self.sectors and self.sectors[ship.sector].planet}
        free = [sector for sector in sorted(held) if self.controller(sector) is None]
        enemies = self.enemy_sectors(seat) if free else set()
        return [sector for sector in free if sector not in enemies]

    def playable(self, seat: Seat) -> list[Card]:
        """Return the cards that a seat may play, by number. With two seats, Refresh needs another card played first."""
        barred = "refresh" if self.lumos and not seat.discard else ""
        return [card for card in CARDS if card in seat.deck and card != barred]

    def keeps_books(self, seat: Seat) -> bool:
        """Return whether the bot knows a seat's resources and plays its effects.

        In a box game humans keep their own.
        """
        return self.pack.practice or not seat.human
