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


_USERS_GAMES = """host_id = ?1 OR keeper_id = ?1 OR scope_id = ?1
                  OR id IN (SELECT game_id FROM players WHERE user_id = ?1)"""


async def holdings(tx: Tx, user_id: int) -> Holdings:
    (row,) = await tx.execute_fetchall(
        f"""SELECT (SELECT count(*) FROM games WHERE {_USERS_GAMES}),
                   (SELECT count(*) FROM entries WHERE user_id = ?1),
                   (SELECT count(*) FROM pack_values WHERE user_id = ?1)""",
        (user_id,),
    )
    return Holdings(*row)


async def games_of(tx: Tx, user_id: int) -> list[GameRow]:
    return await games.select(tx, _USERS_GAMES, user_id)


async def erase_game(tx: Tx, game_id: int) -> None:
    await tx.execute("DELETE FROM games WHERE id = ?", (game_id,))


async def erase_user(tx: Tx, user_id: int) -> None:
    """Delete what belongs to a person alone, and take their id off what belongs to others too."""
    await erase_place(tx, Place(user_id, "server"))  # In DMs, the user stands where a server would.
    for statement in (
        "DELETE FROM players WHERE user_id = ?1",
        "DELETE FROM waits WHERE user_id = ?1",
        "DELETE FROM mutes WHERE user_id = ?1",
        "DELETE FROM agreements WHERE user_id = ?1 OR asker_id = ?1",
        "UPDATE games SET host_id = NULL WHERE host_id = ?1",
        "UPDATE games SET keeper_id = NULL WHERE keeper_id = ?1",
        "UPDATE entries SET user_id = NULL WHERE user_id = ?1",
        "UPDATE pack_values SET user_id = NULL WHERE user_id = ?1",
    ):
        await tx.execute(statement, (user_id,))


async def erase_place(tx: Tx, place: Place) -> None:
    statements = {
        "server": (
            "DELETE FROM games WHERE scope_id = ?1",
            "DELETE FROM pack_values WHERE scope_id = ?1",
            "DELETE FROM servers WHERE guild_id = ?1",
        ),
        "channel": ("DELETE FROM games WHERE channel_id = ?1",),
    }
    for statement in statements[place.kind]:
        await tx.execute(statement, (place.id,))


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
    return bool(await tx.execute_fetchall("SELECT 1 FROM games WHERE channel_id = ? LIMIT 1", (channel_id,)))
