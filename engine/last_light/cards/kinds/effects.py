"""This module defines what a power does at its event."""

from abc import abstractmethod
from typing import Annotated, ClassVar, Literal

from engine.core.phrases import Phrase, _, n_, sentences
from engine.last_light.cards.blanks import (
    A_SHIP,
    ACTIONS,
    RIVALS,
    SHIPS,
    ActionCard,
    Blank,
    Cap,
    Number,
    Piece,
    Rival,
    ShipSize,
    pieces,
    ships,
)
from engine.last_light.cards.kinds.counts import REGIONS, Scaled, Ships, held
from engine.last_light.cards.kinds.part import Part, kind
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
from engine.last_light.cards.scene import Destination, Reach, Scene
from engine.last_light.model.pieces import SHIP_COST, SIZES, WORTH, Size

BERTHS = {"home": _("at its owner's home"), "here": _("in this sector")}
SITES = {"any": _("wherever it may be built"), "here": _("on this planet")}
DESTINATIONS = {"planet": _("to any planet"), "here": _("to this sector"), "neighbour": _("to a neighbouring sector")}
DOCKS = {where: REGIONS[where] for where in ("board", "here")}
READIED = {"card": _("Factions and techs"), "tech": _("techs")}
REACHES = {
    "ship": _("one of its owner's ships"),
    "sector": _("its owner's ships in one sector"),
    "fleet": _("all its owner's ships"),
}


class Effect(Part):
    needs: ClassVar[Literal["", "attack", "defence"]] = ""
    """The effect can act only on this side of a battle."""

    @abstractmethod
    def worth(self, scene: Scene) -> Worth:
        """Return what it would bring its owner now: nothing if it would do nothing, and less for a harm."""

    @abstractmethod
    def do(self, scene: Scene) -> None: ...


@kind("gain", _("Gain resources or light"))
class Gain(Effect, Scaled):
    readings = {
        "goods": """
            each_pieces
            | plus_pieces
            | gain_in_a_row
            | number__single_ piece "equal" "to" "number" "of" count
            | number__ colours
            | "up" "to" number__ piece
            | number__ "resource" "of" "each" "colour" each_grey_ each_purple_ each_orange_
            | "as" "many" number__single_ piece "as" "you" ("have" | "control") counted
        """,
        "effect": """
            everybody ("gain" | "get" | "take") each_pieces mark__everybody_
            | "salvage" pieces
            | "choose" colours "and" "gain" number__ "of" "that" ("resource" | "colour")
            | "each" "of"? "your" ships___counted ("gain" | "give") "you"? each_pieces
        """,
    }
    phrases = {
        "plus_pieces": 'mark__plus number__ "more"? piece | piece mark__plus number__',
        "mark__plus": '"+"',
        "gain_in_a_row": "each_pieces each_pieces+",
        "everybody": """
            ("each" | "all") "player" ("," "including" "you" ",")?
            | "everyone"
            | "you" "and" ("each" | "all") ("opponent" | "opponents") "each"?
        """,
        "mark__everybody_": "",
        "each_grey_": "piece__grey_",
        "piece__grey_": "",
        "each_purple_": "piece__purple_",
        "piece__purple_": "",
        "each_orange_": "piece__orange_",
        "piece__orange_": "",
    }
    number: Number = 1
    piece: Piece = "grey"

    def words(self) -> Phrase:
        return self.with_scale(_("Its owner gains {pieces}.", pieces=pieces(self.piece, self.number)))

    def worth(self, scene: Scene) -> Worth:
        each, number = WORTH["orange" if self.piece == "any" else self.piece], self.scale(self.number, scene)
        return Worth(each * number, each) if number else NOTHING

    def do(self, scene: Scene) -> None:
        if number := self.scale(self.number, scene):
            scene.gain(self.piece, number)


@kind("lose", _("Lose resources or light"))
class Lose(Effect, Scaled):
    readings = {
        "effect": """
            "lose" pieces
            | "discard" pieces
            | "-" number__ piece
            | everybody "lose" mark__everybody_ each_pieces
        """,
        "due": '"pay" number__ piece',
    }
    number: Number = 1
    piece: Piece = "grey"

    def words(self) -> Phrase:
        return self.with_scale(_("Its owner loses {pieces}.", pieces=pieces(self.piece, self.number)))

    def worth(self, scene: Scene) -> Worth:
        return of_pieces(held(scene, self.piece)[: self.scale(self.number, scene)]).times(-1)

    def do(self, scene: Scene) -> None:
        if number := self.scale(self.number, scene):
            scene.lose(self.piece, number)


@kind("steal", _("Steal resources or light"))
class Steal(Effect):
    readings = {
        "effect": """
            "steal" number piece ("from" rival)?
            | "take" number piece "from" rival
            | rival "give" "you" number piece
        """,
    }
    number: Number = 1
    piece: Piece = "light"
    rival: Rival = "one"

    def words(self) -> Phrase:
        return _(
            "Its owner steals {pieces} from {rival}.", pieces=pieces(self.piece, self.number), rival=RIVALS[self.rival]
        )

    def worth(self, scene: Scene) -> Worth:
        return of_pieces(scene.loot(self.rival, self.piece, self.number))

    def do(self, scene: Scene) -> None:
        scene.take(self.rival, self.piece, self.number, keep=True)


