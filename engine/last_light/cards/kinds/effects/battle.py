"""These effects act in a battle, on its hits or its dice."""

from engine.core.phrases import Phrase, _, n_
from engine.last_light.cards.blanks import (
    SHIPS,
    Number,
    ShipSize,
)
from engine.last_light.cards.kinds.counts import Scaled
from engine.last_light.cards.kinds.effects.effect import Effect
from engine.last_light.cards.kinds.part import kind
from engine.last_light.cards.kinds.worth import (
    Worth,
    something_if,
)
from engine.last_light.cards.scene import Scene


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
