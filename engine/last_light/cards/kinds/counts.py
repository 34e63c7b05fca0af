"""This module defines what a card may count, for a condition or for an amount."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Annotated

from engine.core.phrases import Phrase, _, n_, sentences
from engine.last_light.cards.blanks import (
    SHIPS,
    TECHS,
    Blank,
    Cap,
    Every,
    Piece,
    PlanetColour,
    Ring,
    ShipSize,
    TechSort,
    UnitKind,
)
from engine.last_light.cards.kinds.part import Part, kind
from engine.last_light.cards.scene import Facts, Region
from engine.last_light.model.pieces import WORTH, Yield

REGIONS = {"board": _("anywhere on the board"), "centre": _("in the centre"), "here": _("in this sector")}


class Count(Part):
    @abstractmethod
    def of(self, facts: Facts) -> int: ...


def held(facts: Facts, piece: Piece) -> list[Yield]:
    """Return the owner's pieces of that sort, the cheapest first."""
    found = (one for one in facts.holdings() if one == piece or (piece == "any" and one != "light"))
    return sorted(found, key=WORTH.__getitem__)


@kind("ships", _("Its owner's ships"))
class Ships(Count):
    readings = {
        "count": """
            ("of"? "your") sized_ship region?
            | sized_ship you_have region?
            | sized_ship ("on" "board" | where__centre | where__here) you_have
        """,
        "counted": '"of"? "your"? sized_ship region?',
        "present": 'sized_ship "is" where__centre',
    }
    phrases = {
        "region": '"on" "board" | "in" "play" | where__centre | where__here',
        "where__centre": 'at "centre"',
        "where__here": "here",
    }
    size: ShipSize = "any"
    where: Annotated[Region, Blank(_("Where"), REGIONS)] = "board"

    def words(self) -> Phrase:
        return {
            "board": _("its owner's {ships} on the board", ships=SHIPS[self.size]),
            "centre": _("its owner's {ships} in the centre", ships=SHIPS[self.size]),
            "here": _("its owner's {ships} in this sector", ships=SHIPS[self.size]),
        }[self.where]

    def of(self, facts: Facts) -> int:
        return facts.ships(self.size, self.where)


@kind("enemy_ships", _("Enemy ships in this sector"))
class EnemyShips(Count):
    readings = {
        "count": "foe sized_ship here",
    }
    size: ShipSize = "any"

    speaks_of_here = True

    def words(self) -> Phrase:
        return _("the enemy's {ships} in this sector", ships=SHIPS[self.size])

    def of(self, facts: Facts) -> int:
        return facts.enemy_ships_here(self.size)


@kind("extractors", _("Its owner's extractors"))
class Extractors(Count):
    readings = {
        "count": """
            "of"? "your" "extractor" in_play?
            | "extractor" you_have ("built" | in_play)?
            | "extractor"
        """,
        "counted": '"extractor" in_play?',
    }
    phrases = {
        "in_play": '"on" "board" | "in" "play"',
    }

    def words(self) -> Phrase:
        return _("its owner's extractors")

    def of(self, facts: Facts) -> int:
        return facts.extractors()


