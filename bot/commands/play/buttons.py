"""These handlers answer the buttons and lists of a game."""

from functools import partial

from bot.commands.play.forms import open_own_form, show_press, ticket_of
from bot.commands.play.showing import show
from bot.commands.replies import taps
from bot.commands.replies.drafts import draft_of
from bot.commands.replies.reply import Reply
from bot.commands.replies.router import chosen, route
from bot.service.by_post.orders import desk_of
from bot.service.heavy import off_the_loop
from bot.service.play import history, looks, moves
from bot.service.play.history import ENDED
from bot.service.play.match import Match, Outcome, Stale
from bot.service.starting import lobby, seats
from bot.views.board import board_in_words, board_message
from bot.views.markdown import mention
from bot.views.message import Card, Message, button
from bot.views.orders import offers_orders, why_asked, with_orders_button
from bot.views.turns import own_call, private_instructions, private_message
from bot.views.why import why_message
from engine.core.phrases import _

NOTHING_WAITS = _("Nothing waits for you now.")


async def _answer(reply: Reply, game_id: int, revision: int, key: str, options: list[int]) -> None:
    ticket = ticket_of(reply, game_id, revision, key)
    await show_press(reply, await moves.answer(reply.db, reply.actor, ticket, {0: options}))


@route("offer")
async def offer(reply: Reply, game_id: int, revision: int, key: str, index: int) -> None:
    """A double tap's second half gets no reply, which would push the turn out of view."""
    ticket = ticket_of(reply, game_id, revision, key)
    try:
        if taps.is_on_unseen_turn(reply) and await moves.is_next(reply.db, reply.actor, ticket, index):
            await reply.defer()
            return
        outcome = await moves.press(reply.db, reply.actor, ticket, index, None)
    except Stale as stale:
        if not taps.repeats_last_press(reply, stale):
            raise
        await reply.defer()
    else:
        await show_press(reply, outcome)


@route("menu")
async def menu(reply: Reply, game_id: int, revision: int, key: str, index: int) -> None:
    ticket = ticket_of(reply, game_id, revision, key)
    await show_press(reply, await moves.press(reply.db, reply.actor, ticket, index, chosen(reply)))


@route("option")
async def option(reply: Reply, game_id: int, revision: int, key: str, index: int) -> None:
    await _answer(reply, game_id, revision, key, [index])


@route("choose")
async def choose(reply: Reply, game_id: int, revision: int, key: str, _which_select: str) -> None:
    await _answer(reply, game_id, revision, key, chosen(reply))


@route("cancel")
async def cancel(reply: Reply, game_id: int, revision: int, key: str) -> None:
    await show(reply, await moves.cancel(reply.db, reply.actor, ticket_of(reply, game_id, revision, key)))


def own_message(reply: Reply, match: Match, *, with_call: bool = True) -> Message | None:
    """Return a message with a person's secrets, and what waits for them."""
    own = own_call(match, reply.actor)
    message = private_message(match, *own) if own and (with_call or own.standing_in) else Message()
    player = match.row.player(reply.actor.user_id)
    if player and player.seat and (secrets := match.game.secrets(match.scene.state, player.seat)):
        message.cards.insert(0, Card(_("Only you see this"), [*secrets]))
    if desk := desk_of(match, reply.actor):
        message.cards[:0] = why_asked(desk)
        if offers_orders(match) and desk.has_use:
            message.rows = with_orders_button(message.rows, match)
            message.cards = message.cards or [Card(lines=[NOTHING_WAITS])]
    return message if message.cards else None


@route("mine")
async def mine(reply: Reply, game_id: int) -> None:
    match = await looks.current(reply.db, reply.actor, game_id)
    key = await open_own_form(reply, match, lambda: private_instructions(match, reply.actor))
    await reply.send(own_message(reply, match) or Message(NOTHING_WAITS), private=True)
    if key:
        draft_of(reply, game_id, key).screen = reply.screen


async def explanation(reply: Reply, game_id: int | None, first: int | None, last: int | None, *, full: bool) -> Message:
    match = await looks.current(reply.db, reply.actor, game_id)
    events, turns = await looks.explained(reply.db, reply.actor, game_id, first, last)
    return await off_the_loop(partial(why_message, match, events, turns, full=full))


@route("why")
async def why(reply: Reply, game_id: int, first: int, last: int) -> None:
    await reply.send(await explanation(reply, game_id, first, last, full=False), private=True)


@route("sieve")
async def sieve(reply: Reply, game_id: int, first: int, last: int) -> None:
    await reply.send(await explanation(reply, game_id, first, last, full=True), private=True)


@route("board")
async def board(reply: Reply, game_id: int) -> None:
    await reply.defer()
    async with reply.client.boards_in_hand:
        match = await looks.current(reply.db, reply.actor, game_id)
        message = await board_message(match)
    if own := own_message(reply, match, with_call=False):
        message.cards += own.cards
        message.rows += own.rows
    await reply.send(message, private=True)


@route("board_words")
async def board_words(reply: Reply, game_id: int, part: str) -> None:
    match = await looks.current(reply.db, reply.actor, game_id)
    await reply.send(await board_in_words(match, part), private=True)


@route("undo")
async def undo(reply: Reply, game_id: int, revision: int) -> None:
    await show(reply, await history.undo(reply.db, reply.actor, game_id, revision))


@route("join")
async def join(reply: Reply, game_id: int) -> None:
    await take_seat(reply, game_id, None)


@route("seat")
async def seat(reply: Reply, game_id: int, wanted: str) -> None:
    await take_seat(reply, game_id, wanted)


async def take_seat(reply: Reply, game_id: int | None, wanted: str | None) -> None:
    try:
        await show(reply, await seats.join(reply.db, reply.actor, game_id, wanted))
    except seats.WhichSeat as which:
        buttons = [button(one.name, "seat", which.game_id, one.id) for one in which.seats]
        await reply.send(Message(which.words, rows=[row for row in (buttons[:5], buttons[5:]) if row]), private=True)


@route("leave")
async def leave(reply: Reply, game_id: int) -> None:
    await show(reply, await seats.leave(reply.db, reply.actor, game_id))


@route("start")
async def start(reply: Reply, game_id: int) -> None:
    await show_press(reply, await lobby.start(reply.db, reply.actor, game_id))


async def show_end(reply: Reply, outcome: Outcome | None, by: int) -> None:
    if outcome is None:
        await reply.send(Message(ENDED.filled(player=mention(by))))
    else:
        await show(reply, outcome, by)
