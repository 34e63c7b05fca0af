"""This module holds the /report group, and what its commands share."""

from discord import app_commands

from bot.commands.play.game import Interaction
from bot.commands.replies.guard import Group
from bot.commands.replies.post import post
from bot.commands.replies.reply import Reply, actor_of, suggestions
from bot.commands.reports.audiences import channels_seen
from bot.service.reports import reading
from bot.store.reports import Filter
from bot.views import reports as views
from bot.views.message import Message

Number = app_commands.Range[int, 1, 2**31]

group = Group(name="report", description="Report a bad move, an unclear rule or a fault, and read the reports")


async def post_elsewhere(reply: Reply, channel_id: int, message: Message) -> None:
    """Post in another channel of the server, as text if the bot may not embed or attach there."""
    guild = reply.interaction.guild
    channel = guild.get_channel_or_thread(channel_id) if guild else None
    await post(
        reply.interaction.client, channel_id, message, channel.permissions_for(channel.guild.me) if channel else None
    )


async def listing(
    interaction: Interaction, wanted: Filter, page: int = 1, size: int = reading.PAGE
) -> reading.ReportList:
    """Return those of the server's reports that this person may read."""
    db, actor = interaction.client.database, actor_of(interaction)
    return await reading.listing(db, actor, wanted, page, size, channels_seen(interaction))


async def suggest_numbers(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    labels = {str(one.id): views.one_line(one) for one in (await listing(interaction, Filter(), size=200)).reports}
    return [app_commands.Choice(name=one.name, value=int(one.value)) for one in suggestions(str(typed), labels)]
