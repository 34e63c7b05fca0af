"""This module stores games, their players, and whom they wait for."""

import json
from typing import Any, Literal

from msgspec import Struct
from msgspec.json import Decoder, decode

from bot.store import orders
from bot.store.database import Tx
from bot.store.deadlines import DUE, Absence, Rest
from bot.store.orders import Book
from engine.core.languages import ENGLISH

Status = Literal["lobby", "live", "finished", "ended"]
"""A finished game reached its final score; an ended one was stopped."""


class PlayerRow(Struct):
    user_id: int
    seat: str = ""
    active: bool = True
    absent: bool = False
    last_revision: int = 0


class GameRow(Struct):
    id: int
    game: str
    pack: str
    options: dict[str, Any]
    channel_id: int
    guild_id: int | None
    scope_id: int
    host_id: int | None
    keeper_id: int | None
    status: Status
    revision: int
    created_at: float
    updated_at: float
    players: list[PlayerRow] = []
    """It holds the players in order of joining, including those who left."""
    waiting: list[int] = []
    due: dict[int, float] = {}
    """It says when each awaited player's time runs out, if it does."""
    deadline_hours: int = 0
    rest: Rest = ""
    missed: dict[str, int] = {}
    """It counts, by seat, the deadlines that have passed since anybody acted."""
    absences: list[Absence] = []
    books: dict[str, Book] = {}
    """It holds the books by seat. Each is its player's secret."""
    language: str = ENGLISH
    """What the whole channel sees is worded in it."""
    owes: bool = False
    """A turn has not reached the channel yet."""

    @property
    def open(self) -> bool:
        return self.status in ("lobby", "live")

    @property
    def seated(self) -> list[PlayerRow]:
        return [player for player in self.players if player.active]

    def player(self, user_id: int | None) -> PlayerRow | None:
        for player in self.players:
            if player.active and player.user_id == user_id:
                return player
        return None

    def users_at(self, seat: str) -> list[int]:
        return [player.user_id for player in self.seated if player.seat == seat]


_LATEST = "channel_id = ? ORDER BY status IN ('lobby', 'live') DESC, id DESC LIMIT 1"
_ABSENCES = Decoder(list[Absence])
_SELECT = """
SELECT id, game, pack, options, channel_id, guild_id, scope_id, host_id, keeper_id, status, revision,
       created_at, updated_at,
       (SELECT json_group_array(json_array(rowid, user_id, seat, active, absent, last_revision))
        FROM players WHERE game_id = games.id),
       (SELECT json_group_array(json_array(user_id, due)) FROM waits WHERE game_id = games.id),
       (SELECT json_array(hours, rest, json(missed)) FROM deadlines WHERE game_id = games.id),
       (SELECT json_group_array(json_array(user_id, until, pause, seat)) FROM absences WHERE game_id = games.id),
       (SELECT json_group_array(json_array(seat, user_id, json(book))) FROM orders WHERE game_id = games.id),
       language, EXISTS (SELECT 1 FROM owed_turns WHERE game_id = games.id)
FROM games
"""


async def select(tx: Tx, where: str, *parameters: object) -> list[GameRow]:
    """Select games for the store's own modules: `where` is SQL."""
    found = []
    for *columns, players, waits, deadline, absences, books, language, owes in await tx.execute_fetchall(
        f"{_SELECT} WHERE {where}", parameters
    ):
        row = GameRow(*columns)
        row.options, row.language, row.owes = decode(columns[3]), language, bool(owes)
        row.players = [
            PlayerRow(user_id, seat, bool(active), bool(absent), last)
            for _, user_id, seat, active, absent, last in sorted(decode(players))
        ]
        due = dict(decode(waits))
        row.waiting, row.due = list(due), {user_id: at for user_id, at in due.items() if at}
        if deadline:
            row.deadline_hours, row.rest, row.missed = decode(deadline)
        row.absences, row.books = _ABSENCES.decode(absences), orders.read(books)
        found.append(row)
    return found


async def by_id(tx: Tx, game_id: int) -> GameRow | None:
    return next(iter(await select(tx, "id = ?", game_id)), None)


async def in_channel(tx: Tx, channel_id: int) -> GameRow | None:
    """Return the channel's open game, or else its last."""
    return next(iter(await select(tx, _LATEST, channel_id)), None)


class Glance(Struct, frozen=True):
    """This is the little that any message to a channel needs to know of its game."""

    game_id: int
    language: str
    is_overdue: bool
    """A turn is owed to the channel, and nobody is posting it."""
    posts_unasked: bool
    """The bot will have to post there with no press to answer: a deadline, a reminder or a turn that it owes."""


