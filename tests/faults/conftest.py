"""The real `automa bot` process against the loopback server. `pytest tests/faults --full` runs the long versions."""

import sqlite3
from contextlib import closing

import pytest

from engine.games import GAMES
from tests.support.loopback import Loopback
from tests.support.loopback_player import Soloist
from tests.support.loopback_process import BotProcess

IDS = [game.id for game in GAMES.listed()]


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="200 kills and a monkey of 20,000 steps")
    parser.addoption("--fault-seed", type=int, default=0, help="the seed of the kills and the monkey")


@pytest.fixture
def full(request):
    return request.config.getoption("--full", False)


@pytest.fixture
def seed(request):
    return request.config.getoption("--fault-seed", 0)


@pytest.fixture
async def server():
    async with Loopback() as server:
        yield server
    assert server.violations == []


@pytest.fixture
def database(tmp_path):
    return tmp_path / "games.db"


@pytest.fixture
def query(database):
    def query(sql, *parameters):
        with closing(sqlite3.connect(database)) as connection, connection:
            return connection.execute(sql, parameters).fetchall()

    return query


@pytest.fixture
def revision(query):
    """The stored revision of the latest game in a player's channel."""
    return lambda player: query("SELECT revision FROM games WHERE channel_id = ? ORDER BY -id", player.channel)[0][0]


@pytest.fixture
async def bot(server, database):
    async with BotProcess(server, database) as bot:
        yield bot
    assert bot.errors == []


@pytest.fixture
async def players(server, bot):
    """One person in a practice game of each kind. A channel has the number of its first game."""
    players = {game: Soloist(server, channel) for channel, game in enumerate(IDS, 1)}
    for game, player in players.items():
        await player.new(game)
        await player.advance()
    return players
