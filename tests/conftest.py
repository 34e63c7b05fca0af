import gc
import json
import os
import pickle
import shutil
from functools import partialmethod
from random import Random
from types import SimpleNamespace

import pytest
import simcord
from discord import app_commands
from hypothesis import settings

from bot import create_bot
from bot.service.starting import lobby
from bot.store.database import Database, migrate
from engine.core.languages import CATALOGUES, translations
from engine.games import GAMES
from tests.support.table import Table

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# simcord looks again after so many seconds whether the bot has finished. Its own 0.05 is longer than most replies take.
simcord.Env._settle_internal = partialmethod(simcord.Env._settle_internal, idle=0.004)
simcord.Env.settle = partialmethod(simcord.Env.settle, idle=0.004)
# simcord copies each payload many times over, which pickling does several times as fast.
for module in (simcord.components, simcord.results):
    module.deepcopy = lambda payload: pickle.loads(pickle.dumps(payload))


def _translated_once(translate):
    """Every test that starts the bot sends the same commands, which discord.py translates for some 30 locales."""
    payloads = {}

    async def get_translated_payload(group, tree, translator):
        key = json.dumps(group.to_dict(tree)), *map(id, CATALOGUES.values())
        if key not in payloads:
            payloads[key] = json.dumps(await translate(group, tree, translator))
        return json.loads(payloads[key])

    return get_translated_payload


app_commands.Group.get_translated_payload = _translated_once(app_commands.Group.get_translated_payload)


def pytest_collection_finish():
    """The collector would otherwise search all modules and tests for cycles, again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores keeps them busy while a test waits for a timer, a disk or a browser."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture(autouse=True)
def _seeded_games(monkeypatch):
    """A game that a test starts with no seed is the same in every run."""
    monkeypatch.setattr(lobby, "secrets", SimpleNamespace(randbits=Random(1).getrandbits))


@pytest.fixture(autouse=True)
def _catalogues_read():
    """The bot reads them as it starts, so that no step's limit on time has to cover that."""
    for language in CATALOGUES:
        translations(language)


@pytest.fixture(autouse=True)
def _games_in_their_order():
    """A game that is put back would otherwise come last."""
    games = dict(GAMES)
    yield
    GAMES.clear()
    GAMES.update(games)


@pytest.fixture(scope="session")
def migrated_once(tmp_path_factory):
    migrate(path := tmp_path_factory.mktemp("empty") / "games.db")
    return path


@pytest.fixture
def empty_database(migrated_once, tmp_path):
    """Copying a database is quicker than running every migration."""
    return shutil.copy(migrated_once, tmp_path / "games.db")


@pytest.fixture
async def db(empty_database):
    await (database := Database(empty_database)).open()
    yield database
    await database.close()


@pytest.fixture
def simcord_bot(empty_database):
    return create_bot(empty_database)


@pytest.fixture
async def table(simcord_env, tmp_path, caplog):
    simcord_env.settle_timeout = 30
    table = Table(simcord_env, tmp_path / "games.db")
    await simcord_env.settle()
    yield table
    await table.close()
    table.check(caplog.get_records("call"))
