"""The database as a file: checking it, claiming it for one process, copying it and putting a copy back."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

from filelock import FileLock, Timeout

DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON"
"""What is committed survives a power cut (on macOS only with fullfsync), and what is deleted is overwritten."""
ENDINGS = ("", "-wal", "-shm")
"""A database in use is three files."""


class UnusableDatabase(Exception):  # noqa: N818
    """The file cannot be used, and was left as it was. The message tells the operator what to do."""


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
        raise UnusableDatabase(f"Cannot {doing}: {getattr(error, 'strerror', None) or error}.") from error


def _schema(path: Path) -> tuple[int, set[str]]:
    with explained(f"open {path}"), closing(sqlite3.connect(path)) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        return version, {name for (name,) in connection.execute("SELECT name FROM sqlite_schema")}


def schema_version(path: Path) -> int:
    """How many migrations the file has had. It only reads, and refuses a file that this release must not write."""
    version, tables = _schema(path)
    if version > (known := len(migrations())):
        raise UnusableDatabase(
            f"{path} was written by a newer release (schema {version}; this one knows {known}). "
            "Upgrade Automa Table, or restore a backup."
        )
    if (tables or version) and not (version > 0 and "games" in tables):
        raise UnusableDatabase(f"{path} is another program's database. Choose another file.")
    return version


def _is_foreign(path: Path) -> bool:
    """Whether it is another program's database. A damaged file may be ours."""
    with suppress(UnusableDatabase):
        _, tables = _schema(path)
        return bool(tables) and "games" not in tables
    return False


def _holds_play(path: Path) -> bool:
    with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as connection:
        return bool(connection.execute("SELECT 1 FROM games UNION ALL SELECT 1 FROM pack_values").fetchone())
    return False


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
    lock = FileLock(beside(path.resolve(), ".lock"))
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


def copy(source: Path, target: Path) -> None:
    """A checked, consistent copy in one file, taken while others write. `target` appears whole or not at all."""
    partial = beside(target, f".{os.getpid()}.partial")
    with explained(f"copy {source} to {target}"):
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.touch(0o600)
        try:
            with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(partial)) as copied:
                live.backup(copied)
                copied.executescript(f"PRAGMA journal_mode = DELETE; {DURABLE}")
                (verdict,) = copied.execute("PRAGMA integrity_check(1)").fetchone()
                if verdict != "ok":
                    raise UnusableDatabase(f"{source} is damaged ({' '.join(verdict.split())}). Use an earlier backup.")
                copied.execute("VACUUM")  # Unused space may hold what was deleted.
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def back_up(source: Path, target: Path) -> None:
    """`copy`, unless it would put nothing in the place of something, or replace a database that is no backup."""
    if not source.is_file():
        raise UnusableDatabase(f"There is no database at {source}.")
    if "games" not in _schema(source)[1]:
        raise UnusableDatabase(f"{source} is empty or another program's, so there is nothing to back up.")
    if target.is_file():
        if beside(target.resolve(), "-wal").exists() or _is_foreign(target):
            raise UnusableDatabase(f"{target} is a database in use, or another program's. Choose another name.")
        if _holds_play(target) and not _holds_play(source):
            raise UnusableDatabase(
                f"{source} has no games or pack values, and {target} has. Check --database, or choose another name."
            )
    copy(source, target)


def restore(backup: Path, path: Path) -> Path | None:
    """Make a backup the database. Returns where the database that it replaces was kept, if there was one."""
    path = path.resolve()
    if not backup.is_file() or schema_version(backup) == 0:
        raise UnusableDatabase(f"There is no backup at {backup}.")
    if path.is_file() and not beside(path, "-wal").exists() and _is_foreign(path):
        raise UnusableDatabase(f"{path} is another program's database. Choose another file.")
    with claimed(path), explained(f"replace {path}"):
        incoming = beside(path, ".incoming")
        copy(backup, incoming)
        kept = beside(path, f".replaced-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}")
        # A write-ahead log left by a crash belongs to the old file, and would corrupt the new one.
        for ending in ENDINGS:
            if beside(path, ending).exists():
                beside(path, ending).rename(beside(kept, ending))
        incoming.rename(path)
    return kept if kept.exists() else None
