"""Posting to a channel without an interaction to answer."""

import logging
from typing import Any

import discord

from bot.commands.replies.client import Client
from bot.commands.replies.errors import UNDELIVERED
from bot.commands.replies.names import named
from bot.commands.replies.reply import Reply, payloads
from bot.commands.replies.token import link_to_the_controls
from bot.service import privacy
from bot.store.removals import Place
from bot.views.message import Message
from engine.core.errors import Illegal

logger = logging.getLogger(__name__)


async def post(
    client: Client, channel_id: int, message: Message, permissions: discord.Permissions | None = None
) -> bool:
    """Send a message if the channel takes it. An archived thread is not cached, and sending reopens it."""
    try:
        channel = client.get_channel(channel_id) or await client.fetch_channel(channel_id)
        if not isinstance(channel, discord.abc.Messageable) or (isinstance(channel, discord.Thread) and channel.locked):
            return False
        guild: discord.Guild | None = getattr(channel, "guild", None)
        sends = payloads(await named(message, client, guild.id if guild else None), permissions)
        await link_to_the_controls(sends[0], [await channel.send(**send) for send in sends])
    except discord.NotFound:
        await privacy.take_stock(
            client.database, [], [Place(channel_id, "channel")], discord.utils.utcnow().timestamp()
        )
        return False
    except UNDELIVERED as error:
        logger.warning("channel %d: a message was not delivered: %s", channel_id, error)
        return False
    return True


async def announce(reply: Reply, message: Message) -> None:
    """Post in an interaction's channel, apart from the interaction if the bot may send messages there."""
    if not await post(reply.interaction.client, reply.actor.channel_id, message, reply.permissions):
        await reply.send(message)


async def open_thread(reply: Reply, channel: discord.TextChannel, name: str) -> discord.Thread:
    kind: Any = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
    try:
        return await channel.create_thread(name=name, type=kind, auto_archive_duration=10080)
    except discord.Forbidden:
        if reply.interaction.client.get_guild(channel.guild.id) is None:
            cause = "Only my commands are installed here. A manager can add me with the link from my operator"
        elif not reply.interaction.app_permissions.view_channel:
            cause = "I need the View Channel permission for that"
        else:
            cause = "I need the Create Public Threads permission for that"
        raise Illegal(f"{cause}. Or open a thread yourself.") from None
