"""This module stores the pack values that a server has entered or imported."""

import json
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from bot.store.database import Tx

_PACK = "scope_id = ? AND game = ? AND pack = ?"


class Shelf(Struct, frozen=True):
    """A Shelf is one pack of one server, or of one user in DMs."""

    scope_id: int
    game: str
    pack: str


class Entered(Struct, frozen=True):
    value: Any
    user_id: int | None


async def load(tx: Tx, shelf: Shelf) -> dict[str, Entered]:
    rows = await tx.execute_fetchall(
        f"SELECT key, value, user_id FROM pack_values WHERE {_PACK} ORDER BY rowid", astuple(shelf)
    )
    return {key: Entered(json.loads(value), user_id) for key, value, user_id in rows}


async def put(tx: Tx, shelf: Shelf, values: dict[str, Any], user_id: int | None) -> None:
    """Store values; None removes one."""
    await tx.executemany(
        f"DELETE FROM pack_values WHERE {_PACK} AND key = ?", [(*astuple(shelf), key) for key in values]
    )
    await tx.executemany(
        "INSERT INTO pack_values VALUES (?, ?, ?, ?, ?, ?)",
        [(*astuple(shelf), key, json.dumps(value), user_id) for key, value in values.items() if value is not None],
    )


async def names(tx: Tx, scope_id: int, game: str) -> list[str]:
    rows = await tx.execute_fetchall(
        "SELECT DISTINCT pack FROM pack_values WHERE scope_id = ? AND game = ? ORDER BY pack", (scope_id, game)
    )
    return [name for (name,) in rows]


async def note_former_owner(tx: Tx, game_id: int, revision: int, user_id: int) -> None:
    await tx.execute("INSERT INTO former_owners VALUES (?, ?, ?)", (game_id, revision, user_id))


async def former_owner(tx: Tx, game_id: int, revision: int) -> int | None:
    """Return who had entered the value that an entry replaced."""
    rows = await tx.execute_fetchall(
        "SELECT user_id FROM former_owners WHERE game_id = ? AND revision = ?", (game_id, revision)
    )
    return next((int(user_id) for (user_id,) in rows), None)
