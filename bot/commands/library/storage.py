"""/storage: how much of its quota a server uses, and making room."""

import math
from typing import Any

import discord
from discord import app_commands

from bot.commands.replies.guard import guarded
from bot.commands.replies.reply import Reply
from bot.commands.replies.router import route
from bot.service import quota
from bot.service.quota import megabytes
from bot.store.storage import SPARE
from bot.views.message import Card, Message, button


async def _overview(reply: Reply, content: str = "") -> Message:
    usage = await quota.usage(reply.db, reply.actor)
    lines = [f"{kind.capitalize()}: {megabytes(size)}" for kind, size in usage.used.items()]
    if not usage.spare:
        lines.append("To make room, first stop a game with /game end or resolve a report, or use /pack remove.")
    elif reply.actor.manages_server:
        lines.append("To make room, choose what to delete. I ask before I do. /pack remove deletes a pack.")
    else:
        lines.append("Someone with Manage Server can make room with /storage.")
    offered = usage.spare if reply.actor.manages_server else {}
    rows = [[button(f"{SPARE[name].label} ({count})…", "room_ask", name)] for name, count in offered.items()]
    return Message(
        content, [Card(f"{megabytes(sum(usage.used.values()))} of {megabytes(usage.quota)} used", lines)], rows
    )


@app_commands.command(name="storage", description="How much this server has stored, and making room")
@guarded
async def show_storage(interaction: discord.Interaction[Any]) -> None:
    reply = Reply.to(interaction)
    await reply.send(await _overview(reply), private=True)


@route("room_ask")
async def ask(reply: Reply, name: str) -> None:
    kind = quota.spare_kind(reply.actor, name)
    count = (await quota.usage(reply.db, reply.actor)).spare.get(name, 0)
    confirm = button("Delete them for good", "room", name, math.ceil(reply.actor.now), danger=True)
    card = Card(f"{kind.label}: delete {count}?", [kind.warning])
    await reply.edit(Message(cards=[card], rows=[[confirm, button("Keep them", "room_keep")]]))


@route("room_keep")
async def keep(reply: Reply) -> None:
    await reply.edit(await _overview(reply))


@route("room")
async def make_room(reply: Reply, name: str, asked_at: int) -> None:
    count = await quota.make_room(reply.db, reply.actor, name, asked_at)
    await reply.edit(await _overview(reply, f"{SPARE[name].label}: {count} deleted."))
