"""Every interaction passes through `attend`, whether it is a command, a press or a form."""

import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord

from bot.commands.play.owed import catch_up
from bot.commands.replies.reply import Reply
from bot.commands.replies.router import game_named
from bot.service.library import preparing
from engine.core.languages import speaking


async def attend(interaction: discord.Interaction[Any], handle: Callable[[Any], Awaitable[None]]) -> None:
    """Handle it in its reader's language. Its reply then carries any turn that the channel is still owed."""
    reply = Reply.to(interaction)
    with speaking(reply.actor.language):
        with suppress(sqlite3.Error):  # The request itself says what is wrong with the database.
            await preparing.get_ready(reply.db, reply.actor.channel_id, game_named(reply))
        await handle(interaction)
        if interaction.type is not discord.InteractionType.autocomplete and not reply.committed:
            await catch_up(reply)
