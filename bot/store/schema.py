"""This module reads from a database's own tables whom their rows belong to, so that no list of tables is kept by hand.

A table either has a `scope_id`, or its rows are deleted with those of a table that has one. A person's id stands only
in a column named in `PEOPLE`. This holds for every release's schema, and tests/bot/store/test_schema.py checks it.
"""

from sqlite3 import Connection

from msgspec import Struct

PEOPLE = ("user_id", "host_id", "keeper_id", "asker_id")


class Column(Struct, frozen=True):
    table: str
    name: str
    required: bool


def columns_named(connection: Connection, *names: str) -> list[Column]:
    rows = connection.execute(
        """SELECT t.name, c.name, c."notnull" OR c.pk FROM sqlite_schema t, pragma_table_info(t.name) c
           WHERE t.type = 'table'"""
    )
    return [Column(table, name, bool(required)) for table, name, required in rows if name in names]


def references_to(connection: Connection, table: str) -> list[Column]:
    """Return the columns that hold the ids of a table's rows."""
    rows = connection.execute(
        """SELECT t.name, k."from", k.on_delete = 'CASCADE' FROM sqlite_schema t, pragma_foreign_key_list(t.name) k
           WHERE t.type = 'table' AND k."table" = ?""",
        (table,),
    )
    return [Column(*row) for row in rows]


def ids_in(connection: Connection, *names: str) -> set[int]:
    """Return every id that stands in a column with one of these names."""
    selects = (f"SELECT DISTINCT {one.name} FROM {one.table}" for one in columns_named(connection, *names))
    return {found for select in selects for (found,) in connection.execute(select) if found is not None}
