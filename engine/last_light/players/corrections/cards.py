"""This module corrects a seat's action cards, techs and faction."""

from collections.abc import Sequence

from engine.core.errors import Illegal
from engine.core.phrases import Phrase, Words, _, in_turn, p_, sentences
from engine.core.values import read_name
from engine.core.words import amended_bag, match, read_bag, spelt
from engine.last_light.cards.power import CardKind
from engine.last_light.cards.values import FACTION_EFFECT, TECH_EFFECT
from engine.last_light.model import names, values
from engine.last_light.model.pieces import CARDS, SIZES, Card, TechPlace
from engine.last_light.model.state import Seat
from engine.last_light.players.corrections.correction import Correction, changed
from engine.last_light.rules import card_questions, fitting

IN_HAND, BUILT, GONE = "in hand", "built", "gone"
TECH_PLACES = (IN_HAND, BUILT, *SIZES, GONE)
READY, EXHAUSTED = "ready", "exhausted"
MAX_TECHS = 60
_STATES = {EXHAUSTED: p_("a card", "exhausted"), READY: p_("a card", "ready")}
_TYPED_CARDS = (
    *(p_("typed", "research"), p_("typed", "mine"), p_("typed", "construct")),
    *(p_("typed", "trade"), p_("typed", "refresh"), p_("typed", "command")),
)


def _pile(cards: Sequence[Card]) -> Phrase:
    return in_turn(map(names.card, cards)) or _("none")


def discard(fix: Correction) -> Words:
    """Cards that leave the discard are shuffled back in (DECK-5)."""
    seat = fix.seat()
    cards = amended_bag(seat.discard, fix.text("cards"), lambda typed: read_bag(typed, CARDS, _("action card")), _pile)
    is_picking = any(task.kind == "pick" for task in fix.state.agenda)
    card = None if is_picking else seat.card or seat.pick
    if card and fix.state.is_revealing and fix.command.seat != seat.id:
        # Whether the correction fits depends on a card that is still secret.
        raise Illegal(_("{seat}'s card is about to be revealed. Correct its played cards then.", seat=seat.label))
    if card and card in cards:
        text = _("{seat} is playing {card}, which is discarded when it resolves.")
        raise Illegal(text.filled(seat=seat.label, card=names.card(card)))
    before, seat.discard = seat.discard, cards
    seat.deck = [card for card in seat.deck if card not in cards]
    if returned := [card for card in before if card not in cards]:
        fix.turn.shuffle_in(seat, returned)
    said = changed(_("{seat}'s played cards", seat=seat.label), _pile(before), _pile(cards))
    if not is_picking:
        return said
    # What is said and done must not depend on the secret pick, or on whether there is one.
    pick, seat.pick = seat.pick, None
    if seat.human and (fix.state.keeps_others_waiting or pick):
        return sentences(said, _("Any pick of {seat}'s is taken back, whichever card it was.", seat=seat.label))
    return said


def _name(fix: Correction, key: str, known: list[str]) -> str:
    """Return a card that the pack knows or, in a box game, a new one."""
    typed = fix.text(key)
    if not fix.state.has_table:
        what = _("tech in the practice pack") if key == "tech" else _("faction in the practice pack")
        return match(typed, known, what)
    return spelt(typed, known) or read_name(typed)


def _lose_tech(fix: Correction, seat: Seat, name: str) -> Words:
    if name in seat.techs:
        fitting.remove(seat, name)
    else:
        if seat.human:
            fix.keep_secret(seat)
        if name not in seat.hand or name in seat.hidden:
            raise Illegal(_("{seat} has no {tech}, built or in hand.", seat=seat.label, tech=name))
        seat.hand.remove(name)
    if not fix.state.has_table:
        fix.state.tech_discard.append(name)
    return _("{seat} no longer has {tech}.", seat=seat.label, tech=name)


def _fetch(fix: Correction, name: str, *piles: list[str]) -> None:
    """Take the card from where it lies. One that is nowhere is not refused, which would tell of a hidden hand."""
    for pile in (*piles, fix.state.tech_discard, fix.state.tech_deck):
        if name in pile:
            pile.remove(name)
            return


