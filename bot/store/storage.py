"""What a server has stored, and what it could do without. migrations/0004_storage.sql keeps the count."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from bot.store.database import Tx
from bot.store.erasure import erase_game

IDLE_DAYS = 90


class Spare(NamedTuple):
    """A kind of thing that a server may delete to make room."""

    label: str
    warning: str
    find: str
    """SQL for their ids, given `:scope` and `:before`, a time."""
    delete: Callable[[Tx, int], Awaitable[None]]


async def _run(statement: str, tx: Tx, row_id: int) -> None:
    await tx.execute(statement, (row_id,))


_GAMES = "SELECT id FROM games WHERE scope_id = :scope AND"
_RESOLVED = """SELECT id FROM reports JOIN report_evidence ON report_id = id
               WHERE scope_id = :scope AND status != 'open' AND at <= :before"""
_KEEP_A_COPY = "/game export in a game's channel keeps a copy first."
SPARE = {
    "photos": Spare(
        "Photos of resolved reports",
        "The reports themselves stay.",
        f"{_RESOLVED} AND photo_type IS NOT NULL",
        partial(_run, "UPDATE report_evidence SET photo = NULL, photo_type = NULL WHERE report_id = ?"),
    ),
    "reports": Spare(
        "Resolved reports", "Open reports stay.", _RESOLVED, partial(_run, "DELETE FROM reports WHERE id = ?")
    ),
    "stopped": Spare(
        "Stopped games",
        f"/game undo cannot bring them back afterwards. {_KEEP_A_COPY}",
        f"{_GAMES} status = 'ended' AND updated_at <= :before",
        erase_game,
    ),
    "finished": Spare(
        "Finished games",
        f"Their results leave /game stats. {_KEEP_A_COPY}",
        f"{_GAMES} status = 'finished' AND updated_at <= :before",
        erase_game,
    ),
    "idle": Spare(
        f"Games with no move for {IDLE_DAYS} days",
        f"They are unfinished, and their players are not told. {_KEEP_A_COPY}",
        f"{_GAMES} status IN ('lobby', 'live') AND updated_at <= :before - {IDLE_DAYS} * 86400",
        erase_game,
    ),
}


async def used(tx: Tx, scope_id: int) -> dict[str, int]:
    """Bytes by kind."""
    return dict(
        map(tuple, await tx.execute_fetchall("SELECT kind, bytes FROM storage WHERE scope_id = ?", (scope_id,)))
    )


async def spare(tx: Tx, kind: Spare, scope_id: int, before: float, limit: int = -1) -> list[int]:
    rows = await tx.execute_fetchall(f"{kind.find} LIMIT :limit", {"scope": scope_id, "before": before, "limit": limit})
    return [row[0] for row in rows]
