"""This module defines what a power may cost to use."""

from abc import abstractmethod
from collections.abc import Iterable

from engine.core.phrases import Phrase, _, all_of, n_
from engine.last_light.cards.blanks import A_SHIP, Number, Piece, ShipSize, pieces
from engine.last_light.cards.kinds.counts import held
from engine.last_light.cards.kinds.part import Part, kind
from engine.last_light.cards.kinds.worth import TECH_IN_HAND, Worth, of_pieces
from engine.last_light.cards.scene import Scene
from engine.last_light.model.pieces import SHIP_COST


class Price(Part):
    @abstractmethod
    def paid(self) -> Phrase:
        """Return what is paid, as a noun."""

    def words(self) -> Phrase:
        return offered([self])

    @abstractmethod
    def worth(self, scene: Scene) -> Worth | None:
        """Return what paying would cost the owner, or None if it cannot pay."""

    @abstractmethod
    def pay(self, scene: Scene) -> None: ...


def offered(prices: Iterable[Price]) -> Phrase:
    return _("Its owner may pay {price} to use it.", price=all_of(price.paid() for price in prices))


@kind("pay", _("Pay resources or light"))
class Pay(Price):
    readings = {
        "price": '("pay" | "discard") pieces | "return" pieces "to" "supply"',
        "paid": "pieces",
        "forfeit": '("lose" | "sacrifice") pieces',
    }
    number: Number = 1
    piece: Piece = "grey"

    def paid(self) -> Phrase:
        return pieces(self.piece, self.number)

    def worth(self, scene: Scene) -> Worth | None:
        paid = held(scene, self.piece)[: self.number]
        return of_pieces(paid) if len(paid) == self.number else None

    def pay(self, scene: Scene) -> None:
        scene.lose(self.piece, self.number)


@kind("pay_tech", _("Pay with an unbuilt tech"))
class PayTech(Price):
    readings = {
        "forfeit": '"discard" number__ "unbuilt"? ("tech" from_hand? | "card" from_hand)',
    }
    number: Number = 1

    def paid(self) -> Phrase:
        return n_("{count} unbuilt tech", "{count} unbuilt techs", self.number)

    def worth(self, scene: Scene) -> Worth | None:
        return TECH_IN_HAND.times(self.number) if scene.techs_in_hand() >= self.number else None

    def pay(self, scene: Scene) -> None:
        scene.discard_techs(self.number)


@kind("pay_ship", _("Pay with a ship"))
class PayShip(Price):
    readings = {
        "forfeit": """
            ("sacrifice" | "lose") own_ship
            | ("destroy" | "remove") "a" "of" "your" sized_ship ("from" "board")?
            | "return" own_ship ("from" "board")? "to" "your"? "supply"
        """,
    }
    size: ShipSize = "any"

    def paid(self) -> Phrase:
        return A_SHIP[self.size]

    def worth(self, scene: Scene) -> Worth | None:
        size = scene.ship_to_give_up(self.size)
        return of_pieces(SHIP_COST[size]) if size else None

    def pay(self, scene: Scene) -> None:
        scene.give_up_ship(self.size)
