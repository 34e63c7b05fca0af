"""What a restore, an upgrade and a split do to the data of people who play."""

import os
import shutil
import sqlite3
import time
from contextlib import closing

import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from bot.cli import app
from bot.service import privacy, quota
from bot.service.play import history, looks
from bot.service.reports import filing, triage
from bot.store import backups, settings
from bot.store.database import migrate
from tests.support.release_files import FIXTURES
from tests.support.solo import Solo

ADA, BEN = 0x1122334455667788, 0x2233445566778899


def run(path, sql, *parameters):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql, parameters).fetchall()


def files_with(db, content):
    return [path.name for path in db.path.parent.glob("games.db*") if content in path.read_bytes()]


async def play(db, channel, user, guild=1):
    return await (await Solo(db, channel, user=user, guild=guild).new("drillers")).play(2)


async def report(solo, text="It should have waited."):
    row, turns = await filing.reportable(solo.db, solo.actor, None, None, None)
    filed = await filing.file(solo.db, solo.actor, row.id, filing.Complaint(turns[0].address, "bad move", text))
    return filed.case.report.id


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "backups" / "monday.db"


async def restore(db, backup, by=backups.restore):
    await db.close()
    restored = by(backup, db.path)
    await db.open()
    return restored


@pytest.mark.parametrize("by", [backups.restore, shutil.copy])
async def test_a_restore_deletes_again_what_a_person_deleted(db, backup, by):
    ada, ben = await play(db, 1, ADA), await play(db, 2, BEN)
    await report(ada, "regretted")
    backups.back_up(db.path, backup)
    await privacy.forget(db, ada.actor)
    await restore(db, backup, by)
    assert files_with(db, ADA.to_bytes(8)) == files_with(db, str(ADA).encode()) == files_with(db, b"regretted") == []
    assert run(db.path, "SELECT host_id FROM games") == [(BEN,)]
    await (await ben.resume()).play(1)


async def test_someone_who_came_back_keeps_what_they_made_since(db, backup):
    await privacy.forget(db, (await play(db, 1, ADA)).actor)
    await play(db, 2, ADA)
    backups.back_up(db.path, backup)
    assert (await restore(db, backup)).deleted_again == 0
    assert run(db.path, "SELECT channel_id FROM games") == [(2,)]


async def test_a_shared_game_gets_a_new_host_when_a_restore_deletes_its_host_again(db, backup):
    ada = await play(db, 1, ADA)
    run(db.path, "INSERT INTO players SELECT game_id, ?, seat, 1, 0, 0 FROM players", BEN)
    backups.back_up(db.path, backup)
    await privacy.forget(db, ada.actor)
    assert (await restore(db, backup)).deleted_again == 1
    assert run(db.path, "SELECT host_id, user_id FROM games JOIN players ON game_id = id") == [(BEN, BEN)]


async def test_deleted_data_leaves_the_copies_of_upgrades_and_restores(db, backup):
    await restore(db, FIXTURES / "1.0.0/games.sqlite", shutil.copy)
    (upgraded,) = db.path.parent.glob("games.db.schema-*")
    run(upgraded, "UPDATE entries SET user_id = ?", ADA)
    ada = await play(db, 9, ADA)
    backups.back_up(db.path, backup)
    kept = (await restore(db, backup)).kept
    damaged = kept.with_name("games.db.replaced-20250101")
    damaged.write_bytes(bytes(200) + ADA.to_bytes(8))
    assert len(files_with(db, ADA.to_bytes(8))) >= 4
    await privacy.forget(db, ada.actor)
    assert files_with(db, ADA.to_bytes(8)) == []
    assert run(upgraded, "SELECT count(*) FROM games") == run(kept, "SELECT count(*) FROM games") == [(4,)]


async def test_what_a_manager_deletes_is_wiped_from_every_file(db, backup):
    ada = await play(db, 1, ADA)
    manager = replace(ada.actor, manages_server=True)
    await triage.resolve(db, manager, await report(ada, "regretted"), "fixed")
    backups.back_up(db.path, backup)
    await restore(db, backup)
    assert await quota.make_room(db, manager, "reports", manager.now) == 1
    assert files_with(db, b"regretted") == []


