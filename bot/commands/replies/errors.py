"""The one error handler: every failure gets a clear reply."""

import logging
import sqlite3

import aiohttp
import discord

from bot.commands.replies.mentions import linked
from bot.commands.replies.reply import Reply
from bot.service.play.consent import NeedsAgreement
from bot.service.play.match import Outcome, Stale, Unreadable
from bot.views.markdown import Markdown, escape, mention
from bot.views.message import Message, button
from bot.views.turns import own_call, private_message, turn_message
from engine.core.errors import Refused

logger = logging.getLogger(__name__)

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)
EXPECTED = (Refused, sqlite3.OperationalError, *UNDELIVERED)
SAVED = "Your move was saved, but I could not show it. /game status shows the turn."
SHORT = 800
"""Characters that fit one message, however many of them are escaped."""


async def explain(reply: Reply, error: BaseException) -> None:
    try:
        await _explain(reply, error)
    except UNDELIVERED as second:
        logger.warning("channel %d: could not report a failure: %s", reply.actor.channel_id, second)


async def _explain(reply: Reply, error: BaseException) -> None:
    channel = reply.actor.channel_id
    if isinstance(error, Stale):
        await reply.send(_current_prompt(reply, error), private=True)
    elif isinstance(error, NeedsAgreement):
        await reply.send(_request(error))
    elif isinstance(error, Refused):
        if isinstance(error, Unreadable):
            logger.warning("%s Cause: %r", error, error.__cause__)
        await _refuse(reply, error)
    elif isinstance(error, sqlite3.OperationalError):
        logger.warning("channel %d: the database failed: %s", channel, error)
        await _fail(reply, _database_trouble(error))
    elif isinstance(error, UNDELIVERED):
        # A 400 means that we built a bad message; the rest is weather.
        level = (
            logging.ERROR
            if getattr(error, "status", 0) == 400 and getattr(error, "code", 0) == 50035
            else logging.WARNING
        )
        logger.log(level, "channel %d: a reply was not delivered: %s", channel, error)
        await _fail(reply, "Discord did not take my reply. Please try again.")
    else:
        logger.error("channel %d: unexpected failure", channel, exc_info=error)
        await _fail(reply, "Something went wrong on my side, and nothing changed.")


async def _refuse(reply: Reply, error: Refused) -> None:
    if len(str(error)) > SHORT:
        await reply.tell(str(error))
        return
    await reply.send(Message(_worded(reply, error)), private=True)


def _worded(reply: Reply, error: Refused) -> str:
    return escape(str(error).removesuffix(str(error.advice))) + linked(reply.interaction.client, escape(error.advice))


async def _fail(reply: Reply, if_unchanged: str) -> None:
    await _refuse(reply, Refused(advice=SAVED if reply.committed else if_unchanged))


def _database_trouble(error: sqlite3.OperationalError) -> str:
    if "locked" in str(error) or "busy" in str(error):
        return "My database is busy, so nothing changed. Please try again in a moment."
    cause = "My disk is full" if "full" in str(error) else "I cannot write to my disk, which may be full"
    return f"{cause}, so nothing changed. Please tell the bot's operator; your game is safe."


def _current_prompt(reply: Reply, error: Stale) -> Message:
    own = own_call(error.match, reply.actor)
    message = private_message(error.match, *own) if own else turn_message(Outcome(error.match))
    message.content = _worded(reply, error)
    return message


def _request(error: NeedsAgreement) -> Message:
    asked = " ".join(map(mention, error.missing))
    or_host = ", or of the host" * error.host_will_do
    content = Markdown(f"{mention(error.asker_id)} {escape(error)} It needs the agreement of {asked}{or_host}.")
    agree = button("Agree", "agree", error.row.id, error.asker_id, error.request, primary=True)
    return Message(content, rows=[[agree]], pings=error.missing)
