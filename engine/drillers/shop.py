"""The shop display, which the bot's reset turns thin out. Tracking its prices is optional."""

from collections.abc import Sequence

from engine.core.errors import Malformed
from engine.core.questions import Text
from engine.core.words import listed, plural
from engine.drillers import doubts
from engine.drillers.pieces import PAIRING, Mineral, read_numbers
from engine.drillers.state import DrillersState, DrillersTurn
from engine.drillers.values import DEAREST_CARD, LARGE_SHOP_CARDS, SHOP_CARDS, SHOP_GROWS_AT, printed

MAX_PRICE = 99


def size(state: DrillersState) -> int:
    large = state.deepest >= printed(state.pack, SHOP_GROWS_AT)
    return printed(state.pack, LARGE_SHOP_CARDS if large else SHOP_CARDS)


def read_prices(typed: object, most: int = 40) -> list[int]:
    prices = read_numbers(typed, "A credit cost", 0, MAX_PRICE)
    if len(prices) > most:
        raise Malformed(f"That is {len(prices)} prices, and there is room for {plural(most, 'card')}.")
    return sorted(prices)


def believed(turn: DrillersTurn, prices: Sequence[int], room: int) -> bool:
    """Whether prices are as a shop's usually are, or the player stands by them."""
    dearest, odd = printed(turn.state.pack, DEAREST_CARD), []
    if len(prices) < room:
        odd.append(f"That is {plural(len(prices), 'price')} for {plural(room, 'place')} in the shop.")
    if max(prices, default=0) > dearest:
        odd.append(f"{max(prices)} credits is above the dearest card that I know of, at {dearest}.")
    return not odd or doubts.confirmed(turn, f"prices {shown(prices)}", " ".join(odd))


def shown(prices: Sequence[int]) -> str:
    return ", ".join(map(str, prices)) or "none"


def grow(turn: DrillersTurn, opened: int) -> None:
    state = turn.state
    if opened == printed(state.pack, SHOP_GROWS_AT):
        turn.do(
            f"Fill the shop up to {size(state)} cards.", story=turn.story(f"The shop grows to {size(state)} cards.")
        )
        state.refill_due = state.shop is not None


def discard(turn: DrillersTurn, minerals: Sequence[Mineral]) -> None:
    """RST-2: one price is cleared for each mineral, in turn, and then the gaps are refilled."""
    state = turn.state
    cleared: list[str] = []
    for mineral in minerals:
        pick, end = (min, "lowest") if mineral in PAIRING else (max, "highest")
        if end in cleared and not turn.settings.discards_in_turn:
            continue
        if cleared and not turn.settings.refills_once:
            _call_for_a_refill(turn)
            refill(turn)
        if state.shop is None:
            price = f"the {end} credit cost{' that is left' * (end in cleared and turn.settings.refills_once)}"
            text = f"For the {mineral}, discard every shop card at {price}. Ignore battery costs."
            turn.do(text, "RST-2", story=turn.story(f"For the {mineral}, the shop loses its cards at {price}."))
        elif state.shop:
            cost = pick(state.shop)
            cards = "the shop card" if (count := state.shop.count(cost)) == 1 else f"the {count} shop cards"
            lost = f"{cards} at {plural(cost, 'credit')}, the {end} price"
            told = turn.story(f"For the {mineral}, the bot discards {lost}.")
            turn.do(f"For the {mineral}, discard {lost}.", "RST-2", story=told)
            state.shop = [other for other in state.shop if other != cost]
        else:
            turn.note(f"The shop has no card left to discard for the {mineral}.", "RST-2")
        cleared.append(end)
    if turn.settings.discards_in_turn and turn.settings.refills_once:
        turn.why("RST-2", "The discards happen in turn, before one refill.", ruling=True, minor=len(set(cleared)) > 1)
    _call_for_a_refill(turn)


def _call_for_a_refill(turn: DrillersTurn) -> None:
    turn.do("Refill the shop.", "RST-2", story=turn.story("The shop is refilled."))
    turn.state.refill_due = turn.state.shop is not None


def _ask_dealt(turn: DrillersTurn, left: list[int], gaps: int) -> list[int]:
    text = f"Give the credit cost of the {plural(gaps, 'card')} just dealt to the shop."
    text += f" Still there: {listed(left)}." if left else ""
    while True:
        id, hint = turn.unique("shop:dealt"), "One number a card, or none"
        field = Text(id, "Credit costs", lambda raw: read_prices(raw, gaps), hint)
        dealt: list[int] = turn.ask(text, field, topic="shop", about=gaps)
        if believed(turn, dealt, gaps):
            return dealt


def refill(turn: DrillersTurn) -> None:
    """Learn the prices of the cards that were dealt. With no box, make them up."""
    state = turn.state
    state.refill_due = False
    if state.shop is None or (gaps := size(state) - len(state.shop)) <= 0:
        return
    if not state.has_table:
        dealt = sorted(state.random.below("shop", printed(state.pack, DEAREST_CARD) + 1) for _ in range(gaps))
    else:
        dealt = _ask_dealt(turn, state.shop, gaps)
    state.shop = sorted(state.shop + dealt)
    turn.note(f"Shop prices: {shown(state.shop)}.", reveals=not state.has_table)
