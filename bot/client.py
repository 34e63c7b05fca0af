"""This module defines the discord.py client."""

import asyncio
from pathlib import Path
from typing import Any

import discord

from bot.commands.replies.client import Client
from bot.commands.replies.router import dispatch
from bot.commands.requests import attend
from bot.commands.tree import Tree
from bot.service.heavy import off_the_loop
from bot.service.library import sheets
from bot.store.database import Database
from bot.store.removals import Place
from bot.upkeep import Upkeep
from engine.core.languages import languages, translations

BOARDS_IN_HAND = 4


class AutomaBot(Client):
    def __init__(self, database: Path, *, shard_count: int | None, shard_ids: list[int] | None) -> None:
        shards: dict[str, Any] = {"shard_count": shard_count, "shard_ids": shard_ids}
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **shards,
        )
        self.database = Database(database)
        self.tree = Tree(self)
        self.upkeep = Upkeep(self)
        self.look_at_timers = self.upkeep.wake
        self.boards_in_hand = asyncio.Semaphore(BOARDS_IN_HAND)
        self.always_sync = False
        """Send the commands even if they are unchanged: Discord, or a stand-in for it, may have lost them."""

    async def setup_hook(self) -> None:
        await self.database.open()
        await off_the_loop(sheets.shipped)
        for language in languages():  # Reading a catalogue takes too long to leave to the first press.
            await off_the_loop(translations, language)
        await self.tree.sync_if_changed(self.database, always=self.always_sync)

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await attend(interaction, dispatch)
            # An interaction refers to itself, so only the garbage collector frees it, and one that had to queue stays
            # until a full collection. What is large in it is let go now.
            interaction.message = None
            interaction.extras.clear()

    async def on_ready(self) -> None:
        try:
            await self.upkeep.take_stock()
        finally:
            self.upkeep.wake()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.upkeep.offline.add(shard_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.upkeep.offline.discard(shard_id)

    on_shard_resumed = on_shard_connect

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.upkeep.take_stock(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self.is_ready():  # Those that arrive earlier are counted together.
            await self.upkeep.take_stock(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.upkeep.note_gone(Place(guild.id, "server"))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.upkeep.note_gone(Place(channel.id, "channel"))
        await self.upkeep.take_stock(channel.guild.id)  # Its threads go with it, and the archived ones unannounced.

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.upkeep.note_gone(Place(event.thread_id, "channel"))

    async def close(self) -> None:
        self.upkeep.stop()
        await super().close()
        await self.database.close()
