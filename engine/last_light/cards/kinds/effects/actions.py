"""These effects do a part of an action: they build, draw, take a card back, trade or move."""

from typing import Annotated, Literal

from engine.core.phrases import Phrase, _, n_, sentences
from engine.last_light.cards.blanks import (
    ACTIONS,
    ActionCard,
    Blank,
    Number,
    ShipSize,
    ships,
)
from engine.last_light.cards.kinds.counts import Scaled
from engine.last_light.cards.kinds.effects.effect import Effect
from engine.last_light.cards.kinds.part import kind
from engine.last_light.cards.kinds.worth import (
    EXTRACTOR,
    NOTHING,
    SOMETHING,
    TECH_IN_HAND,
    Worth,
    of_pieces,
    something_if,
    together,
)
from engine.last_light.cards.scene import Destination, Scene
from engine.last_light.model.pieces import SHIP_COST, SIZES, Size

BERTHS = {"home": _("at its owner's home"), "here": _("in this sector")}
SITES = {"any": _("wherever it may be built"), "here": _("on this planet")}
DESTINATIONS = {"planet": _("to any planet"), "here": _("to this sector"), "neighbour": _("to a neighbouring sector")}


@kind("free_ship", _("Place a free ship"))
class FreeShip(Effect, Scaled):
    """Where the card leaves the size open, it is the largest in the supply (EXP-4)."""

    readings = {
        "goods": "shipment",
        "placeable": "shipment",
        "effect": '("place" | "add") shipment | ("build" | "construct") mark__costs_ shipment',
    }
    phrases = {
        "shipment": """
            amount (mark__free | "of" "your")? sized_ship (usual mark__extra_)? berth*
            | mark__free sized_ship berth*
        """,
        "berth": '","? (mark__free | "from" "your"? "supply" | at_home | where__here)',
        "mark__free": '"free"',
    }
    number: Number = 1
    size: ShipSize = "small"
    where: Annotated[Literal["home", "here"], Blank(_("Where"), BERTHS)] = "home"
    or_smaller: Annotated[bool, Blank(_("If none is left"), {False: _("nothing"), True: _("a smaller ship")})] = False

    def words(self) -> Phrase:
        placed = {
            "home": _("Its owner gets {ships} at home, free.", ships=ships(self.size, self.number)),
            "here": _("Its owner gets {ships} in this sector, free.", ships=ships(self.size, self.number)),
        }[self.where]
        return sentences(self.with_scale(placed), _("A smaller ship will do.") if self.or_smaller else "")

    def _sizes(self, scene: Scene) -> list[Size]:
        allowed = SIZES if self.size == "any" else SIZES[: SIZES.index(self.size) + 1]
        allowed = allowed if self.or_smaller or self.size == "any" else allowed[-1:]
        in_supply = [size for size in reversed(allowed) for _ship in range(scene.supply(size))]
        return in_supply[: self.scale(self.number, scene)]

    def worth(self, scene: Scene) -> Worth:
        return together(of_pieces(SHIP_COST[size]) for size in self._sizes(scene))

    def do(self, scene: Scene) -> None:
        for size in self._sizes(scene):
            scene.place_ship(size, self.where)


@kind("free_extractor", _("Place a free extractor"))
class FreeExtractor(Effect):
    readings = {
        "goods": """
            ("a" | "a" "more" mark__extra_ | "another" mark__extra_)? mark__free? "extractor" mark__free?
        """,
        "placeable": """
            ("a" | "a" "more" mark__extra_ | "another" mark__extra_)? mark__free? "extractor" mark__free?
        """,
        "effect": """
            ("place" | "build" | "construct") ("a" "more"? | "another") "free"? "extractor" ("from" "your"? "supply")?
                ","? "free"?
            | "place" "a" "of" "your" "extractor" ("from" "your"? "supply")? "free"?
            | "place" "a" ("free" | "of" "your")? "extractor" ("from" "your"? "supply")? "free"? where__here ","?
                "free"?
            | ("build" | "construct") "a" ("free" "extractor" where__here | "extractor" where__here ","? "free")
        """,
    }
    where: Annotated[Literal["any", "here"], Blank(_("Where"), SITES)] = "any"

    def words(self) -> Phrase:
        if self.where == "here":
            return _("Its owner places a free extractor on this planet, if there is room for it.")
        return _("Its owner places a free extractor.")

    def worth(self, scene: Scene) -> Worth:
        return EXTRACTOR if scene.can_place_extractor(here=self.where == "here") else NOTHING

    def do(self, scene: Scene) -> None:
        scene.place_extractor(here=self.where == "here")


@kind("draw_tech", _("Draw techs"))
class DrawTech(Effect):
    readings = {
        "effect": """
            "draw" (number | mark__drawn_ extra_amount) tech_ (("from" | "of") "tech"? "deck")? ("and" "add" ("it" |
                "them") "to" "your" "hand")?
        """,
        "goods": 'amount "unbuilt"? "tech" from_hand?',
    }
    phrases = {
        "mark__drawn_": "",
    }
    number: Number = 1

    def words(self) -> Phrase:
        return n_("Its owner draws {count} tech.", "Its owner draws {count} techs.", self.number)

    def worth(self, scene: Scene) -> Worth:
        return TECH_IN_HAND.times(self.number)

    def do(self, scene: Scene) -> None:
        scene.draw_techs(self.number)


