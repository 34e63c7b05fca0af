"""The real `automa bot` process and the bare bot each run on a loopback server, with people to press their buttons."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

import psutil

from benchmarks.stock import Stocked
from tests.support import loopback
from tests.support.loopback import Loopback
from tests.support.loopback_payloads import message
from tests.support.loopback_player import Player, Soloist
from tests.support.loopback_process import BotProcess

AT_ONCE = 16
"""So many people press as soon as they are answered, to find how much a bot can do."""
QUIET = 0.5
"""A bot that has sent nothing for so many seconds has no picture left to send."""

loopback.PATIENCE = 300  # A backlog on a slow machine is a figure, and no reason to stop.


class Watched(BotProcess):
    def cpu_seconds(self) -> float:
        used = psutil.Process(self.process.pid).cpu_times()
        return used.user + used.system

    def peak_megabytes(self) -> float:
        """Only Linux keeps this."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6

    def count(self, rows: str) -> int:
        with closing(sqlite3.connect(self.database)) as connection:
            return connection.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]

    async def finished(self) -> float:
        """Wait for the pictures that follow their turns, and return when the last request came."""
        while (left := self.server.last_request + QUIET - time.perf_counter()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(left)
        return self.server.last_request


@asynccontextmanager
async def running(
    database: Path, games: list[Stocked] | None = None, module: str = "bot.cli"
) -> AsyncIterator[Watched]:
    async with Loopback(validate=False) as server:
        for game in games or []:
            server.channels[game.server].append(game.number)
        server.guilds = list(server.channels) or server.guilds
        async with Watched(server, database, module=module, fresh=True) as bot:
            yield bot
            assert bot.errors == [], bot.errors[0]


class Regular(Soloist):
    """This player presses the main button, or picks at random, and begins a new game after each.

    A move ends only when the next is on offer, so a press that is dropped as a double tap fails the run.
    """

    eagerness = 1

    def __init__(self, server: Loopback, channel: int, game: str) -> None:
        super().__init__(server, channel)
        self.game = game

    @classmethod
    def at(cls, server: Loopback, stocked: Stocked) -> "Regular":
        player = cls(server, stocked.number, stocked.game)
        player.guild = stocked.server
        server.history[stocked.number].append(stocked.last_message())
        return player

    async def go_on(self) -> None:
        await (self.new(self.game) if self.over else self.move())

    async def look(self) -> None:
        shown, (board, *_others) = self.find("board")
        exchange = await self.press(shown, board)
        assert exchange.files, exchange.text


class Tapper(Player):
    """This player presses the bare bot's one button."""

    async def go_on(self) -> None:
        await self.press(message(self.channel, self.channel), {"custom_id": "offer", "type": 2})

    look = go_on
