"""This module stores how finished games came out."""

import json

from msgspec import Struct

from bot.store.database import Tx
from engine.core.prompts import Standing
from engine.core.settings import Variant


class Tally(Struct, frozen=True):
    game: str
    difficulty: str
    practice: bool
    played: int
    won: int
    variant: str = ""


async def put(tx: Tx, game_id: int, standing: Standing, variant: Variant | None = None) -> None:
    human_won = any(seat.human and seat.id in standing.winners for seat in standing.seats)
    await tx.execute(
        "INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?)",
        (game_id, standing.difficulty, json.dumps(standing.winners), human_won, variant.summary() if variant else ""),
    )


async def withdraw(tx: Tx, game_id: int) -> None:
    await tx.execute("DELETE FROM results WHERE game_id = ?", (game_id,))


async def _tallies(tx: Tx, won: str, source: str, *parameters: int) -> list[Tally]:
    rows = await tx.execute_fetchall(
        f"""SELECT game, difficulty, pack = 'practice', count(*), sum({won}), variant
            FROM games JOIN results ON results.game_id = games.id {source}
            GROUP BY 1, 3, 2, 6 ORDER BY 1, 3, 2, 6""",
        parameters,
    )
    return [Tally(*row) for row in rows]


async def of_scope(tx: Tx, scope_id: int) -> list[Tally]:
    """A game counts as won if any human seat won it."""
    return await _tallies(tx, "human_won", "WHERE scope_id = ?", scope_id)


async def of_user(tx: Tx, scope_id: int, user_id: int) -> list[Tally]:
    """Return the results of the games in which someone held a seat at the end."""
    source = "JOIN players ON players.game_id = games.id WHERE scope_id = ? AND user_id = ? AND active"
    return await _tallies(tx, "seat IN (SELECT value FROM json_each(winners))", source, scope_id, user_id)
