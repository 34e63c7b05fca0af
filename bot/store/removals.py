"""This module tracks the servers and channels that have data, which seem to be gone, and when their data is due for
removal.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from bot.store.database import Tx

_COLUMN = {"server": "scope_id", "channel": "channel_id"}
_BY_CHANNEL = ("reports", "triage_channels", "games")


class Place(Struct, frozen=True):
    id: int
    kind: Literal["server", "channel"]


async def schedule(tx: Tx, places: list[Place], due: float) -> None:
    """A place that is already listed keeps its date."""
    await tx.executemany(
        "INSERT OR IGNORE INTO removals VALUES (?, ?, ?)", [(*astuple(place), due) for place in places]
    )


async def cancel(tx: Tx, places: list[Place]) -> None:
    await tx.executemany("DELETE FROM removals WHERE place_id = ? AND kind = ?", map(astuple, places))


async def due_by(tx: Tx, now: float) -> list[Place]:
    return [
        Place(*row) for row in await tx.execute_fetchall("SELECT place_id, kind FROM removals WHERE due <= ?", (now,))
    ]


async def next_due(tx: Tx, after: float) -> float | None:
    ((due,),) = await tx.execute_fetchall("SELECT min(due) FROM removals WHERE due > ?", (after,))
    return None if due is None else float(due)


async def is_listed(tx: Tx, place: Place) -> bool:
    return bool(await tx.execute_fetchall("SELECT 1 FROM removals WHERE place_id = ? AND kind = ?", astuple(place)))


async def last_played(tx: Tx, place: Place) -> float:
    """Return when a game there last moved or a report was last filed, or else 0."""
    ((at,),) = await tx.execute_fetchall(
        f"""SELECT coalesce(max(at), 0) FROM (SELECT updated_at AS at FROM games WHERE {_COLUMN[place.kind]} = ?1
                                              UNION ALL SELECT at FROM reports WHERE {_COLUMN[place.kind]} = ?1)""",
        (place.id,),
    )
    return float(at)


async def was_joined(tx: Tx, guild_id: int) -> bool:
    return bool(await tx.execute_fetchall("SELECT 1 FROM servers WHERE guild_id = ?", (guild_id,)))


async def places(tx: Tx, only: int | None) -> list[tuple[int, int | None]]:
    """Return (server, channel) for each channel that has data, and (server, None) for each server that was joined."""
    if only is not None:
        rows = await tx.execute_fetchall("SELECT DISTINCT guild_id, channel_id FROM games WHERE scope_id = ?", (only,))
    else:
        rows = await tx.execute_fetchall(
            "SELECT guild_id, channel_id FROM games WHERE guild_id IS NOT NULL UNION SELECT guild_id, NULL FROM servers"
        )
    return [(row[0], row[1]) for row in rows]


async def note_servers(tx: Tx, guild_ids: list[int]) -> None:
    await tx.executemany("INSERT OR IGNORE INTO servers VALUES (?)", [(guild_id,) for guild_id in guild_ids])


async def has_data(tx: Tx, channel_id: int) -> bool:
    anywhere = " UNION ALL ".join(f"SELECT 1 FROM {table} WHERE channel_id = ?1" for table in _BY_CHANNEL)
    return bool(await tx.execute_fetchall(f"{anywhere} LIMIT 1", (channel_id,)))
