"""This module defines the events at which a power acts. The rules raise one with its blanks filled in:
`Destroys(unit="large")`.
"""

from typing import Annotated, ClassVar, Literal

from engine.core.phrases import Phrase, _
from engine.last_light.cards.blanks import A_UNIT, ACTIONS, ActionCard, Blank, UnitKind
from engine.last_light.cards.kinds.part import Part, kind
from engine.last_light.model.pieces import SIZES

TOKENS = {"any": _("a token"), "planet": _("a planet's token"), "space": _("a deep space token")}


class CardEvent(Part):
    side: ClassVar[Literal["", "attack", "defence"]] = ""
    """The event happens on this side of a battle, while hits can still be changed."""
    has_place: ClassVar[bool] = False
    """It happens in a sector, which is then "here"."""

    def words_on(self, card: str) -> Phrase:
        """Return its words for that kind of card, if the kind is known."""
        return self.words()

    def covers(self, raised: "CardEvent") -> bool:
        """Return whether a power that waits for this event acts at the one that was raised."""
        if type(raised) is not type(self):
            return False
        for blank, wanted in vars(self).items():
            found = getattr(raised, blank)
            if wanted not in ("any", found) and not (wanted == "ship" and found in SIZES):
                return False
        return True


@kind("action", _("After its owner's action"))
class Action(CardEvent):
    """Command's action ends with its attacks."""

    readings = {
        "event": """
            as "you" plays? an_action
            | ("when" | "after" | "on" | "during" | "with" | "as" "part" "of" | "at" "end" "of") plays? an_action
            | as an_action "is" "played"
            | "your" cards "action"
            | "each" cards "action"?
            | ("when" | "after" | "once") "you" "have" "played" an_action
            | ("per" | "for" "each") cards action_word? "played"?
        """,
        "heading_event": '"your"? cards action_word? "more"?',
        "giver": 'plays? ("your" | "each" | "a")? cards action_word? ("you" ("take" | "play"))?',
    }
    card: ActionCard = "any"

    def words(self) -> Phrase:
        return _("It acts after its owner plays {card}.", card=ACTIONS[self.card])


@kind("exhaust", _("When its owner exhausts it"))
class Exhaust(CardEvent):
    """Its owner chooses to use it, before or after an action. It is then spent until Refresh."""

    readings = {
        "exhausts": '"exhaust" this_card?',
    }

    def words(self) -> Phrase:
        return _("It acts when its owner chooses to exhaust it, before or after an action.")


@kind("at_will", _("When its owner likes, up to a limit"))
class AtWill(CardEvent):
    """Its owner may use it whenever a card could be exhausted, but it is not exhausted by that."""

    readings = {
        "event": '("during" | "on") "your" "turn"',
    }

    def words(self) -> Phrase:
        return _("It acts when its owner chooses, before or after an action.")

    def covers(self, raised: CardEvent) -> bool:
        return isinstance(raised, Exhaust | AtWill)


@kind("enters_play", _("At once (set-up, being built or flipped)"))
class EntersPlay(CardEvent):
    """The rules raise this for one card alone: a faction at set-up, a tech as it is built, a token as it flips."""

    readings = {
        "event": """
            ("when" | "after" | "on" | "once" | "as") ("built" | "played" | "build" this_card? | "you" ("build" |
                "research" | "play") this_card)
            | ("when" | "after" | "once" | "as") this_card ("is" ("built" | "played") | "enter" "play" | "come" "to"
                "play")
            | ("at" | "during" | "on" | "in" | "after") "setup"
            | "at" "start" "of" "game"
            | "when" "game" "start"
        """,
        "heading_event": '"setup" | "start" "of" "game" | "built"',
        "starts": '"start" ("game" | "play")? "with"',
        "itself": '","?',
    }

    def words(self) -> Phrase:
        return _("It acts once, as it comes into play.")

    def words_on(self, card: str) -> Phrase:
        said = {"": self.words(), "token": _("It acts when it is flipped."), "faction": _("It acts once, at set-up.")}
        return said.get(card, _("It acts once, when it is built."))


