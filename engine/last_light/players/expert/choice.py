"""OPT-EXPERT: the expert holds its cards as a human does, and plays the one that is worth most."""

from typing import NamedTuple

from engine.core.phrases import Phrase, _, all_of, sentences
from engine.last_light.model import names, tuning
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

    def words(self) -> Phrase:
        """Say what the card is worth, and what for."""
        parts = [_("{reason} ({worth} light)", reason=one.text, worth=round(one.worth, 1)) for one in self.reasons]
        if not parts:
            return _("It sees no gain in {card}.", card=names.card(self.card))
        text = _("It reckons {card} to be worth {worth} light, for {reasons}.")
        return text.filled(card=names.card(self.card), worth=round(self.worth, 1), reasons=all_of(parts))


def appraise(turn: Turn, seat: Seat) -> list[Appraisal]:
    """Return the cards that it may play, the best first. Of two that are worth the same, the lower number is."""
    seen, found = Prospects(turn, seat), []
    for card in turn.state.playable(seat):
        why = reasons(seen, tuning.TUNED.weights, card)
        light = sum(reason.light for reason in why)
        found.append(Appraisal(card, why, light > 0 and seen.would_win(light)))
    return sorted(found, key=lambda one: (one.wins, one.worth), reverse=True)


def choose(turn: Turn, seat: Seat) -> Card:
    """Return the card to play, taken out of its deck."""
    best, *others = appraise(turn, seat)
    if turn.explain:
        lines = [_("{seat} plays {card}.", seat=seat.label, card=names.card(best.card)), best.words()]
        if best.wins:
            lines.append(_("That is enough light to win."))
        elif others and round(others[0].worth, 1) == round(best.worth, 1):
            lines.append(_("{card} is next, and is worth about as much.", card=names.card(others[0].card)))
        elif others:
            text = _("{card} is next, and is worth {worth} light.", card=names.card(others[0].card))
            lines.append(text.filled(worth=round(others[0].worth, 1)))
        turn.why(RULE, sentences(*lines), ruling=True)
        for other in others:
            turn.why(RULE, other.words(), minor=True)
    turn.decided.append(RULE)
    seat.deck.remove(best.card)
    return best.card
