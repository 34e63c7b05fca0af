"""Finding and deleting everything about a person, a channel or a server. A new table with ids belongs here too."""

from typing import NamedTuple

from bot.store import games
from bot.store.database import Tx
from bot.store.games import GameRow
from bot.store.removals import Place


class Holdings(NamedTuple):
    games: int
    actions: int
    values: int
    reports: int
    sheets: int = 0
    variants: int = 0


_COLUMN = {"server": "scope_id", "channel": "channel_id"}
_BY_CHANNEL = ("reports", "triage_channels", "games")
_BY_SERVER = (*_BY_CHANNEL, "sheets", "variants", "pack_values")
_USERS_GAMES = """host_id = ?1 OR keeper_id = ?1 OR scope_id = ?1
                  OR id IN (SELECT game_id FROM players WHERE user_id = ?1)"""


async def holdings(tx: Tx, user_id: int) -> Holdings:
    (row,) = await tx.execute_fetchall(
        f"""SELECT (SELECT count(*) FROM games WHERE {_USERS_GAMES}),
                   (SELECT count(*) FROM entries WHERE user_id = ?1),
                   (SELECT count(*) FROM pack_values WHERE user_id = ?1),
                   (SELECT count(*) FROM reports WHERE user_id = ?1),
                   (SELECT count(*) FROM sheets WHERE user_id = ?1),
                   (SELECT count(*) FROM variants WHERE user_id = ?1)""",
        (user_id,),
    )
    return Holdings(*row)


async def games_of(tx: Tx, user_id: int) -> list[GameRow]:
    return await games.select(tx, _USERS_GAMES, user_id)


async def erase_game(tx: Tx, game_id: int) -> None:
    tx.erased = True
    await tx.execute("DELETE FROM games WHERE id = ?", (game_id,))


async def erase_user(tx: Tx, user_id: int) -> None:
    """Delete what belongs to a person alone, and take their id off what belongs to others too."""
    await erase_place(tx, Place(user_id, "server"))  # In DMs, the user stands where a server would.
    for statement in (
        "DELETE FROM reports WHERE user_id = ?1",
        "DELETE FROM players WHERE user_id = ?1",
        "DELETE FROM waits WHERE user_id = ?1",
        "DELETE FROM former_owners WHERE user_id = ?1",
        "DELETE FROM orders WHERE user_id = ?1",
        "DELETE FROM absences WHERE user_id = ?1",
        "DELETE FROM mutes WHERE user_id = ?1",
        "DELETE FROM agreements WHERE user_id = ?1 OR asker_id = ?1",
        "UPDATE games SET host_id = NULL WHERE host_id = ?1",
        "UPDATE games SET keeper_id = NULL WHERE keeper_id = ?1",
        "UPDATE entries SET user_id = NULL WHERE user_id = ?1",
        "UPDATE pack_values SET user_id = NULL WHERE user_id = ?1",
        "UPDATE variants SET user_id = NULL WHERE user_id = ?1",
        "UPDATE sheets SET user_id = NULL WHERE user_id = ?1",
    ):
        await _erase(tx, statement, user_id)


async def erase_place(tx: Tx, place: Place) -> None:
    for table in _BY_SERVER if place.kind == "server" else _BY_CHANNEL:
        await _erase(tx, f"DELETE FROM {table} WHERE {_COLUMN[place.kind]} = ?", place.id)
    if place.kind == "server":
        await _erase(tx, "DELETE FROM servers WHERE guild_id = ?", place.id)


async def _erase(tx: Tx, statement: str, whose: int) -> None:
    tx.erased |= (await tx.execute(statement, (whose,))).rowcount > 0


async def last_played(tx: Tx, place: Place) -> float:
    """When a game there last moved, or a report was last filed. 0 if never."""
    ((at,),) = await tx.execute_fetchall(
        f"""SELECT coalesce(max(at), 0) FROM (SELECT updated_at AS at FROM games WHERE {_COLUMN[place.kind]} = ?1
                                              UNION ALL SELECT at FROM reports WHERE {_COLUMN[place.kind]} = ?1)""",
        (place.id,),
    )
    return float(at)


async def was_joined(tx: Tx, guild_id: int) -> bool:
    return bool(await tx.execute_fetchall("SELECT 1 FROM servers WHERE guild_id = ?", (guild_id,)))


async def places(tx: Tx, only: int | None) -> list[tuple[int, int | None]]:
    """(server, channel) for each channel that has data, and (server, None) for each server that was joined."""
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
