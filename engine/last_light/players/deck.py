"""An automa chooses its card by DECK-1 to DECK-3, DECK-7 and REF-2."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from itertools import chain

from engine.core.once import once
from engine.core.phrases import Words, _, n_, sentences
from engine.core.questions import Answers, Unanswered, options_of
from engine.last_light.model import names
from engine.last_light.model.pieces import Card
from engine.last_light.model.state import Seat
from engine.last_light.players.expert import choice
from engine.last_light.rules.actions import command, construct, mine, refresh, research, trade
from engine.last_light.rules.places import places
from engine.last_light.rules.places.at_table import NO, YES, AtTable, PlaceFact
from engine.last_light.rules.turn import Turn

SKIP_RULES: dict[Card, tuple[str, Callable[[Turn, Seat], Words | None]]] = {
    "research": ("RES-1", research.skip),
    "mine": ("MINE-1", mine.skip),
    "construct": ("CON-1", construct.skip),
    "trade": ("TRD-1", trade.skip),
    "refresh": ("REF-1", refresh.skip),
    "command": ("MOV-1", command.skip),
}


class Reveal:
    """One automa draws from its deck."""

    def __init__(self, turn: Turn, seat: Seat, playable: list[Card], *, calm: bool = False) -> None:
        self.calm = calm
        """It plays the same card with or without a target in reach, so the table is not asked."""
        self.turn, self.seat, self.settings = turn, seat, turn.settings(seat)
        self.playable = playable
        self.wanted: Card | None = "command" if "command" in playable else "refresh" if "refresh" in playable else None
        """It would want this card if it were aggressive."""
        self.reasons: dict[Card, Words] = {}
        """These cards were passed over, in this order."""

    @once
    def aggressive(self) -> bool:
        """This is DECK-3. It is read only where it matters, since without a map it is a question."""
        turn, seat = self.turn, self.seat
        if self.calm or len(seat.ships) < self.settings.aggressive_fleet or not places(turn).has_target_in_reach(seat):
            return False
        if not turn.explain:
            return True
        text = n_(
            "{seat} is eager to attack, since it has at least {count} ship and an enemy within reach.",
            "{seat} is eager to attack, since it has at least {count} ships and an enemy within reach.",
            self.settings.aggressive_fleet,
            seat=seat.label,
        )
        wish = _("But it has already played both Command and Refresh.")
        turn.why(
            "DECK-3", sentences(text, _("So it wants {card}.", card=names.card(self.wanted)) if self.wanted else wish)
        )
        return True

    def _objection(self, card: Card) -> tuple[str, Words] | None:
        if card not in self.playable:
            return "SET-7", _("with two seats, another card must be played first")
        rule, skip = SKIP_RULES[card]
        reason = skip(self.turn, self.seat)
        return None if reason is None or (card == "refresh" and self.aggressive) else (rule, reason)

    def _pass_over(self, card: Card, rule: str, reason: Words) -> None:
        self.reasons[card] = reason
        text: Words = ""
        if self.turn.explain:
            said = _("{seat} draws {card} but puts it back: {reason}.")
            text = said.filled(seat=self.seat.label, card=names.card(card), reason=reason)
        self.turn.why(rule, text, tag=f"skipped:{card}")

    def _next_acceptable(self) -> Card | None:
        """Draw until a card passes, which then leaves the deck, or until every card has been judged."""
        turn, seat = self.turn, self.seat
        while not self.reasons.keys() >= set(seat.deck):
            card = seat.deck.pop(0)
            if card in self.reasons:
                seat.deck.append(card)
                continue
            if (objection := self._objection(card)) is None:
                return card
            self._pass_over(card, *objection)
            if card == "refresh":
                turn.shuffle_in(seat, [card])
                turn.why("REF-2", _("The deck is shuffled with Refresh in it."), minor=True)
            else:
                seat.deck.append(card)
                turn.why("DECK-2", _("{card} goes under the deck.", card=names.card(card)), minor=True)
        return None

    def draw(self) -> Card:
        """Return the card to play, taken out of the deck."""
        if (first := self._next_acceptable()) is None:
            return self._last_resort()
        matters = self.wanted not in (None, first) or (self.turn.explain and self.turn.state.has_map)
        if not (matters and self.aggressive) or self.wanted is None:
            return first
        drawn, most = [first], self.settings.aggressive_draws
        while self.wanted not in drawn and len(drawn) < most and (card := self._next_acceptable()):
            drawn.append(card)
        played = self.wanted if self.wanted in drawn else first
        for spare in (card for card in drawn if card != played):
            self._pass_over(
                spare, "DECK-3", _("it is eager to attack, and looked for {card}", card=names.card(self.wanted))
            )
            if spare == "refresh" and not self.settings.spare_refresh_goes_under:
                self.turn.shuffle_in(self.seat, [spare])
            else:
                self.seat.deck.append(spare)
        return played

    def _last_resort(self) -> Card:
        drawn = [card for card in self.reasons if card in self.playable]
        card = "refresh" if "refresh" in drawn and self.settings.last_resort_is_refresh else drawn[0]
        self.seat.deck.remove(card)
        text = _("{seat} would skip every card, so it plays {card}.", seat=self.seat.label, card=names.card(card))
        self.turn.why("DECK-7", text, ruling=True)
        return card


def _rehearse(turn: Turn, seat: Seat, supposed: Answers) -> tuple[Card | None, bool]:
    """Draw on a copy of the game. Return the card, unless it takes another question, and whether sites were read."""
    state = deepcopy(turn.state)
    rehearsal = Turn(state, turn.answers | turn.used | supposed, explain=False)
    card = None
    with suppress(Unanswered):
        card = Reveal(rehearsal, state.seat(seat.id), state.playable(seat)).draw()
    return card, state.space.told.get(f"sites:{seat.id}") != turn.state.space.told.get(f"sites:{seat.id}")


def _open_questions(turn: Turn, seat: Seat) -> tuple[list[PlaceFact], bool]:
    """Return what the seat's draw must know of places, and whether it matters that a target is in reach."""
    table = AtTable(turn)
    sites = table.sites(seat)
    target = table.target(seat) if len(seat.ships) >= turn.settings(seat).aggressive_fleet else PlaceFact([NO])
    # What an earlier run of this step has asked stays asked, so that the same answers give the same draw.
    matters, reads_sites = (any(field.id in turn.answers for field in one.fields) for one in (target, sites))
    for ticked in (0, 1):
        planets: Answers = {one.id: [option.id for option in options_of(one)[:ticked]] for one in sites.fields}
        (calm, read), (eager, read_if_eager) = (
            _rehearse(turn, seat, planets | {one.id: answer for one in target.fields}) for answer in (NO, YES)
        )
        matters |= calm != eager or calm is None
        reads_sites |= read or (read_if_eager and calm != eager)
    return [target] * matters + [sites] * reads_sites, matters or not target.fields


