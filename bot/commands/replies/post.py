"""The bot posts to a channel by itself here, with no interaction to answer."""

import logging
from typing import Any

import discord

from bot.commands.replies import late_pictures
from bot.commands.replies.client import Client
from bot.commands.replies.errors import UNDELIVERED
from bot.commands.replies.names import named
from bot.commands.replies.payloads import MessagePage, payloads
from bot.commands.replies.permissions import NOT_A_MEMBER, is_member, lacking_to_post, need, own_permissions
from bot.commands.replies.reply import Reply
from bot.commands.replies.token import link_to_the_controls
from bot.service import privacy
from bot.service.play import looks
from bot.store.removals import Place
from bot.views.message import Message
from engine.core.errors import Illegal
from engine.core.languages import in_force, speaking
from engine.core.phrases import _

logger = logging.getLogger(__name__)


async def _send(channel: discord.abc.Messageable, page: MessagePage) -> discord.Message:
    sent = await channel.send(**page)
    late_pictures.follow(page, sent)
    return sent


async def post(
    client: Client, channel_id: int, message: Message, permissions: discord.Permissions | None = None
) -> bool:
    """Send a message if the channel takes it. An archived thread is not cached, and sending reopens it."""
    now = discord.utils.utcnow().timestamp()
    game = None if message.language else await looks.glance(client.database, channel_id, now)
    try:
        channel = client.get_channel(channel_id) or await client.fetch_channel(channel_id)
        if not isinstance(channel, discord.abc.Messageable) or (isinstance(channel, discord.Thread) and channel.locked):
            return False
        guild: discord.Guild | None = getattr(channel, "guild", None)
        with speaking(message.language or (game.language if game else in_force())):
            message = await named(message, client, guild.id if guild else None)
            sends = payloads(message, permissions or own_permissions(channel))
        await link_to_the_controls(sends[0], [await _send(channel, send) for send in sends])
    except discord.NotFound:
        await privacy.take_stock(client.database, [], [Place(channel_id, "channel")], now)
        return False
    except UNDELIVERED as error:
        logger.warning("channel %d: a message was not delivered: %s", channel_id, error)
        return False
    return True


async def announce(reply: Reply, message: Message) -> None:
    """Post in an interaction's channel, apart from the interaction if the bot may send messages there."""
    if not await post(reply.client, reply.actor.channel_id, message, reply.permissions):
        await reply.send(message)


async def open_thread(reply: Reply, channel: discord.TextChannel, name: str) -> discord.Thread:
    """A thread is opened only if the bot could also post in it."""
    permissions, create = reply.interaction.app_permissions, _("Create Public Threads")
    advice = _("Or open a thread yourself, and start the game there.")
    if not is_member(reply.interaction):
        raise Illegal(NOT_A_MEMBER, advice=advice)
    if lacking := lacking_to_post(permissions, in_thread=True) + [create] * (not permissions.create_public_threads):
        raise Illegal(need(lacking), advice=advice)
    kind: Any = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
    try:
        return await channel.create_thread(name=name, type=kind, auto_archive_duration=10080)
    except discord.Forbidden:
        raise Illegal(
            need([create]) if reply.client.get_guild(channel.guild.id) else NOT_A_MEMBER, advice=advice
        ) from None
