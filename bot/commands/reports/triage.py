"""This module handles /report resolve, /report triage, and the buttons in the triage channel."""

from typing import Literal

import discord
from discord import app_commands

from bot.commands.play.game import Interaction
from bot.commands.replies.post import post
from bot.commands.replies.reply import Reply
from bot.commands.replies.router import UNKNOWN, route
from bot.commands.reports.group import Number, group, post_elsewhere, suggest_numbers
from bot.service.reports import triage as triaging
from bot.store.reports import Report
from bot.views import markdown
from bot.views import reports as views
from bot.views.message import Message
from engine.core.errors import Illegal, Malformed
from engine.core.phrases import _


async def _announce(reply: Reply, report: Report) -> None:
    """Confirm an outcome, and tell the reporter where they filed."""
    notice = views.outcome_message(report, reply.actor.user_id)
    if report.channel_id == reply.actor.channel_id:
        await reply.send(notice)
        return
    try:
        await reply.send(views.marked_message(report, reply.actor.user_id))
    finally:
        await post_elsewhere(reply, report.channel_id, notice)


@group.command(description="Give a report its outcome, and tell the person who filed it")
@app_commands.describe(
    number="The report's number",
    outcome="What came of it. Choose open to take an outcome back",
    note="A message for the person who filed it",
    duplicate_of="The number of the report that it repeats",
)
@app_commands.autocomplete(number=suggest_numbers, duplicate_of=suggest_numbers)
async def resolve(
    interaction: Interaction,
    number: Number,
    outcome: Literal["fixed", "as designed", "duplicate", "open"],
    note: app_commands.Range[str, 1, triaging.MAX_NOTE] | None = None,
    duplicate_of: Number | None = None,
) -> None:
    reply = Reply.to(interaction)
    await _announce(reply, await triaging.resolve(reply.db, reply.actor, number, outcome, note or "", duplicate_of))


@route("report_resolve")
async def press_outcome(reply: Reply, number: int, outcome: int) -> None:
    if outcome >= len(views.OUTCOMES):
        raise Malformed(advice=UNKNOWN)
    await _announce(reply, await triaging.resolve(reply.db, reply.actor, number, views.OUTCOMES[outcome]))


@group.command(description="Have this server's new reports posted in a channel")
@app_commands.describe(channel="The channel to post them in", off="Stop posting them")
async def triage(interaction: Interaction, channel: discord.TextChannel | None = None, off: bool = False) -> None:
    reply = Reply.to(interaction)
    current = await triaging.triage_channel(reply.db, reply.actor)
    if off or channel:
        current = None if off or channel is None else channel.id
        await reply.defer()
        if current and not await post(interaction.client, current, Message(_("New reports will be posted here."))):
            raise Illegal(_("I cannot post in that channel. I need the View Channel and Send Messages permissions."))
        await triaging.set_triage_channel(reply.db, reply.actor, current)
    posted = _("New reports are posted in {channel}.", channel=markdown.channel(current or 0))
    nowhere = _("New reports are not posted anywhere. Send /report list to see them.")
    await reply.send(Message(posted if current else nowhere), private=True)
