"""This module stores the variants that a server has made or imported."""

import json

from bot.store.database import Tx
from bot.store.kept import Kept
from engine.core.settings import Variant


async def of_scope(tx: Tx, scope_id: int) -> list[Kept[Variant]]:
    rows = await tx.execute_fetchall(
        "SELECT game, name, settings, user_id FROM variants WHERE scope_id = ? ORDER BY game, name", (scope_id,)
    )
    return [
        Kept(game, name, Variant(name, json.loads(settings)), user_id=user_id) for game, name, settings, user_id in rows
    ]


async def put(tx: Tx, scope_id: int, game: str, variant: Variant, user_id: int) -> None:
    await delete(tx, scope_id, variant.name)
    await tx.execute(
        "INSERT INTO variants VALUES (?, ?, ?, ?, ?)",
        (scope_id, variant.name, game, json.dumps(variant.settings), user_id),
    )


async def delete(tx: Tx, scope_id: int, name: str) -> None:
    await tx.execute("DELETE FROM variants WHERE scope_id = ? AND name = ?", (scope_id, name))
