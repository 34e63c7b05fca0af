"""This module holds the SQL that deletes a person, a server or a channel. It works on the live database and on a copy
of any release.
"""

from sqlite3 import Connection

from bot.store.schema import PEOPLE, columns_named

GAMES_OF_A_PERSON = "?1 IN (host_id, keeper_id, scope_id) OR id IN (SELECT game_id FROM players WHERE user_id = ?1)"
_NOBODY_ELSES = """coalesce(host_id, ?1) = ?1 AND coalesce(keeper_id, ?1) = ?1
                   AND id NOT IN (SELECT game_id FROM players WHERE user_id != ?1)"""
_NEXT_HOST = """coalesce((SELECT user_id FROM players WHERE game_id = games.id AND active AND user_id != ?1
                          ORDER BY rowid), nullif(keeper_id, ?1))"""
_SECRETS = ("orders",)
"""These rows can exist without a person's id, but they are their author's alone."""


def delete_person(connection: Connection, user_id: int) -> None:
    """Delete the rows that belong to a person alone, and take their id off those that others share."""
    delete_server(connection, user_id)  # In DMs, the person stands where a server would.
    connection.execute(f"DELETE FROM games WHERE ({GAMES_OF_A_PERSON}) AND {_NOBODY_ELSES}", (user_id,))
    connection.execute(f"UPDATE games SET host_id = {_NEXT_HOST} WHERE host_id = ?1", (user_id,))
    for column in columns_named(connection, *PEOPLE):
        goes = column.required or column.table in _SECRETS
        change = f"DELETE FROM {column.table}" if goes else f"UPDATE {column.table} SET {column.name} = NULL"
        connection.execute(f"{change} WHERE {column.name} = ?", (user_id,))


def delete_server(connection: Connection, scope_id: int) -> None:
    _delete_where(connection, scope_id, "scope_id", "guild_id")


def delete_channel(connection: Connection, channel_id: int) -> None:
    _delete_where(connection, channel_id, "channel_id")


def _delete_where(connection: Connection, wanted: int, *names: str) -> None:
    for column in columns_named(connection, *names):
        connection.execute(f"DELETE FROM {column.table} WHERE {column.name} = ?", (wanted,))


def delete_game(connection: Connection, game_id: int) -> None:
    connection.execute("DELETE FROM games WHERE id = ?", (game_id,))


def delete_report(connection: Connection, report_id: int) -> None:
    connection.execute("DELETE FROM reports WHERE id = ?", (report_id,))


def delete_photo(connection: Connection, report_id: int) -> None:
    connection.execute("UPDATE report_evidence SET photo = NULL, photo_type = NULL WHERE report_id = ?", (report_id,))
