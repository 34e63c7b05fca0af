"""`show` posts what a command led to. A game's own slash commands reach it through `play`."""

from itertools import takewhile
from typing import Any

import discord

from bot.commands.play.owed import owing
from bot.commands.play.public import public_part
from bot.commands.replies.errors import UNDELIVERED
from bot.commands.replies.post import announce
from bot.commands.replies.reply import Reply, actor_of
from bot.service.by_post.orders import desk_of
from bot.service.play import ahead, looks, moves
from bot.service.play.match import Outcome
from bot.store.games import GameRow
from bot.views.controls import retry_rows
from bot.views.lobby import lobby_message
from bot.views.markdown import Markdown, joined
from bot.views.message import Card, Message
from bot.views.orders import offers_orders, orders_message, why_asked
from bot.views.turns import own_call, private_message, secret_cards, shown_call
from engine.core.errors import Refused
from engine.core.languages import speaking
from engine.core.phrases import Words, _
from engine.core.state import Command

DONE = _("Done.")


async def show(reply: Reply, outcome: Outcome | GameRow, by: int | None = None, *, apart: Words = "") -> None:
    """Post a committed change, and whatever is for the actor alone.

    `apart` is the private answer to a command whose options are secret.
    """
    reply.committed = True
    if isinstance(outcome, GameRow):
        await (reply.send if reply.interaction.message is None else reply.edit)(lobby_message(outcome))
        return
    if any(ahead.optional_steps(outcome.match.row, outcome.match.scene)):
        reply.client.look_at_timers()
    async with owing(reply.client, outcome) as receipt:
        private, by = private_part(reply, outcome), by or reply.actor.user_id
        has_secrets = private and outcome.public and any(one.secret for one in outcome.fresh)
        if (apart or has_secrets) and not reply.interaction.message:
            # Anyone can see the options of a slash command with a public reply, so the channel is told apart from it.
            await reply.send(private or Message(apart or DONE), private=True)
            await announce(reply, await public_part(reply.db, outcome, by))
            receipt.delivered = True
            return
        if reply.from_private:
            private = await replace_private(reply, private or (None if outcome.match.is_solo else Message(DONE)))
        if outcome.in_place:
            message = await public_part(reply.db, outcome, by)
            with speaking(message.language):
                message.content = joined([*_announcements(reply), message.content], "\n")
            await reply.edit(message)
        elif outcome.public:
            await reply.send(await public_part(reply.db, outcome, by))
        elif not reply.from_private:
            private = private or Message(DONE)
        receipt.delivered = True
        if private:
            await reply.send(private, private=True)


async def replace_private(reply: Reply, message: Message | None) -> Message | None:
    """Replace or dismiss the private message that was pressed. If that fails, return what is still to be said."""
    try:
        await (reply.edit(message) if message else reply.dismiss())
    except UNDELIVERED:
        return message
    return None


def _announcements(reply: Reply) -> list[Markdown]:
    """Return the pressed message's notices and pings, which an edit must not wipe out. Small print follows them."""
    lines = reply.pressed.content.splitlines() if reply.pressed else []
    return [Markdown(line) for line in takewhile(lambda line: not line.startswith("-#"), lines)]


def private_part(reply: Reply, outcome: Outcome) -> Message | None:
    """Return the actor's refused entries and secrets, and their next move if the channel's message lacks it.

    With nothing left to do, they are offered what can be decided ahead.
    """
    match = outcome.match
    cards = secret_cards(match, outcome.fresh, outcome.seat) if outcome.seat else []
    if refused := [event.text for event in outcome.fresh if event.kind == "refused"]:
        cards.append(Card(_("Not entered"), refused))
    own, desk = own_call(match, reply.actor), desk_of(match, reply.actor)
    is_free = own is None or (own.seat and own.seat not in own.call.waiting)
    if desk and is_free and desk.seat == outcome.seat and offers_orders(match) and desk.has_use:
        message = orders_message(desk)
        message.cards[:0] = cards
        return message
    cards += why_asked(desk) if desk else []
    answered = outcome.public or (match.is_solo and (outcome.in_place or bool(cards)) and not reply.from_private)
    if own and (shown_call(match) is None or not answered or own.standing_in):
        message = private_message(match, *own)
        message.cards[:0] = cards
        return message
    rows = retry_rows(own.call, match.row.id, match.row.revision) if own and refused else []
    return Message(cards=cards, rows=rows) if cards else None


async def play(interaction: discord.Interaction[Any], game: str, command: Command) -> None:
    """Send a command to the channel's game, and reply."""
    reply = Reply.to(interaction)
    name = interaction.command.qualified_name if interaction.command else command.name
    deed = _("{player} used /{command}.", command=name)
    await show(reply, await moves.send(reply.db, reply.actor, game, command, deed))


async def public_view(interaction: discord.Interaction[Any], game: str) -> Any:
    """Return the board of the channel's game for autocomplete, or None if that game is not being played."""
    try:
        match = await looks.current(interaction.client.database, actor_of(interaction))
    except Refused:
        return None
    return match.game.view(match.scene.shown_state) if match.row.game == game else None
