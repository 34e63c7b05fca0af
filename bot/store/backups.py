"""This module takes the operator's backups, and puts a backup back."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct

from bot.store import copies, forgotten
from bot.store.files import (
    ENDINGS,
    UnusableDatabase,
    beside,
    claimed,
    copy,
    explained,
    schema_version,
    version_and_tables,
)
from bot.store.schema import references_to

UNKNOWN_IDS = 10_000
"""So many numbers are skipped when the database that issued the latest ones cannot be read."""


class Restored(Struct):
    kept: Path | None = None
    """The database that was replaced is kept here, if there was one."""
    deleted_again: int = 0
    """So many people in the backup had deleted their data since."""


def _is_foreign(path: Path) -> bool:
    """Return whether it is another program's database. A damaged file may be ours."""
    with suppress(UnusableDatabase):
        tables = version_and_tables(path)[1]
        return bool(tables) and "games" not in tables
    return False


def _read(path: Path, select: str) -> list[tuple[object, int]] | None:
    """Return None if the file is missing or damaged."""
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True)) as connection,
    ):
        return connection.execute(select).fetchall()
    return None


def _holds_play(path: Path) -> bool:
    return bool(_read(path, "SELECT 1, 1 FROM games UNION ALL SELECT 1, 1 FROM pack_values LIMIT 1"))


def latest_move(path: Path) -> tuple[int, float | None]:
    """Return how many games a file holds, and when one of them last changed."""
    with explained(f"read {path}"), closing(sqlite3.connect(path)) as connection:
        count, at = connection.execute("SELECT count(*), max(updated_at) FROM games").fetchone()
    return count, at


def back_up(source: Path, target: Path) -> None:
    """Copy the database, unless that would put nothing in the place of something, or replace what is no backup."""
    if not source.is_file():
        raise UnusableDatabase(f"There is no database at {source}.")
    if "games" not in version_and_tables(source)[1]:
        raise UnusableDatabase(f"{source} is empty or another program's, so there is nothing to back up.")
    if target.is_file():
        if beside(target.resolve(), "-wal").exists() or _is_foreign(target):
            raise UnusableDatabase(f"{target} is a database in use, or another program's. Choose another name.")
        if _holds_play(target) and not _holds_play(source):
            raise UnusableDatabase(
                f"{source} has no games or pack values, and {target} has. Check --database, or choose another name."
            )
    copy(source, target)


def restore(backup: Path, path: Path) -> Restored:
    """Make a backup the database, without the data that people have deleted since."""
    path, restored = path.resolve(), Restored()
    if not backup.is_file() or schema_version(backup) == 0:
        raise UnusableDatabase(f"There is no backup at {backup}.")
    if path.is_file() and not beside(path, "-wal").exists() and _is_foreign(path):
        raise UnusableDatabase(f"{path} is another program's database. Choose another file.")

    def bring_up_to_date(connection: sqlite3.Connection) -> None:
        restored.deleted_again = forgotten.delete_again(path, connection)
        _skip_issued_ids(connection, path)
        if path.exists():
            _renumber_games_that_went_on(connection, path)

    with claimed(path), explained(f"replace {path}"):
        copy(backup, incoming := beside(path, ".incoming"), bring_up_to_date)
        kept = copies.name_for_replaced(path)
        # A write-ahead log left by a crash belongs to the old file, and would corrupt the new one.
        for ending in ENDINGS:
            if beside(path, ending).exists():
                beside(path, ending).rename(beside(kept, ending))
        incoming.rename(path)
        if kept.exists():
            kept.touch()  # Its age counts from now.
            restored.kept = kept
    return restored


def _skip_issued_ids(connection: sqlite3.Connection, replaced: Path) -> None:
    """Keep the numbers of games and reports that were made after the backup from being issued again."""
    select = "SELECT name, seq FROM sqlite_sequence"
    last = {"games": 0, "reports": 0} | dict(connection.execute(select))
    issued = _read(replaced, select)
    for table, number in [(name, seq + UNKNOWN_IDS) for name, seq in last.items()] if issued is None else issued:
        connection.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
        connection.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, max(number, last.get(str(table), 0))))


def _renumber_games_that_went_on(connection: sqlite3.Connection, replaced: Path) -> None:
    """Give a new id to each game that loses turns, whose buttons would otherwise name the turns played next."""
    select = "SELECT id, revision FROM games ORDER BY id"
    unchanged = set(_read(replaced, select) or [])
    columns = [("games", "id"), *((one.table, one.name) for one in references_to(connection, "games"))]
    connection.execute("PRAGMA defer_foreign_keys = ON")
    channels = dict(connection.execute("SELECT id, channel_id FROM games"))
    moved: set[int] = set()
    for game in connection.execute(select).fetchall():
        # A channel's last game is the one with the highest id, so its later games must move too.
        if game in unchanged and channels[game[0]] not in moved:
            continue
        moved.add(channels[game[0]])
        ((new_id,),) = connection.execute("UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'games' RETURNING seq")
        for table, column in columns:
            connection.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (new_id, game[0]))
