"""What is deleted leaves the files, and the files are the owner's alone."""

import asyncio
import shutil
import sqlite3
import stat
from contextlib import closing

import pytest

from bot.store import database, erasure, files, settings
from bot.store.database import Database, migrate
from tests.support.release_files import FIXTURES

USER = 0x1122334455667788


def on_disk(db):
    return b"".join(path.read_bytes() for path in db.path.parent.glob("games.db*") if path.suffix != ".db-shm")


async def store_and_erase(db, between=lambda: None):
    async with db.writing() as tx:
        await tx.execute(
            """INSERT INTO pack_values (scope_id, game, pack, key, value, user_id)
               VALUES (?1, 'drillers', 'box', 'deck', ?2, ?1)""",
            (USER, "regretted " * 2000),
        )
    assert USER.to_bytes(8) in on_disk(db)
    between()
    async with db.writing() as tx:
        await erasure.erase_user(tx, USER)


async def test_erased_text_and_ids_are_in_no_file_of_a_large_database(db):
    """Rows that are stored out of order move between pages, and leave copies of themselves behind."""
    rows = [(USER if number % 7 == 0 else 1, str(number * 7919 % 3000)) for number in range(3000)]
    async with db.writing() as tx:
        await tx.execute("INSERT INTO settings VALUES ('ballast', hex(zeroblob(5000000)))")
        await tx.executemany("INSERT INTO pack_values VALUES (?1, 'drillers', 'box', ?2, '1', ?1)", rows)
    await store_and_erase(db)
    assert b"regretted" not in on_disk(db)
    assert USER.to_bytes(8) not in on_disk(db)


async def test_writes_that_arrive_during_a_wipe_are_kept_and_do_not_put_it_off(db):
    async def keep_writing(name):
        count = 0
        while not erasing.done():
            async with db.writing() as tx:
                await settings.put(tx, f"{name} {(count := count + 1)}", "")
        return count

    erasing = asyncio.create_task(store_and_erase(db))
    counts = await asyncio.gather(*(keep_writing(f"writer {number}") for number in range(3)))
    await erasing
    assert b"regretted" not in on_disk(db)
    async with db.reading() as tx:
        assert await tx.execute_fetchall("SELECT count(*) FROM settings WHERE key GLOB 'writer*'") == [(sum(counts),)]


def test_an_upgrade_wipes_what_the_first_release_deleted(tmp_path):
    path = shutil.copy(FIXTURES / "1.0.0/games.sqlite", tmp_path / "games.db")
    with closing(sqlite3.connect(path)) as old:
        old.executescript(
            f"""PRAGMA secure_delete = OFF; INSERT INTO settings VALUES ('gone', '{"regretted " * 20_000}');
                DELETE FROM settings WHERE key = 'gone'"""
        )
    assert b"regretted" in path.read_bytes()
    migrate(path)
    assert b"regretted" not in path.read_bytes()


@pytest.mark.parametrize("restart", [False, True])
async def test_a_reader_only_puts_off_the_wiping(db, monkeypatch, restart):
    monkeypatch.setattr(database, "REST", 0)
    with closing(sqlite3.connect(db.path)) as reader:
        await store_and_erase(db, lambda: reader.executescript("BEGIN; SELECT * FROM games"))
        assert b"regretted" in on_disk(db)
        reader.rollback()
        if restart:
            await (again := Database(db.path)).open()
            await again.close()
        else:
            async with db.writing() as tx:
                await settings.put(tx, "later", "")
        assert b"regretted" not in on_disk(db)


async def test_deletions_are_overwritten_and_syncs_reach_the_platter(db):
    async with db.reading() as tx:
        assert [await tx.execute_fetchall(f"PRAGMA {name}") for name in ("secure_delete", "fullfsync")] == [[(1,)]] * 2


@pytest.mark.parametrize("existing", [False, True])
async def test_only_the_owner_can_read_the_database(tmp_path, existing):
    db = Database(tmp_path / "games.db")
    if existing:
        migrate(db.path)
        db.path.chmod(0o644)
    await db.open()
    async with db.writing() as tx:
        await settings.put(tx, "key", "")
    modes = [stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()]
    await db.close()
    assert modes == [0o600] * 3


def test_an_old_sqlite_is_named_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    with pytest.raises(files.UnusableDatabase, match=r"needs 3\.37 or later"):
        migrate(tmp_path / "games.db")
    assert not list(tmp_path.iterdir())