def test_an_upgrade_makes_one_copy_whose_bot_sends_its_commands_again_and_which_lasts_30_days(tmp_path):
    path = shutil.copy(FIXTURES / "1.0.0/games.sqlite", tmp_path / "games.db")
    run(path, "INSERT INTO settings VALUES ('commands:1', 'as the earlier release sent them')")
    migrate(path)
    (copy,) = tmp_path.glob("games.db.schema-*")
    assert run(copy, "PRAGMA user_version") == [(3,)]
    assert run(copy, "SELECT * FROM settings WHERE key = 'commands:1'") == []
    for days in (29, 31):
        os.utime(copy, (time.time() - days * 86400,) * 2)
        migrate(path)
        assert copy.exists() == (days == 29)


@pytest.mark.parametrize("loss", [lambda path: None, os.remove, lambda path: path.write_bytes(bytes(8192))])
async def test_no_number_of_a_game_or_a_report_is_issued_again_after_a_restore(db, backup, loss):
    ada = await play(db, 1, ADA)
    backups.back_up(db.path, backup)
    lost_report, lost_game = await report(ada), (await play(db, 2, BEN)).match.row.id
    await db.close()
    loss(db.path)
    await restore(db, backup)
    assert await report(ada) > lost_report
    assert (await play(db, 2, BEN)).match.row.id > lost_game


async def test_buttons_of_turns_that_a_restore_loses_name_no_other_turn(db, backup):
    await history.end(db, (await play(db, 1, ADA)).actor)
    went_on, stood_still = await play(db, 1, ADA), await play(db, 2, BEN)
    await report(went_on)
    backups.back_up(db.path, backup)
    old_id, saved = went_on.match.row.id, went_on.match.row.revision
    await went_on.play(2)
    await restore(db, backup)
    row = (await looks.current(db, went_on.actor)).row
    assert (row.id > old_id, row.revision) == (True, saved)
    assert run(db.path, "SELECT game_id FROM reports") == [(row.id,)]
    assert (await looks.current(db, stood_still.actor)).row.id == stood_still.match.row.id
    await (await went_on.resume()).play(2)


async def test_a_split_gives_each_process_its_servers_and_shard_0_the_dms(db, tmp_path):
    guilds = [shard << 22 | 7 for shard in range(4)]
    games = [await play(db, channel, ADA, guild) for channel, guild in enumerate([*guilds, None], 1)]
    await report(games[3])
    await privacy.forget(db, (await play(db, 9, BEN)).actor)
    async with db.writing() as tx:
        await settings.put(tx, "kept", "")
    await db.close()

    def split(*arguments):
        return CliRunner().invoke(app, ["split", *arguments, "--database", str(db.path)], catch_exceptions=False)

    for parts, words in [(["0,1", "2"], "shard 3"), (["0,1", "1,2,3"], "different numbers"), (["a"], "commas")]:
        assert words in split("4", *parts).output
    assert not list(tmp_path.glob("games-*"))
    assert "AUTOMA_SHARD_IDS=1,3" in split("4", "0,2", "1,3").output
    assert "exists" in split("4", "0,2", "1,3").output
    for part, channels, reported in [(0, [1, 3, 5], 0), (1, [2, 4], 1)]:
        db.path = tmp_path / f"games-shard-{part}-of-4.db"
        assert run(db.path, "SELECT channel_id FROM games ORDER BY id") == [(one,) for one in channels]
        assert run(db.path, "SELECT count(DISTINCT game_id) FROM snapshots") == [(len(channels),)]
        assert run(db.path, "SELECT count(*) FROM report_evidence") == [(reported,)]
        assert db.path.with_suffix(".db.forgotten").exists()
        await db.open()
        for channel in channels:
            await (await games[channel - 1].resume()).play(1)
        await db.close()
