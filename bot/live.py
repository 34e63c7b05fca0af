"""This module serves Discord until it is told to stop."""

import asyncio
import gc
import logging

import aiohttp
import discord

from bot import create_bot
from bot.client import AutomaBot
from bot.commands.replies import late_pictures
from bot.logins import Logins
from bot.process import stop_signal
from bot.settings import WHERE_TOKENS_ARE, HostSettings
from bot.store.files import explained
from engine.core.errors import Malformed

logger = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
)
GRACE_SECONDS = 8
"""Replies under way get this many seconds when the bot is stopped. Docker kills after ten."""
_HANDLER_TASKS = ("CommandTree-invoker", "discord.py: on_interaction", late_pictures.TASK)
_REJECTED = f"Discord rejected DISCORD_TOKEN. {WHERE_TOKENS_ARE}."
_CLOSE_CODES = {
    4004: _REJECTED,
    4010: "Discord rejected the shard settings. Check AUTOMA_SHARD_COUNT and AUTOMA_SHARD_IDS.",
    4011: "Discord needs more shards for this many servers. Raise AUTOMA_SHARD_COUNT, or leave it empty.",
}


class Unreachable(Exception):  # noqa: N818
    """Discord cannot be reached or is failing. Unlike a wrong setting, this is worth another try."""


async def serve(settings: HostSettings, *, sync: bool = False) -> None:
    stop = stop_signal()
    bot = create_bot(
        settings.automa_database, shard_count=settings.automa_shard_count, shard_ids=settings.automa_shard_ids
    )
    bot.always_sync = sync
    bot.database.quota = settings.automa_quota_mb * 1_000_000
    bot.database.reserve = settings.automa_reserve_mb * 1_000_000
    logins = Logins(settings.automa_database, len(settings.automa_shard_ids or []) or settings.automa_shard_count or 1)
    async with bot:
        running = asyncio.create_task(_run_in_turn(bot, settings.token, logins))
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()
        running.cancel()
        await _finish_replies(bot)
    logger.info("stopped")


async def _run_in_turn(bot: AutomaBot, token: str, logins: Logins) -> None:
    if pause := logins.pause():
        logger.warning("waiting %.0f seconds before logging in, as the bot has been started again and again", pause)
        await asyncio.sleep(pause)
    with logins.counted(), explained(f"use {bot.database.path}"):
        await _run(bot, token)


async def _run(bot: AutomaBot, token: str) -> None:
    try:
        await bot.login(token)
        invite = discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)
        print(f"Invite the bot to a server: {invite}", flush=True)  # noqa: T201
        spare_the_collector()
        await bot.connect()
    except discord.LoginFailure:
        raise Malformed(_REJECTED) from None
    except discord.ConnectionClosed as error:
        raise Malformed(_CLOSE_CODES.get(error.code, f"Discord refused the connection (code {error.code}).")) from None
    except (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound) as error:
        cause = " ".join(str(error).replace(token, "[token]").split())[:200]
        raise Unreachable(f"Cannot connect to Discord ({cause}). Check the network, then start again.") from None


def spare_the_collector() -> None:
    """A move makes thousands of short-lived objects, and by default each 700 would start a search for cycles.

    With a much higher threshold, each search would hold the event loop for a tenth of a second.
    """
    gc.freeze()
    gc.set_threshold(5000)


async def _finish_replies(bot: AutomaBot) -> None:
    """Take no more interactions, and let those under way commit and reply."""
    await asyncio.gather(*(shard.disconnect() for shard in bot.shards.values()))
    if handlers := [task for task in asyncio.all_tasks() if task.get_name() in _HANDLER_TASKS]:
        await asyncio.wait(handlers, timeout=GRACE_SECONDS)
