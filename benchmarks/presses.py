"""The real `automa bot` process on the loopback server: throughput, and latency under load. It reads Linux's /proc.

A move ends only when the next revision is on offer, so a press that is dropped as a double tap fails the run.
"""

import asyncio
import gc
import os
import re
import sqlite3
import time
import zlib
from collections import deque
from collections.abc import AsyncIterator, Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median, quantiles

from benchmarks.figures import Figure
from engine.games import GAMES
from tests.support.loopback import Loopback
from tests.support.loopback_player import Player, Soloist
from tests.support.loopback_process import BotProcess

IDS = [game.id for game in GAMES.listed()]

AT_ONCE = 16
BURST = 30
RATE = 50


def _family(pid: int) -> list[int]:
    children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
    return [pid, *(one for child in children.split() for one in _family(int(child)))]


def _cpu_seconds(bot: BotProcess) -> float:
    stats = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in _family(bot.process.pid))
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")


def _peak_megabytes(bot: BotProcess) -> float:
    statuses = "".join(Path(f"/proc/{pid}/status").read_text() for pid in _family(bot.process.pid))
    return sum(map(int, re.findall(r"VmHWM:\s*(\d+)", statuses))) * 1024 / 1e6


def _count(bot: BotProcess, rows: str) -> int:
    with closing(sqlite3.connect(bot.database)) as connection:
        return connection.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


def _automa_turns(bot: BotProcess) -> int:
    """The cards that automas have played."""
    with closing(sqlite3.connect(bot.database)) as connection:
        return sum(
            zlib.decompress(step).count(b'"played:') for (step,) in connection.execute("SELECT detail FROM steps")
        )


class Regular(Soloist):
    """Plays one game after another.

    In Drillers every press is Next, a whole turn of the bot. In Last Light it picks at random, and its own Command,
    whose prompts show the board, only when it must; the automas play all their cards.
    """

    eagerness = 1

    def __init__(self, server: Loopback, channel: int, game: str) -> None:
        super().__init__(server, channel)
        self.game = game

    def choose(self) -> tuple[dict, dict]:
        while (chosen := super().choose())[1].get("label") == "Command" and len(self.offered()[2]) > 1:
            pass
        return chosen

    async def begin(self) -> None:
        await self.new(self.game, seed=self.random.randrange(2**31))
        for _ in range(2):  # Set-up shows the board.
            await self.move()

    async def go_on(self) -> None:
        await (self.new(self.game) if self.over else self.move())

    async def burst(self) -> None:
        """Play until its own Command or the final chart is next, or the game nears its end."""
        for _ in range(BURST):
            if self.offered()[2][0].get("label") in ("Command", "Give my total"):
                return
            await self.move()


class Tapper(Player):
    """At the bare bot's one button."""

    async def begin(self) -> None:
        await self.slash("game new")

    async def burst(self) -> None:
        for _ in range(BURST):
            message, (button,) = self.find("offer")
            await self.press(message, button)


async def _burst(bot: BotProcess, players: list[Regular] | list[Tapper], stored: str) -> tuple[float, float]:
    """Stored moves a second, and a second of the bot's CPU time, with AT_ONCE players pressing as soon as answered."""

    async def keep_pressing(queue: Iterator[Regular | Tapper]) -> None:
        for player in queue:
            await player.burst()

    gc.freeze()  # Searching the server's growing records for cycles would hold back the faster bot most.
    moves, cpu, start = _count(bot, stored), _cpu_seconds(bot), time.perf_counter()
    await asyncio.gather(*map(keep_pressing, [iter(players)] * AT_ONCE))
    seconds, cpu, moves = time.perf_counter() - start, _cpu_seconds(bot) - cpu, _count(bot, stored) - moves
    return moves / seconds, moves / cpu


