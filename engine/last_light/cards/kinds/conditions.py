"""What must be so for a power to act."""

from abc import abstractmethod
from typing import Annotated

from engine.core.phrases import Phrase, _
from engine.last_light.cards.blanks import Blank, Number, Threshold
from engine.last_light.cards.kinds.counts import Count, Ships, held
from engine.last_light.cards.kinds.part import Part, kind
from engine.last_light.cards.scene import Facts, Ground

GROUNDS = {
    "centre": _("in the centre"),
    "planet": _("at a planet"),
    "extractor": _("with one of your extractors"),
    "home": _("at your home"),
}


class Condition(Part):
    @abstractmethod
    def holds(self, facts: Facts) -> bool: ...


@kind("at_least", _("If you have at least so many"))
class AtLeast(Condition):
    number: Number = 1
    count: Count = Ships()

    def words(self) -> Phrase:
        return _("There must be at least {number} of these: {things}.", number=self.number, things=self.count.words())

    def holds(self, facts: Facts) -> bool:
        return self.count.of(facts) >= self.number


@kind("at_most", _("If you have at most so many"))
class AtMost(Condition):
    number: Threshold = 0
    count: Count = Ships()

    def words(self) -> Phrase:
        if not self.number:
            return _("There must be none of these: {things}.", things=self.count.words())
        return _("There must be at most {number} of these: {things}.", number=self.number, things=self.count.words())

    def holds(self, facts: Facts) -> bool:
        return self.count.of(facts) <= self.number


@kind("most_light", _("If you have the most light"))
class MostLight(Condition):
    def words(self) -> Phrase:
        return _("You must have more light than every opponent.")

    def holds(self, facts: Facts) -> bool:
        return len(held(facts, "light")) > max(facts.rivals_light())


@kind("least_light", _("If you have the least light"))
class LeastLight(Condition):
    def words(self) -> Phrase:
        return _("You must have less light than every opponent.")

    def holds(self, facts: Facts) -> bool:
        return len(held(facts, "light")) < min(facts.rivals_light())


@kind("ship_at", _("If the ship is in a certain place"))
class ShipAt(Condition):
    ground: Annotated[Ground, Blank(_("Where"), GROUNDS)] = "centre"

    def words(self) -> Phrase:
        return {
            "centre": _("The ship must be in the centre."),
            "planet": _("The ship must be at a planet."),
            "extractor": _("The ship must be in a sector with one of your extractors."),
            "home": _("The ship must be at your home."),
        }[self.ground]

    def holds(self, facts: Facts) -> bool:
        return facts.is_at(self.ground)
