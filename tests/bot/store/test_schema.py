"""Erasure, restores and the split find their tables in the schema. A new table must follow its conventions."""

import sqlite3
from contextlib import closing

import pytest

from bot.store.database import migrate
from bot.store.schema import PEOPLE, columns_named, references_to

THE_BOTS_OWN = {"settings", "servers", "removals", "sqlite_sequence"}
NOT_PEOPLE = {
    *("scope_id", "guild_id", "channel_id", "place_id", "audience_id", "message_id"),
    *("game_id", "report_id", "pack_id", "base_id", "snapshot_id", "before_id"),
}


@pytest.fixture(scope="module")
def schema(tmp_path_factory):
    migrate(path := tmp_path_factory.mktemp("schema") / "games.db")
    with closing(sqlite3.connect(path)) as connection:
        yield connection


def columns(schema):
    return schema.execute(
        "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'"
    )


def test_every_table_belongs_to_a_server_or_goes_with_a_row_that_does(schema):
    scoped = {column.table for column in columns_named(schema, "scope_id")}
    cascading = {column.table for table in scoped for column in references_to(schema, table) if column.required}
    assert {table for table, _ in columns(schema)} - scoped - cascading == THE_BOTS_OWN


def test_every_column_of_ids_is_known_to_name_people_or_not(schema):
    names = {name for _, name in columns(schema) if name.endswith(("_id", "_ids")) or "user" in name}
    assert names - NOT_PEOPLE == set(PEOPLE)


def test_every_games_id_is_declared_as_one(schema):
    declared = {(column.table, column.name) for column in references_to(schema, "games")}
    assert declared == {(column.table, column.name) for column in columns_named(schema, "game_id")}
