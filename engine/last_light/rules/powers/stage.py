"""Every deed of a card needs the same things: whose card it is, what set it off, and a way to choose."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from engine.core.phrases import Words, _
from engine.last_light.cards.scene import Ground
from engine.last_light.rules.facts import SeatFacts
from engine.last_light.rules.happening import Happening, Salvo
from engine.last_light.rules.kit import HeldPower
from engine.last_light.rules.player import AskHuman
from engine.last_light.rules.turn import Turn

T = TypeVar("T")
MAX_AMOUNT = 99
"""One effect gives or takes no more than this. Only a mistyped card could."""


class Stage(SeatFacts):
    may_ask = True

    def __init__(self, turn: Turn, held: HeldPower, happening: Happening, salvo: Salvo | None = None) -> None:
        super().__init__(turn, happening.seat, happening.sector)
        self.turn, self.held, self.happening, self.salvo = turn, held, happening, salvo
        self.coming = 0
        """So many hits are about to be assigned to the card's owner."""
        self.acted = False
        """A deed has changed something."""

    @property
    def source(self) -> Words:
        return _("Token") if self.held.kind == "token" else self.held.name

    def is_at(self, ground: Ground) -> bool:
        """Where the event has no sector, any ship that the card serves will do."""
        if self.sector:
            return super().is_at(ground)
        places = dict.fromkeys(ship.sector for ship in self.seat.ships if self.held.serves(ship.size))
        return any(SeatFacts(self.turn, self.seat, name).is_at(ground) for name in places)

    def ask(self, ask: AskHuman, key: str, text: Words, options: Mapping[str, Words], *, secret: bool = False) -> str:
        said = _("{card}: {sentence}", card=self.source, sentence=text)
        return ask(f"{self.seat.id}:{key}", said, options, secret=secret)

    def pick(
        self, key: str, text: Words, options: Mapping[str, T], label: Callable[[T], Words], by_rules: Callable[[], T]
    ) -> T:
        """Return the option that the card's owner chooses."""

        def by_hand(ask: AskHuman) -> T:
            return options[self.ask(ask, key, text, {id: label(option) for id, option in options.items()})]

        return self.turn.player(self.seat).decide(by_rules, by_hand)

    def tell(self, text: Words, rule: str = "", *, on_board: bool = True, adds: bool = False) -> None:
        self.acted = True
        self.turn.tell(self.seat, text, rule, on_board=on_board, adds=adds)
