"""Discord does not tell the bot when somebody leaves a server. It asks when a request is held up by one of them."""

from collections.abc import Awaitable, Callable

import discord

from bot.commands.replies.reply import Reply
from bot.service.actor import HostOnly
from bot.service.play.consent import NeedsAgreement
from bot.service.starting import seats
from bot.views.markdown import mention
from bot.views.message import Message
from engine.core.phrases import _

UNKNOWN_MEMBER = 10007


async def _has_left(guild: discord.Guild, user_id: int) -> bool:
    try:
        await guild.fetch_member(user_id)
    except discord.HTTPException as error:
        return error.code == UNKNOWN_MEMBER
    return False


async def despite_departures(reply: Reply, request: Callable[[], Awaitable[None]]) -> None:
    """Carry out a request. If it needs the word of people who have left, carry it out again without them."""
    try:
        await request()
    except (HostOnly, NeedsAgreement) as refusal:
        row, guild = refusal.row, reply.client.get_guild(reply.actor.guild_id or 0)
        needed = {row.host_id, *(refusal.missing if isinstance(refusal, NeedsAgreement) else ())}
        departed = [user for user in needed if user and guild and await _has_left(guild, user)]
        if not departed or not reply.actor.takes_part(row):
            raise
        is_new_host = await seats.note_departed(reply.db, reply.actor, row.id, departed)
        try:
            await request()
        finally:
            if is_new_host:
                told = _("The host has left this server, so {player} is the host now.")
                await reply.send(Message(told.filled(player=mention(reply.actor.user_id))))
