"""How an automa chooses its card: DECK-1 to DECK-3, DECK-7 and REF-2."""

from collections.abc import Callable, Iterator

from engine.core.once import once
from engine.last_light.actions import command, construct, mine, refresh, research, trade
from engine.last_light.movement import fleet
from engine.last_light.movement.survey import Survey
from engine.last_light.movement.thresholds import AGGRESSIVE_FLEET
from engine.last_light.pieces import Card
from engine.last_light.state import Seat
from engine.last_light.turn import Turn

SKIP_RULES: dict[Card, tuple[str, Callable[[Turn, Seat], str | None]]] = {
    "research": ("RES-1", research.skip),
    "mine": ("MINE-1", mine.skip),
    "construct": ("CON-1", construct.skip),
    "trade": ("TRD-1", trade.skip),
    "refresh": ("REF-1", refresh.skip),
    "command": ("MOV-1", command.skip),
}


class Reveal:
    """One automa drawing from its deck."""

    def __init__(self, turn: Turn, seat: Seat) -> None:
        self.turn, self.seat = turn, seat
        self.playable = turn.state.playable(seat)
        self.judged: list[Card] = []
        self.reasons: dict[Card, str] = {}

    @once
    def aggressive(self) -> bool:
        """DECK-3. Read only where it matters, since without a map it is a question."""
        turn, seat = self.turn, self.seat
        if len(seat.ships) < AGGRESSIVE_FLEET or not fleet.has_target_in_reach(turn, seat):
            return False
        wish = f"It wants {self.wanted.capitalize()}." if self.wanted else "Command and Refresh are both spent."
        ships = f"{AGGRESSIVE_FLEET} or more ships"
        turn.why("DECK-3", f"{seat.name} is aggressive: {ships}, and a target in reach. {wish}")
        return True

    @property
    def wanted(self) -> Card | None:
        """What it would want if it were aggressive."""
        return "command" if "command" in self.playable else "refresh" if "refresh" in self.playable else None

    def _objection(self, card: Card) -> tuple[str, str] | None:
        if card not in self.playable:
            return "SET-7", "with two seats it needs another card played"
        rule, skip = SKIP_RULES[card]
        reason = skip(self.turn, self.seat)
        return None if reason is None or (card == "refresh" and self.aggressive) else (rule, reason)

    def _pass_over(self, card: Card, rule: str, reason: str) -> None:
        self.reasons[card] = reason
        self.turn.why(rule, f"{self.seat.name} passes over {card.capitalize()}: {reason}.", tag=f"skipped:{card}")

    def _acceptable(self) -> Iterator[Card]:
        """Draw until every card has been judged. A card that is yielded has left the deck."""
        turn, seat = self.turn, self.seat
        while any(card not in self.judged for card in seat.deck):
            card = seat.deck.pop(0)
            if card in self.judged:
                seat.deck.append(card)
                continue
            self.judged.append(card)
            if (objection := self._objection(card)) is None:
                yield card
                continue
            self._pass_over(card, *objection)
            if card == "refresh":
                turn.shuffle_in(seat, [card])
                turn.why("REF-2", "The deck is shuffled with Refresh in it.")
            else:
                seat.deck.append(card)
                turn.why("DECK-2", f"{card.capitalize()} goes under the deck.")

    def draw(self) -> Card:
        """The card to play, taken out of the deck."""
        cards = self._acceptable()
        if (first := next(cards, None)) is None:
            return self._last_resort()
        matters = self.wanted not in (None, first) or (self.turn.explain and self._is_plain_to_see())
        if not (matters and self.aggressive) or self.wanted in (None, first) or (second := next(cards, None)) is None:
            return first
        played, spare = (second, first) if second == self.wanted else (first, second)
        self._pass_over(spare, "DECK-3", f"it is aggressive, and drew on for {str(self.wanted).capitalize()}")
        self.seat.deck.append(spare)
        return played

    def _is_plain_to_see(self) -> bool:
        """It is aggressive, and saying so in Why? costs no question."""
        survey = Survey(self.turn, self.seat)
        return len(self.seat.ships) >= AGGRESSIVE_FLEET and bool(survey.space.if_free(survey.has_target_in_reach))

    def _last_resort(self) -> Card:
        """DECK-7."""
        drawn = [card for card in self.judged if card in self.playable]
        card = "refresh" if "refresh" in drawn else drawn[0]
        self.seat.deck.remove(card)
        self.turn.why("DECK-7", f"No card is acceptable, so {self.seat.name} plays {card.capitalize()}.", ruling=True)
        return card


def reveal(turn: Turn, seat: Seat) -> None:
    """Set the automa's card, or leave it with none if it has none to play."""
    drawing = Reveal(turn, seat)
    seat.card, seat.passed = None, []
    if not drawing.playable:
        turn.why("DECK-7", f"{seat.name} has no card left, and passes.", ruling=True)
        return
    card = drawing.draw()
    others = map(str.capitalize, drawing.playable)
    if (named := turn.outcome("DECK-1", f"{seat.name}'s card", card.capitalize(), others)) != card.capitalize():
        played = next(other for other in drawing.playable if other.capitalize() == named)
        seat.deck, card = [card, *(other for other in seat.deck if other != played)], played
    seat.card = card
    seat.passed = [f"{other.capitalize()} ({reason})" for other, reason in drawing.reasons.items() if other != card]
