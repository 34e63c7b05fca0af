"""This module shows a player's orders and standing answers in a private message, which saves each choice at once."""

from collections.abc import Sequence

from discord.ui import Button

from bot.service.by_post.orders import HABITS, OrderDesk, held_key, list_key, order_key, queue_key
from bot.service.play.match import Match
from bot.views.controls import select_options
from bot.views.markdown import bold, joined, marked, small
from bot.views.message import Card, Item, Message, button, clip, select
from engine.core.orders import CardOrder, Details, Orders
from engine.core.phrases import Words, _, all_of, in_turn, sentences
from engine.core.questions import Choice, Several

MAX_ROWS = MAX_IN_A_ROW = 5
LISTS_A_PAGE = 3
"""One more row queues a card, and the last holds the buttons."""


def _name(desk: OrderDesk, order: CardOrder) -> Words:
    return _("Round {round}: {card}", round=order.round, card=desk.card_name(order))


def _ids(chosen: str | list[str] | None) -> list[str]:
    return [chosen] if isinstance(chosen, str) else chosen or []


def _said(fields: Sequence[Choice | Several], given: Details) -> list[Words]:
    """Return what was chosen, in its options' words where they are still offered."""
    by_id, lines = {field.id: field for field in fields}, list[Words]()
    for id, chosen in given.items():
        labels = {option.id: option.label for option in by_id[id].options} if id in by_id else {}
        values = in_turn(labels.get(one, one) for one in _ids(chosen))
        lines.append(joined(["•", _("{name}: {value}", name=by_id[id].label if id in by_id else id, value=values)]))
    return lines


def why_asked(desk: OrderDesk) -> list[Card]:
    """Say why the game waits for a player who had decided ahead."""
    now = desk.picked[0]
    held = [one for one in desk.book.orders if one.held and one.round <= now + 1]
    lines = [sentences(_("Your order for {order} has not run.", order=_name(desk, one)), one.held) for one in held]
    for one in desk.book.dropped:
        dropped = _("Your queued {card} was dropped from round {round}.", card=desk.card_name(one), round=one.round)
        lines.append(sentences(dropped, one.held))
    return [Card(_("Why I ask"), [*lines])] * bool(lines)


def offers_orders(match: Match) -> bool:
    """Alone, nobody is kept waiting, and /game orders is enough."""
    return len(match.row.seated) > 1 and match.row.status == "live" and type(match.game.orders) is not Orders


def with_orders_button(rows: list[list[Item]], match: Match) -> list[list[Item]]:
    """Everyone gets the same button, so it does not tell who has given any."""
    mine = button(_("My orders"), "my_orders", match.row.id)
    if rows and isinstance(rows[-1][0], Button) and len(rows[-1]) < MAX_IN_A_ROW:
        return [*rows[:-1], [*rows[-1], mine]]
    return [*rows, [mine]][:MAX_ROWS]


def _list(field: Choice | Several, chosen: list[str], *parts: object, least: int = 0) -> list[Item]:
    """A closed list shows only its choice, so that repeats the list's label. Values differ from list to list."""
    options = select_options(field.options, 0, chosen)
    for option in options:
        option.value = f"{option.value}@{parts[-1]}.{'.'.join(map(str, parts[2:-1]))}"
        if option.default and isinstance(field, Choice):
            option.label = clip(f"{option.label} · {field.label}", 100)
    return [select(field.label, options, *parts, least=least, most=field.limit if isinstance(field, Several) else 1)]


def _order_lines(desk: OrderDesk, order: CardOrder, *, is_below: bool) -> list[Words]:
    name = bold(_name(desk, order))
    title = _("{order} (on hold)", order=name) if order.held else name
    lines = [joined([title, _("↓ the lists below") if is_below else ""]), *_said(desk.details(order), order.details)]
    if order in desk.book.orders and (lacking := desk.lacking(order)):
        needs = all_of(_("“{words}”", words=field.label) for field in lacking)
        lines.append(marked(_("**Not complete**, so the game will stop and ask you. It needs {lists}.", lists=needs)))
    return lines


