"""The commands may count on this much of the client."""

import asyncio
from collections.abc import Callable, Mapping

import discord

from bot.store.database import Database


class Client(discord.AutoShardedClient):
    database: Database
    look_at_timers: Callable[[], None]
    """A command calls it after storing something that falls due, such as a deadline."""
    boards_in_hand: asyncio.Semaphore
    """A look at the board takes it before loading its game, so that a long queue of them holds no games in memory."""
    has_threads = True
    """A stand-in for Discord may have no way to show one."""
    language = ""
    """A stand-in for Discord may not say what its readers speak. They all speak this, then."""
    command_ids: Mapping[str, int] = {}
    """It holds the id that a mention takes, by full name, for each command that can be typed."""
