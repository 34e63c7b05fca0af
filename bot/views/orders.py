"""A player's orders and standing answers, as a private message in which each choice is saved at once."""

from collections.abc import Sequence

from discord.ui import Button

from bot.service.by_post.orders import HABITS, Desk, key_of
from bot.service.play.match import Match
from bot.views.controls import select_options
from bot.views.markdown import Markdown, escape
from bot.views.message import Card, Item, Message, button, clip, select
from engine.core.orders import CardOrder, Details, Orders
from engine.core.questions import Choice, Several

MAX_ROWS = MAX_IN_A_ROW = 5
LISTS_A_PAGE = 3
"""One more row queues a card, and the last holds the buttons."""


def _name(order: CardOrder) -> str:
    return f"Round {order.round}: {order.card.capitalize()}"


def _ids(chosen: str | list[str] | None) -> list[str]:
    return [chosen] if isinstance(chosen, str) else chosen or []


def _said(fields: Sequence[Choice | Several], given: Details) -> list[str]:
    """What was chosen, in its options' words where they are still offered."""
    by_id, lines = {field.id: field for field in fields}, list[str]()
    for id, chosen in given.items():
        labels = {option.id: option.label for option in by_id[id].options} if id in by_id else {}
        subject = by_id[id].label if id in by_id else id
        lines.append(escape(f"{subject}: {', '.join(str(labels.get(one, one)) for one in _ids(chosen))}"))
    return lines


def why_asked(desk: Desk) -> list[Card]:
    """Why the game waits for a player who had decided ahead."""
    now = desk.picked[0]
    lines = [
        f"Your order for {_name(one)} has not run. {one.held}"
        for one in desk.book.orders
        if one.held and one.round <= now + 1
    ]
    lines += [
        f"Your queued {one.card.capitalize()} was dropped from round {one.round}. {one.held}"
        for one in desk.book.dropped
    ]
    return [Card("Why I ask", [escape(line) for line in lines])] * bool(lines)


def offers_orders(match: Match) -> bool:
    """Alone, nobody is kept waiting, and /game orders is enough."""
    return len(match.row.seated) > 1 and match.row.status == "live" and type(match.game.orders) is not Orders


def with_orders_button(rows: list[list[Item]], match: Match) -> list[list[Item]]:
    """Everyone gets the same button, so it does not tell who has given any."""
    mine = button("My orders", "my_orders", match.row.id)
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


def _summary(desk: Desk, shown: CardOrder | None, orders: list[CardOrder]) -> Card:
    lines: list[str] = []
    for order in orders:
        fields = desk.details(order)
        lines.append(Markdown(f"**{escape(_name(order))}**" + " (on hold)" * bool(order.held)))
        lines[-1] += " ↓ the lists below" * (order is shown and bool(fields) and len(orders) > 1)
        lines += [Markdown(f"• {line}") for line in _said(fields, order.details)]
        if order is shown and fields and not order.details:
            lines.append("Choose below, and nobody waits for you at its turn.")
    if desk.next_card and not desk.book.orders:
        lines.append("Queue your next card, and I pick it for you when its round comes.")
    return Card("Your orders", [*lines, Markdown("-# All optional and secret. Change them until they run.")])


def orders_message(desk: Desk, round: int | None = None, page: int = 0) -> Message:
    """The lists of one round's order, or of the standing answers. With no round, the first that has any."""
    game_id, orders = desk.match.row.id, desk.orders
    order = next((one for one in orders if one.round == round), None) or next(
        (one for one in orders if desk.details(one)), next(iter(orders), None)
    )
    if round == HABITS or not (order or desk.next_card):
        return _habits_message(desk, page)
    rows, buttons = _page(desk, order.round, desk.details(order), order.details, page) if order else ([], [])
    if desk.next_card:
        free, cards = desk.next_card
        rows.append(_list(cards, [], "queue", game_id, free, key_of(cards), least=1))
    if any(one.held for one in orders):
        buttons.append(button("Go ahead", "confirm", game_id, primary=True))
    if order and len(orders) > 1:
        following = orders[(orders.index(order) + 1) % len(orders)]
        buttons.append(button(f"Edit round {following.round}", "orders", game_id, following.round, 0))
    if order in desk.book.orders and order:
        verb = "Clear" if order.round == desk.picked[0] else "Unqueue"
        buttons.append(button(f"{verb} {order.card.capitalize()}", "withdraw", game_id, order.round))
    buttons += [button("Standing answers", "orders", game_id, HABITS, 0)] * bool(desk.habits)
    buttons += [button("Board", "board", game_id)] * (len(buttons) < MAX_IN_A_ROW)
    summary = _summary(desk, order, orders)
    return Message(cards=[*why_asked(desk), summary], rows=[*rows, buttons])


def _page(
    desk: Desk, round: int, fields: Sequence[Choice | Several], given: Details, page: int
) -> tuple[list[list[Item]], list[Item]]:
    game_id, pages = desk.match.row.id, max(1, -(-len(fields) // LISTS_A_PAGE))
    page %= pages
    rows = [
        _list(field, _ids(given.get(field.id)), "detail", game_id, round, page, key_of(field))
        for field in fields[page * LISTS_A_PAGE : (page + 1) * LISTS_A_PAGE]
    ]
    more = button(f"More ({page + 1} of {pages})", "orders", game_id, round, page + 1, primary=page + 1 < pages)
    return rows, [more] * (pages > 1)


def _habits_message(desk: Desk, page: int) -> Message:
    given: Details = {field.id: desk.book.habits.get(field.id, field.default or "") for field in desk.habits}
    rows, buttons = _page(desk, HABITS, desk.habits, given, page)
    lines: list[str] = [Markdown(f"• {line}") for line in _said(desk.habits, given)]
    lines.append(Markdown("-# These hold until you change them. An optional step never keeps the others waiting."))
    buttons.append(button("My orders", "my_orders", desk.match.row.id))
    return Message(cards=[Card("Your standing answers", lines)], rows=[*rows, buttons])
