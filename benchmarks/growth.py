"""This part measures a turn's cost as the database and a game's log grow, and a finished game's size on disk."""

import time
from collections.abc import AsyncIterator
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure
from benchmarks.stock import IDS, opened, stock
from bot.service.play import history
from bot.store.database import Database
from bot.views.turns import turn_message
from tests.support.solo import Solo


async def _timed_move(solo: Solo) -> float:
    """Return the seconds that it takes to load, step, commit and render."""
    move, start = solo.decide(), time.perf_counter()
    outcome = await move
    turn_message(outcome)
    solo.match = outcome.match
    return time.perf_counter() - start


async def _compare(key: str, name: str, pairs: list[tuple[Solo, Solo]], moves: int) -> Figure:
    """Each pair makes the same moves, taking turns to go first."""
    times = []
    for pair in pairs:
        for number in range(moves):
            if not pair[0].over:
                taken = {solo: await _timed_move(solo) for solo in pair[:: -1 if number % 2 else 1]}
                times.append([taken[solo] for solo in pair])
    small, large = (1000 * median(column) for column in zip(*times, strict=True))
    ratio = median(second / first for first, second in times)
    return Figure(key, name, ratio, most=1.2, detail=f"{large:.2f} and {small:.2f} ms, medians of {len(times)} moves")


async def stored_games(folder: Path, scale: float) -> AsyncIterator[Figure]:
    few, many = round(1000 * scale), round(10_000 * scale)
    await stock(folder / "few.db", few)
    await stock(folder / "many.db", many)
    async with opened(folder / "few.db") as small, opened(folder / "many.db") as large:
        pairs = [
            (await Solo(small, many + 1 + seed, seed).new(game), await Solo(large, many + 1 + seed, seed).new(game))
            for seed, game in enumerate(IDS * 2)
        ]
        yield await _compare("growth.stored", f"A move's cost with {many:,} stored games, over {few:,}", pairs, 50)


async def _at_command(db: Database, game: str, seed: int, revision: int) -> Solo:
    """No game lasts 1,000 commands, so this one is held back by playing a move and undoing it, over and over."""
    solo = await (await Solo(db, revision * 1000 + seed, seed).new(game)).play(9)
    while solo.match.row.revision < revision:
        spare = Solo(db, solo.actor.channel_id, solo.match.row.revision)
        spare.match = solo.match
        await spare.play(1)
        solo.match = (await history.undo(db, solo.actor)).match
    return solo


async def long_games(folder: Path, scale: float) -> AsyncIterator[Figure]:
    long = max(101, round(1000 * scale))
    async with opened(folder / "long.db") as db:
        pairs = [
            (await _at_command(db, game, seed, 100), await _at_command(db, game, seed, long))
            for seed, game in enumerate(IDS)
        ]
        yield await _compare("growth.long", f"A move's cost at a game's {long:,}th command, over its 100th", pairs, 30)


async def disk(folder: Path, scale: float) -> AsyncIterator[Figure]:
    path, sizes = folder / "disk.db", []
    for seed in range(max(1, round(4 * scale))):
        async with opened(path):
            pass
        before = path.stat().st_size
        async with opened(path) as db:
            solo = await (await Solo(db, seed, seed).new("last-light")).play()
        sizes.append((path.stat().st_size - before, solo.match.row.revision))
    size, commands = max(sizes)
    detail = f"the largest of {len(sizes)} with one human and three automas; {commands} commands"
    yield Figure("growth.disk_mb", "A finished Last Light game on disk (MB)", size / 1e6, most=1, detail=detail)
