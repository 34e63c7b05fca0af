"""This module defines what a card may ask of the game and do to it. The rules implement this, since cards lie below
them.
"""

from collections.abc import Sequence
from typing import Literal, Protocol

from engine.last_light.cards.blanks import ActionCard, Piece, Ring, Rival, ShipSize, TechSort, UnitKind
from engine.last_light.model.pieces import Size, Yield

Region = Literal["board", "centre", "here"]
Ground = Literal["centre", "planet", "extractor", "home"]
Destination = Literal["planet", "here", "neighbour"]
Reach = Literal["ship", "sector", "fleet"]


class Facts(Protocol):
    """This is the game as the owner of one card sees it, at one event. Asking changes nothing.

    "Here" is the sector of the event: the battle's, the token's, or that of the ship whose numbers are wanted.
    """

    def ships(self, size: ShipSize, region: Region) -> int: ...

    def enemy_ships_here(self, size: ShipSize) -> int: ...

    def extractors(self) -> int:
        """Return how many it has on the board, those on its colony ship included."""

    def planets(self, colour: str, ring: Ring) -> int:
        """Return how many it controls of that colour and on that ring. Either may be `any`."""

    def techs(self, sort: TechSort) -> int:
        """Return how many it has built."""

    def techs_in_hand(self) -> int: ...

    def holdings(self) -> Sequence[Yield]:
        """Return its resources, and one `light` for each light."""

    def graveyard(self, unit: UnitKind) -> int:
        """Return how many such units of its rivals it holds."""

    def rivals_light(self) -> Sequence[int]: ...

    def is_at(self, ground: Ground) -> bool:
        """Return whether here is the centre, a planet, a planet with its own extractor, or its home."""


class Scene(Facts, Protocol):
    """A Scene is what a power acts on. Each deed follows CARD-3 for an automa, asks a human, and tells what happened.

    A deed does as much as it can, which may be nothing. The question beside it says, without asking anybody or
    changing anything, what it would come to.
    """

    def gain(self, piece: Piece, number: int) -> None:
        """Gain them. For `any`, an automa takes orange."""

    def lose(self, piece: Piece, number: int) -> None:
        """Lose or pay them. For `any`, an automa gives up its cheapest resources."""

    def loot(self, rival: Rival, piece: Piece, number: int) -> Sequence[Yield]:
        """Return what `take` would take. For `any`, that is the dearest resources."""

    def take(self, rival: Rival, piece: Piece, number: int, *, keep: bool) -> None:
        """Take up to so many from each such rival, to keep or for the supply."""

    def give(self, rival: Rival, piece: Piece, number: int) -> None:
        """Give so many from the supply to each such rival. For `any`, an automa gives grey."""

    def supply(self, size: Size) -> int: ...

    def place_ship(self, size: Size, where: Literal["home", "here"]) -> None:
        """Place one from its supply, which holds one. With no here, it goes home."""

    def can_place_extractor(self, *, here: bool) -> bool: ...

    def place_extractor(self, *, here: bool) -> None:
        """Place one by CON-4, or on the planet here if it could build one there."""

    def draw_techs(self, number: int) -> None: ...

    def discard_techs(self, number: int) -> None: ...

    def tech_to_build(self, *, free: bool) -> Sequence[Yield] | None:
        """Return the printed cost of the tech that `build_tech` would build, or None if there is none."""

    def build_tech(self, *, free: bool) -> None: ...

    def can_take_back(self, card: ActionCard) -> bool: ...

    def take_back(self, card: ActionCard) -> None: ...

    def trade(self, steps: int) -> None: ...

    def can_move_ship(self, to: Destination) -> bool: ...

    def move_ship(self, to: Destination) -> None:
        """Move one ship to any planet (RES-7), to here (EXP-2), or one sector along its way."""

    def has_target(self) -> bool:
        """Return whether hits that it dealt now could be assigned to anything."""

    def add_hits(self, number: int) -> None:
        """Add to the hits that are about to be assigned here."""

    def hit_each(self, size: ShipSize, number: int) -> None:
        """Deal so many hits to each enemy ship of that size here."""

    def hits_coming(self) -> int:
        """Return the hits that are about to be assigned to it here, and that this card could ignore."""

    def ignore_hits(self, number: int) -> None: ...

    def roll_more(self, dice: int) -> None:
        """Roll so many more dice for the ships that are firing. Their hits and symbols count."""

    def misses(self) -> int:
        """Return how many of the dice just rolled are blank."""

    def damage_own_ship(self, number: int) -> None:
        """Damage one of its ships: one that is here, if there is a here."""

    def damage_each_own_ship(self, number: int) -> None:
        """Damage each of its ships that is here."""

    def ship_to_give_up(self, size: ShipSize) -> Size | None:
        """Return the size of the ship that `give_up_ship` would remove, or None if there is none."""

    def give_up_ship(self, size: ShipSize) -> None:
        """Return its cheapest such ship to its supply: one that is here, if there is a here."""

    def is_damaged(self, reach: Reach, *, here: bool) -> bool: ...

    def repair(self, reach: Reach, most: int, *, here: bool) -> None:
        """Remove up to `most` damage, or all for 0, from one ship, from its ships in one sector, or from every ship.

        With `here`, only ships that are here count, and the one ship is one that the card is fitted to.
        """

    def can_ready_card(self, *, faction: bool) -> bool:
        """Return whether another of its techs is exhausted, or its faction if that counts."""

    def ready_card(self, *, faction: bool) -> None: ...
