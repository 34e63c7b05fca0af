"""SIGKILL at random moments, while several games are being played as fast as the bot answers."""

import asyncio
import signal
from collections import Counter
from random import Random

from engine.games import GAMES
from tests.support.loopback import until
from tests.support.loopback_player import Soloist, revision_shown

IDS = [game.id for game in GAMES.listed()]

STORED = """SELECT games.id, entries.revision, entries.detail, state FROM games
            JOIN entries ON entries.game_id = games.id JOIN snapshots ON snapshots.id = snapshot_id"""


class Witness(Soloist):
    """Plays alone in a channel, so the stored revision must be exactly the count of the moves that it has made."""

    def __init__(self, server, channel, game, seed, revision):
        super().__init__(server, channel, seed=seed)
        self.game, self.stored = game, lambda: revision(self)
        self.made = self.games = 0
        self.latest = None

    async def send(self, kind, data, message=None):
        self.latest = await super().send(kind, data, message)
        return self.latest

    async def begin(self):
        await self.new(self.game, seed=self.random.randrange(2**31))
        self.games, self.made = self.games + 1, 1

    async def play(self, moves=1000):
        while moves and not self.over:
            taken = await self.move()
            self.made, moves = self.made + taken, moves - taken
            assert self.over or self.offered()[0][1] == self.made

    async def recover(self):
        """Check the store against what was shown, press again as someone would who saw no reply, and play on."""
        last, stored = self.latest, self.stored()
        assert max(self.made, self.offered()[0][1], revision_shown(last) or 0) <= stored <= self.made + 1
        outcome = "not saved" if stored == self.made else "saved and shown" if last.messages else "saved, not shown"
        if stored > self.made:
            await (await self.send(last.payload["type"], last.payload["data"], last.payload["message"]))
        self.made = await self.status()
        assert self.made == self.stored() == stored
        if self.over:
            await self.begin()
        await self.play(1)
        assert self.stored() == self.made
        return outcome


async def test_every_move_that_was_shown_is_stored_exactly_once(server, bot, query, revision, full, seed):
    server.validate = False  # The monkey checks payloads. Here the bot must be the busy one.
    random, kills = Random(seed), 200 if full else 4
    witnesses = [Witness(server, channel, game, seed, revision) for channel, game in enumerate(IDS * 3, 1)]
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
