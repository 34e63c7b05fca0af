"""The database as a file: checking it, claiming it for one process, copying it and putting a copy back."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

from filelock import FileLock, Timeout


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


def schema_version(path: Path) -> int:
    """How many migrations the file has had. It only reads, and refuses a file that this release must not write."""
    with explained(f"open {path}"), closing(sqlite3.connect(path)) as connection:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_schema")}
    if version > (known := len(migrations())):
        raise UnusableDatabase(
            f"{path} was written by a newer release (schema {version}; this one knows {known}). "
            "Upgrade Automa Table, or restore a backup."
        )
    if (tables or version) and not (version > 0 and "games" in tables):
        raise UnusableDatabase(f"{path} is another program's database. Choose another file.")
    return version


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Keep other processes from serving this database. The system drops the lock if this one is killed."""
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
    if not source.is_file():
        raise UnusableDatabase(f"There is no database at {source}.")
    partial = beside(target, f".{os.getpid()}.partial")
    with explained(f"copy {source} to {target}"):
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.touch(0o600)
        try:
            with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(partial)) as copied:
                live.backup(copied)
                copied.execute("PRAGMA journal_mode = DELETE")
                (verdict,) = copied.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise UnusableDatabase(f"{source} is damaged ({' '.join(verdict.split())}). Use an earlier backup.")
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def restore(backup: Path, path: Path) -> Path | None:
    """Make a backup the database. Returns where the database that it replaces was kept, if there was one."""
    path = path.resolve()
    if not backup.is_file() or schema_version(backup) == 0:
        raise UnusableDatabase(f"There is no backup at {backup}.")
    with claimed(path), explained(f"replace {path}"):
        incoming = beside(path, ".incoming")
        copy(backup, incoming)
        kept = beside(path, f".replaced-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}")
        # A write-ahead log left by a crash belongs to the old file, and would corrupt the new one.
        for ending in ("", "-wal", "-shm"):
            if beside(path, ending).exists():
                beside(path, ending).rename(beside(kept, ending))
        incoming.rename(path)
    return kept if kept.exists() else None
