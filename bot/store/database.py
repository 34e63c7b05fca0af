"""The connection, its transactions and its migrations."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

import aiosqlite

from bot.store import backups

logger = logging.getLogger(__name__)

Tx = aiosqlite.Connection

BUSY_PAUSES = (0.02, 0.08, 0.3, 0.6)
"""Seconds between tries while another program holds the write lock."""


def migrate(path: Path) -> None:
    """Bring the file up to this release's schema, a transaction for each migration, with a copy before each."""
    with backups.explained(f"create {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
    version = backups.schema_version(path)
    with backups.explained(f"update {path}"), closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        for done, script in enumerate(backups.migrations()[version:], version):
            if version > 0:
                backups.copy(path, copy := backups.beside(path, f".schema-{done}"))
                logger.info("migrating to schema %d; the database as it was is in %s", done + 1, copy)
            connection.executescript(f"BEGIN IMMEDIATE; {script}\n; PRAGMA user_version = {done + 1}; COMMIT")


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: Tx | None = None
        # Tasks on one connection share its transaction, so each holds this lock from its first read to its commit.
        self._lock = asyncio.Lock()

    async def open(self) -> None:
        if self._connection is not None:
            return
        migrate(self.path)
        self._connection = await aiosqlite.connect(self.path, timeout=0, isolation_level=None)
        # FULL: a move that was shown survives a power cut, not just a crash.
        await self._connection.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")

    async def close(self) -> None:
        async with self._lock:
            if self._connection is not None:
                await self._connection.close()
                self._connection = None

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Tx]:
        """For commands that only look; they work even while another program holds the write lock."""
        async with self._lock:
            if self._connection is None:
                raise sqlite3.OperationalError("the database is closed")
            yield self._connection

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Tx]:
        """One transaction: all of it is committed, or none."""
        for pause in (*BUSY_PAUSES, None):
            async with self.reading() as connection:
                try:
                    if await _begin(connection, last_try=pause is None):
                        yield connection
                        await connection.commit()
                        return
                except BaseException:
                    await connection.rollback()
                    raise
            # Waiting outside the lock keeps presses from queueing behind each other's waits.
            await asyncio.sleep(pause or 0)


async def _begin(connection: Tx, *, last_try: bool) -> bool:
    try:
        await connection.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if last_try or not error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise
        return False
    return True
