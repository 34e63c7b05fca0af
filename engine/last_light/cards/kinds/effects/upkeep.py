"""These effects harm or restore their owner's ships and cards."""

from typing import Annotated, Literal

from engine.core.phrases import Phrase, _, n_
from engine.last_light.cards.blanks import (
    A_SHIP,
    Blank,
    Cap,
    Number,
    ShipSize,
)
from engine.last_light.cards.kinds.counts import REGIONS, Ships
from engine.last_light.cards.kinds.effects.effect import Effect
from engine.last_light.cards.kinds.part import kind
from engine.last_light.cards.kinds.worth import (
    NOTHING,
    Worth,
    of_pieces,
    something_if,
)
from engine.last_light.cards.scene import Reach, Scene
from engine.last_light.model.pieces import SHIP_COST

DOCKS = {where: REGIONS[where] for where in ("board", "here")}
READIED = {"card": _("Factions and techs"), "tech": _("techs")}
REACHES = {
    "ship": _("one of its owner's ships"),
    "sector": _("its owner's ships in one sector"),
    "fleet": _("all its owner's ships"),
}


@kind("take_damage", _("Its owner's ships take damage"))
class TakeDamage(Effect):
    readings = {
        "effect": """
            struck ("take" | "suffer") number harm
            | "deal" number harm "to" struck
            | ("take" | "suffer") number__ "damage"
        """,
    }
    phrases = {
        "struck": """
            ("your" | "explore")? "ship" here?
            | mark__this_ship
            | "a" "of" "your" "ships" here?
            | "ship" ("that" | "which") "flipped" "this" ("token" | "sector")?
        """,
        "mark__this_ship": '"this" "ship"',
    }
    number: Number = 1

    def words(self) -> Phrase:
        return n_(
            "One of its owner's ships takes {count} damage.",
            "One of its owner's ships takes {count} damage.",
            self.number,
        )

    def worth(self, scene: Scene) -> Worth:
        return something_if(scene.ships("any", "board")).times(-1)

    def do(self, scene: Scene) -> None:
        scene.damage_own_ship(self.number)


@kind("all_take_damage", _("Each of its owner's ships here takes damage"))
class AllTakeDamage(Effect):
    """The words "each ship here" are not read as this, since they would take in the enemy's."""

    readings = {
        "effect": """
            own_ships_here "each"? ("take" | "suffer") number__ harm "each"?
            | "deal" number__ harm "to" own_ships_here
        """,
    }
    phrases = {
        "own_ships_here": '(("each" | "all") "of"?)? "your" "ships" here | "each" "your" "ship" here',
    }
    number: Number = 1
    speaks_of_here = True

    def words(self) -> Phrase:
        return _("Each of its owner's ships in this sector takes {number} damage.", number=self.number)

    def worth(self, scene: Scene) -> Worth:
        return something_if(scene.ships("any", "board")).times(-1)

    def do(self, scene: Scene) -> None:
        scene.damage_each_own_ship(self.number)


@kind("lose_ship", _("Lose a ship"))
class LoseShip(Effect):
    readings = {
        "effect": """
            "lose" own_ship here?
            | "destroy" "a" "of" "your" sized_ship here?
            | ("your" | "explore") size__any_ "ship" here? "is" "destroyed"
        """,
    }
    size: ShipSize = "any"

    def words(self) -> Phrase:
        return _("Its owner returns {ship} to the supply.", ship=A_SHIP[self.size])

    def worth(self, scene: Scene) -> Worth:
        size = scene.ship_to_give_up(self.size)
        return of_pieces(SHIP_COST[size]).times(-1) if size else NOTHING

    def do(self, scene: Scene) -> None:
        scene.give_up_ship(self.size)


@kind("repair", _("Repair ships"))
class Repair(Effect):
    readings = {
        "effect": """
            "repair" patients
            | ("repair" | "remove") ("all" | "up" "to" most__ | most__) "damage" ("from" | "on" | "to") patients
            | "repair" most__ "damage"
            | ("repair" | "remove") ("up" "to")? most__ "damage" "among" reach__fleet
            | "choose" "a" "sector" "and" ("repair" | "remove" "all" "damage" "from") reach__sector ("there" | "in"
                "that" "sector")
            | ("repair" | "remove") most__a "damage" ("from" | "on") reach__sector_ where__here
            | ("repair" | "remove") "all" "damage" ("from" | "on") "each" "of" reach__fleet
        """,
    }
    phrases = {
        "patients": """
            reach__ship | where__here_ | reach__sector ("in" ("a" | "any") "sector" | where__here) | reach__fleet
        """,
        "reach__ship": '("a" | "any") ("of"? "your")? "damaged"? ship_',
        "where__here_": '"this" "ship"',
        "most__a": '"a"',
        "reach__sector_": '("a" | "any") ("of"? "your")? "damaged"? ship_',
        "reach__sector": 'all_of? "your" "ships"',
        "reach__fleet": 'all_of? "your" "ships" | "all" "ships" you_have',
    }
    reach: Annotated[Reach, Blank(_("Which ships"), REACHES)] = "ship"
    most: Cap = 0
    where: Annotated[Literal["board", "here"], Blank(_("Where"), DOCKS)] = "board"

    def words(self) -> Phrase:
        mended = REACHES[self.reach]
        if self.where == "here" and self.reach != "ship":
            mended = Ships(where="here").words()
        if not self.most:
            return _("It removes all damage from {ships}.", ships=mended)
        return _("It removes up to {most} damage from {ships}.", most=self.most, ships=mended)

    def worth(self, scene: Scene) -> Worth:
        return something_if(scene.is_damaged(self.reach, here=self.where == "here"))

    def do(self, scene: Scene) -> None:
        scene.repair(self.reach, self.most, here=self.where == "here")


@kind("ready_card", _("Ready an exhausted card"))
class ReadyCard(Effect):
    readings = {
        "effect": """
            ("ready" | "refresh") (("a" | "any") "other"? | "another") ("of" "your" "other"?)? "exhausted"? ("card" |
                which__tech)
        """,
    }
    phrases = {
        "which__tech": '"tech"',
    }
    which: Annotated[Literal["card", "tech"], Blank(_("Which card"), READIED)] = "card"

    def words(self) -> Phrase:
        return _("Its owner readies another exhausted card.")

    def worth(self, scene: Scene) -> Worth:
        return something_if(scene.can_ready_card(faction=self.which == "card"))

    def do(self, scene: Scene) -> None:
        scene.ready_card(faction=self.which == "card")
