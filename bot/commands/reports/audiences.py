"""This module finds who can see a channel. A report may be read by those who can see where it was filed, and by the
server's managers.
"""

import discord

from bot.commands.play.game import Interaction


def audience_of(interaction: Interaction) -> int:
    """Return the channel whose viewers can see this interaction. For a public thread, that is its parent."""
    channel = interaction.channel
    if isinstance(channel, discord.Thread) and not channel.is_private():
        return channel.parent_id
    return interaction.channel_id or 0


def channels_seen(interaction: Interaction) -> list[int]:
    """Return the channels that this person can see. Discord does not say who is in a private thread."""
    guild, member = interaction.guild, interaction.user
    if guild is None or not isinstance(member, discord.Member):
        return []
    seen = {channel.id for channel in guild.channels if channel.permissions_for(member).view_channel}
    threads = [thread.id for thread in guild.threads if thread.parent_id in seen and not thread.is_private()]
    return [audience_of(interaction), *seen, *threads]


def shows_no_more(interaction: Interaction, target_id: int) -> bool:
    """Return whether everyone who can see the target channel may also read a report that is filed here."""
    guild, source_id = interaction.guild, audience_of(interaction)
    source, target = (guild.get_channel(one) if guild else None for one in (source_id, target_id))
    if guild is None or source is None or target is None:
        return False
    # A person may hold several roles, so any role or person that is shut out by name could be in the target.
    shut_out, also_shut_out = _named(source, allowed=False), _named(target, allowed=False)
    if shut_out - {guild.id} and (shut_out - also_shut_out or _named(target, allowed=True)):
        return False
    if source.permissions_for(guild.default_role).view_channel:
        return True
    people = _named(target, allowed=True) - _named(source, allowed=True) - {role.id for role in guild.roles}
    return people <= {guild.me.id} and all(
        source.permissions_for(role).view_channel or role.permissions.manage_guild
        for role in guild.roles
        if target.permissions_for(role).view_channel
    )


def _named(channel: discord.abc.GuildChannel, *, allowed: bool) -> set[int]:
    """Return the roles and people whom a channel's own permissions let in, or shut out."""
    return {who.id for who, overwrite in channel.overwrites.items() if overwrite.view_channel is allowed}
