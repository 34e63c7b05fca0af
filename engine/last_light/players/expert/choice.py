"""OPT-EXPERT: the expert holds its cards as a human does, and plays the one that is worth most."""

from typing import NamedTuple

from engine.core.words import listed
from engine.last_light.model import tuning
from engine.last_light.model.pieces import Card
from engine.last_light.model.state import Seat
from engine.last_light.players.expert.cards import Reason, reasons
from engine.last_light.players.expert.prospects import Prospects
from engine.last_light.rules.turn import Turn

RULE = "OPT-EXPERT"


class Appraisal(NamedTuple):
    card: Card
    reasons: list[Reason]
    wins: bool
    """Its light would end the game with the expert ahead."""

    @property
    def worth(self) -> float:
        return sum(reason.worth for reason in self.reasons)

    def __str__(self) -> str:
        parts = [f"{reason.text} ({reason.worth:.1f})" for reason in self.reasons]
        return listed(["enough light to win"] * self.wins + parts) or "nothing"


def appraise(turn: Turn, seat: Seat) -> list[Appraisal]:
    """The cards that it may play, the best first. Of two that are worth the same, the lower number."""
    seen, found = Prospects(turn, seat), []
    for card in turn.state.playable(seat):
        why = reasons(seen, tuning.TUNED.weights, card)
        light = sum(reason.light for reason in why)
        found.append(Appraisal(card, why, light > 0 and seen.would_win(light)))
    return sorted(found, key=lambda one: (one.wins, one.worth), reverse=True)


def choose(turn: Turn, seat: Seat) -> Card:
    """The card to play, taken out of its deck."""
    best, *others = appraise(turn, seat)
    if turn.explain:
        rest = f"; {others[0].card.capitalize()} is next, at {others[0].worth:.1f}" if others else ", its last card"
        text = f"{seat.name} plays {best.card.capitalize()}, worth {best.worth:.1f}, for {best}{rest}."
        turn.why(RULE, text, ruling=True)
        for other in others:
            turn.why(RULE, f"{other.card.capitalize()} is worth {other.worth:.1f}, for {other}.", minor=True)
    turn.decided.append(RULE)
    seat.deck.remove(best.card)
    return best.card
