"""SIGKILL at random moments, while several games are being played as fast as the bot answers."""

import asyncio
import signal
from collections import Counter
from random import Random

from engine.games import GAMES
from tests.support.loopback import until
from tests.support.loopback_player import Player, revision_shown

STORED = """SELECT games.id, entries.revision, entries.detail, state FROM games
            JOIN entries ON entries.game_id = games.id JOIN snapshots ON snapshots.id = snapshot_id"""


class Witness(Player):
    """Plays alone in a channel, so the stored revision must be exactly the count of the moves that it saw made."""

    def __init__(self, server, channel, game, seed, revision):
        super().__init__(server, channel, seed=seed)
        self.game, self.stored = game, lambda: revision(self)
        self.shown = self.moves = self.games = 0
        self.latest = None

    async def send(self, kind, data, message=None):
        exchange = await super().send(kind, data, message and {**message})
        self.latest = kind, data, exchange
        return exchange

    async def begin(self):
        self.games += 1
        self.shown = revision_shown(await self.new(self.game, seed=self.random.randrange(2**31)))
        assert self.shown == 1

    async def witness(self, exchange):
        if exchange.text == "Done." or revision_shown(exchange) is None:
            exchange = await self.slash("game status")
        revision = revision_shown(exchange)
        assert revision in (self.shown, self.shown + 1), exchange.text
        self.moves += revision - self.shown
        self.shown = revision

    async def play(self):
        while self.choose() is not None and "Game over" not in (exchange := await self.move()).text:
            await self.witness(exchange)

    async def recover(self):
        """Check the store against what was shown, and press again as someone would who saw no reply."""
        kind, data, exchange = self.latest
        stored, shown = self.stored(), max(self.shown, revision_shown(exchange) or 0)
        assert shown <= stored <= self.shown + 1
        outcome = "not saved" if stored == self.shown else "saved and shown" if shown == stored else "saved, not shown"
        if stored > self.shown and "custom_id" in data:
            again = await (await self.send(kind, data, exchange.payload.get("message")))
            assert self.stored() == stored or "secret" in again.text, again.text
        status = await self.slash("game status")
        self.moves += stored - self.shown
        self.shown = revision_shown(status)
        assert self.shown == self.stored()
        if "Game over" in status.text:
            await self.begin()
        self.shown = await self.advance()
        return outcome


async def test_every_move_that_was_shown_is_stored_exactly_once(server, bot, query, revision, full, seed):
    server.validate = False  # The monkey checks payloads. Here the bot must be the busy one.
    random, kills = Random(seed), 200 if full else 4
    witnesses = [Witness(server, channel, game, seed, revision) for channel, game in enumerate([*GAMES] * 3, 1)]
    await asyncio.gather(*(witness.begin() for witness in witnesses))
    history, outcomes = set(), Counter()
    for _ in range(kills):
        before = len(server.exchanges)
        playing = [asyncio.create_task(witness.play()) for witness in witnesses]
        goal = before + random.randrange(1, 30)
        await until(lambda goal=goal, playing=playing: len(server.exchanges) > goal or all(t.done() for t in playing))
        await asyncio.sleep(random.random() * 0.02)
        await bot.stop(signal.SIGKILL)
        for task in playing:
            task.result() if task.done() else task.cancel()
        await bot.start()

        assert query("PRAGMA integrity_check") == [("ok",)]
        assert query("PRAGMA foreign_key_check") == []
        assert query("SELECT id FROM games WHERE revision != (SELECT count(*) FROM entries WHERE game_id = id)") == []
        stored = set(map(hash, query(STORED)))
        assert history <= stored
        history = stored
        outcomes.update(await asyncio.gather(*(witness.recover() for witness in witnesses)))
    games = sum(witness.games for witness in witnesses)
    print(f"\n{kills} kills, {len(history)} moves in {games} games. Last presses: {dict(outcomes)}")  # noqa: T201
