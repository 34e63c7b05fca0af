"""Thousands of live games are stored quickly here, as copies of real ones at each of their moves."""

import os
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from bot.commands.replies.payloads import payloads
from bot.service.play.match import Outcome
from bot.store.database import Database, migrate
from bot.views.turns import turn_message
from engine.games import GAMES
from tests.support.loopback_payloads import GUILD, message
from tests.support.solo import Solo

IDS = [game.id for game in GAMES.listed()]
MOVES = 40
"""An original is followed for at most so many moves."""
COPIES = 10
SERVERS = 100
_TABLES = ("games", "players", "waits", "pack_copies", "snapshots", "entries", "steps")
_RENUMBERED = {
    **dict.fromkeys(["games.id", "game_id", "channel_id", "host_id", "keeper_id", "user_id"], ":number"),
    **dict.fromkeys(["guild_id", "scope_id"], ":server"),
    **dict.fromkeys(["pack_copies.id", "pack_id"], "{} + :packs"),
    **dict.fromkeys(["snapshots.id", "base_id", "snapshot_id", "before_id"], "{} + :snapshots"),
}


class Stocked(NamedTuple):
    """A game has the number of its channel and of its one player."""

    number: int
    game: str
    outcome: Outcome

    @property
    def server(self) -> int:
        return GUILD + self.number % SERVERS

    def last_message(self) -> dict[str, Any]:
        """Return the message with its buttons, as Discord would send it with a press."""
        page = payloads(turn_message(self.outcome), None)[-1]
        rows = page["view"].to_components()
        for item in (item for row in rows for item in row["components"]):
            route, _original, *rest = item["custom_id"].split(":")
            item["custom_id"] = ":".join([route, str(self.number), *rest])
        embeds = [embed.to_dict() for embed in page["embeds"]]
        return message(self.number, self.number) | {"embeds": embeds, "components": rows}


@asynccontextmanager
async def opened(path: Path) -> AsyncIterator[Database]:
    await (db := Database(path)).open()
    try:
        yield db
    finally:
        await db.close()


async def _moves(db: Database, game: str) -> AsyncIterator[Outcome]:
    for seed in count(1):
        solo = await Solo(db, seed, seed).new(game)
        for _move in range(MOVES):
            solo.match = (outcome := await solo.decide()).match
            if solo.over:
                break
            yield outcome


def _insertion(connection: sqlite3.Connection, table: str) -> str:
    """Return the statement that copies one game's rows of a table."""
    columns = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
    values = [_RENUMBERED.get(f"{table}.{name}", _RENUMBERED.get(name, name)).format(name) for name in columns]
    where = f"{'id' if table == 'games' else 'game_id'} = :original"
    return f"INSERT INTO main.{table} SELECT {', '.join(values)} FROM originals.{table} WHERE {where}"


def _copy(connection: sqlite3.Connection, insertions: list[str], one: Stocked) -> None:
    """Copy a game with its whole log."""
    names = {"number": one.number, "server": one.server, "original": one.outcome.match.row.id}
    for name, table in (("packs", "pack_copies"), ("snapshots", "snapshots")):
        gap = f"(SELECT coalesce(max(id), 0) + 1 FROM main.{table}) - min(id)"
        query = f"SELECT {gap} FROM originals.{table} WHERE game_id = :original"
        (names[name],) = connection.execute(query, names).fetchone()
    for insertion in insertions:
        connection.execute(insertion, names)


async def stock(path: Path, games: int) -> list[Stocked]:
    """Make a database of live practice games, as many of each kind."""
    migrate(path)
    stocked: list[Stocked] = []
    for share, game in enumerate(IDS, 1):
        async with opened(originals := path.with_suffix(f".{game}")) as db:
            with closing(sqlite3.connect(path)) as connection:
                connection.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY")
                connection.execute("ATTACH ? AS originals", (str(originals),))
                moves, insertions = _moves(db, game), [_insertion(connection, table) for table in _TABLES]
                while wanted := min(COPIES, games * share // len(IDS) - len(stocked)):
                    outcome = await anext(moves)
                    with connection:
                        for _copy_number in range(wanted):
                            stocked.append(Stocked(len(stocked) + 1, game, outcome))
                            _copy(connection, insertions, stocked[-1])
    os.sync()  # Or the first bot to be measured would wait while all this goes to the disk.
    return stocked
