"""Posting to a channel without an interaction to answer."""

import logging
from typing import TYPE_CHECKING

import discord

from bot.commands.errors import UNDELIVERED
from bot.commands.reply import Reply, payloads
from bot.service import privacy
from bot.store.removals import Place
from bot.views.message import Message

if TYPE_CHECKING:
    from bot.client import AutomaBot

logger = logging.getLogger(__name__)


async def post(
    client: "AutomaBot", channel_id: int, message: Message, permissions: discord.Permissions | None = None
) -> bool:
    """Send a message if the channel takes it. An archived thread is not cached, and sending reopens it."""
    try:
        channel = client.get_channel(channel_id) or await client.fetch_channel(channel_id)
        if not isinstance(channel, discord.abc.Messageable) or (isinstance(channel, discord.Thread) and channel.locked):
            return False
        for send in payloads(message, permissions):
            await channel.send(**send)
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
