"""Presses arrive at random moments here, whether or not earlier ones have been answered."""

import asyncio
import gc
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import NamedTuple

from benchmarks.bots import AT_ONCE, Regular, Tapper, Watched, running
from benchmarks.figures import Figure
from benchmarks.stock import stock

GAMES, RATE, SECONDS = 10_000, 100, 20
TRIAL, OVERLOAD, OVERLOAD_SECONDS = 800, 3, 8
"""The highest sustained rate is found over TRIAL presses, and OVERLOAD times that rate is then offered."""
DEADLINE_MS, MOST_MB = 3000, 300
Person = Regular | Tapper


class Waits(NamedTuple):
    """Each wait is in milliseconds."""

    acknowledged: list[float]
    turns: list[float]
    boards: list[float]
    share_of_a_core: float


def _p99(values: list[float]) -> float:
    return quantiles(values, n=100, method="inclusive")[-1]


class Crowd(NamedTuple):
    """Each of these people presses once. So many of every ten press Board, and the others make a move."""

    people: Sequence[Person]
    looking: int = 1

    def looks(self, number: int) -> bool:
        return number % 10 < self.looking

    async def press(self, number: int) -> None:
        await (self.people[number].look() if self.looks(number) else self.people[number].go_on())


async def _arrivals(bot: Watched, crowd: Crowd, rate: float) -> Waits:
    people, random, turns, boards = crowd.people, Random(0), [], []

    async def press(number: int, due: float) -> None:
        await crowd.press(number)
        (boards if crowd.looks(number) else turns).append(1000 * (time.perf_counter() - due))

    gc.freeze()  # The server's own pauses would count as the bot's.
    cpu, start = bot.cpu_seconds(), time.perf_counter()
    async with asyncio.TaskGroup() as group:
        for number, due in enumerate(sorted(start + random.uniform(0, len(people) / rate) for _one in people)):
            await asyncio.sleep(due - time.perf_counter())
            group.create_task(press(number, due))
    seconds = await bot.finished() - start
    acknowledged = [1000 * (one.acknowledged - one.sent) for one in bot.server.exchanges.values() if one.sent >= start]
    return Waits(acknowledged, turns, boards, (bot.cpu_seconds() - cpu) / seconds)


async def _highest_rate(bot: Watched, crowd: Crowd) -> float:
    """Return the presses a second of people who never pause, until the last picture has come."""

    async def keep_pressing(queue: Iterator[int]) -> None:
        for number in queue:
            await crowd.press(number)

    start = time.perf_counter()
    await asyncio.gather(*map(keep_pressing, [iter(range(len(crowd.people)))] * AT_ONCE))
    return len(crowd.people) / (await bot.finished() - start)


def _answers(part: str, waits: Waits, bot: Watched) -> Iterator[Figure]:
    def spread(values: list[float]) -> str:
        return f"{len(values):,} presses; median {median(values):,.0f} ms"

    slowest, title = max(waits.acknowledged), part.capitalize()
    yield Figure(f"{part}.slowest_ms", f"{title}: acknowledged, slowest (ms)", slowest, most=DEADLINE_MS)
    for key, name, values in (("turn", "next move on offer", waits.turns), ("board", "Board delivered", waits.boards)):
        yield Figure(f"{part}.{key}_p99_ms", f"{title}: {name}, p99 (ms)", _p99(values), detail=spread(values))
    yield Figure(f"{part}.cores", f"{title}: cores in use", waits.share_of_a_core)
    yield Figure(f"{part}.memory_mb", f"{title}: peak memory (MB)", bot.peak_megabytes(), most=MOST_MB)


async def load(folder: Path, scale: float) -> AsyncIterator[Figure]:
    games, presses = await stock(folder / "real.db", round(GAMES * scale)), round(RATE * SECONDS * scale)
    async with running(folder / "bare.db", games, "benchmarks.bare_bot") as bare:
        await Tapper(bare.server, 1).go_on()
        plain = await _arrivals(bare, Crowd([Tapper(bare.server, game.number) for game in games[:presses]]), RATE)
    async with running(folder / "real.db", games) as bot:
        people = (Regular.at(bot.server, game) for game in Random(0).sample(games, len(games)))
        live, trial = bot.count("games WHERE status = 'live'"), round(TRIAL * scale)
        await _highest_rate(bot, Crowd(list(islice(people, trial // 4))))  # A new bot has drawn nothing yet.

        waits = await _arrivals(bot, Crowd(list(islice(people, presses))), RATE)
        ours, theirs = _p99(waits.acknowledged), _p99(plain.acknowledged)
        about = (
            f"{live:,} live games, {presses:,} presses at {RATE} a second; median {median(waits.acknowledged):.0f} ms"
        )
        yield Figure("load.p99_ms", "Load: acknowledged, p99 (ms)", ours, detail=about)
        about = f"the same presses; median {median(plain.acknowledged):.0f} ms"
        yield Figure("load.bare_p99_ms", "Load: the bare bot's p99 (ms)", theirs, detail=about)
        yield Figure("load.p99_ratio", "Load: p99, over the bare bot's", ours / theirs)
        for figure in _answers("load", waits, bot):
            yield figure

        for part, looking in (("overload", 1), ("boards", 9)):
            highest = await _highest_rate(bot, Crowd(list(islice(people, trial)), looking))
            yield Figure(f"{part}.sustained", f"{part.capitalize()}: presses a second, sustained", highest)
            rate = OVERLOAD * highest
            crowd = Crowd(list(islice(people, round(rate * OVERLOAD_SECONDS * scale))), looking)
            about = f"{len(crowd.people):,} presses, of which {looking} in 10 are Board"
            yield Figure(f"{part}.offered", f"{part.capitalize()}: presses a second, offered", rate, detail=about)
            for figure in _answers(part, await _arrivals(bot, crowd, rate), bot):
                yield figure
