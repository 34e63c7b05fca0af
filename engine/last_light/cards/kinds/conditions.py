"""This module defines what must be so for a power to act."""

from abc import abstractmethod
from typing import Annotated

from engine.core.phrases import Phrase, _
from engine.last_light.cards.blanks import MAX_NUMBER, Blank, Number, Threshold
from engine.last_light.cards.kinds.counts import Count, Ships, held
from engine.last_light.cards.kinds.part import Part, kind
from engine.last_light.cards.scene import Facts, Ground

GROUNDS = {
    "centre": _("in the centre"),
    "planet": _("at a planet"),
    "extractor": _("with one of its owner's extractors"),
    "home": _("at its owner's home"),
}


class Condition(Part):
    @abstractmethod
    def holds(self, facts: Facts) -> bool: ...

    def opposite(self) -> "Condition | None":
        """Return what "unless" makes of it, if there is such a kind."""
        return None


@kind("at_least", _("If its owner has at least so many"))
class AtLeast(Condition):
    readings = {
        "condition": """
            holding ("at" "least" number__ | number__ ("or" "more" | "+") | just_one | beyond__more "than" number__)
                counted
            | holding number__ counted
            | "there" "is" ("at" "least" number__ | just_one) (enemy_ships | graveyard___counted)
            | just_one "of" "your" present
            | "you" "have" "built" ("at" "least" number__ | number__ "or" "more") techs___counted
        """,
    }
    phrases = {
        "holding": '"you" ("have" | "control" | "own" | "hold")',
        "just_one": "number__some",
        "number__some": '"a" | "any"',
        "beyond__more": '"more"',
    }
    number: Number = 1
    count: Count = Ships()

    def words(self) -> Phrase:
        return _(
            "It works only if the number of {things} is at least {number}.",
            number=self.number,
            things=self.count.words(),
        )

    def holds(self, facts: Facts) -> bool:
        return self.count.of(facts) >= self.number

    def opposite(self) -> Condition:
        return AtMost(number=self.number - 1, count=self.count)


@kind("at_most", _("If its owner has at most so many"))
class AtMost(Condition):
    readings = {
        "condition": """
            holding ("max" number__ | number__ "or" "less" | number__none | beyond__less "than" number__) counted
            | "you" "do" "not" ("have" | "control") number__not_any counted
        """,
    }
    phrases = {
        "number__none": '"no" | ZERO',
        "number__not_any": '"a" | "any"',
        "beyond__less": '"less"',
    }
    number: Threshold = 0
    count: Count = Ships()

    def words(self) -> Phrase:
        if not self.number:
            return _("It works only if the number of {things} is 0.", things=self.count.words())
        return _(
            "It works only if the number of {things} is at most {number}.",
            number=self.number,
            things=self.count.words(),
        )

    def holds(self, facts: Facts) -> bool:
        return self.count.of(facts) <= self.number

    def opposite(self) -> Condition | None:
        return AtLeast(number=self.number + 1, count=self.count) if self.number < MAX_NUMBER else None


@kind("most_light", _("If its owner has the most light"))
class MostLight(Condition):
    readings = {
        "condition": '"you" "have" ("most" "light" | "more" "light" "than" everyone)',
    }
    phrases = {
        "everyone": """
            ("each" | "all" | "any") ("opponent" | "opponents")
            | "everyone"
            | "opponents"
            | "anyone" "else"
        """,
    }

    def words(self) -> Phrase:
        return _("It works only if its owner has more light than every opponent.")

    def holds(self, facts: Facts) -> bool:
        return len(held(facts, "light")) > max(facts.rivals_light())


@kind("least_light", _("If its owner has the least light"))
class LeastLight(Condition):
    readings = {
        "condition": '"you" "have" ("least" "light" | "less" "light" "than" everyone)',
    }

    def words(self) -> Phrase:
        return _("It works only if its owner has less light than every opponent.")

    def holds(self, facts: Facts) -> bool:
        return len(held(facts, "light")) < min(facts.rivals_light())


@kind("ship_at", _("If the ship is in a certain place"))
class ShipAt(Condition):
    readings = {
        "condition": """
            (("it" | "they" | this_ship) "is" | "attack")? (ground__centre | ground__planet | ground__extractor |
                ground__home)
        """,
    }
    phrases = {
        "ground__centre": 'at "centre"',
        "ground__planet": '(at | "orbiting") "a" "planet" | "in" "a" "sector" "with" "a" "planet"',
        "ground__extractor": """
            ("in" ("a" | "same") "sector" ("with" | "as") | "with") (("a" "of")? "your" "extractor" | "a" "extractor"
                you_have)
            | at "a"? "planet" "you" "control"
            | "in" "a" "sector" "with" "a" "planet" "you" "control"
        """,
        "ground__home": 'at "your" "home"',
    }
    ground: Annotated[Ground, Blank(_("Where"), GROUNDS)] = "centre"
    speaks_of_here = True

    def words(self) -> Phrase:
        return {
            "centre": _("It works only if the ship is in the centre."),
            "planet": _("It works only if the ship is at a planet."),
            "extractor": _("It works only if the ship is in a sector with one of its owner's extractors."),
            "home": _("It works only if the ship is at its owner's home."),
        }[self.ground]

    def holds(self, facts: Facts) -> bool:
        return facts.is_at(self.ground)
