import pytest
from hypothesis import settings

from bot import create_bot
from bot.store.database import Database
from tests.support.table import Table

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
async def db(tmp_path):
    await (database := Database(tmp_path / "games.db")).open()
    yield database
    await database.close()


@pytest.fixture
def simcord_bot(tmp_path):
    return create_bot(tmp_path / "games.db")


@pytest.fixture
async def table(simcord_env, tmp_path, caplog):
    simcord_env.settle_timeout = 30
    table = Table(simcord_env, tmp_path / "games.db")
    await simcord_env.settle()
    yield table
    await table.close()
    table.check(caplog.get_records("call"))
