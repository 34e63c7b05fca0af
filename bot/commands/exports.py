"""This module defines /game export and /game import."""

import discord
from discord import app_commands

from bot.commands.play.game import Interaction, group
from bot.commands.play.showing import show
from bot.commands.replies.options import Short, read_upload
from bot.commands.replies.reply import Reply
from bot.service.exports import exports
from bot.service.exports.export_file import write_export
from bot.service.exports.export_limits import MAX_BYTES, SECONDS
from bot.service.heavy import in_a_worker, one_file_at_a_time
from bot.service.starting import lobby
from bot.views.markdown import mention
from bot.views.message import Message
from engine.core.phrases import _, sentences


@group.command(description="Download this whole game, to move it elsewhere or to keep it")
async def export(interaction: Interaction) -> None:
    reply = Reply.to(interaction)
    reply.must_attach()
    with one_file_at_a_time(reply.actor):
        game, secret = await exports.take(reply.db, reply.actor)
        content = await in_a_worker(write_export, game, seconds=SECONDS)
    if secret:  # The channel is told first, so that no failure can hand over the secrets unannounced.
        told = _("{player} took an export, which holds this game's secrets.", player=mention(reply.actor.user_id))
        await reply.send(Message(told))
    name = f"{game.game.id}-{len(game.entries)}.jsonl.gz"
    text = _("To go on with this game in another channel or server, give this file to /game import there.")
    await reply.send(Message(sentences(text, _("The game here is unchanged.")), files={name: content}), private=True)


@group.command(name="import", description="Continue an exported game in this channel")
@app_commands.describe(file="A file from /game export, at most 8 MB", seat="Your seat, if several people played")
async def import_game(interaction: Interaction, file: discord.Attachment, seat: Short | None = None) -> None:
    reply = Reply.to(interaction)
    await lobby.check_free(reply.db, reply.actor)
    with one_file_at_a_time(reply.actor):
        content = await read_upload(file, MAX_BYTES)
        game = await in_a_worker(exports.read_and_vet, content, seconds=SECONDS)
    outcome = await exports.bring(reply.db, reply.actor, game, seat)
    if game.deadline:
        reply.client.look_at_timers()
    told = _("{player} imported this game.", player=mention(reply.actor.user_id))
    await show(reply, outcome, apart=told)  # The file holds the game's secrets.
