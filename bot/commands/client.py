"""What the commands may count on of the client."""

import discord

from bot.store.database import Database


class Client(discord.AutoShardedClient):
    database: Database
    has_threads = True
    """A stand-in for Discord may have no way to show one."""
