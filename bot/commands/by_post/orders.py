"""This module handles /game orders, and the lists and buttons of a player's orders."""

from collections.abc import Callable
from functools import partial

from bot.commands.play.game import Interaction, group
from bot.commands.play.showing import show
from bot.commands.replies.reply import Reply
from bot.commands.replies.router import chosen, route
from bot.service.by_post import orders
from bot.service.by_post.orders import OrderDesk
from bot.service.play.match import Outcome
from bot.views.orders import orders_message
from engine.core.phrases import Words


async def _show(reply: Reply, desk: OrderDesk, round: int | None = None, page: int = 0, note: Words = "") -> None:
    message = orders_message(desk, round, page)
    message.content = note
    await (reply.edit(message) if reply.from_private else reply.send(message, private=True))


async def _change(
    reply: Reply, game_id: int, edit: Callable[[OrderDesk], None], round: int | None = None, page: int = 0
) -> None:
    try:
        changed = await orders.change(reply.db, reply.actor, game_id, edit)
    except orders.TooLate as late:
        await _show(reply, late.desk, round, page, late.words)
        return
    await (show(reply, changed) if isinstance(changed, Outcome) else _show(reply, changed, round, page))


@group.command(name="orders", description="Decide ahead in secret: your card's details, next cards, standing answers")
async def show_orders(interaction: Interaction) -> None:
    reply = Reply.to(interaction)
    await _show(reply, await orders.look(reply.db, reply.actor))


@route("my_orders")
async def my_orders(reply: Reply, game_id: int) -> None:
    await _show(reply, await orders.look(reply.db, reply.actor, game_id))


@route("orders")
async def turn_to(reply: Reply, game_id: int, round: int, page: int) -> None:
    await _show(reply, await orders.look(reply.db, reply.actor, game_id), round, page)


@route("detail")
async def detail(reply: Reply, game_id: int, round: int, page: int, key: str) -> None:
    await _change(reply, game_id, partial(orders.choose, round, key, chosen(reply)), round, page)


@route("queue")
async def queue(reply: Reply, game_id: int, round: int, key: str) -> None:
    await _change(reply, game_id, partial(orders.queue, key, chosen(reply)), round)


@route("withdraw")
async def withdraw(reply: Reply, game_id: int, key: str) -> None:
    await _change(reply, game_id, partial(orders.withdraw, key))


@route("confirm")
async def confirm(reply: Reply, game_id: int, key: str) -> None:
    await _change(reply, game_id, partial(orders.confirm, key))
