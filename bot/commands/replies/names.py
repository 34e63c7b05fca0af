"""This module names people and channels. In an embed, a mention is a bare number to a client that has not met its
subject.
"""

import asyncio
import re
from contextlib import suppress

import aiohttp
import discord
from msgspec.structs import replace

from bot.commands.replies.memory import Recent
from bot.views.markdown import Markdown, escape
from bot.views.message import Message
from engine.core.phrases import Words, _

PATIENCE = 0.8
"""The bot waits this many seconds for Discord, which allows three for the whole reply."""
_MENTION = re.compile(r"(?<!\\)<[@#]\d+>")
_NO_ANSWER = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)

NAMES = Recent[str]()
"""This holds the names by user and server."""

Reader = discord.Member | discord.User | None


def note_names(interaction: discord.Interaction[discord.Client]) -> None:
    """Every interaction names its sender, which spares asking."""
    NAMES.put(interaction.client, (interaction.user.id, interaction.guild_id), interaction.user.display_name)


async def named(message: Message, client: discord.Client, guild_id: int | None, reader: Reader = None) -> Message:
    """Return the message with names in its cards. With no `reader`, it is for everyone in the server."""
    found = list({one for card in message.cards for line in card.lines for one in _MENTION.findall(escape(line))})
    if not found:
        return message
    asked = [
        _person(client, guild_id, int(one[2:-1]))
        if one[1] == "@"
        else _channel(client, guild_id, int(one[2:-1]), reader)
        for one in found
    ]
    names = dict(zip(found, await asyncio.gather(*asked), strict=True))
    cards = [
        replace(card, lines=[Markdown(_MENTION.sub(lambda one: names[one[0]], escape(line))) for line in card.lines])
        for card in message.cards
    ]
    return replace(message, cards=cards)


async def _person(client: discord.Client, guild_id: int | None, user_id: int) -> str:
    name = NAMES.get(client, (user_id, guild_id))
    if name is None:
        with suppress(*_NO_ANSWER):
            async with asyncio.timeout(PATIENCE):
                name = NAMES.put(client, (user_id, guild_id), await _ask(client, guild_id, user_id))
    return escape(name or _("Someone"))


async def _ask(client: discord.Client, guild_id: int | None, user_id: int) -> str:
    """Return a person's name in the server or, if they have left it, their own name."""
    if guild := client.get_guild(guild_id or 0):
        with suppress(discord.NotFound):
            return (await guild.fetch_member(user_id)).display_name
    return (await client.fetch_user(user_id)).display_name


async def _channel(client: discord.Client, guild_id: int | None, channel_id: int, reader: Reader) -> str:
    """Return a link, which names the channel only to someone who can see it."""
    channel = client.get_channel(channel_id)
    if guild_id and channel is None:  # An archived thread is not cached.
        with suppress(*_NO_ANSWER):
            async with asyncio.timeout(PATIENCE):
                channel = await client.fetch_channel(channel_id)
    name: Words = _("a channel") if guild_id else _("this DM")
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        viewer = reader if isinstance(reader, discord.Member) else channel.guild.default_role
        hidden = isinstance(channel, discord.Thread) and (channel.is_private() or channel.parent is None)
        seen = viewer and not hidden and channel.permissions_for(viewer).view_channel
        name = Markdown(f"#{escape(channel.name)}") if seen else _("a private channel")
    return Markdown(f"[{escape(name)}](https://discord.com/channels/{guild_id or '@me'}/{channel_id})")
