"""Servers and channels that seem to be gone, and when their data is due for removal."""

from typing import Literal, NamedTuple

from bot.store.database import Tx


class Place(NamedTuple):
    id: int
    kind: Literal["server", "channel"]


async def schedule(tx: Tx, places: list[Place], due: float) -> None:
    """A place that is already listed keeps its date."""
    await tx.executemany("INSERT OR IGNORE INTO removals VALUES (?, ?, ?)", [(*place, due) for place in places])


async def cancel(tx: Tx, places: list[Place]) -> None:
    await tx.executemany("DELETE FROM removals WHERE place_id = ? AND kind = ?", places)


async def due_by(tx: Tx, now: float) -> list[Place]:
    return [
        Place(*row) for row in await tx.execute_fetchall("SELECT place_id, kind FROM removals WHERE due <= ?", (now,))
    ]


async def next_due(tx: Tx, after: float) -> float | None:
    ((due,),) = await tx.execute_fetchall("SELECT min(due) FROM removals WHERE due > ?", (after,))
    return None if due is None else float(due)


async def is_listed(tx: Tx, place: Place) -> bool:
    return bool(await tx.execute_fetchall("SELECT 1 FROM removals WHERE place_id = ? AND kind = ?", place))
