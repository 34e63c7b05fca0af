"""This module tells a double tap's second half from a press that was meant. Both are timed by Discord's own clock."""

import discord

from bot.commands.replies.reply import Reply
from bot.service.play.match import Stale

UNSEEN = 0.8
"""For this many seconds after a message is posted, nobody can have read it."""
REPEAT = 2.0
"""For this many seconds after a press, the same person's next press on that message is the same press."""


def buttons_of(message: discord.Message | None) -> list[discord.Button]:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)] if message else []
    return [item for row in rows for item in row.children if isinstance(item, discord.Button)]


def _within(seconds: float, reply: Reply, moment: float) -> bool:
    """With no time at all between two things, the clock stands still, and says nothing of a thumb."""
    return 0 < round(abs(reply.interaction.created_at.timestamp() - moment), 2) < seconds


def is_on_unseen_turn(reply: Reply) -> bool:
    """The press was under an automa's turn that had only just slid beneath the thumb. Only those can be reported."""
    message = reply.interaction.message
    if message is None or not _within(UNSEEN, reply, message.created_at.timestamp()):
        return False
    return any((one.custom_id or "").startswith("report:") for one in buttons_of(message))


def repeats_last_press(reply: Reply, stale: Stale) -> bool:
    """The button is out of date only because its presser has just pressed it."""
    head = stale.match.head
    return head.user_id == reply.actor.user_id and _within(REPEAT, reply, head.at)
