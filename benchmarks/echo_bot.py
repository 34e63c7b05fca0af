"""This bot has no game. It is the bare bot, but its answer is a copy of the pressed message, with its picture.

Given real turns to copy, it shows what sending them costs.
"""

import io
import os

import discord

from benchmarks.bare_bot import BareBot

PICTURE = bytes(5000)
"""A card's picture has about this size."""


class EchoBot(BareBot):
    async def answer(self, interaction: discord.Interaction) -> None:
        turn = interaction.message
        view = discord.ui.View.from_message(turn, timeout=None)
        view.stop()
        if any(embed.image for embed in turn.embeds):
            await interaction.response.defer()
            picture = discord.File(io.BytesIO(PICTURE), "card.png")
            embeds = [one.set_image(url="attachment://card.png") if one.image else one for one in turn.embeds]
            await interaction.followup.send(embeds=embeds, view=view, file=picture)
        else:
            await interaction.response.send_message(embeds=turn.embeds, view=view)


def app(_arguments: list[str]) -> None:
    EchoBot(intents=discord.Intents(guilds=True), max_messages=None).run(os.environ["DISCORD_TOKEN"])
