"""This module defines the standing changes that a card makes to a number. The rules add up `by` wherever they use that
number.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from engine.core.phrases import Phrase, _, n_
from engine.last_light.cards.blanks import SHIPS, TECHS, Colour, ShipSize, Step, TechSort, pieces
from engine.last_light.cards.kinds.counts import Scaled
from engine.last_light.cards.kinds.events import Action, Attacks, CardEvent
from engine.last_light.cards.kinds.part import Part, kind
from engine.last_light.cards.kinds.worth import SOMETHING, Worth
from engine.last_light.cards.scene import Facts
from engine.last_light.model.pieces import RESOURCES, WORTH, Resource


class Change(Part):
    used_at: ClassVar[tuple[CardEvent, ...]] = ()
    """A card may name one of these events for it, and still mean a standing change (CARD-1)."""

    def by(self, facts: Facts) -> int:
        """Return how much it adds to its number. One that only allows something adds 1."""
        return 1

    def covers(self, subject: str) -> bool:
        """Return whether it holds for that size of ship, or that kind of tech."""
        return True

    def worth(self, facts: Facts) -> Worth:
        """Return what it brings its owner each time its number is used."""
        return SOMETHING.times(self.by(facts))


@dataclass(frozen=True, kw_only=True)
class ShipChange(Change):
    """On a mod or an ability, it holds only for the size that the tech is fitted to."""

    size: ShipSize = "any"

    def covers(self, subject: str) -> bool:
        return self.size in ("any", subject)


@dataclass(frozen=True, kw_only=True)
class NumberChange(Change):
    step: Step = 1

    def by(self, facts: Facts) -> int:
        return self.step


@dataclass(frozen=True, kw_only=True)
class Stat(Scaled, ShipChange, NumberChange):
    def by(self, facts: Facts) -> int:
        return self.scale(self.step, facts)


@dataclass(frozen=True, kw_only=True)
class CostChange(NumberChange):
    step: Step = -1
    piece: Colour = "grey"

    def worth(self, facts: Facts) -> Worth:
        return Worth(WORTH.get(self.piece, 1)).times(-self.step)

    def said_of(self, things: Phrase) -> Phrase:
        amount = pieces(self.piece, abs(self.step))
        if self.step < 0:
            return _("Its owner's {things} cost {pieces} less.", things=things, pieces=amount)
        return _("Its owner's {things} cost {pieces} more.", things=things, pieces=amount)


def changed_cost(cost: Sequence[Resource], changes: Iterable[CostChange]) -> list[Resource]:
    """Return a cost after these changes (CARD-5). With a free choice, the dearest comes off and grey goes on."""
    left = list(cost)
    for change in sorted(changes, key=lambda change: (change.step < 0, change.piece == "any")):
        if change.step > 0:
            left += ["grey" if change.piece == "any" else change.piece] * change.step
            continue
        fitting = sorted((piece for piece in left if change.piece in ("any", piece)), key=RESOURCES.index)
        for piece in fitting[change.step :]:
            left.remove(piece)
    return sorted(left, key=RESOURCES.index)


@kind("speed", _("Ships move further, or less far"))
class Speed(Stat):
    readings = {
        "predicate": """
            has? (step "speed" | "speed" (sign__more | sign__less) number__)
            | "speed" "is"? raised "by" number__
            | "add" number__ "speed"
            | sign__lose number__ "speed"
            | has? (step "move" | "move" (sign__more | sign__less) number__)
            | "may"? "move" (step "sector"? | number "sector" (sign__above | sign__below))
            | sign__gains number__ "speed"
            | (sign__more | sign__less) number__ "to" "speed"
            | "speed" ":" (sign__more | sign__less) number__
            | "have" ("their" | "its") "speed" raised "by" number__
        """,
        "change": """
            raised (your_ships "speed" | "speed" "of" your_ships | "your"? "speed") "by" number__
            | "add" "+"? number__ "to" your_ships "speed"
        """,
    }
    phrases = {
        "sign__lose": '"lose"',
    }
    used_at = (Action(card="command"),)

    def words(self) -> Phrase:
        return self.with_scale(
            _("Its owner's {ships} have {step} speed.", ships=SHIPS[self.size], step=f"{self.step:+}")
        )


@kind("dice", _("Ships roll more dice, or fewer"))
class Dice(Stat):
    readings = {
        "predicate": """
            has? (step "die" | "die" (sign__more | sign__less) number__)
            | "die" "is"? raised "by" number__
            | "add" number__ "die"
            | sign__lose number__ "die"
            | ("may"? "roll" | "attack" "with") step "die"
            | has? (sign__more | sign__less) number__ "attack"
            | sign__gains number__ "die"
            | (sign__more | sign__less) number__ "to" "die"
            | "die" ":" (sign__more | sign__less) number__
            | "have" ("their" | "its") "die" raised "by" number__
        """,
        "change": """
            raised (your_ships "die" | "die" "of" your_ships | "your"? "die") "by" number__
            | "add" "+"? number__ "to" your_ships "die"
            | "add" "+"? number__ "die" "to" your_ships ("attack" | "roll")
        """,
    }
    used_at = (Action(card="command"), Attacks())

    def words(self) -> Phrase:
        one, ships, step = abs(self.step), SHIPS[self.size], f"{self.step:+}"
        return self.with_scale(
            n_(
                "Its owner's {ships} roll {step} die.",
                "Its owner's {ships} roll {step} dice.",
                one,
                ships=ships,
                step=step,
            )
        )


@kind("health", _("Ships have more health, or less"))
class Health(Stat):
    readings = {
        "predicate": """
            has? (step "health" | "health" (sign__more | sign__less) number__)
            | "health" "is"? raised "by" number__
            | "add" number__ "health"
            | sign__lose number__ "health"
            | ("may" "take" | "require" | "need") step harm ("before" "being" "destroyed" | "to" "destroy" | "to" "is"
                "destroyed")
            | sign__gains number__ "health"
            | (sign__more | sign__less) number__ "to" "health"
            | "health" ":" (sign__more | sign__less) number__
            | "have" ("their" | "its") "health" raised "by" number__
        """,
        "change": """
            raised (your_ships "health" | "health" "of" your_ships | "your"? "health") "by" number__
            | "add" "+"? number__ "to" your_ships "health"
        """,
    }

    def words(self) -> Phrase:
        return self.with_scale(
            _("Its owner's {ships} have {step} health.", ships=SHIPS[self.size], step=f"{self.step:+}")
        )


@kind("bombard", _("Ships may bombard"))
class Bombard(ShipChange):
    readings = {
        "predicate": """
            (has | "may")? "bombard" ("enemy"? "extractor")?
            | "may" ("attack" | "target" | "hit" | "fire" "on" | "destroy") "enemy"? "extractor"
        """,
    }
    used_at = (Action(card="command"),)

    def words(self) -> Phrase:
        return _("Its owner's {ships} may fire on extractors.", ships=SHIPS[self.size])


@kind("pass_asteroids", _("Ships may pass asteroids"))
class PassAsteroids(ShipChange):
    readings = {
        "predicate": """
            "may"? ("move" | "pass") ("through" | "across" | "over") ("sector" "with")? "asteroid"
            | "may"? "ignore" "asteroid" (("when" | "while") "move" | "during" "speed")?
            | "is" "not" "blocked" "by" "asteroid"
        """,
        "change": '"asteroid" ("do" "not" | "no" "longer") "block" ("your" "speed" | your_ships "speed"?)',
    }
    used_at = (Action(card="command"),)

    def words(self) -> Phrase:
        return _("Its owner's {ships} may move through asteroids.", ships=SHIPS[self.size])


@kind("ship_cost", _("Ships cost less, or more"))
class ShipCost(ShipChange, CostChange):
    readings = {
        "predicate": """
            mark__priced_ "cost" "you"? discount ("to" ("build" | "construct"))?
            | mark__priced_ number__ piece sign__below
            | mark__priced_ "cost" "you"? each_discount "and" each_discount
        """,
        "change": """
            raised "cost" "of" "build"? your_ships "by" number__ piece
            | "cost" "of" "build"? your_ships "is" raised "by" number__ piece
            | "pay" discount ("when" "you"? "build" | "to" "build" | "for") ("a" sized_ship | your_ships)
            | "build" ("a" sized_ship | your_ships) "cost" "you"? discount
            | rebate ("a" sized_ship | your_ships)
            | "it" "cost" "you"? discount "to" ("build" | "construct") ("a" sized_ship | your_ships)
            | raised "cost" "to" "build" ("a" sized_ship | your_ships) "by" number__ piece
            | "when" "you"? "build" ("a" sized_ship | your_ships) ","? "you"? "pay" discount
        """,
    }
    phrases = {
        "discount": """
            step piece
            | number__ piece (sign__above | sign__below)
            | number__ sign__below piece__whichever_
        """,
        "mark__priced_": "",
        "piece__whichever_": "",
        "rebate": """
            ("get" | "gain" | "have") "a" (sign__lowered_ "discount" "of" number__ piece | sign__lowered_ number__
                piece "discount") ("on" | "when" "you"? "build")
        """,
        "sign__lowered_": "",
        "each_discount": "discount",
    }
    used_at = (Action(card="construct"),)

    def words(self) -> Phrase:
        return self.said_of(SHIPS[self.size])


@kind("tech_cost", _("Techs cost less, or more"))
class TechCost(CostChange):
    readings = {
        "change": """
            your_techs "cost" "you"? discount ("to" ("build" | "research" | "play"))?
            | raised "cost" "of" "build"? your_techs "by" number__ piece
            | "cost" "of" "build"? your_techs "is" raised "by" number__ piece
            | "pay" discount ("when" "you"? "build" | "to" "build" | "for") ("a" sort | your_techs)
            | rebate ("a" sort | your_techs)
            | "build" ("a" sort | your_techs) "cost" "you"? discount
            | your_techs "is" number__ piece sign__below
            | "it" "cost" "you"? discount "to" ("build" | "research") ("a" sort | your_techs)
            | "when" "you"? "build" ("a" sort | your_techs) ","? "you"? "pay" discount
        """,
    }
    phrases = {
        "your_techs": '(all_of | "each")? "your"? sort ("you" "build")? | "your"? each_sort "and" each_sort',
        "each_sort": "sort",
    }
    used_at = (Action(card="research"),)
    sort: TechSort = "any"

    def words(self) -> Phrase:
        return self.said_of(TECHS[self.sort])

    def covers(self, subject: str) -> bool:
        return self.sort in ("any", subject)


@kind("techs_drawn", _("Research draws more techs, or fewer"))
class TechsDrawn(NumberChange):
    readings = {
        "change": """
            "draw" (step tech_ | number__ tech_? usual)
            | "look" "at" step tech_
            | "draw" number__ tech_ usual__three_ "and" techs_kept___kept
            | "draw" "and" "keep" sign__above_ number__single_ techs_kept___one_more
        """,
    }
    phrases = {
        "usual__three_": "",
        "sign__above_": "",
    }
    used_at = (Action(card="research"),)

    def words(self) -> Phrase:
        one, step = abs(self.step), f"{self.step:+}"
        return n_("Its owner's Research draws {step} tech.", "Its owner's Research draws {step} techs.", one, step=step)


@kind("techs_kept", _("Research keeps more techs, or fewer"))
class TechsKept(NumberChange):
    readings = {
        "change": '"keep" (step tech_? | number__ tech_? usual) | "keep" "all" number__ tech_? usual__two_',
        "kept": '"keep" number__ tech_? usual__two_',
        "one_more": 'number__a "more" tech_',
    }
    phrases = {
        "usual__two_": "",
        "number__a": '"a"',
    }
    used_at = (Action(card="research"),)

    def words(self) -> Phrase:
        one, step = abs(self.step), f"{self.step:+}"
        return n_("Its owner's Research keeps {step} tech.", "Its owner's Research keeps {step} techs.", one, step=step)


@kind("trade_steps", _("Trade makes more trades, or fewer"))
class TradeSteps(NumberChange):
    readings = {
        "change": """
            ("make" | "play" | "do" | "take" | "have" | "get" | "gain") (step "trade" "step"? | number__ "trade"
                usual)
            | "trade" (step "time" | number__ "time" usual)
            | ("make" | "play" | "do") ("up" "to")? number__ "trade" usual__two_ mark__in_its_action_
        """,
    }
    used_at = (Action(card="trade"),)

    def words(self) -> Phrase:
        one, step = abs(self.step), f"{self.step:+}"
        return n_(
            "Its owner's Trade action makes {step} trade.",
            "Its owner's Trade action makes {step} trades.",
            one,
            step=step,
        )


@kind("extractors_placed", _("Construct places more extractors"))
class ExtractorsPlaced(NumberChange):
    readings = {
        "change": """
            ("place" | "build" | "construct") (step "extractor" | number "extractor" usual)
            | ("place" | "build") ("up" "to")? number__ "extractor" usual__single_ mark__in_its_action_
        """,
    }
    phrases = {
        "usual__single_": "",
        "mark__in_its_action_": "",
    }
    used_at = (Action(card="construct"),)

    def words(self) -> Phrase:
        one, step = abs(self.step), f"{self.step:+}"
        return n_(
            "Its owner's Construct places {step} extractor.",
            "Its owner's Construct places {step} extractors.",
            one,
            step=step,
        )


@kind("extractor_health", _("Extractors have more health"))
class ExtractorHealth(NumberChange):
    readings = {
        "change": """
            your_extractors (has step "health" | ("take" | "require" | "need") step harm "to" ("destroy" | "is"
                "destroyed"))
            | "it" "take" step harm "to" "destroy" ("a" "of")? your_extractors
            | your_extractors ("take" | "require" | "need") number__ harm usual__single_ "to" ("destroy" | "is"
                "destroyed")
            | your_extractors "have" number__ "health" usual__single_
            | ("extractor" | your_extractors) ":" step "health"
        """,
    }
    phrases = {
        "your_extractors": """
            (all_of | "each" "of"?)? "your" "extractor"
            | "extractor" you_have
            | "your" "extractor" "each"
        """,
    }

    def words(self) -> Phrase:
        return _("Its owner's extractors have {step} health.", step=f"{self.step:+}")


@kind("build_at_planets", _("Ships may be built at its owner's planets"))
class BuildAtPlanets(ShipChange):
    """An automa still builds at home (CARD-3)."""

    readings = {
        "change": """
            ("build" | "place" | "construct") "your"? "built"? sizes? "ships" at ("any" | "a")? your_planet
        """,
        "predicate": '"may" "is" ("built" | "placed") at ("any" | "a")? your_planet',
    }
    phrases = {
        "your_planet": """
            "planet" "that"? "you" "control"
            | ("sector" | "planet") "with" ("a" "of")? "your" "extractor"
            | "of"? "your" "planet"
        """,
    }
    used_at = (Action(card="construct"),)

    def words(self) -> Phrase:
        return _("Its owner may build {ships} at a planet that they control.", ships=SHIPS[self.size])

    def worth(self, facts: Facts) -> Worth:
        return Worth()
