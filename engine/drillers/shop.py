"""This module handles the shop display, which the bot's reset turns thin out. Tracking its prices is optional."""

from collections.abc import Sequence

from engine.api import Malformed, Phrase, Text, _, n_, sentences, show
from engine.drillers import doubts, wording
from engine.drillers.pieces import PAIRING, Mineral, read_numbers
from engine.drillers.state import DrillersState, DrillersTurn
from engine.drillers.values import DEAREST_CARD, LARGE_SHOP_CARDS, SHOP_CARDS, SHOP_GROWS_AT, printed

MAX_PRICE = 99


def size(state: DrillersState) -> int:
    large = state.deepest >= printed(state.pack, SHOP_GROWS_AT)
    return printed(state.pack, LARGE_SHOP_CARDS if large else SHOP_CARDS)


def read_prices(typed: object, most: int = 40) -> list[int]:
    prices = read_numbers(typed, _("A credit cost"), 0, MAX_PRICE)
    if len(prices) > most:
        raise Malformed(
            _("That is {number} prices, and there is room for {cards}.", number=len(prices), cards=wording.cards(most))
        )
    return sorted(prices)


def believed(turn: DrillersTurn, prices: Sequence[int], room: int) -> bool:
    """Return whether prices are as a shop's usually are, or the player stands by them."""
    dearest, odd = printed(turn.state.pack, DEAREST_CARD), []
    if len(prices) < room:
        few = n_("That is {count} price for {cards}.", "That is {count} prices for {cards}.", len(prices))
        odd.append(few.filled(cards=wording.cards(room)))
    if max(prices, default=0) > dearest:
        odd.append(
            _(
                "{price} is above the dearest card that I know of, which costs {dearest}.",
                price=max(prices),
                dearest=dearest,
            )
        )
    return not odd or doubts.confirmed(turn, f"prices {show(list(prices))}", sentences(*odd))


def grow(turn: DrillersTurn, opened: int) -> None:
    state = turn.state
    if opened == printed(state.pack, SHOP_GROWS_AT):
        reason = _("It grows when floor {floor} opens.", floor=opened)
        turn.do(_("The shop grows to {cards}.", cards=wording.cards(size(state))), because=reason)
        state.refill_due = state.shop is not None


def _unpriced(*, cheapest: bool, again: bool) -> Phrase:
    if cheapest and again:
        return _("The bot discards every shop card at the lowest credit cost that is left.")
    if cheapest:
        return _("The bot discards every shop card at the lowest credit cost. Batteries do not count.")
    if again:
        return _("The bot discards every shop card at the highest credit cost that is left.")
    return _("The bot discards every shop card at the highest credit cost. Batteries do not count.")


def discard(turn: DrillersTurn, minerals: Sequence[Mineral]) -> None:
    """RST-2: One price is cleared for each mineral, in turn, and then the gaps are refilled."""
    state, settings = turn.state, turn.state.settings
    cleared: list[bool] = []
    for mineral in minerals:
        cheapest = mineral in PAIRING
        if cheapest in cleared and not settings.discards_in_turn:
            continue
        if cleared and not settings.refills_once:
            _call_for_a_refill(turn)
            refill(turn)
        reason = _("It took {mineral}, and a gem clears the highest price.")
        reason = _("It took {mineral}, and silver or gold clears the lowest price.") if cheapest else reason
        reason = reason.filled(mineral=wording.amount(mineral))
        if state.shop is None:
            again = cheapest in cleared and settings.refills_once
            turn.do(_unpriced(cheapest=cheapest, again=again), "RST-2", because=reason)
        elif state.shop:
            cost = min(state.shop) if cheapest else max(state.shop)
            text = n_(
                "The bot discards the shop card that costs {price}.",
                "The bot discards the {count} shop cards that cost {price}.",
                state.shop.count(cost),
                price=wording.credits_(cost),
            )
            state.shop = [other for other in state.shop if other != cost]
            turn.do(text, "RST-2", because=reason)
        else:
            turn.note(_("The shop has no card left for the bot to discard."), "RST-2", because=reason)
        cleared.append(cheapest)
    if settings.discards_in_turn and settings.refills_once:
        in_turn = _("The discards happen one after the other, before a single refill.")
        turn.why("RST-2", in_turn, ruling=True, minor=len(set(cleared)) > 1)
    _call_for_a_refill(turn)


def _call_for_a_refill(turn: DrillersTurn) -> None:
    turn.do(_("The shop is refilled."), "RST-2", because=_("New cards replace those that the bot discards."))
    turn.state.refill_due = turn.state.shop is not None


def _ask_dealt(turn: DrillersTurn, left: list[int], gaps: int) -> list[int]:
    text = n_(
        "Give the credit cost of the card just dealt to the shop.",
        "Give the credit costs of the {count} cards just dealt to the shop.",
        gaps,
    )
    text = sentences(text, _("These are still there: {prices}.", prices=wording.numbers(left)) if left else "")
    while True:
        id, hint = turn.unique("shop:dealt"), _("One number a card, or none")
        field = Text(id, _("Credit costs"), lambda raw: read_prices(raw, gaps), hint)
        dealt: list[int] = turn.ask(text, field, topic="shop", about=gaps, title=_("New shop cards"))
        if believed(turn, dealt, gaps):
            return dealt


def refill(turn: DrillersTurn) -> None:
    """Learn the prices of the cards that were dealt. With no box, make them up."""
    state = turn.state
    state.refill_due = False
    if state.shop is None or (gaps := size(state) - len(state.shop)) <= 0:
        return
    if not state.has_table:
        dealt = sorted(state.random.below("shop", printed(state.pack, DEAREST_CARD) + 1) for _gap in range(gaps))
    else:
        dealt = _ask_dealt(turn, state.shop, gaps)
    if state.shop is not None:  # Its prices may have been given, or switched off, at the question.
        state.shop = sorted(state.shop + dealt[: size(state) - len(state.shop)])
        turn.note(_("Shop prices: {prices}.", prices=wording.numbers(state.shop)), reveals=not state.has_table)
