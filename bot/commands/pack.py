"""/pack: the values printed on a game's components, as this server knows them."""

import asyncio
from typing import Any

import discord
from discord import app_commands

from bot.commands.options import GAME_CHOICES, Short, pack_names, read_upload
from bot.commands.play import show as show_outcome
from bot.commands.reply import Reply, actor_of, suggestions
from bot.service import packs
from bot.views.message import Message, escape
from bot.views.packs import pack_message
from engine.core import values
from engine.core.errors import Refused
from engine.core.files import MAX_BYTES
from engine.core.pack_files import write_pack
from engine.core.questions import MAX_TEXT
from engine.core.words import plural
from engine.games import GAMES, load_pack

Interaction = discord.Interaction[Any]
WHICH = {"game": "Which game (default: this channel's)", "pack": "Which pack (default: this channel's, or box)"}

group = app_commands.Group(name="pack", description="The values printed on your game's components")


async def _keys(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    chosen = interaction.namespace
    try:
        pack = await packs.show(interaction.client.database, actor_of(interaction), GAMES.get(chosen.game), chosen.pack)
    except Refused:
        return []
    labels = {slot.key: f"{slot.key}: {slot.label}" for spec in GAMES[pack.game].specs for slot in spec.slots()}
    return suggestions(typed, {key: labels.get(key, key) for key in [*reversed(pack.values), *labels]})


@group.command(description="List a pack's sourced, entered and missing values")
@app_commands.describe(key="Only keys that contain this", **WHICH)
@app_commands.choices(game=GAME_CHOICES)
@app_commands.autocomplete(pack=pack_names, key=_keys)
async def show(
    interaction: Interaction, game: str | None = None, pack: Short | None = None, key: Short | None = None
) -> None:
    reply = Reply.to(interaction)
    found = await packs.show(reply.db, reply.actor, GAMES.get(game or ""), pack)
    await reply.send(pack_message(found, key or ""), private=True)


@group.command(name="set", description="Correct a value, for this server and in this channel's game")
@app_commands.describe(key="Which value", value="What is printed. Leave it out to forget what was entered", **WHICH)
@app_commands.choices(game=GAME_CHOICES)
@app_commands.autocomplete(pack=pack_names, key=_keys)
async def set_value(
    interaction: Interaction,
    key: Short,
    value: app_commands.Range[str, 1, MAX_TEXT] | None = None,
    game: str | None = None,
    pack: Short | None = None,
) -> None:
    reply = Reply.to(interaction)
    done = await packs.set_value(reply.db, reply.actor, GAMES.get(game or ""), pack, key, value)
    if done.outcome is None:
        now = "forgotten" if done.value is None else values.show(done.value)
        await reply.tell(f"{done.slot.label}: {now}. New games here use this.")
        return
    await show_outcome(reply, done.outcome)
    if not done.for_server and not done.outcome.match.scene.dump.pack.practice:
        await reply.tell(
            "Only this game changed. Someone else entered the server's value; replacing it needs Manage Server."
        )


@group.command(description="Download a pack, to share what this server has filled in")
@app_commands.describe(**WHICH)
@app_commands.choices(game=GAME_CHOICES)
@app_commands.autocomplete(pack=pack_names)
async def export(interaction: Interaction, game: str | None = None, pack: Short | None = None) -> None:
    reply = Reply.to(interaction)
    reply.must_attach()
    found = await packs.show(reply.db, reply.actor, GAMES.get(game or ""), pack)
    text = await asyncio.to_thread(write_pack, GAMES[found.game].specs, found)
    content = f"{GAMES[found.game].title}, {escape(found.name)} pack: {plural(len(found.values), 'value')}."
    await reply.send(Message(content, files={f"{found.game}-pack.toml": text.encode()}), private=True)


@group.command(name="import", description="Add the values in a pack file to this server")
@app_commands.describe(
    file="A .toml pack, at most 1 MB", name="The pack to add them to (default: the file's name for it)"
)
async def import_pack(interaction: Interaction, file: discord.Attachment, name: Short | None = None) -> None:
    reply = Reply.to(interaction)
    pack = await asyncio.to_thread(load_pack, await read_upload(file, MAX_BYTES))
    name, count = await packs.import_pack(reply.db, reply.actor, pack, name)
    await reply.tell(f"Imported {plural(count, 'new value')}. Play with /game new game:{pack.game} pack:{name}")
