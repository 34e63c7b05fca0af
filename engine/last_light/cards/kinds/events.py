"""The events at which a power acts. The rules raise one with its blanks filled in: `Destroys(unit="large")`."""

from typing import Annotated, Literal

from engine.core.phrases import Phrase, _
from engine.last_light.cards.blanks import A_UNIT, ACTIONS, ActionCard, Blank, UnitKind
from engine.last_light.cards.kinds.part import Part, kind
from engine.last_light.model.pieces import SIZES

TOKENS = {"any": _("a token"), "planet": _("a planet's token"), "space": _("a deep space token")}


class Event(Part):
    def covers(self, raised: "Event") -> bool:
        """Return whether a power that waits for this event acts at the one that was raised."""
        return type(raised) is type(self) and all(
            wanted in ("any", found) or (wanted == "ship" and found in SIZES)
            for wanted, found in zip(vars(self).values(), vars(raised).values(), strict=True)
        )


@kind("action", _("After your action"))
class Action(Event):
    """Command's action ends with its attacks."""

    card: ActionCard = "any"

    def words(self) -> Phrase:
        return _("It acts after you play {card}.", card=ACTIONS[self.card])


@kind("exhaust", _("When you exhaust it"))
class Exhaust(Event):
    """Its owner chooses to use it, before or after an action. It is then spent until Refresh."""

    def words(self) -> Phrase:
        return _("You exhaust it to use it, before or after an action.")


@kind("enters_play", _("At once (set-up, being built or flipped)"))
class EntersPlay(Event):
    """The rules raise this for one card alone: a faction at set-up, a tech as it is built, a token as it flips."""

    def words(self) -> Phrase:
        return _("It acts once, as it comes into play.")


@kind("symbol", _("For each ability symbol rolled"))
class Symbol(Event):
    def words(self) -> Phrase:
        return _("It acts for each ability symbol that you roll.")


@kind("before_action", _("Before your action"))
class BeforeAction(Event):
    card: ActionCard = "any"

    def words(self) -> Phrase:
        return _("It acts just before you carry out {card}.", card=ACTIONS[self.card])


@kind("after_moves", _("After your ships have moved"))
class AfterMoves(Event):
    def words(self) -> Phrase:
        return _("It acts in your Command, after the moves and before the attacks.")


@kind("rival_action", _("After an opponent's action"))
class RivalAction(Event):
    card: ActionCard = "any"

    def words(self) -> Phrase:
        return _("It acts each time an opponent plays {card}.", card=ACTIONS[self.card])


@kind("rotation", _("When the board rotates"))
class Rotation(Event):
    def words(self) -> Phrase:
        return _("It acts when the board rotates.")


@kind("round_start", _("At the start of a round"))
class RoundStart(Event):
    def words(self) -> Phrase:
        return _("It acts at the start of each round.")


@kind("round_end", _("At the end of a round"))
class RoundEnd(Event):
    def words(self) -> Phrase:
        return _("It acts at the end of each round.")


@kind("game_end", _("At the end of the game"))
class GameEnd(Event):
    """The game is over, and the winner has yet to be named."""

    def words(self) -> Phrase:
        return _("It acts at the end of the game.")


@kind("attacks", _("When you attack"))
class Attacks(Event):
    """It happens once in each sector where the seat fires, when the first size that the card serves has rolled."""

    def words(self) -> Phrase:
        return _("It acts once in each sector where you attack, just after you roll.")


@kind("attacked", _("When you are attacked"))
class Attacked(Event):
    """It happens once in each battle, and lets hits be ignored before they are assigned."""

    def words(self) -> Phrase:
        return _("It acts when you are attacked.")


@kind("destroys", _("When you destroy a unit"))
class Destroys(Event):
    unit: UnitKind = "ship"

    def words(self) -> Phrase:
        return _("It acts each time you destroy {unit}.", unit=A_UNIT[self.unit])


@kind("loses", _("When a unit of yours is destroyed"))
class Loses(Event):
    unit: UnitKind = "ship"

    def words(self) -> Phrase:
        return _("It acts each time you lose {unit}.", unit=A_UNIT[self.unit])


@kind("flips", _("When you flip a token"))
class Flips(Event):
    token: Annotated[Literal["any", "planet", "space"], Blank(_("Which token"), TOKENS)] = "any"

    def words(self) -> Phrase:
        return _("It acts each time you flip {token}.", token=TOKENS[self.token])


@kind("builds", _("When you build a ship or an extractor"))
class Builds(Event):
    unit: UnitKind = "ship"

    def words(self) -> Phrase:
        return _("It acts each time you build {unit}.", unit=A_UNIT[self.unit])


@kind("builds_tech", _("When you build another tech"))
class BuildsTech(Event):
    def words(self) -> Phrase:
        return _("It acts each time you build another tech.")
