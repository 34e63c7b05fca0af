"""This module divides a database among processes, each of which serves some of Discord's shards."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from shutil import copy2
from sqlite3 import Connection, connect

from bot.store.deletions import delete_server
from bot.store.files import FORGOTTEN, UnusableDatabase, beside, claimed, copy, explained, schema_version
from bot.store.schema import ids_in


def _shards(connection: Connection, count: int) -> dict[int, int]:
    """Return the shard of each server, and of each person who has data in DMs. Discord sends DMs to shard 0."""
    servers = ids_in(connection, "guild_id")
    return {one: (one >> 22) % count if one in servers else 0 for one in servers | ids_in(connection, "scope_id")}


def _keep_only(scopes: set[int], connection: Connection) -> None:
    for other in ids_in(connection, "scope_id", "guild_id") - scopes:
        delete_server(connection, other)
    kept = scopes | ids_in(connection, "channel_id")
    gone = [(place,) for place in ids_in(connection, "place_id") - kept]
    connection.executemany("DELETE FROM removals WHERE place_id = ?", gone)


def split(source: Path, count: int, parts: Mapping[Path, Sequence[int]]) -> None:
    """Write a database for each part, which names its shards out of `count`. The source is left as it is."""
    if not source.is_file() or schema_version(source) == 0:
        raise UnusableDatabase(f"There is no database at {source}.")
    if taken := next((target for target in parts if target.exists()), None):
        raise UnusableDatabase(f"{taken} exists. Move it away, or choose another folder with --to.")
    with claimed(source), explained(f"divide {source}"), ExitStack() as unless_finished:
        with closing(connect(source)) as connection:
            shards = _shards(connection, count)
        if stranded := sorted(set(shards.values()).difference(*parts.values())):
            raise UnusableDatabase(f"{source} has data for shard {stranded[0]}, which is in none of the parts.")
        for target, own in parts.items():
            unless_finished.callback(target.unlink, missing_ok=True)
            copy(source, target, partial(_keep_only, {scope for scope, shard in shards.items() if shard in own}))
            if (listing := beside(source.resolve(), FORGOTTEN)).exists():
                copy2(listing, beside(target, FORGOTTEN))
        unless_finished.pop_all()
