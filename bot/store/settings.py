"""This module stores what the bot remembers about itself."""

from bot.store.database import Tx


async def get(tx: Tx, key: str) -> str | None:
    rows = await tx.execute_fetchall("SELECT value FROM settings WHERE key = ?", (key,))
    return next((str(value) for (value,) in rows), None)


async def put(tx: Tx, key: str, value: str) -> None:
    await tx.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, value))