@kind("discard_tech", _("Discard unbuilt techs"))
class DiscardTech(Effect):
    readings = {
        "effect": """
            "discard" number__ ("tech" from_hand? | "card" from_hand)
            | "discard" number__ ("of" "them")? mark__of_those_
        """,
    }
    phrases = {
        "mark__of_those_": "",
    }
    number: Number = 1

    def words(self) -> Phrase:
        return n_("Its owner discards {count} unbuilt tech.", "Its owner discards {count} unbuilt techs.", self.number)

    def worth(self, scene: Scene) -> Worth:
        return TECH_IN_HAND.times(-min(self.number, scene.techs_in_hand()))

    def do(self, scene: Scene) -> None:
        scene.discard_techs(self.number)


@kind("build_tech", _("Build a tech"))
class BuildTech(Effect):
    readings = {
        "effect": """
            ("build" | "research" | "play") "a" "more"? free__true? "unbuilt"? "tech" from_hand? ","? (free__true |
                ("paying" | "by" "paying" | "at" | "for") "its" ("normal" | "usual" | "full")? "cost")?
        """,
    }
    phrases = {
        "free__true": '"free"',
    }
    free: Annotated[bool, Blank(_("What it costs"), {False: _("its usual cost"), True: _("nothing")})] = False

    def words(self) -> Phrase:
        return _("Its owner builds a tech, free.") if self.free else _("Its owner builds a tech, at its cost.")

    def worth(self, scene: Scene) -> Worth:
        cost = scene.tech_to_build(free=self.free)
        return NOTHING if cost is None else of_pieces(cost) if cost else SOMETHING

    def do(self, scene: Scene) -> None:
        scene.build_tech(free=self.free)


@kind("take_back", _("Take an action card back"))
class TakeBack(Effect):
    readings = {
        "effect": """
            "retrieve" spent_card from_discard? to_hand?
            | ("return" | "take" | "put" | "place") spent_card from_discard? "back"? to_hand
            | "take" spent_card "back"
            | "return" spent_card from_discard
        """,
    }
    phrases = {
        "spent_card": """
            ("a" | "any")? ("of"? "your")? (("played" | "used") | "discarded" | "spent")? (card action_word? |
                "action" "card"? | ("played" | "used") "card") ("you" "have"? "played")?
                (","? "except" "refresh" ","?)?
        """,
        "from_discard": '"from" "your"? ("discard" "pile"? | "play" "area")',
        "to_hand": '("to" | "in") "your"? "hand"',
    }
    card: ActionCard = "any"

    def words(self) -> Phrase:
        return _("Its owner takes {card} back.", card=ACTIONS[self.card])

    def worth(self, scene: Scene) -> Worth:
        return something_if(scene.can_take_back(self.card))

    def do(self, scene: Scene) -> None:
        scene.take_back(self.card)


@kind("trade", _("Make a trade"))
class MakeTrade(Effect):
    readings = {
        "effect": """
            ("make" | "play" | "do" | "take") amount "free"? "trade" "step"? "free"?
            | "trade" (number__once | number__twice | number "time")
        """,
    }
    number: Number = 1

    def words(self) -> Phrase:
        return n_("Its owner makes {count} trade.", "Its owner makes {count} trades.", self.number)

    def worth(self, scene: Scene) -> Worth:
        return SOMETHING

    def do(self, scene: Scene) -> None:
        scene.trade(self.number)


@kind("move_ship", _("Move a ship"))
class MoveShip(Effect):
    readings = {
        "effect": """
            ("move" | "jump") own_ship ("from" "anywhere" ("on" "board")? | "from" "any" "sector")? (to__planet |
                to__here)
            | "move" own_ship to__neighbour
            | "choose" own_ship "and" ("move" | "jump") "it" (to__planet | to__here | to__neighbour)
            | own_ship "may"? ("move" | "jump") (to__planet | to__here | to__neighbour)
            | "place" "a" "of" "your" "ships" "from" "board" to__planet
        """,
    }
    phrases = {
        "to__planet": """
            "to" ("any" "planet" ("on" "board")? | "a" "planet" of_choice)
            | "to" ("a" | "any") "sector" "with" "a" "planet"
            | "on" "any" "planet"
        """,
        "to__here": "here",
        "to__neighbour": '"to" ("a" | "any") "adjacent" "sector" | "a" "sector"',
    }
    to: Annotated[Destination, Blank(_("Where to"), DESTINATIONS)] = "planet"

    def words(self) -> Phrase:
        return {
            "planet": _("One of its owner's ships moves to any planet."),
            "here": _("One of its owner's ships moves from anywhere to this sector."),
            "neighbour": _("One of its owner's ships moves to a neighbouring sector."),
        }[self.to]

    def worth(self, scene: Scene) -> Worth:
        return something_if(scene.can_move_ship(self.to))

    def do(self, scene: Scene) -> None:
        scene.move_ship(self.to)
