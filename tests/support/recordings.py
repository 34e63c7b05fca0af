"""What many tests begin with is played once, and each of them gets a copy of the outcome."""

import asyncio
import pickle
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import simcord

from bot import create_bot
from tests.support.table import Table

KEPT = ("messages", "interactions", "interaction_tokens", "cdn", "http_requests", "_reserved_ids", "_sequences")
"""This is what simcord holds of a game. The server, its channel and its members are the same at every table."""


class Recording:
    """A Recording is the database and the simulated Discord after `await play(table)` at a new table."""

    def __init__(self, folder, play):
        self.path = folder / "games.db"
        with ThreadPoolExecutor(1) as pool:  # A fixture may be asked for while this thread has an event loop.
            self.discord = pool.submit(asyncio.run, self._record(play)).result()

    async def _record(self, play):
        async with simcord.run(create_bot(self.path), settle_timeout=30) as env:
            table = Table(env, self.path)
            try:
                await env.settle()
                await play(table)
            finally:
                await table.close()
            table.check([])
            self._commands = pickle.dumps(env.backend.commands)
            env.http_requests[:] = [one for one in env.http_requests if not one.path.endswith("/commands")]
            return {name: pickle.dumps(getattr(env.backend, name)) for name in KEPT}

    def register_commands(self, backend):
        """Call this before the table is made. The commands keep their ids, so all else gets the same id as it did."""
        backend.commands = pickle.loads(self._commands)
        backend._reserved_ids |= {int(command["id"]) for command in backend.commands[None].values()}

    async def copy_to(self, table):
        """The table must be new."""
        assert not table.env.backend.interactions
        for name in KEPT:
            setattr(table.env.backend, name, pickle.loads(self.discord[name]))
        with closing(sqlite3.connect(self.path)) as source, closing(sqlite3.connect(table.path)) as target:
            source.backup(target)
        return table
