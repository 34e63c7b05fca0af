import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.store import files, settings
from bot.store.database import WRITES_A_COMMIT, Database, migrate
from bot.store.files import UnusableDatabase

SCRIPTS = files.migrations()


def run(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


@pytest.fixture
def path(tmp_path):
    """The file of the `db` fixture."""
    return tmp_path / "games.db"


def release_with(monkeypatch, *more):
    monkeypatch.setattr(files, "migrations", lambda: [*SCRIPTS, *more])


async def test_a_new_database_is_in_wal_mode_and_syncs_every_commit(db, path):
    async with db.reading() as tx:
        found = [
            await tx.execute_fetchall(f"PRAGMA {name}") for name in ("journal_mode", "synchronous", "user_version")
        ]
    assert found == [[("wal",)], [(2,)], [(len(SCRIPTS),)]]
    assert not list(path.parent.glob("*.schema-*"))


async def test_one_tasks_commit_never_saves_anothers_half_done_write(db, path):
    async def write(key):
        async with db.writing() as tx:
            await settings.put(tx, key, "written")
            await asyncio.sleep(0.01)
            if key == "fails":
                raise LookupError

    await asyncio.gather(write("first"), write("fails"), write("last"), return_exceptions=True)
    assert run(path, "SELECT key FROM settings") == [("first",), ("last",)]


async def test_a_cancelled_write_is_rolled_back(db, path):
    async def write(written):
        async with db.writing() as tx:
            await settings.put(tx, "cancelled", "")
            written.set()
            await asyncio.Event().wait()

    task = asyncio.create_task(write(written := asyncio.Event()))
    await written.wait()
    task.cancel()
    async with db.writing() as tx:
        await settings.put(tx, "kept", "")
    assert run(path, "SELECT key FROM settings") == [("kept",)]


async def test_a_write_waits_for_a_brief_lock(db, path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        asyncio.get_running_loop().call_later(0.05, other.rollback)
        async with db.writing() as tx:
            await settings.put(tx, "late", "")
    assert run(path, "SELECT key FROM settings") == [("late",)]


async def test_a_full_database_keeps_nothing_of_the_transaction(db, path):
    async def write():
        async with db.writing() as tx:
            await settings.put(tx, "small", "")
            await settings.put(tx, "large", "x" * 100_000)

    async with db.reading() as tx:
        await tx.execute_fetchall("PRAGMA max_page_count = 1")
    with pytest.raises(sqlite3.OperationalError, match="full"):
        await write()
    async with db.writing() as tx:
        await settings.put(tx, "later", "")
    assert run(path, "SELECT key FROM settings") == [("later",)]


def test_an_upgrade_is_preceded_by_one_copy(path, monkeypatch):
    migrate(path)
    run(path, "INSERT INTO settings VALUES ('kept', 'yes')")
    release_with(monkeypatch, "DELETE FROM settings", "DROP TABLE settings -- A comment may end a script.")
    migrate(path)
    (copy,) = path.parent.glob("*.schema-*")
    assert copy.name == f"games.db.schema-{len(SCRIPTS)}"
    assert run(copy, "SELECT value FROM settings") == [("yes",)]
    assert run(path, "PRAGMA user_version") == [(len(SCRIPTS) + 2,)]


def test_a_migration_that_fails_changes_nothing(path, monkeypatch):
    migrate(path)
    release_with(monkeypatch, "DROP TABLE settings; DROP TABLE missing")
    with pytest.raises(UnusableDatabase, match="Cannot update"):
        migrate(path)
    assert run(path, "SELECT count(*) FROM settings") == [(0,)]
    assert run(path, "PRAGMA user_version") == [(len(SCRIPTS),)]


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda path: (migrate(path), run(path, "PRAGMA user_version = 999")), "newer release"),
        (lambda path: run(path, "PRAGMA user_version = 999"), "newer release"),
        (lambda path: run(path, "CREATE TABLE recipes (name)"), "another program"),
        (lambda path: path.write_text("Not a database. " * 20), "not a database"),
    ],
)
async def test_a_file_that_is_not_ours_to_write_is_refused_untouched(path, make, words):
    make(path)
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    with pytest.raises(UnusableDatabase, match=words):
        await Database(path).open()
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


async def test_a_brief_write_runs_on_the_loop_and_only_its_commit_waits_in_the_thread(db):
    on_the_loop = {}

    def note(statement):
        on_the_loop[statement.split()[0]] = threading.current_thread() is threading.main_thread()

    async with db.reading() as tx:
        await tx.set_trace_callback(note)
    async with db.writing(brief=True) as tx:
        await settings.put(tx, "key", "")
    async with db.reading() as tx:
        await tx.execute_fetchall("SELECT key FROM settings")
    assert (on_the_loop["INSERT"], on_the_loop["COMMIT"], on_the_loop["SELECT"]) == (True, False, False)


async def test_writes_that_arrive_together_share_a_commit_and_are_on_disk_when_seen(db, path):
    async def write(key):
        async with db.writing() as tx:
            await settings.put(tx, key, "")
        assert (key,) in run(path, "SELECT key FROM settings")

    async def look():
        async with db.reading() as tx:
            seen = await tx.execute_fetchall("SELECT key FROM settings")
        assert set(seen) <= set(run(path, "SELECT key FROM settings"))

    statements = []
    async with db.reading() as tx:
        await tx.set_trace_callback(statements.append)
    await asyncio.gather(*(task for number in range(20) for task in (write(str(number)), look())))
    assert statements.count("COMMIT") <= 20 // WRITES_A_COMMIT + 2


async def test_when_the_disk_loses_a_shared_transaction_all_in_it_are_told(db, path):
    done = []

    async def write(key):
        async with db.writing() as tx:
            await settings.put(tx, key, "")
            tx.after_commit.append(lambda: done.append(key))
            if key == "fatal":
                await tx.rollback()  # As SQLite does on an I/O error.
                raise sqlite3.OperationalError("disk I/O error")

    results = await asyncio.gather(*map(write, ["before", "fatal", "after"]), return_exceptions=True)
    assert [type(result) for result in results] == [sqlite3.OperationalError, sqlite3.OperationalError, type(None)]
    assert (run(path, "SELECT key FROM settings"), done) == ([("after",)], ["after"])


async def test_a_table_without_rowids_begins_with_its_key(db):
    """Otherwise SQLite 3.40 calls it damaged, and no backup passes its check."""
    async with db.reading() as tx:
        columns = await tx.execute_fetchall(
            """SELECT t.name, c.cid + 1 = c.pk FROM pragma_table_list t, pragma_table_info(t.name) c
               WHERE t.wr AND c.pk"""
        )
    assert "absences" in dict(columns)
    assert [table for table, in_place in columns if not in_place] == []
