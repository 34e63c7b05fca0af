"""This module stores reminders: each wait's count, each game's interval and cap, and who has muted them."""

from msgspec import Struct
from msgspec.structs import astuple

from bot.store.database import Tx
from bot.store.deadlines import PAUSED_UNTIL

HOUR = 3600
RETRY = HOUR // 2
"""A reminder that was not delivered is tried again after so many seconds."""


class Pace(Struct, frozen=True):
    hours: int = 24
    cap: int = 3
    """One wait gets at most this many reminders."""


_DEFAULT = Pace()
# Someone who plays alone is reminded only if they ask, and so the bot never sends an unrequested DM.
# A wait with a deadline gets its warning instead.
_PENDING = f"""
SELECT game_id, user_id, since,
       max(retry_at, max(coalesce(reminded_at, since), {PAUSED_UNTIL.format("waits.game_id")})
                     + {HOUR} * coalesce(hours, {_DEFAULT.hours})) AS due
FROM waits JOIN games ON games.id = game_id LEFT JOIN reminder_settings USING (game_id)
WHERE reminders < coalesce(cap, {_DEFAULT.cap}) AND waits.due IS NULL
  AND (game_id, user_id) NOT IN mutes AND game_id NOT IN (SELECT game_id FROM deadlines WHERE rest = 'abandoned')
  AND (hours IS NOT NULL OR keeper_id != user_id OR EXISTS (
        SELECT 1 FROM players WHERE game_id = waits.game_id AND user_id != waits.user_id AND active))
"""


async def pace(tx: Tx, game_id: int) -> Pace | None:
    """Return the pace that the game's players chose, if they did."""
    rows = await tx.execute_fetchall("SELECT hours, cap FROM reminder_settings WHERE game_id = ?", (game_id,))
    return next((Pace(*row) for row in rows), None)


async def set_pace(tx: Tx, game_id: int, chosen: Pace) -> None:
    await tx.execute("INSERT OR REPLACE INTO reminder_settings VALUES (?, ?, ?)", (game_id, *astuple(chosen)))


async def muted(tx: Tx, game_id: int, user_id: int) -> bool:
    return bool(await tx.execute_fetchall("SELECT 1 FROM mutes WHERE game_id = ? AND user_id = ?", (game_id, user_id)))


async def set_muted(tx: Tx, game_id: int, user_id: int, mute: bool) -> None:
    change = (
        "INSERT OR IGNORE INTO mutes VALUES (?, ?)" if mute else "DELETE FROM mutes WHERE (game_id, user_id) = (?, ?)"
    )
    await tx.execute(change, (game_id, user_id))


async def games_due(tx: Tx, now: float) -> list[int]:
    rows = await tx.execute_fetchall(f"SELECT DISTINCT game_id FROM ({_PENDING}) WHERE due <= ?", (now,))
    return [game_id for (game_id,) in rows]


async def claim(tx: Tx, game_id: int, now: float) -> dict[int, float]:
    """Return those whose reminders are due, each with when the wait began. Unless counted, they are due again soon."""
    rows = await tx.execute_fetchall(
        f"SELECT user_id, since FROM ({_PENDING}) WHERE game_id = ? AND due <= ?", (game_id, now)
    )
    await tx.executemany(
        "UPDATE waits SET retry_at = ? WHERE game_id = ? AND user_id = ?",
        [(now + RETRY, game_id, row[0]) for row in rows],
    )
    return {row[0]: row[1] for row in rows}


async def count(tx: Tx, game_id: int, since: dict[int, float], now: float) -> None:
    """Count a reminder that has been delivered, for each of these waits that still goes on."""
    await tx.executemany(
        "UPDATE waits SET reminders = reminders + 1, reminded_at = ? WHERE (game_id, user_id, since) = (?, ?, ?)",
        [(now, game_id, *wait) for wait in since.items()],
    )


async def next_due(tx: Tx, now: float) -> float:
    """Return the first moment at which a reminder can be due, even for a wait that has yet to begin."""
    ((due, hours),) = await tx.execute_fetchall(
        f"SELECT (SELECT min(due) FROM ({_PENDING})), (SELECT min(hours) FROM reminder_settings)"
    )
    soonest_new: float = now + HOUR * min(hours or _DEFAULT.hours, _DEFAULT.hours)
    return min(due or soonest_new, soonest_new)
