import pytest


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
