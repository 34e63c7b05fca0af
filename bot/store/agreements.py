"""This module stores who has agreed to another player's request."""

from bot.store.database import Tx

_REQUEST = "game_id = ? AND request = ? AND asker_id = ?"


async def add(tx: Tx, game_id: int, request: str, asker_id: int, user_id: int, as_host: bool) -> None:
    await tx.execute(
        "INSERT OR REPLACE INTO agreements VALUES (?, ?, ?, ?, ?)", (game_id, request, asker_id, user_id, as_host)
    )


async def given(tx: Tx, game_id: int, request: str, asker_id: int) -> dict[int, bool]:
    """Return the people who agreed, each with whether they did so as a host."""
    rows = await tx.execute_fetchall(
        f"SELECT user_id, as_host FROM agreements WHERE {_REQUEST}", (game_id, request, asker_id)
    )
    return {user_id: bool(as_host) for user_id, as_host in rows}


async def clear(tx: Tx, game_id: int, request: str, asker_id: int) -> None:
    await tx.execute(f"DELETE FROM agreements WHERE {_REQUEST}", (game_id, request, asker_id))


async def clear_kind(tx: Tx, game_id: int, kind: str, asker_id: int) -> None:
    """Clear all of someone's requests that start with this word and a dot."""
    await tx.execute(
        "DELETE FROM agreements WHERE game_id = ? AND request GLOB ? AND asker_id = ?", (game_id, f"{kind}.*", asker_id)
    )