async def throughput(folder: Path, scale: float) -> AsyncIterator[Figure]:
    """The two bots take turns, so that a busy spell on the machine slows both."""
    async with (
        Loopback(validate=False) as yardstick,
        Loopback(validate=False) as server,
        BotProcess(yardstick, folder / "bare.db", module="benchmarks.bare_bot", fresh=True) as bare,
        BotProcess(server, folder / "throughput.db", fresh=True) as bot,
    ):
        channels = iter(range(1, 10**6))
        for game in GAMES.listed():
            rounds, turns = [], []
            for _ in range(max(1, round(21 * scale))):
                plain = [Tapper(yardstick, next(channels)) for _ in range(2 * AT_ONCE)]
                players = [Regular(server, next(channels), game.id) for _ in range(2 * AT_ONCE)]
                await asyncio.gather(*(player.begin() for player in [*players, *plain]))
                played, moves = _automa_turns(bot), _count(bot, "entries")
                rounds.append((*await _burst(bot, players, "entries"), *await _burst(bare, plain, "presses")))
                turns.append((_automa_turns(bot) - played) / (_count(bot, "entries") - moves))
            ours, _, theirs, _ = map(median, zip(*rounds, strict=True))
            yield Figure(
                f"{game.title}: presses a second, over the bare bot's",
                median(one[0] / one[2] for one in rounds),
                detail=f"{ours:,.0f} and {theirs:,.0f}; by CPU time {median(one[1] / one[3] for one in rounds):.2f}",
            )
            if median(turns) > 1:
                yield Figure(
                    f"{game.title}: automa turns a second, over the bare bot's presses",
                    median(each * one[0] / one[2] for each, one in zip(turns, rounds, strict=True)),
                    detail=f"{median(turns):.2f} automa turns a press",
                )
        assert bot.errors == [], bot.errors[0]


async def _seat(server: Loopback, games: int) -> list[Regular]:
    """Live games of each kind in turn, some moves in."""
    players = [Regular(server, channel + 1, IDS[channel % len(IDS)]) for channel in range(games)]

    async def warm_up(some: list[Regular]) -> None:
        for player in some:
            await player.begin()
            for _ in range(player.random.randrange(12 if GAMES[player.game].shared_seat else 30)):
                await player.go_on()

    await asyncio.gather(*(warm_up(players[first::AT_ONCE]) for first in range(AT_ONCE)))
    return players


async def load(folder: Path, scale: float) -> AsyncIterator[Figure]:
    """Presses arrive at random moments, whether or not earlier ones have been answered."""
    games, seconds, random = max(100, round(1000 * scale)), 60 * scale, Random(0)
    async with Loopback(validate=False) as server, BotProcess(server, folder / "load.db", fresh=True) as bot:
        players = await _seat(server, games)
        idle, pictures, turns = deque(random.sample(players, games)), [], []

        async def press(player: Regular, board: bool) -> None:
            began = time.perf_counter()
            if board:
                message, (button, *_) = player.find("board")
                exchange = await player.press(message, button)
                assert exchange.files, exchange.text
            else:
                await player.go_on()
            (pictures if board else turns).append(1000 * (time.perf_counter() - began))
            idle.append(player)

        gc.freeze()  # The server's own pauses would count as the bot's.
        moves = _count(bot, "entries")
        live, cpu, start = _count(bot, "games WHERE status = 'live'"), _cpu_seconds(bot), time.perf_counter()
        async with asyncio.TaskGroup() as group:
            for number, due in enumerate(sorted(random.uniform(0, seconds) for _ in range(round(RATE * seconds)))):
                await asyncio.sleep(start + due - time.perf_counter())
                assert idle, f"All {games} games are waiting for the bot, which cannot keep up on this machine."
                group.create_task(press(idle.popleft(), board=number % 10 == 0))
        busy = (_cpu_seconds(bot) - cpu) / (time.perf_counter() - start)
        waits = [1000 * (one.acknowledged - one.sent) for one in server.exchanges.values() if one.sent >= start]
        moves = _count(bot, "entries") - moves
        about = f"{live:,} live games, {len(waits):,} interactions in {seconds:.0f} s; median {median(waits):.0f} ms"
        yield Figure("Acknowledged, 99th percentile (ms)", _p99(waits), most=200, detail=about)
        yield Figure("Acknowledged, slowest (ms)", max(waits), most=3000, detail=f"{busy:.0%} of one core in use")
        detail = f"{len(turns):,} presses, {moves:,} stored moves; median {median(turns):.0f} ms"
        yield Figure("Next move on offer, 99th percentile (ms)", _p99(turns), detail=detail)
        detail = f"{len(pictures)} pictures; median {median(pictures):.0f} ms"
        yield Figure("Board delivered, 99th percentile (ms)", _p99(pictures), detail=detail)
        yield Figure("Peak memory (MB)", _peak_megabytes(bot), most=250, detail="resident")
        assert bot.errors == [], bot.errors[0]


def _p99(values: list[float]) -> float:
    return quantiles(values, n=100, method="inclusive")[-1]
