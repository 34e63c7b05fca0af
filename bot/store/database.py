"""This module holds the connection, its transactions and its migrations."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, nullcontext
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from bot.store import copies, files, forgotten
from bot.store.copies import Deletion

logger = logging.getLogger(__name__)

BUSY_PAUSES = (0.02, 0.08, 0.3, 0.6)
"""These are the seconds between tries while another program holds the write lock."""
OLDEST_SQLITE = (3, 37)
"""This is the first version with STRICT tables."""
QUOTA_MB = 1000
RESERVE_MB = 500
REST = 10
"""Every server waits while the file is rebuilt, so the next rebuild waits this many times as long as one took."""
WRITES_A_COMMIT = 8
"""Those who share a commit all go on at once, and the event loop answers nobody else until they have."""
_WIPE_DUE = "wipe due"
"""This setting stands from a deletion until its wipe, so that a restart in between does not lose it."""

T = TypeVar("T")


class Tx(aiosqlite.Connection):
    """A Tx is the connection, as a transaction sees it.

    Its statements run on aiosqlite's thread, unless it is brief.
    """

    def __init__(self, connection: sqlite3.Connection, path: Path, quota: int = 0, reserve: int = 0) -> None:
        super().__init__(lambda: connection, iter_chunk_size=64)
        self.path, self.quota, self.reserve = path, quota, reserve
        self.after_commit: list[Callable[[], None]] = []
        self.deletions: list[Deletion] = []
        """The open write has made these, and they are to be wiped from all files."""
        self.brief = False
        """It touches only a few rows, by their keys. A trip to the thread would cost more than such a statement."""

    async def _execute(self, fn: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        if self.brief:
            return fn(*args, **kwargs)
        return await super()._execute(fn, *args, **kwargs)  # type: ignore[no-untyped-call]

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run plain sqlite3 code in this transaction."""
        result: T = await self._execute(work, self._conn)
        return result


