"""This module stores the sheets that a server has added."""

import json
from collections.abc import Iterable

import msgspec

from bot.store.database import Tx
from bot.store.kept import Kept, Origin
from engine.sheets.game import GAME
from engine.sheets.synopsis import Synopsis


async def of_scope(tx: Tx, scope_id: int) -> list[Kept[Synopsis]]:
    """A sheet's synopsis is stored beside it, so that a list of sheets reads none of them."""
    rows = await tx.execute_fetchall(
        "SELECT summary, user_id FROM sheets WHERE scope_id = ? ORDER BY name", (scope_id,)
    )
    return [kept(msgspec.json.decode(stored, type=Synopsis), user_id=user_id) for stored, user_id in rows]


def kept(synopsis: Synopsis, origin: Origin = "server", user_id: int | None = None) -> Kept[Synopsis]:
    return Kept(GAME.id, synopsis.name, synopsis, origin, user_id, synopsis.author)


async def source(tx: Tx, scope_id: int, name: str) -> str:
    ((text,),) = await tx.execute_fetchall(
        "SELECT source FROM sheets WHERE scope_id = ? AND name = ?", (scope_id, name)
    )
    return str(text)


async def add(tx: Tx, scope_id: int, synopsis: Synopsis, user_id: int, text: str) -> None:
    row = scope_id, synopsis.name, msgspec.json.encode(synopsis).decode(), user_id, text
    await tx.execute("INSERT INTO sheets VALUES (?, ?, ?, ?, ?)", row)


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
