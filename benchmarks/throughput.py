"""Presses a second are counted here, beside the bare bot's."""

import asyncio
import gc
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from pathlib import Path
from statistics import median

from benchmarks.bots import AT_ONCE, Regular, Tapper, Watched, running
from benchmarks.figures import Figure
from engine.games import GAMES
from tests.support.loopback import Loopback

ROUNDS, BURST = 3, 30
LEAST = {"last-light": 0.15, "drillers": 0.3}


class Hasty(Regular):
    """In Drillers every press is Next, a whole turn of the bot. In Last Light it is a pick, and all that follows."""

    presses = 0

    def choose(self) -> tuple[dict, dict]:
        while (chosen := super().choose())[1].get("label") == "Command" and len(self.offered()[2]) > 1:
            pass
        return chosen

    async def begin(self) -> None:
        await self.new(self.game, seed=self.random.randrange(2**31))
        for _step_of_set_up in range(2):
            await self.move()

    async def burst(self) -> None:
        """Play until its own Command is next, or the game nears its end."""
        for _press in range(BURST):
            if self.over or self.offered()[2][0].get("label") in ("Command", "Give my total"):
                return
            await self.move()
            self.presses += 1


class Drummer(Tapper):
    async def burst(self) -> None:
        for _press in range(BURST):
            await self.go_on()


class Repeater(Tapper):
    """This player presses the turns that another was sent, for the echo bot to send them again."""

    def __init__(self, server: Loopback, original: Hasty) -> None:
        super().__init__(server, original.channel)
        self.turns = original.history()[: original.presses]

    async def burst(self) -> None:
        for turn in self.turns:
            await self.press(turn, {"custom_id": "offer", "type": 2})


Presser = Hasty | Drummer | Repeater


async def _burst(bot: Watched, players: Sequence[Presser], stored: str) -> tuple[float, float]:
    """Return the stored moves a second, and a second of the bot's CPU time. The last picture stops the clock."""

    async def keep_pressing(queue: Iterator[Presser]) -> None:
        for player in queue:
            await player.burst()

    await bot.finished()
    gc.freeze()  # Searching the server's growing records for cycles would hold back the faster bot most.
    moves, cpu, start = bot.count(stored), bot.cpu_seconds(), time.perf_counter()
    await asyncio.gather(*map(keep_pressing, [iter(players)] * AT_ONCE))
    seconds, cpu, moves = await bot.finished() - start, bot.cpu_seconds() - cpu, bot.count(stored) - moves
    return moves / seconds, moves / cpu


async def throughput(folder: Path, scale: float) -> AsyncIterator[Figure]:
    """The two bots take turns, so that a busy spell on the machine slows both."""
    async with (
        running(folder / "bare.db", module="benchmarks.bare_bot") as bare,
        running(folder / "echo.db", module="benchmarks.echo_bot") as echo,
        running(folder / "real.db") as bot,
    ):
        channels = iter(range(1, 10**6))
        for game in GAMES.listed():
            rounds, echoes = [], []
            for _round in range(max(1, round(ROUNDS * scale))):
                plain = [Drummer(bare.server, next(channels)) for _player in range(2 * AT_ONCE)]
                players = [Hasty(bot.server, next(channels), game.id) for _player in range(2 * AT_ONCE)]
                await asyncio.gather(*(player.begin() for player in players))
                rounds.append((*await _burst(bot, players, "entries"), *await _burst(bare, plain, "presses")))
                if game.id == "drillers":
                    rate, _cpu = await _burst(echo, [Repeater(echo.server, one) for one in players], "presses")
                    echoes.append(rate / rounds[-1][2])
            ours, _our_cpu, theirs, _their_cpu = map(median, zip(*rounds, strict=True))
            yield Figure(
                f"throughput.{game.id.replace('-', '_')}",
                f"{game.title}: presses a second, over the bare bot's",
                median(one[0] / one[2] for one in rounds),
                least=LEAST.get(game.id),
                detail=f"{ours:,.0f} and {theirs:,.0f}; by CPU time {median(one[1] / one[3] for one in rounds):.2f}",
            )
            if echoes:
                about = f"{game.title}: sending the same turns with no game, over the bare bot"
                yield Figure(f"throughput.{game.id}_sending_alone", about, median(echoes))