@kind("planets", _("Planets that its owner controls"))
class Planets(Count):
    readings = {
        "count": """
            planet_ controlled
            | hue? "planet" controlled at ring
            | ("of"? "your" | "controlled") planet_
        """,
        "counted": "planet_",
    }
    phrases = {
        "planet_": 'hue? "planet" (at ring)? | (ring | ring__distant) hue? "planet"',
        "controlled": """
            "that"? "you" ("control" | "own") | "under" "your" "control" | "with" ("a" "of")? "your" "extractor"
        """,
        "ring": "ring__inner | ring__outer",
        "ring__inner": '"inner" "ring"',
        "ring__outer": '"outer" "ring"',
        "ring__distant": '"distant"',
        "hue": "colour__",
        "colour__": """
            "red"
            | "blue"
            | "green"
            | "yellow"
            | "white"
            | "black"
            | "brown"
            | "pink"
            | "purple"
            | "orange"
            | "grey"
            | "jade"
            | "rust"
            | "amber"
            | "azure"
            | "teal"
            | "violet"
            | "gold"
            | "silver"
            | "cyan"
            | "crimson"
            | "magenta"
            | "turquoise"
            | "ice"
            | "lava"
            | "desert"
            | "ocean"
        """,
    }
    colour: PlanetColour = "any"
    ring: Ring = "any"

    def words(self) -> Phrase:
        planets = _("its owner's planets")
        if self.colour != "any":
            planets = _("its owner's {colour} planets", colour=self.colour)
        return {
            "any": planets,
            "inner": _("{planets} on the inner ring", planets=planets),
            "outer": _("{planets} on the outer ring", planets=planets),
            "distant": _("{planets} off the rings", planets=planets),
        }[self.ring]

    def of(self, facts: Facts) -> int:
        return facts.planets(self.colour, self.ring)


@kind("techs", _("Techs that its owner has built"))
class Techs(Count):
    readings = {
        "count": """
            sort ("that"? "you" "have"? "built" | you_have)
            | "of"? "your"? "built" sort you_have?
            | "of" "your" sort
        """,
        "counted": '"built"? sort ("built" | "in" "play")?',
    }
    sort: TechSort = "any"

    def words(self) -> Phrase:
        return _("its owner's {techs} in play", techs=TECHS[self.sort])

    def of(self, facts: Facts) -> int:
        return facts.techs(self.sort)


@kind("hand", _("Techs in its owner's hand"))
class Hand(Count):
    readings = {
        "count": 'tech_ you_have? "in" "your"? "hand"',
        "counted": 'tech_ "in" "your"? "hand"',
    }

    def words(self) -> Phrase:
        return _("its owner's techs in hand")

    def of(self, facts: Facts) -> int:
        return facts.techs_in_hand()


@kind("held", _("Its owner's resources or light"))
class PiecesHeld(Count):
    readings = {
        "count": 'piece you_have | "unspent" piece you_have? | piece "in" "your" "supply"',
        "counted": "piece",
    }
    piece: Piece = "any"

    def words(self) -> Phrase:
        return {
            "any": _("its owner's resources"),
            "grey": _("its owner's grey resources"),
            "purple": _("its owner's purple resources"),
            "orange": _("its owner's orange resources"),
            "light": _("its owner's points of light"),
        }[self.piece]

    def of(self, facts: Facts) -> int:
        return len(held(facts, self.piece))


@kind("graveyard", _("Units in its owner's graveyard"))
class Graveyard(Count):
    readings = {
        "count": '(foe | "destroyed")? unit you_have? "in" "your" "graveyard"',
        "counted": '(foe | "destroyed")? unit "in" "your" "graveyard"',
    }
    unit: UnitKind = "any"

    def words(self) -> Phrase:
        units = SHIPS | {"any": _("ships and extractors"), "ship": SHIPS["any"], "extractor": _("extractors")}
        return _("the {units} in its owner's graveyard", units=units[self.unit])

    def of(self, facts: Facts) -> int:
        return facts.graveyard(self.unit)


@dataclass(frozen=True, kw_only=True)
class Scaled:
    """This is a part whose number may be so many for each, or for every few, of a count."""

    per: Count | None = None
    every: Every = 1
    most: Cap = 0

    def scale(self, number: int, facts: Facts) -> int:
        """Return what the number comes to. It rounds down (CARD-5)."""
        if self.per is None:
            return number
        total = number * (self.per.of(facts) // self.every)
        return max(-self.most, min(total, self.most)) if self.most else total

    def with_scale(self, said: Phrase) -> Phrase:
        if self.per is None:
            return said
        each = n_(
            "That counts once for each of {things}.",
            "That counts once for every {count} of {things}.",
            self.every,
            things=self.per.words(),
        )
        return sentences(said, each, _("It comes to {most} at most.", most=self.most) if self.most else "")