def migrate(path: Path) -> None:
    """Bring the file up to this release's schema in one transaction, after copying it as it was."""
    path = path.resolve()
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise files.UnusableDatabase(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the database needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later. Install a Python that has it."
        )
    with files.explained(f"create {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
    version, scripts = files.schema_version(path), files.migrations()
    files.keep_private(path)
    with files.explained(f"update {path}"):
        copies.remove_old(path)
        if version:
            with files.changing(path) as connection:  # The file may be an old one that was put back by hand.
                if forgotten.delete_again(path, connection):
                    connection.execute("INSERT OR IGNORE INTO settings VALUES (?, '')", (_WIPE_DUE,))
        if upgrading := 0 < version < len(scripts):
            files.copy(path, copy := copies.name_for_upgrade(path, version))
            logger.info("migrating to schema %d; the database as it was is in %s", len(scripts), copy)
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.executescript(f"PRAGMA journal_mode = WAL; {files.DURABLE}")
            if missing := "\n;".join(scripts[version:]):
                connection.executescript(f"BEGIN IMMEDIATE; {missing}\n; PRAGMA user_version = {len(scripts)}; COMMIT")
        if upgrading:
            files.rebuild(path)  # Earlier releases left pieces of what they deleted.


class Database:
    """Writes that arrive together share one commit, and so one sync. Each is undone alone if it fails.

    Nobody leaves `reading` or `writing` before all that they could have seen is on disk.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.quota = QUOTA_MB * 1_000_000
        """One server may store this many bytes. Set it before opening."""
        self.reserve = RESERVE_MB * 1_000_000
        """This many bytes of the disk are kept for games under way. Set it before opening."""
        self._connection: Tx | None = None
        # Tasks on one connection share its transaction, so each holds this lock from its first statement to its last.
        self._lock = asyncio.Lock()
        self._commit: asyncio.Task[None] | None = None
        """It queues for the lock behind those who were waiting when the open transaction began."""
        self._writers = asyncio.Semaphore(WRITES_A_COMMIT)
        self._wiping = asyncio.Lock()
        self._unwiped: list[Deletion] = []
        self._rested_at = 0.0

    async def open(self) -> None:
        if self._connection is not None:
            return
        migrate(self.path)
        connection = sqlite3.connect(self.path, timeout=0, isolation_level=None, check_same_thread=False)
        self._connection = Tx(connection, self.path, self.quota, self.reserve)
        await self._connection
        await self._connection.executescript(f"{files.DURABLE}; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY")
        if await self._connection.execute_fetchall("SELECT 1 FROM settings WHERE key = ?", (_WIPE_DUE,)):
            self._unwiped.append(lambda connection: None)
            await self.wipe()

    async def close(self) -> None:
        while self._connection is not None:
            async with self._lock:
                if self._commit is None and self._connection is not None:
                    await self._connection.close()
                    self._connection = None
            await asyncio.sleep(0)

    @asynccontextmanager
    async def reading(self, *, brief: bool = False) -> AsyncIterator[Tx]:
        """Open a transaction for commands that only look; they work even while another program holds the write lock."""
        await self._lock.acquire()
        try:
            if self._connection is None:
                raise sqlite3.OperationalError("the database is closed")
            self._connection.brief = brief
            yield self._connection
        finally:
            commit = self._commit
            if self._connection is not None:
                self._connection.brief = False  # A commit waits for the disk, so it always goes to the thread.
            if self._connection is not None and not self._connection.in_transaction:
                self._commit = None  # After some faults of the disk, SQLite rolls everything back by itself.
            self._lock.release()
            if commit is not None:
                await asyncio.shield(commit)

    @asynccontextmanager
    async def writing(self, *, patient: bool = True, brief: bool = False, urgent: bool = False) -> AsyncIterator[Tx]:
        """Commit all of it or none. A patient write that deletes data ends only when that has been wiped.

        An urgent one ends work that is done, and so does not queue behind work that has not begun.
        """
        for pause in (*BUSY_PAUSES, None):
            async with nullcontext() if urgent else self._writers, self.reading(brief=brief) as tx:
                if self._commit is not None or await self._begin(tx, last_try=pause is None):
                    actions: list[Callable[[], None]] = []
                    deletions: list[Deletion] = []
                    tx.after_commit, tx.deletions = actions, deletions
                    await tx.execute("SAVEPOINT write")
                    try:
                        yield tx
                        if deletions:
                            await tx.execute("INSERT OR IGNORE INTO settings VALUES (?, '')", (_WIPE_DUE,))
                    except BaseException:
                        await _take_back(tx)
                        raise
                    await tx.execute("RELEASE write")
                    break
            # Waiting outside the lock keeps presses from queueing behind each other's waits.
            await asyncio.sleep(pause or 0)
        for action in actions:
            action()
        self._unwiped += deletions
        rested = not self._wiping.locked() and asyncio.get_running_loop().time() >= self._rested_at
        if self._unwiped and (rested or (deletions and patient)):
            await self.wipe()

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
            await _commit(tx)

    async def wipe(self) -> None:
        """Leave nothing of what was deleted in any file. If that fails, a later write tries again."""
        loop = asyncio.get_running_loop()
        async with self._wiping:
            if not self._unwiped:
                return
            await asyncio.sleep(max(0, self._rested_at - loop.time()))
            deletions, began = list(self._unwiped), loop.time()
            try:
                async with self.reading() as tx:
                    await _rebuild(tx)
                await asyncio.to_thread(copies.wipe, self.path.resolve(), deletions)
                async with self.reading() as tx:
                    del self._unwiped[: len(deletions)]
                    if not self._unwiped:
                        await tx.execute("DELETE FROM settings WHERE key = ?", (_WIPE_DUE,))
            except (sqlite3.Error, OSError) as error:
                logger.warning("deleted data is not yet wiped from the files: %s", error)
            self._rested_at = loop.time() + REST * (loop.time() - began)


async def _rebuild(tx: Tx) -> None:
    """Write the file afresh: deleted rows are overwritten, but a row that once moved leaves a copy where it was."""
    if shared := tx.in_transaction:  # Other writes are waiting for their commit, which then comes early.
        await _commit(tx)
    try:
        await _empty_the_log(tx)
        await tx.executescript("PRAGMA temp_store = FILE; VACUUM")  # The file may be larger than memory.
        await _empty_the_log(tx)
    finally:
        await tx.executescript("PRAGMA temp_store = MEMORY; BEGIN" if shared else "PRAGMA temp_store = MEMORY")


async def _commit(tx: Tx) -> None:
    try:
        await tx.commit()
    except sqlite3.Error:
        await tx.rollback()
        raise


async def _empty_the_log(tx: Tx) -> None:
    ((busy, _frames, _moved),) = await tx.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
    if busy:
        raise sqlite3.OperationalError("another program is reading the database")


async def _take_back(tx: Tx) -> None:
    """Undo one write or, failing that, the whole transaction."""
    try:
        await tx.execute("ROLLBACK TO write")
    except BaseException:  # noqa: BLE001  The write's own error is the one to report.
        await tx.rollback()
