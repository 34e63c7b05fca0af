"""This module stores deadlines: each game's allowance, when each wait is due, and who is away."""

import json
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from bot.store.database import Tx

WARNING = 0.25
"""This share of the allowance is left when the warning comes."""
GRACE = 15 * 60
"""A player has this many seconds for an optional step while others wait."""
PAUSED_UNTIL = "(SELECT coalesce(max(until), 0) FROM absences WHERE game_id = {} AND pause)"
_SECONDS = "(SELECT hours * 3600 FROM deadlines WHERE game_id = {} AND rest = '')"
_ALLOWANCE = _SECONDS.format("waits.game_id")
DUE = f"max(?3, {PAUSED_UNTIL.format('?1')}) + {_SECONDS.format('?1')}"
"""This is when a wait of game ?1 that begins at ?3 is due. It is NULL without a deadline, or while that rests."""
_LAPSES = f"max(?3, {PAUSED_UNTIL.format('?1')}) + {GRACE}"

Rest = Literal["", "abandoned", "imported"]
"""A Rest says why a deadline does not run: until somebody acts, or until every seat is taken."""


class Absence(Struct, array_like=True):
    user_id: int
    until: float
    pause: int
    """The game waits. Otherwise the automa's rules decide for them."""
    seat: str = ""
    """After an import it belongs to an empty seat, and to the user 0."""


async def set_hours(tx: Tx, game_id: int, hours: int, rest: Rest = "") -> None:
    await tx.execute("DELETE FROM deadlines WHERE game_id = ?", (game_id,))
    if hours:
        await tx.execute("INSERT INTO deadlines VALUES (?, ?, ?, '{}')", (game_id, hours, rest))


async def set_missed(tx: Tx, game_id: int, missed: dict[str, int], rest: Rest = "") -> None:
    await tx.execute("UPDATE deadlines SET missed = ?, rest = ? WHERE game_id = ?", (json.dumps(missed), rest, game_id))


async def set_absence(tx: Tx, game_id: int, absence: Absence) -> None:
    await tx.execute(
        "INSERT OR REPLACE INTO absences (game_id, user_id, until, pause, seat) VALUES (?, ?, ?, ?, ?)",
        (game_id, *astuple(absence)),
    )


async def end_absence(tx: Tx, game_id: int, user_id: int, seat: str = "") -> None:
    await tx.execute("DELETE FROM absences WHERE (game_id, user_id, seat) = (?, ?, ?)", (game_id, user_id, seat))


async def start_afresh(tx: Tx, game_id: int, now: float, user_id: int | None = None) -> None:
    """Give everyone who is waited for, or one of them, the whole allowance."""
    await tx.execute(
        f"""UPDATE waits SET due = {DUE}, warned = 0, lapses = iif(lapses, {_LAPSES}, NULL)
            WHERE game_id = ?1 AND user_id = coalesce(?2, user_id)""",
        (game_id, user_id, now),
    )


async def start_grace(tx: Tx, game_id: int, user_id: int, now: float) -> None:
    """Start the grace, unless it is running."""
    await tx.execute(
        f"UPDATE waits SET lapses = coalesce(lapses, {_LAPSES}) WHERE game_id = ?1 AND user_id = ?2",
        (game_id, user_id, now),
    )


async def with_grace_over(tx: Tx, now: float) -> list[int]:
    rows = await tx.execute_fetchall("SELECT DISTINCT game_id FROM waits WHERE lapses <= ?", (now,))
    return [game_id for (game_id,) in rows]


async def end_grace(tx: Tx, game_id: int, now: float) -> list[int]:
    """Return those whose time for an optional step is over."""
    where = "WHERE game_id = ? AND lapses <= ?"
    rows = await tx.execute_fetchall(f"SELECT user_id FROM waits {where}", (game_id, now))
    await tx.execute(f"UPDATE waits SET lapses = NULL {where}", (game_id, now))
    return [user_id for (user_id,) in rows]


async def give_back(tx: Tx, lost: float, now: float, *, warn_again: bool) -> None:
    """Add the time that was lost to every wait, up to its whole allowance. A grace begins again."""
    await tx.execute(
        f"""UPDATE waits SET due = max(due, min(due + ?1, ?2 + {_ALLOWANCE})), warned = warned AND NOT ?3,
            lapses = max(lapses, ?2 + {GRACE}) WHERE due OR lapses""",
        (lost, now, warn_again),
    )


async def to_warn(tx: Tx, now: float) -> dict[int, dict[int, float]]:
    """Return whom to warn, by game and user, with when each is due. A late warning still leaves its full share."""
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
    """Note that the warning was given, unless the wait has begun afresh meanwhile."""
    await tx.execute(
        "UPDATE waits SET warned = 1, due = ?3 WHERE game_id = ?1 AND user_id = ?2 AND due <= ?3",
        (game_id, user_id, due),
    )


async def overdue(tx: Tx, now: float) -> dict[int, list[int]]:
    """Return, by game, the players who were warned and whose time is up."""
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
    return bool(await tx.execute_fetchall("SELECT 1 FROM deadlines UNION ALL SELECT 1 FROM waits WHERE lapses LIMIT 1"))


async def next_due(tx: Tx) -> float | None:
    """Return the time of the next warning, deadline or end of a grace."""
    (times,) = await tx.execute_fetchall(
        f"SELECT min(due - (NOT warned) * {WARNING} * {_ALLOWANCE}), min(lapses) FROM waits"
    )
    return min(map(float, filter(None, times)), default=None)
