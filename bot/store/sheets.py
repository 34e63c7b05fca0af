"""This module stores the sheets that a server has added."""

import json
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import astuple

from bot.store.database import Tx


class Listed(Struct, frozen=True):
    """This is a sheet without its text."""

    name: str
    summary: str
    """This is JSON, so that a list of sheets reads none of them."""
    user_id: int | None


async def listed(tx: Tx, scope_id: int) -> list[Listed]:
    rows = await tx.execute_fetchall(
        "SELECT name, summary, user_id FROM sheets WHERE scope_id = ? ORDER BY name", (scope_id,)
    )
    return [Listed(*row) for row in rows]


async def source(tx: Tx, scope_id: int, name: str) -> str:
    ((text,),) = await tx.execute_fetchall(
        "SELECT source FROM sheets WHERE scope_id = ? AND name = ?", (scope_id, name)
    )
    return str(text)


async def add(tx: Tx, scope_id: int, sheet: Listed, text: str) -> None:
    await tx.execute("INSERT INTO sheets VALUES (?, ?, ?, ?, ?)", (scope_id, *astuple(sheet), text))


async def remove(tx: Tx, scope_id: int, name: str) -> None:
    await tx.execute("DELETE FROM sheets WHERE scope_id = ? AND name = ?", (scope_id, name))
    await tx.execute("UPDATE sheet_files SET retired = 1 WHERE scope_id = ? AND sheet = ?", (scope_id, name))
    await tx.execute(
        "DELETE FROM sheet_files WHERE rowid IN (SELECT id FROM unused_sheet_files WHERE scope_id = ?)", (scope_id,)
    )


async def add_files(tx: Tx, scope_id: int, name: str, by_digest: dict[str, bytes]) -> None:
    await tx.executemany(
        "INSERT INTO sheet_files VALUES (?, ?, ?, 0, ?) ON CONFLICT DO UPDATE SET retired = 0",
        [(scope_id, name, digest, content) for digest, content in by_digest.items()],
    )


async def files(tx: Tx, scope_id: int, digests: Iterable[str]) -> dict[str, bytes]:
    """Return those of these files that the server has, by digest."""
    rows = await tx.execute_fetchall(
        "SELECT digest, content FROM sheet_files WHERE scope_id = ? AND digest IN (SELECT value FROM json_each(?))",
        (scope_id, json.dumps(list(digests))),
    )
    return {row[0]: row[1] for row in rows}
