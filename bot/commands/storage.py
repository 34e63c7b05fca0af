"""This module defines /storage, which shows how much of its quota a server uses, and makes room."""

import math
from typing import Any

import discord
from discord import app_commands

from bot.commands.replies.guard import guarded
from bot.commands.replies.reply import Reply
from bot.commands.replies.router import route
from bot.service import quota
from bot.views import storage as views
from bot.views.message import Message
from engine.core.phrases import Words


async def _overview(reply: Reply, content: Words = "") -> Message:
    usage = await quota.usage(reply.db, reply.actor)
    return views.overview(usage, may_delete=reply.actor.manages_server, content=content)


@app_commands.command(name="storage", description="See how much this server has stored, and make room")
@guarded
async def show_storage(interaction: discord.Interaction[Any]) -> None:
    reply = Reply.to(interaction)
    await reply.send(await _overview(reply), private=True)


@route("room_ask")
async def ask(reply: Reply, kind: str) -> None:
    quota.must_be_deletable(reply.actor, kind)
    count = (await quota.usage(reply.db, reply.actor)).spare.get(kind, 0)
    await reply.edit(views.confirmation(kind, count, math.ceil(reply.actor.now)))


@route("room_keep")
async def keep(reply: Reply) -> None:
    await reply.edit(await _overview(reply))


@route("room")
async def make_room(reply: Reply, kind: str, asked_at: int) -> None:
    count = await quota.make_room(reply.db, reply.actor, kind, asked_at)
    await reply.edit(await _overview(reply, views.deleted(kind, count)))
