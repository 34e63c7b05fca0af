"""This module finds what a server has stored, and what it could do without. migrations/0004_storage.sql keeps the
count.
"""

import shutil

from bot.store import deletions
from bot.store.database import Tx
from bot.store.erasure import erase

IDLE_DAYS = 90

_GAMES = "SELECT id FROM games WHERE scope_id = :scope AND"
_RESOLVED = """SELECT id FROM reports JOIN report_evidence ON report_id = id
               WHERE scope_id = :scope AND status != 'open' AND at <= :before"""
SPARE = {
    "photos": (f"{_RESOLVED} AND photo_type IS NOT NULL", deletions.delete_photo),
    "reports": (_RESOLVED, deletions.delete_report),
    "stopped": (f"{_GAMES} status = 'ended' AND updated_at <= :before", deletions.delete_game),
    "finished": (f"{_GAMES} status = 'finished' AND updated_at <= :before", deletions.delete_game),
    "idle": (
        f"{_GAMES} status IN ('lobby', 'live') AND updated_at <= :before - {IDLE_DAYS} * 86400",
        deletions.delete_game,
    ),
}
"""A server may delete these kinds of things to make room. Each has SQL for their ids, and what deletes one."""


async def used(tx: Tx, scope_id: int) -> dict[str, int]:
    """Return the bytes of each kind."""
    return dict(
        map(tuple, await tx.execute_fetchall("SELECT kind, bytes FROM storage WHERE scope_id = ?", (scope_id,)))
    )


def disk_has_room(tx: Tx) -> bool:
    """Return whether the reserve is free, beside the room that rebuilding or upgrading the file takes."""
    return shutil.disk_usage(tx.path).free >= tx.reserve + tx.path.stat().st_size


async def spare(tx: Tx, kind: str, scope_id: int, before: float, limit: int = -1) -> list[int]:
    values = {"scope": scope_id, "before": before, "limit": limit}
    return [row[0] for row in await tx.execute_fetchall(f"{SPARE[kind][0]} LIMIT :limit", values)]


async def delete_spare(tx: Tx, kind: str, scope_id: int, before: float, limit: int) -> int:
    ids = await spare(tx, kind, scope_id, before, limit)
    for one in ids:
        await erase(tx, SPARE[kind][1], one)
    return len(ids)
