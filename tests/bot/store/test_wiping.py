"""What is deleted leaves the files, and the files are the owner's alone."""

import asyncio
import shutil
import sqlite3
import stat
from contextlib import closing
from random import Random

import pytest

from bot.store import backups, erasure, settings, wiping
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


async def test_erased_text_and_ids_are_in_no_file(db):
    await store_and_erase(db)
    assert b"regretted" not in on_disk(db)
    assert USER.to_bytes(8) not in on_disk(db)


async def mingle(db):
    """Fifty people's rows in random order, so that pages are split and rearranged. Returns their ids."""
    random, users = Random(1), range(USER, USER + 50)
    rows = [(random.choice(users), str(random.random()), "x" * random.randrange(300)) for _ in range(6000)]
    async with db.writing() as tx:
        await tx.executemany(
            "INSERT INTO pack_values (scope_id, game, pack, key, value) VALUES (?, 'drillers', 'box', ?, ?)", rows
        )
    return users


async def erase(db, user):
    async with db.writing() as tx:
        await erasure.erase_user(tx, user)


async def test_a_large_file_is_wiped_while_others_write(db, monkeypatch):
    monkeypatch.setattr(wiping, "STRETCH", 1 << 16)
    users, written = await mingle(db), 0
    for user in users[::4]:
        erasing, before = asyncio.create_task(erase(db, user)), written
        while not erasing.done():
            async with db.writing() as tx:
                await settings.put(tx, str(written := written + 1), "")
        await erasing
        assert written - before > 10
        assert user.to_bytes(8) not in on_disk(db)
    async with db.reading() as tx:
        assert await tx.execute_fetchall("PRAGMA integrity_check") == [("ok",)]
        assert await tx.execute_fetchall("SELECT count(*) FROM settings") == [(written,)]
        assert await tx.execute_fetchall("SELECT count(DISTINCT scope_id) FROM pack_values") == [(37,)]


async def test_wiping_that_was_cut_short_ends_at_the_next_start(db):
    users = (await mingle(db))[::2]
    with closing(sqlite3.connect(db.path)) as reader:
        reader.executescript("BEGIN; SELECT * FROM games")
        for user in users:
            await erase(db, user)
    await db.close()
    assert any(user.to_bytes(8) in on_disk(db) for user in users)
    await (restarted := Database(db.path)).open()
    await restarted.close()
    assert not any(user.to_bytes(8) in on_disk(db) for user in users)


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


async def test_a_reader_only_puts_off_the_wiping(db):
    with closing(sqlite3.connect(db.path)) as reader:
        await store_and_erase(db, lambda: reader.executescript("BEGIN; SELECT * FROM games"))
        assert b"regretted" in on_disk(db)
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
    with pytest.raises(backups.UnusableDatabase, match=r"needs 3\.37 or later"):
        migrate(tmp_path / "games.db")
    assert not list(tmp_path.iterdir())
