"""/pack: the values printed on a game's components, as this server knows them."""

from typing import Any

import discord
from discord import app_commands

from bot.commands.play.showing import show as show_outcome
from bot.commands.replies.guard import Group
from bot.commands.replies.options import GAME_CHOICES, Short, pack_names, read_upload
from bot.commands.replies.reply import Reply, actor_of, suggestions
from bot.commands.replies.router import route
from bot.service.heavy import off_the_loop, one_file_at_a_time
from bot.service.library import pack_import, packs
from bot.views.markdown import Markdown, escape
from bot.views.message import Message, button
from bot.views.packs import pack_message
from engine.core import values
from engine.core.errors import Refused
from engine.core.files import MAX_BYTES
from engine.core.pack_files import write_pack
from engine.core.packs import BOX, Pack
from engine.core.questions import MAX_TEXT
from engine.core.words import plural
from engine.games import GAMES, find_game, load_pack

Interaction = discord.Interaction[Any]
WHICH = {"game": "Which game (default: this channel's)", "pack": "Which pack (default: this channel's, or box)"}
MAX_NAMED = 7
"""An import of up to so many values lists them."""

group = Group(name="pack", description="The values printed on your game's components")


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
        now = "forgotten" if done.value is None else done.slot.spec.say(done.value)
        await reply.tell(f"{done.slot.label}: {now}. New games here use this.")
        return
    await show_outcome(reply, done.outcome)
    if not done.for_server and not done.outcome.match.scene.dump.pack.practice:
        await reply.tell(
            "Only this game changed. Someone else entered the server's value; replacing it needs Manage Server."
        )
    if done.spared_the_turn:
        row = done.outcome.match.row
        text = "What I have shown of this turn stands, and the new value holds from here on."
        again = button("Decide the turn again", "decide_again", row.id, row.revision)
        await reply.send(Message(text, rows=[[again]]), private=True)


@route("decide_again")
async def decide_again(reply: Reply, game_id: int, revision: int) -> None:
    await show_outcome(reply, await packs.decide_again(reply.db, reply.actor, game_id, revision))


@group.command(description="Download a pack, to share what this server has filled in")
@app_commands.describe(**WHICH)
@app_commands.choices(game=GAME_CHOICES)
@app_commands.autocomplete(pack=pack_names)
async def export(interaction: Interaction, game: str | None = None, pack: Short | None = None) -> None:
    reply = Reply.to(interaction)
    reply.must_attach()
    found = await packs.show(reply.db, reply.actor, GAMES.get(game or ""), pack)
    with one_file_at_a_time(reply.actor):
        file, fault = await off_the_loop(_written, found)
    content = Markdown(f"{GAMES[found.game].title}, {escape(found.name)} pack: {plural(len(found.values), 'value')}.")
    if fault:
        content += Markdown(f" Correct this with /pack set, or the file will not import:\n{escape(fault)}")
    await reply.send(Message(content, files={f"{found.game}-pack.toml": file}), private=True)


def _written(pack: Pack) -> tuple[bytes, str]:
    """A pack's file, and what an import would find wrong with it."""
    file = write_pack(GAMES[pack.game].specs, pack).encode()
    try:
        load_pack(file)
    except Refused as error:
        return file, str(error)
    return file, ""


@group.command(name="import", description="Add the values in a pack file to this server")
@app_commands.describe(file="A .toml pack, at most 1 MB", name="Keep them apart, in a pack of this name (default: box)")
async def import_pack(interaction: Interaction, file: discord.Attachment, name: Short | None = None) -> None:
    reply = Reply.to(interaction)
    with one_file_at_a_time(reply.actor):
        pack = await off_the_loop(load_pack, await read_upload(file, MAX_BYTES))
        done = await pack_import.import_pack(reply.db, reply.actor, pack, name)
    game, into = GAMES[pack.game], done.into
    lines = [f"Imported {plural(len(done.changed), 'new value')} into the {into.name} pack."]
    lines += [f"• {values.slot_of(game.specs, key).label}" for key in done.changed if len(done.changed) <= MAX_NAMED]
    if into.new and into.entered:
        lines.append("For the rest, it starts with what this server has entered for its box.")
    if into.name == BOX:
        lines.append(f"New games of {game.title} here use it.")
    else:
        lines.append(f"A game uses it only if asked: /game new game:{game.id} pack:{into.name}")
    await reply.tell("\n".join(lines))


@group.command(description="Delete one of this server's named packs. Games keep their own copies")
@app_commands.describe(game="Which game", pack="Which pack")
@app_commands.choices(game=GAME_CHOICES)
@app_commands.autocomplete(pack=pack_names)
async def remove(interaction: Interaction, game: str, pack: Short) -> None:
    reply = Reply.to(interaction)
    name, count = await packs.remove(reply.db, reply.actor, find_game(game), pack)
    await reply.tell(f"Removed the {name} pack, with its {plural(count, 'value')}.")