async def glance(tx: Tx, channel_id: int, now: float) -> Glance | None:
    rows = await tx.execute_fetchall(
        f"""SELECT id, language, EXISTS (SELECT 1 FROM owed_turns WHERE game_id = games.id AND held_until <= ?),
                   id IN (SELECT game_id FROM owed_turns WHERE failures) OR status IN ('lobby', 'live') AND (
                       id IN (SELECT game_id FROM deadlines) OR id IN (SELECT game_id FROM reminder_settings WHERE cap)
                       OR EXISTS (SELECT 1 FROM players WHERE game_id = games.id AND active
                                  AND (user_id != host_id OR user_id != keeper_id)))
            FROM games WHERE {_LATEST}""",
        (now, channel_id),
    )
    return next((Glance(*row) for row in rows), None)


async def hosted_by(tx: Tx, scope_id: int, user_id: int, most: int) -> list[GameRow]:
    """Return the games that someone hosts, latest first."""
    return await select(tx, "scope_id = ? AND host_id = ? ORDER BY id DESC LIMIT ?", scope_id, user_id, most)


async def insert(tx: Tx, row: GameRow) -> None:
    """Store a new game, and give the row its id."""
    cursor = await tx.execute(
        """INSERT INTO games (game, pack, options, channel_id, guild_id, scope_id, host_id, keeper_id, status,
                              revision, created_at, updated_at, language)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        (
            *(row.game, row.pack, json.dumps(row.options), row.channel_id, row.guild_id, row.scope_id),
            *(row.host_id, row.keeper_id, row.status, row.revision, row.created_at, row.updated_at, row.language),
        ),
    )
    row.id = cursor.lastrowid or 0


async def update(tx: Tx, row: GameRow) -> None:
    """Store the game's changing columns and its players."""
    await tx.execute(
        "UPDATE games SET host_id = ?, keeper_id = ?, status = ?, revision = ?, updated_at = ? WHERE id = ?",
        (row.host_id, row.keeper_id, row.status, row.revision, row.updated_at, row.id),
    )
    await tx.executemany(
        """INSERT INTO players VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET seat = excluded.seat,
           active = excluded.active, absent = excluded.absent, last_revision = excluded.last_revision""",
        [(row.id, one.user_id, one.seat, one.active, one.absent, one.last_revision) for one in row.players],
    )


async def set_language(tx: Tx, row: GameRow, language: str) -> None:
    row.language = language
    await tx.execute("UPDATE games SET language = ? WHERE id = ?", (language, row.id))


async def set_waiting(tx: Tx, row: GameRow, users: list[int], restart: list[int]) -> None:
    """Wait for these users. A wait that goes on keeps its row, except for those in `restart`."""
    if over := [user for user in row.waiting if user not in users]:
        await tx.executemany("DELETE FROM waits WHERE game_id = ? AND user_id = ?", [(row.id, user) for user in over])
    if begun := [user for user in users if user not in row.waiting or user in restart]:
        await tx.executemany(
            f"INSERT OR REPLACE INTO waits (game_id, user_id, since, due) VALUES (?1, ?2, ?3, {DUE})",
            [(row.id, user, row.updated_at) for user in begun],
        )
    row.waiting = users
    if row.deadline_hours:
        due = await tx.execute_fetchall("SELECT user_id, due FROM waits WHERE game_id = ? AND due", (row.id,))
        row.due = {wait[0]: wait[1] for wait in due}


async def open_for(tx: Tx, scope_id: int, user_id: int) -> list[GameRow]:
    """Return a server's open games in which someone takes part, the longest idle first."""
    where = """scope_id = ?1 AND status IN ('lobby', 'live') AND (?2 IN (host_id, keeper_id)
               OR id IN (SELECT game_id FROM players WHERE user_id = ?2 AND active)) ORDER BY updated_at"""
    return await select(tx, where, scope_id, user_id)


NO_CHANNEL = 0
"""A game is kept here while it is being imported."""


async def put_in_channel(tx: Tx, row: GameRow, channel_id: int) -> None:
    row.channel_id = channel_id
    await tx.execute("UPDATE games SET channel_id = ? WHERE id = ?", (channel_id, row.id))


async def drop_half_imported(tx: Tx, scope_id: int) -> None:
    await tx.execute("DELETE FROM games WHERE channel_id = ? AND scope_id = ?", (NO_CHANNEL, scope_id))
