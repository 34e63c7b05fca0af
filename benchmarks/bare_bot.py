"""The yardstick is a discord.py bot that answers a press with one SQLite write and one message."""

import os

import aiosqlite
import discord


class BareBot(discord.AutoShardedClient):
    async def setup_hook(self) -> None:
        self.database = await aiosqlite.connect(os.environ["AUTOMA_DATABASE"], isolation_level=None)
        # As durable as the real bot.
        await self.database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE IF NOT EXISTS presses (channel, user)"
        )

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self.database.execute("INSERT INTO presses VALUES (?, ?)", (interaction.channel_id, interaction.user.id))
        await self.answer(interaction)

    async def answer(self, interaction: discord.Interaction) -> None:
        view = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="Next", custom_id="offer"))
        view.stop()
        await interaction.response.send_message("Counted.", view=view)


def app(_arguments: list[str]) -> None:
    BareBot(intents=discord.Intents(guilds=True), max_messages=None).run(os.environ["DISCORD_TOKEN"])
