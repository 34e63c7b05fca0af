"""/privacy: what is stored, and deleting it."""

from typing import Any

import discord
from discord import app_commands

from bot.commands.replies.guard import guarded
from bot.commands.replies.memory import forget_all
from bot.commands.replies.post import post
from bot.commands.replies.reply import Reply
from bot.commands.replies.router import route
from bot.service import privacy
from bot.views.markdown import Markdown
from bot.views.message import Card, Message, button
from bot.views.turns import notice_message
from engine.core.words import listed, plural

STORED = [
    "Games: their server and channel ids, every move, and the Discord ids of who plays and who made each move.",
    "Pack values, sheets and variants, with who added each. Your orders, time away and reminder settings.",
    "Reports that you file: your id, your text and any photo.",
    "Your name, a form that I refused and a photo to draw over stay in my memory for about an hour. I store no names.",
    "I cannot read the channel's messages. Only this bot's operator has the database.",
    f"A server's data is removed {privacy.GRACE_DAYS} days after I leave it, and a channel's as long after it is "
    "deleted.",
]
DELETION = [
    "In every server and in DMs, and for good:",
    Markdown("- Games that only you played, your reports, and the packs, sheets and variants of your DMs are deleted."),
    Markdown(
        "- You leave shared games. Their moves and a server's pack values, sheets and variants stay, without your id."
    ),
    "Messages already in Discord stay, and so do the operator's backups until they are replaced.",
]


@app_commands.command(name="privacy", description="What this bot stores, and deleting your data")
@guarded
async def show_privacy(interaction: discord.Interaction[Any]) -> None:
    reply = Reply.to(interaction)
    held = await privacy.holdings(reply.db, reply.actor)
    counts = [plural(held.games, "game"), plural(held.actions, "logged action"), plural(held.values, "pack value")]
    counts += [plural(held.variants, "variant")] * bool(held.variants)
    counts += [plural(held.sheets, "sheet")] * bool(held.sheets) + [plural(held.reports, "report")]
    cards = [Card("What I store", STORED), Card("About you", [f"Your id is on {listed(counts)}."])]
    await reply.send(Message(cards=cards, rows=[[button("Delete my data…", "forget_ask")]]), private=True)


@route("forget_ask")
async def ask(reply: Reply) -> None:
    confirm = button("Delete it for good", "forget", danger=True)
    await reply.edit(Message(cards=[Card("Delete your data?", DELETION)], rows=[[confirm]]))


@route("forget")
async def forget(reply: Reply) -> None:
    outcomes = await privacy.forget(reply.db, reply.actor)
    try:
        await reply.edit(Message("Your data is deleted."))
    finally:
        forget_all(reply.interaction.client, reply.actor.user_id)
        for outcome in outcomes:
            await post(reply.interaction.client, outcome.match.row.channel_id, notice_message(outcome, None))
