"""The discord.py client."""

from pathlib import Path
from typing import Any

import discord

from bot.commands.router import dispatch
from bot.commands.tree import Tree
from bot.store.database import Database


class AutomaBot(discord.AutoShardedClient):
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
        self.always_sync = False
        """For a stand-in for Discord, which forgets the commands between runs."""

    async def setup_hook(self) -> None:
        await self.database.open()
        await self.tree.sync_if_changed(self.database, always=self.always_sync)

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await dispatch(interaction)

    async def close(self) -> None:
        await super().close()
        await self.database.close()
