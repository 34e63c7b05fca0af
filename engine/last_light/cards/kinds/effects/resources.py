"""These effects move resources and light."""

from engine.core.phrases import Phrase, _
from engine.last_light.cards.blanks import (
    RIVALS,
    Number,
    Piece,
    Rival,
    pieces,
)
from engine.last_light.cards.kinds.counts import Scaled, held
from engine.last_light.cards.kinds.effects.effect import Effect
from engine.last_light.cards.kinds.part import kind
from engine.last_light.cards.kinds.worth import (
    NOTHING,
    Worth,
    of_pieces,
    something_if,
)
from engine.last_light.cards.scene import Scene
from engine.last_light.model.pieces import WORTH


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

    def button(self) -> Phrase:
        return self.title if self.per else _("Gain {pieces}", pieces=pieces(self.piece, self.number))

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