def _summary(desk: OrderDesk, shown: CardOrder | None, orders: list[CardOrder]) -> Card:
    lines: list[Words] = []
    if shown and desk.details(shown) and not shown.details:
        lines.append(_("Choose below what your card is to do, and nobody waits for you at its turn."))
    for order in orders:
        is_below = order is shown and bool(desk.details(order)) and len(orders) > 1
        lines += _order_lines(desk, order, is_below=is_below)
    if any(order.held for order in orders):
        lines.append(_("An order on hold does not run until you press Go ahead, or change it."))
    if desk.next_card and not desk.book.orders:
        lines.append(_("Queue your next card, and I pick it for you when its round comes."))
    hint = small(_("All of this is optional and secret. You can change it until it runs."))
    return Card(_("Your orders"), [*lines, hint])


def orders_message(desk: OrderDesk, round: int | None = None, page: int = 0) -> Message:
    """Show the lists of one round's order, or of the standing answers. With no round, the first that has any."""
    game_id, orders = desk.match.row.id, desk.orders
    order = next((one for one in orders if one.round == round), None) or next(
        (one for one in orders if desk.details(one)), next(iter(orders), None)
    )
    if round == HABITS or not (order or desk.next_card):
        return _habits_message(desk, page)
    rows, buttons = _page(desk, order, order.details, page) if order else ([], [])
    if desk.next_card:
        free, cards = desk.next_card
        rows.append(_list(cards, [], "queue", game_id, free, queue_key(desk, cards), least=1))
    if any(one.held for one in orders):
        buttons.append(button(_("Go ahead"), "confirm", game_id, held_key(desk), primary=True))
    if order and len(orders) > 1:
        following = orders[(orders.index(order) + 1) % len(orders)].round
        buttons.append(button(_("Edit round {round}", round=following), "orders", game_id, following, 0))
    if order and order in desk.book.orders:
        label = _("Clear {card}") if order.round == desk.picked[0] else _("Unqueue {card}")
        buttons.append(button(label.filled(card=desk.card_name(order)), "withdraw", game_id, order_key(order)))
    buttons += [button(_("Standing answers"), "orders", game_id, HABITS, 0)] * bool(desk.habits)
    buttons += [button(_("Board"), "board", game_id)] * (len(buttons) < MAX_IN_A_ROW)
    return Message(cards=[*why_asked(desk), _summary(desk, order, orders)], rows=[*rows, buttons])


def _page(desk: OrderDesk, order: CardOrder | None, shown: Details, page: int) -> tuple[list[list[Item]], list[Item]]:
    """Return a page of an order's lists or, with no order, of the standing answers."""
    fields, given = (desk.details(order), order.details) if order else (desk.habits, desk.book.habits)
    round, card = (order.round, order.card) if order else (HABITS, "")
    game_id, pages = desk.match.row.id, max(1, -(-len(fields) // LISTS_A_PAGE))
    page %= pages
    rows = [
        _list(field, _ids(shown.get(field.id)), "detail", game_id, round, page, list_key(field, card, given))
        for field in fields[page * LISTS_A_PAGE : (page + 1) * LISTS_A_PAGE]
    ]
    label = _("More ({page} of {pages})", page=page + 1, pages=pages)
    return rows, [button(label, "orders", game_id, round, page + 1, primary=page + 1 < pages)] * (pages > 1)


def _habits_message(desk: OrderDesk, page: int) -> Message:
    shown: Details = {field.id: desk.book.habits.get(field.id, field.default or "") for field in desk.habits}
    rows, buttons = _page(desk, None, shown, page)
    lines = [_("Choose once, and I answer these for you until you change them."), *_said(desk.habits, shown)]
    buttons.append(button(_("My orders"), "my_orders", desk.match.row.id))
    return Message(cards=[Card(_("Your standing answers"), lines)], rows=[*rows, buttons])
