import os
import shutil
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import settings

from bot import create_bot
from bot.service.starting import lobby
from bot.store.database import Database, migrate
from engine.core.languages import CATALOGUES, translations
from engine.games import GAMES
from tests.support import short_cuts
from tests.support.recordings import Recording
from tests.support.table import Table

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

short_cuts.speed_up_simcord()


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


@pytest.fixture(scope="session")
def first_start(tmp_path_factory):
    """The bot has sent its commands, which are checked against Discord's schema here."""
    return Recording(tmp_path_factory.mktemp("start"), lambda table: table.env.settle())


@pytest.fixture
def simcord_bot(first_start, tmp_path, monkeypatch):
    """The bot starts for its second time, so it has no commands to send."""
    short_cuts.run_sql_in_place(monkeypatch)
    return create_bot(shutil.copy(first_start.path, tmp_path / "games.db"))


@pytest.fixture
async def table(simcord_env, first_start, tmp_path, caplog):
    simcord_env.settle_timeout = 30
    first_start.register_commands(simcord_env.backend)
    table = Table(simcord_env, tmp_path / "games.db")
    await simcord_env.settle()
    yield table
    await table.close()
    table.check(caplog.get_records("call"))
