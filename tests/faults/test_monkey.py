"""Valid, stale, foreign and malformed interactions. The fixtures fail on an ERROR log or a bad payload."""

import asyncio
from collections import Counter, deque
from types import SimpleNamespace

from bot.service.play import looks
from bot.store import snapshots
from bot.store.database import Database
from engine.games import GAMES
from tests.faults.monkey import GAME_OPTIONS, Monkey

IDS = list(GAME_OPTIONS)

ROUND = 250
"""Steps in a channel between proofs that its game can go on."""


async def last_automa_turn(database, match):
    async with database.reading() as tx:
        step = await looks.last_automa_step(tx, match.row)
    return step.revision if step else 0


async def must_go_on(monkey, database):
    """With nothing but the buttons on offer, the players reach the automa's next turn or the end."""
    start = await monkey.host.match()
    if start is None or not start.row.open:
        return
    for _ in range(400):
        exchange = await monkey.valid()
        match = await monkey.host.match()
        if match.row.status == "finished" or await last_automa_turn(database, match) > start.row.revision:
            return
    raise AssertionError(f"Game {match.row.id} is stuck at revision {match.row.revision}: {exchange.text}")


async def must_pass_the_audit(database, stored):
    """Whatever play and corrections have reached could be exported and imported."""
    async with database.reading() as tx:
        for snapshot_id, game in stored:
            dump = (await snapshots.load(tx, snapshot_id)).dump
            assert GAMES[game].saves.audit(dump.loaded(GAMES[game])) == []


async def test_every_interaction_is_answered_and_every_game_can_go_on(server, bot, database, query, full, seed):
    channels, steps = (4 * len(IDS), 20_000) if full else (len(IDS), 240)
    loot = SimpleNamespace(messages=deque(maxlen=200), files=deque([b"\xff\xfe", b"game = 1", b"{}"], maxlen=20))
    await (reader := Database(database)).open()
    monkeys = [Monkey(server, reader, n + 1, IDS[n % len(IDS)], seed, loot) for n in range(channels)]

    async def run(monkey):
        await monkey.begin()
        for number in range(1, steps // channels + 1):
            await monkey.step()
            if number % ROUND == 0 or number == steps // channels:
                await must_go_on(monkey, reader)

    try:
        async with asyncio.TaskGroup() as group:
            for monkey in monkeys:
                group.create_task(run(monkey))
        await must_pass_the_audit(
            reader, query("SELECT snapshots.id, game FROM snapshots JOIN games ON games.id = game_id")
        )
    finally:
        await reader.close()
    assert all(exchange.answered.is_set() for exchange in server.exchanges.values())
    assert "save cannot be read" not in bot.log
    assert query("PRAGMA integrity_check") == [("ok",)]
    counts = sum((monkey.counts for monkey in monkeys), Counter())
    stored = query("SELECT game, status, count(*), sum(revision) FROM games GROUP BY game, status")
    print(f"\n{len(server.exchanges)} interactions: {dict(counts)}\n{stored}")  # noqa: T201