def _hold_tech(fix: Correction, seat: Seat, name: str) -> Words:
    fix.must_keep_books(seat)
    fix.turn.learn(_("{tech} is new to me.", tech=name), [values.TECH_KIND(name), values.TECH_COST(name)])
    if name in seat.techs:
        fitting.remove(seat, name)
    else:
        if seat.human:
            fix.keep_secret(seat)
        _fetch(fix, name)
    seat.hand.append(name)
    return _("{tech} is in {seat}'s hand, unbuilt.", tech=name, seat=seat.label)


def _build_tech(fix: Correction, seat: Seat, name: str, where: str) -> Words:
    if fix.turn.value(values.TECH_KIND, name) != "civilization" and where == BUILT:
        raise Illegal(_("{tech} is a ship tech. Say which size it is on: small, medium or large.", tech=name))
    fitted: TechPlace = next((size for size in SIZES if size == where), "civilization")
    if seat.techs.get(name) == fitted:
        raise Illegal(_("That is how I have it already: {seat} has built {tech}.", seat=seat.label, tech=name))
    if name not in seat.techs:
        _fetch(fix, name, seat.hand)
    fitting.fit(fix.turn, seat, name, fitted)
    card_questions.reading(fix.turn, name, fix.turn.value(values.TECH_KIND, name))
    said = _("{seat} has built {tech}.")
    if where != BUILT:
        said = _("{seat} has built {tech} on its {size} ships.", size=names.size(where))
    return sentences(said.filled(seat=seat.label, tech=name), _("Nothing was paid."))


def tech(fix: Correction) -> Words:
    seat, where = fix.seat(), fix.one_of("where", TECH_PLACES, _("place for a tech"))
    name = _name(fix, "tech", sorted({*fix.state.pack.names(values.TECH_KIND), *seat.techs, *seat.hand}))
    if where == GONE:
        return _lose_tech(fix, seat, name)
    if len(seat.hand) + len(seat.techs) >= MAX_TECHS:
        raise Illegal(_("A seat has at most {most} techs.", most=MAX_TECHS))
    return _hold_tech(fix, seat, name) if where == IN_HAND else _build_tech(fix, seat, name, where)


def exhausted(fix: Correction) -> Words:
    seat = fix.seat()
    own = filter(None, [seat.faction, *seat.techs])
    name = fix.one_of("card", own, _("faction or built tech of {seat}'s", seat=seat.label))
    now = fix.one_of("state", _STATES, _("state of a card"))
    before = EXHAUSTED if name in seat.exhausted else READY
    said = changed(_("{seat}'s {card}", seat=seat.label, card=name), _STATES[before], _STATES[now])
    if now == READY:
        seat.ready(name)
    else:
        seat.exhausted.append(name)
    return said


def faction(fix: Correction) -> Words:
    """If another seat has it, the two swap."""
    seat = fix.seat()
    name = _name(fix, "faction", fix.state.pack.names(FACTION_EFFECT))
    card_questions.reading(fix.turn, name, "faction")
    swaps = [(seat, name), *((other, seat.faction) for other in fix.state.opponents(seat) if other.faction == name)]
    said = []
    for one, new in swaps:
        said.append(changed(_("{seat}'s faction", seat=one.label), one.faction or _("none"), new or _("none")))
        if one.faction in one.exhausted:
            one.ready(one.faction)
        one.faction = new
    return sentences(*said)


def reading(fix: Correction) -> Words:
    """This changes how the bot plays a tech or a faction."""
    techs, factions = fix.state.pack.names(TECH_EFFECT), fix.state.pack.names(FACTION_EFFECT)
    name = fix.one_of("card", [*techs, *factions], _("card whose words I know"))
    kind: CardKind = fix.turn.value(values.TECH_KIND, name) if name in techs else "faction"
    return card_questions.said_back(name, kind, card_questions.mend(fix.turn, name, kind))