@kind("rival_loses", _("An opponent loses resources or light"))
class RivalLoses(Effect):
    readings = {
        "effect": 'rival ("lose" | "discard") each_pieces',
    }
    number: Number = 1
    piece: Piece = "light"
    rival: Rival = "one"

    def words(self) -> Phrase:
        return _(
            "It takes {pieces} away from {rival}.", rival=RIVALS[self.rival], pieces=pieces(self.piece, self.number)
        )

    def worth(self, scene: Scene) -> Worth:
        return something_if(scene.loot(self.rival, self.piece, self.number))

    def do(self, scene: Scene) -> None:
        scene.take(self.rival, self.piece, self.number, keep=False)


@kind("rival_gains", _("An opponent gains resources or light"))
class RivalGains(Effect):
    readings = {
        "effect": 'rival ("gain" | "get") each_pieces | "give" rival number piece "from" "supply"',
    }
    number: Number = 1
    piece: Piece = "grey"
    rival: Rival = "one"

    def words(self) -> Phrase:
        return _("It gives {pieces} to {rival}.", rival=RIVALS[self.rival], pieces=pieces(self.piece, self.number))

    def worth(self, scene: Scene) -> Worth:
        return NOTHING

    def do(self, scene: Scene) -> None:
        scene.give(self.rival, self.piece, self.number)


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


@kind("hits", _("Deal hits"))
class Hits(Effect, Scaled):
    """Several hits "to one ship" are not read as this, since these may be spread over many (CARD-5)."""

    readings = {
        "effect": """
            dealing? amount harm ("to" ("defender" | "target" | "enemy"))?
            | dealing? number__a "more"? harm "to" ("a" | "any") foe "ship" here? of_choice?
            | "count" "this" "as" number__ harm
        """,
    }
    phrases = {
        "dealing": '"deal" | "do" | "score" | "add" | "assign" | "this"? "count" "as"',
        "harm": '"hit" | "damage"',
    }
    needs = "attack"
    number: Number = 1

    def words(self) -> Phrase:
        return self.with_scale(n_("It deals {count} hit.", "It deals {count} hits.", self.number))

    def worth(self, scene: Scene) -> Worth:
        return something_if(self.scale(self.number, scene) and scene.has_target())

    def do(self, scene: Scene) -> None:
        scene.add_hits(self.scale(self.number, scene))


@kind("hit_each", _("Deal hits to each enemy ship"))
class HitEach(Effect):
    readings = {
        "effect": """
            ("deal" | "do" | "assign")? number harm "to" every_foe
            | every_foe ("take" | "suffer") number harm
        """,
    }
    phrases = {
        "every_foe": '("each" | "all") (foe sized_ship | size foe ship_) here?',
    }
    needs = "attack"
    number: Number = 1
    size: ShipSize = "any"

    def words(self) -> Phrase:
        return n_(
            "It deals {count} hit to each of the enemy's {ships} in this sector.",
            "It deals {count} hits to each of the enemy's {ships} in this sector.",
            self.number,
            ships=SHIPS[self.size],
        )

    def worth(self, scene: Scene) -> Worth:
        return something_if(scene.enemy_ships_here(self.size))

    def do(self, scene: Scene) -> None:
        scene.hit_each(self.size, self.number)


@kind("ignore_hits", _("Ignore hits"))
class IgnoreHits(Effect):
    readings = {
        "effect": """
            ("ignore" | "block") (number "incoming"? harm | number__first harm) aimed?
            | number__first harm aimed? limit? "is" "ignored"
            | "reduce" "damage" ("you" | this_ship) "take" "by" number__
        """,
    }
    phrases = {
        "number__first": '"first"',
        "aimed": """
            ("against" | ("dealt" | "assigned")? "to" | "on") ("you" | this_ship | "your" "ships")
            | ("you" | this_ship) "would"? ("take" | "suffer")
            | "played"
            | ("against" | ("dealt" | "assigned")? "to" | "on") "a" "of" "your" "ships"
            | ("it" | "they") "would"? ("take" | "suffer")
        """,
    }
    needs = "defence"
    number: Number = 1

    def words(self) -> Phrase:
        return n_("Its owner ignores {count} hit.", "Its owner ignores {count} hits.", self.number)

    def worth(self, scene: Scene) -> Worth:
        return something_if(scene.hits_coming())

    def do(self, scene: Scene) -> None:
        scene.ignore_hits(self.number)


@kind("roll_again", _("Roll again, or roll more dice"))
class RollAgain(Effect):
    readings = {
        "effect": """
            "roll" extra_amount "die"
            | "roll" (("this" | "that")? "die" | "it")? "again"
            | "reroll" (("this" | "that") "die" | "it")
        """,
    }
    needs = "attack"
    number: Number = 1

    def words(self) -> Phrase:
        return n_("Its owner rolls {count} more die.", "Its owner rolls {count} more dice.", self.number)

    def worth(self, scene: Scene) -> Worth:
        return something_if(scene.has_target())

    def do(self, scene: Scene) -> None:
        scene.roll_more(self.number)


@kind("reroll", _("Reroll dice that missed"))
class Reroll(Effect):
    readings = {
        "effect": """
            "reroll" number ("of" ("your" | this_ship | "its"))? (("blank" | "missed")? "die" | "miss" | "blank")
        """,
    }
    needs = "attack"
    number: Number = 1

    def words(self) -> Phrase:
        return n_(
            "Its owner rerolls {count} die that missed.",
            "Its owner rerolls up to {count} dice that missed.",
            self.number,
        )

    def worth(self, scene: Scene) -> Worth:
        return something_if(scene.misses())

    def do(self, scene: Scene) -> None:
        if dice := min(self.number, scene.misses()):
            scene.roll_more(dice)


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
