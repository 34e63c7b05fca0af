"""This module holds the /game subcommands for play over days: reminders, a person's games and their record."""

import asyncio
from itertools import zip_longest

import discord
from discord import app_commands

from bot.commands.play.game import Interaction, group
from bot.commands.replies.reply import Reply
from bot.service.by_post import reminders
from bot.service.play import looks
from bot.views.markdown import mention
from bot.views.message import Message
from bot.views.records import MAX_LISTED, list_message, pace_text, stats_message
from engine.core.phrases import _, sentences


@group.command(description="Show or change this game's reminders, or mute your own")
@app_commands.describe(
    mute="Stop your own reminders of this game, or with False start them",
    hours="Host only: hours between reminders (default 24)",
    cap="Host only: the most reminders of one move (default 3; 0 for none)",
)
async def remind(
    interaction: Interaction,
    mute: bool | None = None,
    hours: app_commands.Range[int, 1, 336] | None = None,
    cap: app_commands.Range[int, 0, 20] | None = None,
) -> None:
    reply = Reply.to(interaction)
    now = await reminders.configure(reply.db, reply.actor, hours, cap, mute)
    reply.client.look_at_timers()
    pace = pace_text(now.pace)
    if hours is not None or cap is not None:
        changed = _("{player} changed the reminders.", player=mention(reply.actor.user_id))
        await reply.send(Message(sentences(changed, pace)))
    if mute is not None or (hours is None and cap is None):
        muted = _("Yours are muted; you are still pinged once when your move comes.")
        await reply.tell(sentences(pace, muted if now.muted else ""))


@group.command(name="list", description="Your games in this server, and which wait for you")
async def list_games(interaction: Interaction) -> None:
    reply = Reply.to(interaction)
    rows = await looks.games_of(reply.db, reply.actor)
    checked = await asyncio.gather(*(_deleted(interaction.client, row.channel_id) for row in rows[:MAX_LISTED]))
    rows = [row for row, deleted in zip_longest(rows, checked) if not deleted]
    await reply.send(list_message(rows, reply.actor.user_id), private=True)


async def _deleted(client: discord.Client, channel_id: int) -> bool:
    """An archived thread is not cached either, so only Discord can say."""
    try:
        client.get_channel(channel_id) or await client.fetch_channel(channel_id)
    except discord.HTTPException as error:
        return isinstance(error, discord.NotFound)
    return False


@group.command(description="A person's and this server's record, by game and difficulty")
@app_commands.describe(user="Whose record (default: yours)")
async def stats(interaction: Interaction, user: discord.User | None = None) -> None:
    reply = Reply.to(interaction)
    user_id = (user or interaction.user).id
    own, server = await looks.records(reply.db, reply.actor, user_id)
    await reply.send(stats_message(user_id, own, server if interaction.guild_id else None), private=True)