def _ask_about_places(turn: Turn, seat: Seat) -> bool:
    """Ask together for this automa and those that draw after it. Return whether this one's target matters."""
    own, matters = _open_questions(turn, seat)
    if any(fact.fields for fact in own):
        order = turn.state.in_order()
        later = [one for one in order[order.index(seat) + 1 :] if not one.human and one.difficulty != "expert"]
        others = [_open_questions(turn, one)[0] for one in later if turn.state.playable(one) and not one.card]
        AtTable(turn).ask(chain(own, *others))
    return matters


def _draw(turn: Turn, seat: Seat, playable: list[Card]) -> tuple[Card, dict[Card, Words]]:
    """Return the card, and why each other was passed over."""
    if seat.difficulty == "expert":
        return choice.choose(turn, seat), {}
    drawing = Reveal(turn, seat, playable, calm=not turn.state.has_map and not _ask_about_places(turn, seat))
    card = drawing.draw()
    if turn.explain:
        turn.why("DECK-1", _("{seat} plays {card} from its shuffled deck.", seat=seat.label, card=names.card(card)))
    return card, drawing.reasons


def _unless_overruled(turn: Turn, seat: Seat, card: Card, playable: list[Card]) -> Card:
    ids = {one.capitalize(): one for one in playable}
    labels, topic = {id: names.card(one) for id, one in ids.items()}, _("{seat}'s card", seat=seat.label)
    return ids[turn.outcome("DECK-1", f"{seat.id.capitalize()}'s card", card.capitalize(), labels, topic)]


def reveal(turn: Turn, seat: Seat) -> None:
    """Set the automa's card, or leave it with none if it has none to play."""
    seat.card, seat.passed = None, []
    if not (playable := turn.state.playable(seat)):
        turn.why("DECK-7", _("{seat} has no card left, and passes.", seat=seat.label), ruling=True)
        return
    card, reasons = _draw(turn, seat, playable)
    if turn.explain and (played := _unless_overruled(turn, seat, card, playable)) != card:
        seat.deck, card = [card, *(other for other in seat.deck if other != played)], played
    seat.card = card
    for other, reason in reasons.items():
        if other != card and turn.state.detail == "full":
            seat.passed.append(_("{card} ({reason})", card=names.card(other), reason=reason))
