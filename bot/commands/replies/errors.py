"""This module holds the one error handler, which gives every failure a clear reply."""

import logging
import sqlite3

import aiohttp
import discord

from bot.commands.replies.mentions import linked
from bot.commands.replies.reply import Reply
from bot.service.play.consent import NeedsAgreement
from bot.service.play.deeds import done_by
from bot.service.play.match import Outcome, Stale, Unreadable
from bot.views.markdown import Markdown, escape, joined, mention, mentions
from bot.views.message import Message, button
from bot.views.turns import own_call, private_message, turn_message
from engine.core.errors import Refused
from engine.core.languages import speaking
from engine.core.phrases import Words, _, sentences

logger = logging.getLogger(__name__)

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)
EXPECTED = (Refused, sqlite3.OperationalError, *UNDELIVERED)
SAVED = _("Your move was saved, but I could not show it. I will try again, and /game status shows the turn now.")
SHORT = 800
"""This many characters fit one message, however many of them are escaped."""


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
        await _fail(reply, _("Discord did not take my reply. Please try again."))
    else:
        logger.error("channel %d: unexpected failure", channel, exc_info=error)
        await _fail(reply, _("Something went wrong on my side, and nothing changed."))


async def _refuse(reply: Reply, error: Refused) -> None:
    if len(str(error)) > SHORT:
        await reply.tell(error.words)
        return
    await reply.send(Message(_worded(reply, error)), private=True)


def _worded(reply: Reply, error: Refused) -> Markdown:
    """Only the advice is the bot's own words for certain, so only its commands can be pressed."""
    reason = str(error).removesuffix(str(error.advice)).rstrip()
    return joined([reason, linked(reply.client, escape(error.advice))])


async def _fail(reply: Reply, if_unchanged: Words) -> None:
    await _refuse(reply, Refused(advice=SAVED if reply.committed else if_unchanged))


def _database_trouble(error: sqlite3.OperationalError) -> Words:
    if "locked" in str(error) or "busy" in str(error):
        return _("My database is busy, so nothing changed. Please try again in a moment.")
    full = _("My disk is full, so nothing changed.")
    cause = full if "full" in str(error) else _("I cannot write to my disk, which may be full, so nothing changed.")
    return sentences(cause, _("Please tell the bot's operator; your game is safe."))


def _current_prompt(reply: Reply, error: Stale) -> Message:
    own = own_call(error.match, reply.actor)
    message = private_message(error.match, *own) if own else turn_message(Outcome(error.match))
    message.content = _worded(reply, error)
    return message


def _request(error: NeedsAgreement) -> Message:
    asked = mentions(error.missing)
    needs = _("It needs the agreement of {players}.", players=asked)
    if error.host_will_do:
        needs = _("It needs the agreement of {players}, or of the host.", players=asked)
    with speaking(error.row.language):
        agree = button(_("Agree"), "agree", error.row.id, error.asker_id, error.request, primary=True)
    return Message(sentences(done_by(error.words, mention(error.asker_id)), needs), rows=[[agree]], pings=error.missing)
