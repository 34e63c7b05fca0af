"""This module stores the variants that a server has made or imported."""

import json

from msgspec import Struct

from bot.store.database import Tx
from engine.core.settings import Variant


class Kept(Struct, frozen=True):
    game: str
    variant: Variant
    user_id: int | None
    """This is the user who made the variant."""
    author: str | None = None
    """Only a variant that comes with the bot has one, which may be empty."""


async def of_scope(tx: Tx, scope_id: int) -> list[Kept]:
    rows = await tx.execute_fetchall(
        "SELECT game, name, settings, user_id FROM variants WHERE scope_id = ? ORDER BY game, name", (scope_id,)
    )
    return [Kept(game, Variant(name, json.loads(settings)), user_id) for game, name, settings, user_id in rows]


async def put(tx: Tx, scope_id: int, kept: Kept) -> None:
    await delete(tx, scope_id, kept.variant.name)
    await tx.execute(
        "INSERT INTO variants VALUES (?, ?, ?, ?, ?)",
        (scope_id, kept.variant.name, kept.game, json.dumps(kept.variant.settings), kept.user_id),
    )


async def delete(tx: Tx, scope_id: int, name: str) -> None:
    await tx.execute("DELETE FROM variants WHERE scope_id = ? AND name = ?", (scope_id, name))
