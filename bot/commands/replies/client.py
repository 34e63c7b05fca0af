"""What the commands may count on of the client."""

from collections.abc import Mapping

import discord

from bot.store.database import Database


class Client(discord.AutoShardedClient):
    database: Database
    has_threads = True
    """A stand-in for Discord may have no way to show one."""
    command_ids: Mapping[str, int] = {}
    """By full name, for each command that can be typed: the id that a mention of it takes."""