@kind("symbol", _("For each ability symbol rolled"))
class Symbol(CardEvent):
    readings = {
        "event": """
            (as | "on") ("you" | this_ship)? "roll"? ("a" | "each" | "this" | "any")? "symbol" ("is"? "rolled")?
            | ("for" "each" | "per") "symbol" ("rolled" | "you" "roll" | this_ship "roll")?
        """,
        "heading_event": '"symbol" | "ability"',
        "striker": '("each" | "a" | "this")? "symbol" ("rolled" | "you" "roll")?',
        "giver": '("each" | "a" | "this")? "symbol" ("rolled" | "you" "roll")?',
    }
    side = "attack"
    has_place = True

    def words(self) -> Phrase:
        return _("It acts for each ability symbol that its owner rolls.")


@kind("before_action", _("Before its owner's action"))
class BeforeAction(CardEvent):
    readings = {
        "event": '"before" "you"? plays? an_action | "at" "start" "of" an_action',
    }
    card: ActionCard = "any"

    def words(self) -> Phrase:
        return _("It acts just before its owner carries out {card}.", card=ACTIONS[self.card])


@kind("after_moves", _("After its owner's ships have moved"))
class AfterMoves(CardEvent):
    readings = {
        "event": """
            "after" ("you" "move" | "move") ("your" "ships")? (("during" | "in") "your"? "command" "action"?)?
            | "when" "you" "command" "," "after" "move" ("your" "ships")?
        """,
    }

    def words(self) -> Phrase:
        return _("It acts in its owner's Command, after the moves and before the attacks.")


@kind("rival_action", _("After an opponent's action"))
class RivalAction(CardEvent):
    readings = {
        "event": """
            as an_opponent plays? an_action
            | as an_action "is" "played" "by" an_opponent
            | ("during" | "after") an_opponent cards action_word?
            | as ("a" | "any") "player" ("," "including" "you" ",")? plays? anybodys
            | "for" "each" "opponent" "that" plays? an_action
            | as "opponents" plays? an_action
        """,
    }
    phrases = {
        "anybodys": "mark__anybody_ an_action",
        "mark__anybody_": "",
    }
    card: ActionCard = "any"

    def words(self) -> Phrase:
        return _("It acts each time an opponent plays {card}.", card=ACTIONS[self.card])


@kind("rotation", _("When the board rotates"))
class Rotation(CardEvent):
    readings = {
        "event": """
            as "board" "is"? "rotate"
            | ("when" | "after" | "on" | "at" | "during" | "with")? ("a" | "each") "board"? "rotation"
            | ("when" | "after" | "on" | "at" | "during") "board"? "rotation"
            | as ("a" | "board")? "rotation" ("occur" | "happen")
        """,
        "heading_event": '"board"? "rotation"',
        "giver": '"each" "board"? "rotation"',
    }

    def words(self) -> Phrase:
        return _("It acts when the board rotates.")


@kind("round_start", _("At the start of a round"))
class RoundStart(CardEvent):
    readings = {
        "event": '"at" "start" "of" ("a" | "each")? "round" | as ("a" | "each")? "round" "start"',
        "heading_event": '"start" "of" "each"? "round" | "round" "start"',
    }

    def words(self) -> Phrase:
        return _("It acts at the start of each round.")


@kind("round_end", _("At the end of a round"))
class RoundEnd(CardEvent):
    readings = {
        "event": """
            "at" "end" "of" ("a" | "each")? "round"
            | as ("a" | "each")? "round" "end"
            | "after" "each" "round"
            | "at" "round" "end"
        """,
        "heading_event": '"end" "of" "each"? "round" | "round" "end"',
    }

    def words(self) -> Phrase:
        return _("It acts at the end of each round.")


@kind("game_end", _("At the end of the game"))
class GameEnd(CardEvent):
    """The game is over, and the winner has yet to be named."""

    readings = {
        "event": """
            "at" ("end" "of" "game" | "game" "end")
            | "when" "game" "end"
            | "during" "final" "scoring"
        """,
        "heading_event": '"end" "of"? "game" | "game" "end" | "endgame"',
    }

    def words(self) -> Phrase:
        return _("It acts at the end of the game.")


@kind("attacks", _("When its owner attacks"))
class Attacks(CardEvent):
    """It happens once in each sector where the seat fires, when the first size that the card serves has rolled."""

    readings = {
        "event": """
            ("when" | "while") ("you" | "they" | "it" | this_ship)? "is"? "attack"
            | "after" ("you" | this_ship)? "roll" ("your"? "die")?
            | "after" "your"? "die" "is" "rolled"
        """,
        "fought": '"when" ("you" | this_ship) "attack"',
    }
    side = "attack"
    has_place = True

    def words(self) -> Phrase:
        return _("It acts once in each sector where its owner attacks, just after the roll.")


