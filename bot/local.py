"""This module runs the same bot on simcord's playable page, with no Discord and no token."""

import asyncio
import secrets
import socket
from collections.abc import Callable
from pathlib import Path

import discord
import simcord

from bot import create_bot
from bot.commands.replies.post import post
from bot.local_page import Server, set_clock
from bot.process import stop_signal
from bot.service.actor import Actor
from bot.service.library import sheets
from bot.service.starting import setups
from bot.store import settings
from bot.store.database import Database
from bot.views.markdown import marked
from bot.views.start import start_panel
from engine.core.errors import Illegal
from engine.core.languages import ENGLISH, speaking
from engine.core.phrases import _

WELCOME = _(
    "Press **Start** to play, or first choose another game below. Send /help to see what else you can do. "
    "To play as another person, change **Viewing as** at the top of the page."
)


async def _address(db: Database, port: int) -> tuple[int, str]:
    """Return the page's port and secret key. Both are kept with the games, so that an open tab outlives a restart."""
    async with db.writing() as tx:
        key = await settings.get(tx, "page key") or secrets.token_urlsafe(32)
        port = port or _free_port(int(await settings.get(tx, "page port") or 0))
        await settings.put(tx, "page key", key)
        await settings.put(tx, "page port", str(port))
    return port, key


def _free_port(preferred: int) -> int:
    try:
        probe = socket.create_server(("127.0.0.1", preferred))
    except OSError:
        probe = socket.create_server(("127.0.0.1", 0))
    with probe:
        return int(probe.getsockname()[1])


async def serve(
    database: Path,
    players: int,
    port: int,
    opened: Callable[[str], None],
    sheet: bytes | None = None,
    language: str = ENGLISH,
) -> None:
    """Serve the page on loopback until stopped. `opened` is given its address. `sheet` is the file of one to add."""
    stop = stop_signal()
    bot = create_bot(database)
    bot.always_sync, bot.has_threads, bot.language = True, False, language
    bot.database.reserve = 0
    env = simcord.Env(bot, check_errors=False, settle_timeout=60)
    env.backend.bot_user.name = "Automa Table"
    # simcord numbers things in order. Made before the bot starts, these keep their ids, and so their saved games.
    guild = env.create_guild("Automa Table")
    channel = guild.create_text_channel("table")
    managers = guild.create_role("Host", permissions=discord.Permissions(manage_guild=True, manage_channels=True))
    members = [
        guild.add_member(env.create_user(f"Player {number}"), roles=[managers] if number == 1 else [])
        for number in range(1, players + 1)
    ]
    set_clock(env)
    # simcord would hold up its start, or a press, for a timer that is nearly due.
    bot.upkeep.sleep = lambda seconds: env.external_wait(asyncio.sleep(seconds), reason="the next timer")
    try:
        await env.start()
        with env.time_context(), speaking(language):
            host = Actor(
                members[0].id, channel.id, guild.id, env.now().timestamp(), manages_server=True, language=language
            )
            added = await sheets.add(bot.database, host, sheet) if sheet else None
            panel = await setups.panel_for(bot.database, host)
            message = start_panel(panel, panel.playing(added.sheet.name) if added else panel.usual())
            message.content = "" if panel.running else marked(WELCOME)
            await post(bot, channel.id, message)
            if panel.running and not added:
                await members[0].click(channel.history()[-1], custom_id="continue")
            port, key = await _address(bot.database, port)
            try:
                page = env.preview(channel, viewers=members, layout="channel")
                server = Server(page, port, key)
                async with page:
                    opened(page.url)
                    waits = map(asyncio.create_task, (stop.wait(), page.wait_closed(), server.keep_time()))
                    ended, waiting = await asyncio.wait(list(waits), return_when=asyncio.FIRST_COMPLETED)
                    for task in waiting:
                        task.cancel()
                    await asyncio.wait(waiting)
                    ended.pop().result()
            except (OSError, simcord.SetupError) as error:
                raise Illegal(f"Cannot serve the page on port {port}: {error}. Choose another with --port.") from None
    finally:
        await env.shutdown()
        await bot.database.close()
