"""The connection, its transactions and its migrations."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path

import aiosqlite

Tx = aiosqlite.Connection

BUSY_SECONDS = 1.0


class UnusableDatabase(Exception):  # noqa: N818
    """The file cannot be used, and was left as it was. The message tells the operator what to do."""


def migrations() -> list[str]:
    scripts = sorted((file for file in files("migrations").iterdir() if file.name.endswith(".sql")), key=str)
    return [script.read_text(encoding="utf-8") for script in scripts]


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: Tx | None = None
        # Tasks on one connection share its transaction, so each holds this lock from its first read to its commit.
        self._lock = asyncio.Lock()

    async def open(self) -> None:
        if self._connection is not None:
            return
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._connection = connection = await aiosqlite.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None)
        try:
            await self._migrate(connection)
        except BaseException:
            await self.close()
            raise

    async def _migrate(self, connection: Tx) -> None:
        scripts = migrations()
        ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
        if version > len(scripts):
            raise UnusableDatabase(
                f"{self.path} was written by a newer release (schema {version}; this one knows {len(scripts)}). "
                "Upgrade Automa Table, or restore a backup."
            )
        # FULL: a move that was shown survives a power cut, not just a crash.
        await connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
        for number, script in enumerate(scripts[version:], version + 1):
            await connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT")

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
        async with self.reading() as connection:
            try:
                await connection.execute("BEGIN IMMEDIATE")
                yield connection
                await connection.commit()
            except BaseException:
                await connection.rollback()
                raise