@kind("attacked", _("When its owner is attacked"))
class Attacked(CardEvent):
    """It happens once in each battle, and lets hits be ignored before they are assigned."""

    readings = {
        "event": """
            as (("you" | this_ship | "your" "ships" | ("a" | "any") "of" "your" "ships") "is")? "attacked"
            | as an_opponent "attack" ("you" | this_ship | ("a" "of")? "your" "ships")
            | "when" "defending"
        """,
    }
    side = "defence"
    has_place = True

    def words(self) -> Phrase:
        return _("It acts when its owner is attacked.")


@kind("destroys", _("When its owner destroys a unit"))
class Destroys(CardEvent):
    readings = {
        "event": """
            as ("you" | this_ship | ("a" "of")? "your" "ships")? "destroy" ("a" | "any") foe? units
            | as "a" foe? units "is" "destroyed" "by" ("you" | this_ship | ("a" "of")? "your" "ships")
            | ("for" "each" | "per") foe? units ("that"? ("you" | this_ship) "destroy" | "destroyed" "by" ("you" |
                this_ship))
            | as "you" ("add" | "place") "a" foe? units ("to" | "in") "your" "graveyard"
        """,
        "giver": '"each" foe? units "that"? "you" "destroy" | "destroy" "a" foe? units',
        "fought": 'as ("you" | this_ship) "destroy" "a" foe? units',
        "heading_event": '"destroy"',
    }
    has_place = True
    unit: UnitKind = "ship"

    def words(self) -> Phrase:
        return _("It acts each time its owner destroys {unit}.", unit=A_UNIT[self.unit])


@kind("loses", _("When its owner loses a unit"))
class Loses(CardEvent):
    readings = {
        "event": """
            as ("a" "of"? "your" | "any" "of" "your") units "is" "destroyed" ("by" an_opponent)?
            | as "a" units you_have "is" "destroyed"
            | as "you" "lose" "a" ("of" "your")? units
            | as an_opponent "destroy" "a" "of" "your" units
            | "for" "each" (units "you" "lose" | "of" "your" units ("that" "is")? "destroyed")
            | as "your" units "is" "destroyed"
            | as "a" units "of" "yours" "is" "destroyed"
        """,
    }
    has_place = True
    unit: UnitKind = "ship"

    def words(self) -> Phrase:
        return _("It acts each time its owner loses {unit}.", unit=A_UNIT[self.unit])


@kind("flips", _("When its owner flips a token"))
class Flips(CardEvent):
    readings = {
        "event": """
            as explorer? ("flip" | "explore") "a" (token__planet | token__space | "token")
            | as explorer "explore" "a" token__world
            | as "you" ("explore" | "play" "a" "token" | "explore" "a" "sector")
            | "for" "each" (token__planet | token__space | "token") "you" "flip"
        """,
    }
    phrases = {
        "explorer": '"you" | ("a" "of")? "your" "ships"',
        "token__planet": '"planet" "token"',
        "token__space": '"deepspace" "token"',
        "token__world": '"planet"',
    }
    has_place = True
    token: Annotated[Literal["any", "planet", "space"], Blank(_("Which token"), TOKENS)] = "any"

    def words(self) -> Phrase:
        return _("It acts each time its owner flips {token}.", token=TOKENS[self.token])


@kind("builds", _("When its owner builds a ship or an extractor"))
class Builds(CardEvent):
    readings = {
        "event": """
            as "you"? ("build" | "construct" | "place") ("a" | "any") units
            | "for" "each" units "you" ("build" | "construct")
        """,
    }
    unit: UnitKind = "ship"

    def words(self) -> Phrase:
        return _("It acts each time its owner builds {unit}.", unit=A_UNIT[self.unit])


@kind("builds_tech", _("When its owner builds another tech"))
class BuildsTech(CardEvent):
    readings = {
        "event": """
            as "you"? ("build" | "research" | "play") ("a" | "another" | "any") "tech"
            | "for" "each" "tech" "you" "build"
            | as "you" ("build" | "research" | "play") "a" "tech" "," "including" "this" enters_play___itself
        """,
    }

    def words(self) -> Phrase:
        return _("It acts each time its owner builds another tech.")
