"""This module holds /game deadline, /game away, and what the bot posts when time runs short or out."""

from typing import Literal

from discord import app_commands

from bot.commands.play.game import Interaction, group
from bot.commands.play.owed import owing, post_turn
from bot.commands.play.public import public_part
from bot.commands.play.showing import show
from bot.commands.play.time_away import declare
from bot.commands.replies.client import Client
from bot.commands.replies.post import post
from bot.commands.replies.reply import Reply
from bot.commands.replies.router import route
from bot.service.by_post import deadlines
from bot.service.play.match import Outcome
from bot.views.deadlines import deadline_text, overdue_message, rest_message, warning_message
from bot.views.markdown import mention
from bot.views.message import Message
from engine.core.phrases import _, sentences


@group.command(description="Show or set the time for each decision, after which the automa's rules make it")
@app_commands.describe(hours="Host only: the hours allowed (0 for no deadline, the default)")
async def deadline(
    interaction: Interaction, hours: app_commands.Range[int, 0, deadlines.MAX_HOURS] | None = None
) -> None:
    reply = Reply.to(interaction)
    text = deadline_text(await deadlines.configure(reply.db, reply.actor, hours))
    reply.client.look_at_timers()
    changed = _("{player} changed the deadline.", player=mention(reply.actor.user_id))
    await reply.send(Message(text if hours is None else sentences(changed, text)), private=hours is None)


@group.command(description="Say that you are away: an automa plays for you, or the game pauses")
@app_commands.describe(
    days="For how long (0: you are back)",
    cover="automa (default): an automa plays for you. pause: the game waits, if the others agree",
)
async def away(
    interaction: Interaction,
    days: app_commands.Range[int, 0, deadlines.MAX_DAYS],
    cover: Literal["automa", "pause"] = "automa",
) -> None:
    reply = Reply.to(interaction)
    await declare(reply, reply.actor, days, pause=cover == "pause")


@route("back")
async def back(reply: Reply, game_id: int) -> None:
    await declare(reply, reply.actor, 0, pause=False, game_id=game_id)


@route("play_on")
async def play_on(reply: Reply, game_id: int) -> None:
    await show(reply, await deadlines.end_rest(reply.db, reply.actor, game_id))


async def keep_time(client: Client, now: float) -> None:
    db = client.database
    for call in await deadlines.last_calls(db, now):
        delivered = await post(client, call.row.channel_id, warning_message(call))
        await deadlines.note_called(db, call, now, delivered=delivered)
    async for result in deadlines.enforce(db, now):
        if isinstance(result, Outcome):
            await post_turn(client, result)
            continue
        outcome, channel_id = result.outcome, result.outcome.match.row.channel_id
        message = overdue_message(result) if isinstance(result, deadlines.Overdue) else rest_message(outcome)
        async with owing(client, outcome) as receipt:
            missed = [await public_part(db, outcome, None)] if outcome.first else []
            receipt.delivered = all([await post(client, channel_id, one) for one in (*missed, message)])
