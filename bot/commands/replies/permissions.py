"""A reply needs no permission, but a post of the bot's own does. This module names the ones that are missing."""

from typing import Any

import discord

from engine.core.phrases import Phrase, Words, _, all_of, n_

NOT_A_MEMBER = _("Only my commands are installed here. A manager can add me with the link from my operator.")


def lacking_to_post(permissions: discord.Permissions, *, in_thread: bool) -> list[Phrase]:
    may_send = permissions.send_messages_in_threads if in_thread else permissions.send_messages
    send = _("Send Messages in Threads") if in_thread else _("Send Messages")
    return [_("View Channel")] * (not permissions.view_channel) + [send] * (not may_send)


def need(names: list[Phrase]) -> Phrase:
    return n_(
        "I need the {names} permission in this channel.",
        "I need the {names} permissions in this channel.",
        len(names),
        names=all_of(names),
    )


def is_member(interaction: discord.Interaction[Any]) -> bool:
    """An app can be installed without its bot user. Until the gateway has listed the servers, that is not known."""
    client: discord.Client = interaction.client
    return not client.is_ready() or client.get_guild(interaction.guild_id or 0) is not None


def obstacle_to_posting(interaction: discord.Interaction[Any]) -> Words:
    """Return why the bot could not post by itself in an interaction's channel, or nothing if it could."""
    if not interaction.guild_id:
        return ""
    if not is_member(interaction):
        return NOT_A_MEMBER
    lacking = lacking_to_post(interaction.app_permissions, in_thread=isinstance(interaction.channel, discord.Thread))
    return need(lacking) if lacking else ""


def own_permissions(channel: object) -> discord.Permissions | None:
    """Return the bot's permissions in a server's channel, if the gateway has told it enough to work them out."""
    known = channel.parent if isinstance(channel, discord.Thread) else channel
    if not isinstance(known, discord.abc.GuildChannel) or not known.guild.me:
        return None
    return known.permissions_for(known.guild.me)
