"""This module holds the slash-command options that several commands share."""

from typing import Any

import discord
from discord import app_commands

from bot.commands.replies.reply import actor_of, suggestions
from bot.service.library import packs, sheets
from bot.service.play import looks
from engine.core.errors import Malformed, Refused
from engine.core.languages import language_name, languages
from engine.core.phrases import _
from engine.games import GAMES

GAME_CHOICES = [app_commands.Choice(name=game.title, value=game.id) for game in GAMES.listed()]
LANGUAGE_CHOICES = [app_commands.Choice(name=language_name(code), value=code) for code in languages()][:25]
Short = app_commands.Range[str, 1, 100]


async def pack_names(interaction: discord.Interaction[Any], typed: str) -> list[app_commands.Choice[str]]:
    game = GAMES.get(interaction.namespace.game)
    return suggestions(typed, await packs.names(interaction.client.database, actor_of(interaction), game))


async def sheet_names(interaction: discord.Interaction[Any], typed: str) -> list[app_commands.Choice[str]]:
    return suggestions(typed, list(await sheets.listing(interaction.client.database, actor_of(interaction))))


async def seat_names(interaction: discord.Interaction[Any], typed: str) -> list[app_commands.Choice[str]]:
    try:
        match = await looks.current(interaction.client.database, actor_of(interaction))
    except Refused:
        return []
    return suggestions(typed, {seat.id: seat.name for seat in match.standing.seats})


async def read_upload(file: discord.Attachment, limit: int) -> bytes:
    """Return an uploaded file's bytes. A file over the limit is refused before it is fetched."""
    if file.size > limit:
        size = f"{limit // 1_000_000} MB" if limit >= 1_000_000 else f"{limit // 1000} kB"
        raise Malformed(_("The file is over the limit of {size}.", size=size))
    return await file.read()
