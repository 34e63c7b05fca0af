"""The connection, its transactions and its migrations."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from pathlib import Path

import aiosqlite

from bot.store import backups

logger = logging.getLogger(__name__)

BUSY_PAUSES = (0.02, 0.08, 0.3, 0.6)
"""Seconds between tries while another program holds the write lock."""
OLDEST_SQLITE = (3, 37)
"""The first with STRICT tables."""
QUOTA_MB = 1000
REBUILT_BELOW = 8 << 20
"""Bytes. A larger file takes too long to rebuild while players wait."""
WIPED_SINCE = 4
"""The first schema whose release overwrote what it deleted."""


class Tx(aiosqlite.Connection):
    """The connection, as a transaction sees it. Its statements run on aiosqlite's thread, off the event loop."""

    def __init__(self, connection: sqlite3.Connection, quota: int = 0) -> None:
        super().__init__(lambda: connection, iter_chunk_size=64)
        self.quota = quota
        self.after_commit: list[Callable[[], None]] = []
        self.erased = False
        """Someone's data was deleted, and may still be readable in the files."""


def migrate(path: Path) -> None:
    """Bring the file up to this release's schema, a transaction for each migration, with a copy before each."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise backups.UnusableDatabase(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the database needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later. Install a Python that has it."
        )
    with backups.explained(f"create {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
    version = backups.schema_version(path)
    backups.keep_private(path)
    with backups.explained(f"update {path}"), closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(f"PRAGMA journal_mode = WAL; {backups.DURABLE}")
        if 0 < version < WIPED_SINCE:
            connection.execute("VACUUM")
        for done, script in enumerate(backups.migrations()[version:], version):
            if version > 0:
                backups.copy(path, copy := backups.beside(path, f".schema-{done}"))
                logger.info("migrating to schema %d; the database as it was is in %s", done + 1, copy)
            connection.executescript(f"BEGIN IMMEDIATE; {script}\n; PRAGMA user_version = {done + 1}; COMMIT")


class Database:
    """Writes that arrive together share one commit, and so one sync. Each is undone alone if it fails.

    Nobody leaves `reading` or `writing` before all that they could have seen is on disk.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.quota = QUOTA_MB * 1_000_000
        """The bytes that one server may store. Set it before opening."""
        self._connection: Tx | None = None
        # Tasks on one connection share its transaction, so each holds this lock from its first statement to its last.
        self._lock = asyncio.Lock()
        self._commit: asyncio.Task[None] | None = None
        """It queues for the lock behind those who were waiting when the open transaction began."""

    async def open(self) -> None:
        if self._connection is not None:
            return
        migrate(self.path)
        connection = sqlite3.connect(self.path, timeout=0, isolation_level=None, check_same_thread=False)
        self._connection = Tx(connection, self.quota)
        await self._connection
        await self._connection.executescript(f"{backups.DURABLE}; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY")

    async def close(self) -> None:
        while self._connection is not None:
            async with self._lock:
                if self._commit is None and self._connection is not None:
                    await self._connection.close()
                    self._connection = None
            await asyncio.sleep(0)

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Tx]:
        """For commands that only look; they work even while another program holds the write lock."""
        await self._lock.acquire()
        try:
            if self._connection is None:
                raise sqlite3.OperationalError("the database is closed")
            yield self._connection
        finally:
            commit = self._commit
            if self._connection is not None and not self._connection.in_transaction:
                self._commit = None  # After some faults of the disk, SQLite rolls everything back by itself.
            self._lock.release()
            if commit is not None:
                await asyncio.shield(commit)

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Tx]:
        """All of it is committed, or none."""
        for pause in (*BUSY_PAUSES, None):
            async with self.reading() as tx:
                if self._commit is not None or await self._begin(tx, last_try=pause is None):
                    actions: list[Callable[[], None]] = []
                    tx.after_commit = actions
                    await tx.execute("SAVEPOINT write")
                    try:
                        yield tx
                    except BaseException:
                        await _take_back(tx)
                        raise
                    await tx.execute("RELEASE write")
                    break
            # Waiting outside the lock keeps presses from queueing behind each other's waits.
            await asyncio.sleep(pause or 0)
        for action in actions:
            action()

    async def _begin(self, tx: Tx, *, last_try: bool) -> bool:
        try:
            await tx.execute("BEGIN IMMEDIATE")
        except asyncio.CancelledError:
            await tx.rollback()  # The thread begins it all the same.
            raise
        except sqlite3.OperationalError as error:
            if last_try or not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise
            return False
        self._commit = asyncio.create_task(self._commit_in_turn(tx))
        return True

    async def _commit_in_turn(self, tx: Tx) -> None:
        async with self._lock:
            if self._commit is not asyncio.current_task():
                raise sqlite3.OperationalError("the disk failed or is full")
            self._commit = None
            try:
                await tx.commit()
            except sqlite3.Error:
                await tx.rollback()
                raise
            if tx.erased:
                await self._scrub(tx)

    async def _scrub(self, tx: Tx) -> None:
        """Leave no old copy of deleted rows. While another program is reading, that is left to a later commit."""
        try:
            if await _empty_the_log(tx):
                if self.path.stat().st_size < REBUILT_BELOW:
                    await tx.execute("VACUUM")
                tx.erased = not await _empty_the_log(tx)
        except (sqlite3.Error, OSError) as error:
            logger.warning("deleted data is not yet wiped from the files: %s", error)


async def _empty_the_log(tx: Tx) -> bool:
    ((busy, _, _),) = await tx.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
    return not busy


async def _take_back(tx: Tx) -> None:
    """Undo one write or, failing that, the whole transaction."""
    try:
        await tx.execute("ROLLBACK TO write")
    except BaseException:  # noqa: BLE001  The write's own error is the one to report.
        await tx.rollback()
