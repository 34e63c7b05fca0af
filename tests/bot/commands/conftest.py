import pytest

from tests.support.orders import seat_three
from tests.support.recordings import Recording
from tests.support.scripted.table import ScriptedTable
from tests.support.stand_ins import StandIns


@pytest.fixture
async def drillers(table):
    """Ada has begun a practice game of Drillers."""
    await table.slash("game new", game="drillers", pack="practice", seed=1)
    return table


@pytest.fixture
async def shared(drillers):
    """Ben and Cleo share Ada's seat. Dev watches."""
    await drillers.slash("game join", by=drillers.ben)
    await drillers.slash("game join", by=drillers.cleo)
    return drillers


async def seat_trio(table):
    await table.slash("game new", game="last-light", pack="practice", humans=3, automas=1, seed=1)
    for member in (table.ben, table.cleo):
        await table.press("Join", member)
    await table.press("Start")
    await StandIns(table).until(lambda match: match.calls[0].what.id.endswith(":pick"))


@pytest.fixture(scope="session")
def trio_once(tmp_path_factory):
    return Recording(tmp_path_factory.mktemp("trio"), seat_trio)


@pytest.fixture
async def trio(table, trio_once):
    """Ada, Ben and Cleo are Red, Blue and White in a practice game of Last Light, and are to pick their first cards."""
    return await trio_once.copy_to(table)


@pytest.fixture(scope="session")
def three_once(tmp_path_factory):
    return Recording(tmp_path_factory.mktemp("three"), seat_three)


@pytest.fixture
async def three(table, three_once):
    """This is `trio`, with the factions that `seat_three` names."""
    return await three_once.copy_to(table)


@pytest.fixture
async def duo(table):
    """Ada and Ben have set up a box game of Last Light against one automa, and are to pick their first cards."""
    await table.slash("game new", game="last-light", humans=2, automas=1, seed=1)
    await table.press("Join", table.ben)
    await table.press("Start")
    table.players = StandIns(table, answer=ScriptedTable(1, seats=3).answer)
    await table.players.until(lambda match: match.calls[0].what.id.endswith(":pick"))
    return table
