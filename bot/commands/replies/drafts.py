"""This module remembers a form between its opening and its acceptance, in memory alone and briefly."""

import discord
from msgspec import Struct

from bot.commands.replies.memory import Recent
from bot.commands.replies.reply import Reply
from bot.views.forms import Typed


class Draft(Struct):
    typed: Typed = {}
    """These are the entries of the form's last submission, which was refused."""
    screen: discord.Message | None = None
    """This is the message that asks for the form, and that the form's acceptance replaces."""


DRAFTS = Recent[Draft]()


def draft_of(reply: Reply, *form: object) -> Draft:
    """This person's draft of a form, to read or change."""
    client, key = reply.interaction.client, (reply.actor.user_id, *form)
    return DRAFTS.put(client, key, DRAFTS.get(client, key) or Draft())


def discard(reply: Reply, *form: object) -> None:
    DRAFTS.drop(reply.interaction.client, reply.actor.user_id, *form)
