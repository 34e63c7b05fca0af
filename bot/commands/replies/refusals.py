"""A form's refusal stays on the screen only until that form is submitted again."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord

from bot.commands.replies.errors import UNDELIVERED
from bot.commands.replies.memory import Recent
from bot.commands.replies.reply import Reply
from bot.commands.replies.taps import buttons_of
from bot.views.forms import AGAIN

_LAST = Recent[discord.Message]()
"""By user and form, this is the last refusal, for a form that is opened again by some other button than its own."""


def is_refusal(message: discord.Message | None) -> bool:
    return any((one.custom_id or "").endswith(AGAIN) for one in buttons_of(message))


@asynccontextmanager
async def replacing_refusal(reply: Reply, form: str) -> AsyncIterator[None]:
    """Handle a submission within this, and the refusal of the one before it is taken away."""
    key, source = (reply.actor.user_id, form), reply.interaction.message
    earlier = _LAST.get(reply.client, key)
    if from_refusal := is_refusal(source):
        await reply.defer()  # The token then stays with the refusal, and can delete it.
    yield
    if from_refusal and not reply.has_edited:
        await reply.remove_source()
    if earlier and not (source and source.id == earlier.id):
        with suppress(*UNDELIVERED):
            await earlier.delete()
    if reply.last_sent and is_refusal(reply.last_sent):
        _LAST.put(reply.client, key, reply.last_sent)
    elif earlier:
        _LAST.drop(reply.client, *key)
