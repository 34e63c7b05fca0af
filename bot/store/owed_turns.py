"""These rows are the turns and pings that have been committed, and have not yet reached their channels."""

import msgspec
from msgspec import Struct

from bot.store.database import Tx
from engine.core.phrases import Words

HELD_FOR = 60
"""Whoever is posting a turn has so many seconds before it counts as lost."""
FIRST_PAUSE, LONGEST_PAUSE = 60, 3600
"""The seconds before the next try double with each failure."""


class Remarks(Struct, omit_defaults=True):
    """A turn's message says these things, which the log does not keep."""

    notes: list[Words] = []
    withdrawn: list[Words] = []


class OwedTurn(Struct, frozen=True):
    id: int
    first: int
    remarks: Remarks


async def add(tx: Tx, game_id: int, first: int, remarks: Remarks, now: float) -> int:
    """Store a turn as held by the caller, and return its id."""
    cursor = await tx.execute(
        "INSERT INTO owed_turns VALUES (NULL, ?1, ?2, ?3, ?4, ?4, 0)",
        (game_id, first, msgspec.json.encode(remarks).decode(), now + HELD_FOR),
    )
    return cursor.lastrowid or 0


async def hold(tx: Tx, game_id: int, now: float) -> list[OwedTurn]:
    """Hold for the caller all of a game's turns that nobody else is posting, and return them, oldest first."""
    rows = await tx.execute_fetchall(
        """UPDATE owed_turns SET held_until = ?3, retry_at = ?3 WHERE game_id = ?1 AND held_until <= ?2
           RETURNING id, first, remarks""",
        (game_id, now, now + HELD_FOR),
    )
    return [
        OwedTurn(id, first, msgspec.json.decode(text, type=Remarks)) for id, first, text in sorted(map(tuple, rows))
    ]


async def remove(tx: Tx, game_id: int, ids: list[int]) -> None:
    await tx.executemany("DELETE FROM owed_turns WHERE game_id = ? AND id = ?", [(game_id, id) for id in ids])


async def release(tx: Tx, game_id: int, ids: list[int], now: float) -> None:
    """Note a failure. Any reply in the channel may post these turns at once, and the bot tries again later."""
    await tx.executemany(
        f"""UPDATE owed_turns SET held_until = 0, failures = failures + 1,
            retry_at = ?3 + min({FIRST_PAUSE} << min(failures, 20), {LONGEST_PAUSE}) WHERE game_id = ?1 AND id = ?2""",
        [(game_id, id, now) for id in ids],
    )


async def games_due(tx: Tx, now: float) -> list[int]:
    rows = await tx.execute_fetchall("SELECT DISTINCT game_id FROM owed_turns WHERE retry_at <= ?", (now,))
    return [game_id for (game_id,) in rows]


async def next_due(tx: Tx) -> float | None:
    ((due,),) = await tx.execute_fetchall("SELECT min(retry_at) FROM owed_turns")
    return float(due) if due else None


async def set_pings(tx: Tx, game_id: int, user_ids: list[int], *, owed: bool) -> None:
    if user_ids:
        await tx.executemany(
            "UPDATE waits SET owed_ping = ? WHERE game_id = ? AND user_id = ?", [(owed, game_id, id) for id in user_ids]
        )


async def pings(tx: Tx, game_id: int) -> list[int]:
    """Return those who are still waited for, and have not been told."""
    rows = await tx.execute_fetchall("SELECT user_id FROM waits WHERE game_id = ? AND owed_ping", (game_id,))
    return [user_id for (user_id,) in rows]
