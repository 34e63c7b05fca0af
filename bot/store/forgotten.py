"""This module lists the people who deleted their data, so that a restored backup deletes it again.

It is a file beside the database: a random key, and then a keyed hash of an id for each deletion. A database notes how
many of them it has carried out, so a person who came back later keeps what they made since.
"""

import hmac
import os
import secrets
from pathlib import Path
from sqlite3 import Connection, OperationalError

from bot.store.deletions import delete_person
from bot.store.files import FORGOTTEN, beside
from bot.store.schema import PEOPLE, ids_in


def _read(database: Path) -> list[str]:
    file = beside(database.resolve(), FORGOTTEN)
    return file.read_text(encoding="ascii", errors="ignore").split() if file.exists() else []


def _hashed(key: str, what: object) -> str:
    return hmac.new(key.encode(), str(what).encode(), "sha256").hexdigest()


def _progress(key: str) -> str:
    """Return the name of the setting that counts the deletions carried out from the list with this key."""
    return f"forgotten:{_hashed(key, 'progress')[:16]}"


def _note_progress(connection: Connection, key: str, count: int) -> None:
    connection.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (_progress(key), str(count)))


def add(database: Path, connection: Connection, user_id: int) -> None:
    """List a person whose data the connection's open transaction deletes."""
    lines = _read(database)
    key = lines[0] if lines else secrets.token_hex(32)
    try:
        (file := beside(database.resolve(), FORGOTTEN)).touch(0o600)
        with file.open("a", encoding="ascii") as listing:
            listing.write(f"{'' if lines else key}\n{_hashed(key, user_id)}")
            listing.flush()
            os.fsync(listing.fileno())
    except OSError as error:
        raise OperationalError(f"disk I/O error in {file}: {error.strerror}") from error
    _note_progress(connection, key, len(lines) or 1)


def delete_again(database: Path, connection: Connection) -> int:
    """Carry out the deletions on the database's list that the connection's file has missed, and count the people."""
    key, *hashes = _read(database) or [""]
    done = connection.execute("SELECT value FROM settings WHERE key = ?", (_progress(key),)).fetchone()
    if not (missed := set(hashes[int(done[0]) if done else 0 :])):
        return 0
    people = [one for one in ids_in(connection, *PEOPLE, "scope_id") if _hashed(key, one) in missed]
    for user_id in people:
        delete_person(connection, user_id)
    _note_progress(connection, key, len(hashes))
    return len(people)
