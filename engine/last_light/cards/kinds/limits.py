"""This module defines how often a power may act. A limit holds for the card, and not for each ship (CARD-5)."""

from typing import Annotated, Literal

from engine.core.phrases import Phrase, _, n_
from engine.last_light.cards.blanks import Blank, Number
from engine.last_light.cards.kinds.part import Part, kind

Period = Literal["round", "battle", "game", "refresh"]
PERIODS = {"round": _("a round"), "battle": _("a battle"), "game": _("the game"), "refresh": _("until Refresh")}


@kind("limit", _("Only so often"))
class Limit(Part):
    """A card that has reached a limit until Refresh is exhausted."""

    readings = {
        "limit": """
            ("max" | "limit" ":"? | "only" | "up" "to")? times ("per" | "each" | "a" | "in" "each") period
            | ("per" | "each" | "in" "each") period__battle
        """,
        "first_time": '("each" | "per" | "in" "a" | "in" "each" | "this") period',
    }
    phrases = {
        "times": 'number__once | number__twice | number__ ("time" | "use")',
        "number__once": '"once"',
        "number__twice": '"twice"',
        "period": "period__round | period__battle | period__game",
        "period__round": '"round" | "turn"',
        "period__battle": '"combat"',
        "period__game": '"game"',
    }
    number: Number = 1
    period: Annotated[Period, Blank(_("In what time"), PERIODS)] = "round"

    def words(self) -> Phrase:
        return {
            "round": n_("It works once a round.", "It works {count} times a round.", self.number),
            "battle": n_("It works once a battle.", "It works {count} times a battle.", self.number),
            "game": n_("It works once in the game.", "It works {count} times in the game.", self.number),
            "refresh": n_(
                "Using it exhausts it until its owner's Refresh.",
                "Using it {count} times exhausts it until its owner's Refresh.",
                self.number,
            ),
        }[self.period]
