"""This module defines /privacy, which shows what is stored and deletes it."""

from typing import Any

import discord
from discord import app_commands

from bot.commands.play.owed import post_turn
from bot.commands.replies.guard import guarded
from bot.commands.replies.memory import forget_all
from bot.commands.replies.reply import Reply
from bot.commands.replies.router import route
from bot.service import privacy
from bot.views import privacy as views
from bot.views.message import Message
from engine.core.phrases import _


@app_commands.command(name="privacy", description="See what this bot stores, or delete your data")
@guarded
async def show_privacy(interaction: discord.Interaction[Any]) -> None:
    reply = Reply.to(interaction)
    await reply.send(views.summary(await privacy.holdings(reply.db, reply.actor)), private=True)


@route("forget_ask")
async def ask(reply: Reply) -> None:
    client = reply.interaction.client
    await reply.edit(views.confirmation(everywhere=not client.shard_ids or len(client.shard_ids) == client.shard_count))


@route("forget")
async def forget(reply: Reply) -> None:
    outcomes = await privacy.forget(reply.db, reply.actor)
    try:
        await reply.edit(Message(_("Your data is deleted.")))
    finally:
        forget_all(reply.interaction.client, reply.actor.user_id)
        for outcome in outcomes:
            await post_turn(reply.client, outcome)
