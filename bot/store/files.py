"""This module checks the database's file, claims it for one process, and copies it."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from errno import ENOSPC
from importlib.resources import files
from pathlib import Path

from filelock import FileLock, Timeout

DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON"
"""What is committed survives a power cut (on macOS only with fullfsync), and what is deleted is overwritten."""
ENDINGS = ("", "-wal", "-shm")
"""A database in use is three files."""
LOCK, FORGOTTEN, LOGINS = ".lock", ".forgotten", ".logins"
"""These are the endings of the other files that the bot keeps beside a database."""
_PASSING = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL", "SQLITE_IOERR")


class UnusableDatabase(Exception):  # noqa: N818
    """The file cannot be used, and was left as it was. The message tells the operator what to do."""

    def __init__(self, message: str, *, passing: bool = False) -> None:
        super().__init__(message)
        self.passing = passing
        """The cause, such as a lock or a full disk, may be gone at the next try."""


def migrations() -> list[str]:
    scripts = sorted((file for file in files("migrations").iterdir() if file.name.endswith(".sql")), key=str)
    return [script.read_text(encoding="utf-8") for script in scripts]


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


@contextmanager
def explained(doing: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        passing = getattr(error, "sqlite_errorname", "").startswith(_PASSING) or getattr(error, "errno", 0) == ENOSPC
        cause = getattr(error, "strerror", None) or error
        raise UnusableDatabase(f"Cannot {doing}: {cause}.", passing=passing) from error


def version_and_tables(path: Path) -> tuple[int, set[str]]:
    with explained(f"open {path}"), closing(sqlite3.connect(path)) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        return version, {name for (name,) in connection.execute("SELECT name FROM sqlite_schema")}


def schema_version(path: Path) -> int:
    """Return how many migrations the file has had, or refuse a file that this release must not write."""
    version, tables = version_and_tables(path)
    if version > (known := len(migrations())):
        raise UnusableDatabase(
            f"{path} was written by a newer release (schema {version}; this one knows {known}). "
            "Upgrade Automa Table, or restore a backup."
        )
    if (tables or version) and not (version > 0 and "games" in tables):
        raise UnusableDatabase(f"{path} is another program's database. Choose another file.")
    return version


def keep_private(path: Path) -> None:
    """Take a database that everyone may read down to its owner. SQLite gives its log the same mode."""
    for file in (beside(path, ending) for ending in ENDINGS):
        with suppress(OSError):  # It does not exist, or is not ours to change.
            if file.stat().st_mode & 0o007:
                file.chmod(0o600)


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Keep other processes from serving this database. The system drops the lock if this one is killed."""
    if path.is_dir():
        raise UnusableDatabase(f"{path} is a folder. Name a file, such as {path / 'automa.db'}.")
    lock = FileLock(beside(path.resolve(), LOCK))
    with explained(f"use {path}"):
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise UnusableDatabase(
                f"Another automa process is using {path}. Stop it first, or give this one its own database."
            ) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def changing(path: Path) -> Iterator[sqlite3.Connection]:
    """Open one transaction on a file that nobody is serving."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(f"{DURABLE}; PRAGMA foreign_keys = ON; BEGIN")
        yield connection
        connection.commit()


def rebuild(path: Path) -> None:
    """Write the file afresh, since its unused space may hold pieces of deleted rows."""
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"{DURABLE}; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")


def copy(source: Path, target: Path, change: Callable[[sqlite3.Connection], object] | None = None) -> None:
    """Make a checked, consistent copy in one file while others write. `target` appears whole or not at all."""
    partial = beside(target, f".{os.getpid()}.partial")
    with explained(f"copy {source} to {target}"):
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.touch(0o600)
        try:
            with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(partial)) as copied:
                live.backup(copied)
                copied.executescript("PRAGMA journal_mode = DELETE")
                (verdict,) = copied.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise UnusableDatabase(f"{source} is damaged ({' '.join(verdict.split())}). Use an earlier backup.")
            with changing(partial) as copied:
                # Discord may have other commands by the time that the copy is used, so its bot must send its own.
                copied.execute("DELETE FROM settings WHERE key GLOB 'commands:*'")
                if change:
                    change(copied)
            rebuild(partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
