"""The sheets that a server has added."""

from typing import NamedTuple

from bot.store.database import Tx


class Listed(NamedTuple):
    """A sheet without its text."""

    name: str
    summary: str
    """JSON, so that a list of sheets reads none of them."""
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
    await tx.execute("INSERT INTO sheets VALUES (?, ?, ?, ?, ?)", (scope_id, *sheet, text))


async def remove(tx: Tx, scope_id: int, name: str) -> None:
    await tx.execute("DELETE FROM sheets WHERE scope_id = ? AND name = ?", (scope_id, name))
