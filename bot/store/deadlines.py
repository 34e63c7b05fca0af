"""Deadlines: each game's allowance, when each wait is due, and who is away."""

from msgspec import Struct

from bot.store.database import Tx

WARNING = 0.25
"""The share of the allowance that is left when the warning comes."""
PAUSED_UNTIL = "(SELECT coalesce(max(until), 0) FROM absences WHERE game_id = {} AND pause)"
_SECONDS = "(SELECT hours * 3600 FROM deadlines WHERE game_id = {})"
_ALLOWANCE = _SECONDS.format("waits.game_id")
DUE = f"max(?3, {PAUSED_UNTIL.format('?1')}) + {_SECONDS.format('?1')}"
"""For a wait of game ?1 that begins at ?3. NULL without a deadline."""


class Absence(Struct, array_like=True):
    user_id: int
    until: float
    pause: int
    """The game waits. Otherwise the automa's rules decide for them."""


async def set_hours(tx: Tx, game_id: int, hours: int) -> None:
    await tx.execute("DELETE FROM deadlines WHERE game_id = ?", (game_id,))
    if hours:
        await tx.execute("INSERT INTO deadlines VALUES (?, ?)", (game_id, hours))


async def set_absence(tx: Tx, game_id: int, user_id: int, absence: Absence | None) -> None:
    await tx.execute("DELETE FROM absences WHERE game_id = ? AND user_id = ?", (game_id, user_id))
    if absence:
        await tx.execute("INSERT INTO absences VALUES (?, ?, ?, ?)", (game_id, user_id, absence.until, absence.pause))


async def start_afresh(tx: Tx, game_id: int, now: float, user_id: int | None = None) -> None:
    """Give everyone who is waited for, or one of them, the whole allowance."""
    await tx.execute(
        f"UPDATE waits SET due = {DUE}, warned = 0 WHERE game_id = ?1 AND user_id = coalesce(?2, user_id)",
        (game_id, user_id, now),
    )


async def give_back(tx: Tx, lost: float, now: float, *, warn_again: bool) -> None:
    """Add the time that was lost to every wait, up to its whole allowance."""
    await tx.execute(
        f"""UPDATE waits SET due = max(due, min(due + ?1, ?2 + {_ALLOWANCE})), warned = warned AND NOT ?3
            WHERE due IS NOT NULL""",
        (lost, now, warn_again),
    )


async def to_warn(tx: Tx, now: float) -> dict[int, dict[int, float]]:
    """By game and user, when each is due. A late warning still leaves its full share."""
    rows = await tx.execute_fetchall(
        f"""SELECT game_id, user_id, max(due, ?1 + {WARNING} * {_ALLOWANCE}) FROM waits
            WHERE NOT warned AND due - {WARNING} * {_ALLOWANCE} <= ?1""",
        (now,),
    )
    found: dict[int, dict[int, float]] = {}
    for game_id, user_id, due in rows:
        found.setdefault(game_id, {})[user_id] = due
    return found


async def note_warned(tx: Tx, game_id: int, user_id: int, due: float) -> None:
    """Unless the wait has begun afresh meanwhile."""
    await tx.execute(
        "UPDATE waits SET warned = 1, due = ?3 WHERE game_id = ?1 AND user_id = ?2 AND due <= ?3",
        (game_id, user_id, due),
    )


async def overdue(tx: Tx, now: float) -> dict[int, list[int]]:
    """By game, those who were warned and whose time is up."""
    found: dict[int, list[int]] = {}
    for game_id, user_id in await tx.execute_fetchall(
        "SELECT game_id, user_id FROM waits WHERE warned AND due <= ?", (now,)
    ):
        found.setdefault(game_id, []).append(user_id)
    return found


async def stop_clocks(tx: Tx, game_id: int, users: list[int], now: float) -> None:
    """Ordinary reminders take over, counting from now."""
    await tx.executemany(
        "UPDATE waits SET due = NULL, reminded_at = ? WHERE game_id = ? AND user_id = ?",
        [(now, game_id, user) for user in users],
    )


async def in_use(tx: Tx) -> bool:
    """A game that waits for nobody counts too: a press may start it, or undo its end, at any moment."""
    return bool(await tx.execute_fetchall("SELECT 1 FROM deadlines LIMIT 1"))


async def next_due(tx: Tx) -> float | None:
    """The next warning or deadline."""
    ((due,),) = await tx.execute_fetchall(f"SELECT min(due - (NOT warned) * {WARNING} * {_ALLOWANCE}) FROM waits")
    return float(due) if due else None
