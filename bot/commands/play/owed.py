"""Every turn is posted within `owing`, so that one which does not arrive is posted later."""

import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord
from msgspec import Struct

from bot.commands.play.public import public_part
from bot.commands.replies.client import Client
from bot.commands.replies.errors import EXPECTED
from bot.commands.replies.post import post
from bot.commands.replies.reply import Reply
from bot.service.play import owed
from bot.service.play.match import Outcome

logger = logging.getLogger(__name__)


class Receipt(Struct):
    delivered: bool = False


@asynccontextmanager
async def owing(client: Client, outcome: Outcome) -> AsyncIterator[Receipt]:
    """Settle the outcome's debt if the block says that it was delivered, and otherwise keep it for another try."""
    receipt = Receipt()
    try:
        yield receipt
    finally:
        with suppress(sqlite3.OperationalError):  # The debt then stands, and at worst the turn is posted twice.
            if receipt.delivered:
                await owed.settle(client.database, outcome)
            else:
                await owed.postpone(client.database, outcome, discord.utils.utcnow().timestamp())
        if outcome.debt and not receipt.delivered:
            client.look_at_timers()


async def post_turn(client: Client, outcome: Outcome, by: int | None = None) -> bool:
    """Post a turn with no interaction to answer. Return whether it arrived."""
    async with owing(client, outcome) as receipt:
        message = await public_part(client.database, outcome, by)
        receipt.delivered = await post(client, outcome.match.row.channel_id, message)
    return receipt.delivered


async def post_what_is_owed(client: Client, now: float) -> None:
    for game_id in await owed.games_due(client.database, now):
        try:
            if outcome := await owed.collect(client.database, game_id, now):
                await post_turn(client, outcome)
        except sqlite3.OperationalError:
            raise
        except Exception:  # One game's fault must not hold up the others' turns.
            logger.exception("game %d: a turn that it owes could not be posted", game_id)


async def catch_up(reply: Reply) -> None:
    """Post what the channel is owed as part of a reply, which needs no permission."""
    with suppress(*EXPECTED):
        game = await reply.glance()
        if game and game.is_overdue and (outcome := await owed.collect(reply.db, game.game_id, reply.actor.now)):
            async with owing(reply.client, outcome) as receipt:
                await reply.send(await public_part(reply.db, outcome, None))
                receipt.delivered = True
