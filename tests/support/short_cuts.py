"""These make the libraries under the simulated bot cheaper. None of them changes what the bot does or sends."""

import asyncio
import pickle
from functools import partialmethod
from types import SimpleNamespace

import aiosqlite
import simcord

from bot.store import files


def _deepcopy(payload):
    return pickle.loads(pickle.dumps(payload))


def speed_up_simcord():
    # simcord looks again after so many seconds whether the bot has finished. Its own 0.05 is longer than most replies.
    simcord.Env._settle_internal = partialmethod(simcord.Env._settle_internal, idle=0.004)
    simcord.Env.settle = partialmethod(simcord.Env.settle, idle=0.004)
    # simcord copies each payload many times over, which pickling does several times as fast.
    simcord.components.deepcopy = simcord.results.deepcopy = _deepcopy
    simcord.gateway.copy = simcord.http.router.copy = SimpleNamespace(deepcopy=_deepcopy)


def run_sql_in_place(monkeypatch):
    """Spare each statement its trip to a thread, and each commit its wait for the disk. Other tasks still get a turn.

    The tests of the store and of the real process keep both.
    """

    async def execute(_connection, statement, *arguments, **keywords):
        result = statement(*arguments, **keywords)
        await asyncio.sleep(0)
        return result

    monkeypatch.setattr(aiosqlite.Connection, "_execute", execute)
    monkeypatch.setattr(files, "DURABLE", f"{files.DURABLE}; PRAGMA synchronous = OFF")
