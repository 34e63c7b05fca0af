"""/pack deals with the values printed on a game's components, as this server knows them."""

from typing import Any

import discord
from discord import app_commands

from bot.commands.play.showing import show as show_outcome
from bot.commands.replies.guard import Group
from bot.commands.replies.options import GAME_CHOICES, Short, pack_names, read_upload
from bot.commands.replies.reply import Reply, actor_of, suggestions
from bot.commands.replies.router import route
from bot.service.heavy import in_a_worker, off_the_loop, one_file_at_a_time
from bot.service.library import pack_import, packs
from bot.views.message import Message, button
from bot.views.packs import import_report, pack_message
from engine.core.errors import Refused
from engine.core.files import MAX_BYTES
from engine.core.pack_files import write_pack
from engine.core.packs import Pack
from engine.core.phrases import Words, _, n_, on_lines
from engine.core.questions import MAX_TEXT
from engine.games import GAMES, find_game, load_pack

Interaction = discord.Interaction[Any]
WHICH = {"game": "Which game (default: this channel's)", "pack": "Which pack (default: this channel's, or box)"}

group = Group(name="pack", description="The values printed on your game's components")


async def _keys(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    chosen = interaction.namespace
    try:
        pack = await packs.show(interaction.client.database, actor_of(interaction), GAMES.get(chosen.game), chosen.pack)
    except Refused:
        return []
    labels = {slot.key: f"{slot.key}: {slot.label}" for spec in GAMES[pack.game].specs for slot in spec.slots()}
    return suggestions(typed, {key: labels.get(key, key) for key in [*reversed(pack.values), *labels]})


@group.command(
    description="List the values of your game's components: those I know, those you entered and those missing"
)
@app_commands.describe(key="Only keys that contain this", **WHICH)
@app_commands.choices(game=GAME_CHOICES)
@app_commands.autocomplete(pack=pack_names, key=_keys)
async def show(
    interaction: Interaction, game: str | None = None, pack: Short | None = None, key: Short | None = None
) -> None:
    reply = Reply.to(interaction)
    found = await packs.show(reply.db, reply.actor, GAMES.get(game or ""), pack)
    origins = await packs.origins(reply.db, reply.actor, found)
    await reply.send(await off_the_loop(pack_message, found, *origins, key or ""), private=True)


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
        said = _("{label} is forgotten. I will ask for it when a game needs it.")
        if done.said and done.slot.spec.words_in_pack:
            said = _("{label}: {value}\nNew games here use this.", value=done.said)
        elif done.said:
            said = _("{label}: {value}. New games here use this.", value=done.said)
        await reply.tell(said.filled(label=done.slot.label))
        return
    await show_outcome(reply, done.outcome)
    if done.held_back:
        await reply.tell(
            _("Only this game changed. Someone else entered the server's value, so replacing that needs Manage Server.")
        )
    if done.spared_the_turn:
        row = done.outcome.match.row
        text = _("What I have shown of this turn stands, and the new value holds from here on.")
        again = button(_("Decide the turn again"), "decide_again", row.id, row.revision)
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
    content = n_(
        "Here is the {pack} pack of {game}, with {count} value. /pack import adds it to another server.",
        "Here is the {pack} pack of {game}, with {count} values. /pack import adds it to another server.",
        len(found.values),
        pack=found.name,
        game=GAMES[found.game].title,
    )
    if fault:
        content = on_lines(content, _("Correct this with /pack set, or the file will not import:"), fault)
    await reply.send(Message(content, files={f"{found.game}-pack.toml": file}), private=True)


def _written(pack: Pack) -> tuple[bytes, Words]:
    """Return a pack's file, and what an import would find wrong with it."""
    file = write_pack(GAMES[pack.game].specs, pack).encode()
    try:
        load_pack(file)
    except Refused as error:
        return file, error.words
    return file, ""


@group.command(name="import", description="Add the values in a pack file to this server")
@app_commands.describe(file="A .toml pack, at most 1 MB", name="The pack to put them in. A new name keeps them apart")
async def import_pack(interaction: Interaction, file: discord.Attachment, name: Short | None = None) -> None:
    reply = Reply.to(interaction)
    with one_file_at_a_time(reply.actor):
        pack = await in_a_worker(load_pack, await read_upload(file, MAX_BYTES))
        done = await pack_import.import_pack(reply.db, reply.actor, pack, name)
    await reply.tell(import_report(done))


@group.command(description="Delete one of this server's named packs. Games keep their own copies")
@app_commands.describe(game="Which game", pack="Which pack")
@app_commands.choices(game=GAME_CHOICES)
@app_commands.autocomplete(pack=pack_names)
async def remove(interaction: Interaction, game: str, pack: Short) -> None:
    reply = Reply.to(interaction)
    name, count = await packs.remove(reply.db, reply.actor, find_game(game), pack)
    await reply.tell(
        n_(
            "Removed the {pack} pack, with its {count} value.",
            "Removed the {pack} pack, with its {count} values.",
            count,
            pack=name,
        )
    )
