"""This module finds what is stored about a person or a place, and deletes it so that it is wiped from every file."""

import sqlite3
from collections.abc import Callable
from functools import partial

from msgspec import Struct

from bot.store import deletions, forgotten, games
from bot.store.database import Tx
from bot.store.deletions import GAMES_OF_A_PERSON
from bot.store.games import GameRow
from bot.store.removals import Place


class PersonalData(Struct, frozen=True):
    """These count the things that carry a person's id."""

    games: int
    actions: int
    values: int
    reports: int
    sheets: int
    variants: int


async def holdings(tx: Tx, user_id: int) -> PersonalData:
    tables = ("entries", "pack_values", "reports", "sheets", "variants")
    counts = ", ".join(f"(SELECT count(*) FROM {table} WHERE user_id = ?1)" for table in tables)
    (row,) = await tx.execute_fetchall(
        f"SELECT (SELECT count(*) FROM games WHERE {GAMES_OF_A_PERSON}), {counts}", (user_id,)
    )
    return PersonalData(*row)


async def games_of(tx: Tx, user_id: int) -> list[GameRow]:
    return await games.select(tx, GAMES_OF_A_PERSON, user_id)


async def erase(tx: Tx, delete: Callable[[sqlite3.Connection, int], None], which: int) -> None:
    """Run one of the functions in `deletions` now, and in the database's copies after the commit."""

    def deletion(connection: sqlite3.Connection) -> None:
        delete(connection, which)

    await tx.run(deletion)
    tx.deletions.append(deletion)


async def erase_user(tx: Tx, user_id: int) -> None:
    await erase(tx, deletions.delete_person, user_id)
    await tx.run(partial(forgotten.add, tx.path, user_id=user_id))


async def erase_place(tx: Tx, place: Place) -> None:
    await erase(tx, deletions.delete_server if place.kind == "server" else deletions.delete_channel, place.id)
