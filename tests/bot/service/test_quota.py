import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from bot.service import privacy, quota
from bot.service.exports import exports
from bot.service.library import pack_import, packs
from bot.service.play import history
from bot.settings import HostSettings
from bot.store import storage
from bot.store.database import Database
from engine.core.errors import Illegal
from engine.games import GAMES, load_pack
from tests.support.solo import Solo

PACK = load_pack(b'game = "drillers"\noverflow_limit = 9')


async def used(db, scope=1):
    async with db.reading() as tx:
        return await storage.used(tx, scope)


async def fill(db):
    """Set the quota to what the server has stored."""
    total = sum((await used(db)).values())
    async with db.reading() as tx:
        tx.quota = total


async def test_a_full_server_is_refused_what_is_new_and_loses_nothing(db):
    solo = await (await Solo(db, 1).new("drillers")).play(10)
    export, _ = await exports.take(db, solo.actor)
    await fill(db)
    before, elsewhere = await used(db), replace(solo.actor, channel_id=2)
    for request in (
        Solo(db, 2).new("drillers"),
        exports.bring(db, elsewhere, export, None),
        pack_import.import_pack(db, elsewhere, PACK, None),
        packs.set_value(db, elsewhere, GAMES["drillers"], None, "overflow_limit", "9"),
    ):
        with pytest.raises(Illegal, match="/storage"):
            await request
    assert await used(db) == before
    assert (await exports.take(db, solo.actor))[0].entries == export.entries
    await Solo(db, 3, guild=2).new("drillers")


async def test_a_game_under_way_goes_a_tenth_further_and_can_always_be_stopped_and_cleared(db):
    solo = await (await Solo(db, 1).new("last-light")).play(25)
    await fill(db)
    await solo.play(1)
    with pytest.raises(Illegal, match="nothing changed"):
        await solo.play()
    assert (await solo.resume()).match.row.status == "live"
    await history.end(db, solo.actor)
    assert await quota.make_room(db, replace(solo.actor, manages_server=True), "stopped", solo.actor.now) == 1
    assert await used(db) == {}
    await Solo(db, 1).new("drillers")


async def test_making_room_spares_other_servers_live_games_and_what_ended_since_the_question(db):
    now = 1.8e9
    for channel, (guild, at) in enumerate([*[(1, now)] * 6, (2, now), (1, now + 60)]):
        await history.end(db, (await Solo(db, channel, guild=guild, now=at).new("drillers")).actor)
    live = await Solo(db, 20).new("drillers")
    manager = replace(live.actor, manages_server=True, now=now + 120)
    with pytest.raises(Illegal, match="Manage Server"):
        await quota.make_room(db, live.actor, "stopped", now)
    assert [await quota.make_room(db, manager, kind, now) for kind in ("stopped", "idle", "finished")] == [6, 0, 0]
    assert (await quota.usage(db, manager)).spare == {"stopped": 1}
    assert (await quota.usage(db, replace(manager, now=now + 91 * 86400))).spare == {"stopped": 1, "idle": 1}


async def test_no_count_outlives_the_data_of_a_dm(db):
    solo = await (await Solo(db, 1, guild=None).new("drillers")).play(3)
    await pack_import.import_pack(db, solo.actor, PACK, None)
    assert set(await used(db, solo.actor.user_id)) == {"games", "packs"}
    await privacy.forget(db, solo.actor)
    assert await used(db, solo.actor.user_id) == {}


async def test_what_an_earlier_release_stored_is_counted_and_credited_exactly(tmp_path):
    db = Database(Path(shutil.copy(Path(__file__).parents[2] / "fixtures/1.0.0/games.sqlite", tmp_path)))
    await db.open()
    async with db.writing() as tx:
        assert {kind for (kind,) in await tx.execute_fetchall("SELECT kind FROM storage")} >= {
            "games",
            "packs",
            "reports",
        }
        await tx.execute_fetchall("UPDATE storage SET bytes = bytes + 1")
        for table in ("games", "reports", "pack_values"):
            await tx.execute_fetchall(f"DELETE FROM {table}")
        left = set(await tx.execute_fetchall("SELECT bytes FROM storage"))
    await db.close()
    assert left == {(1,)}


def test_the_operator_sets_the_quota(monkeypatch):
    monkeypatch.setenv("AUTOMA_QUOTA_MB", "50")
    assert HostSettings().automa_quota_mb == 50


async def test_the_last_of_the_disk_is_kept_for_games_under_way(db):
    solo = await Solo(db, 1).new("drillers")
    async with db.reading() as tx:
        tx.reserve = 2 * shutil.disk_usage(db.path).total
    with pytest.raises(Illegal, match="nearly full"):
        await Solo(db, 2, guild=2).new("drillers")
    assert (await solo.play(3)).match.row.revision == 4
