"""Long work leaves the event loop to others."""

import asyncio
import threading
from collections import Counter

import pytest
from msgspec.structs import replace

from bot.service.by_post import orders
from bot.service.exports import exports
from bot.service.exports.export_file import write_export
from bot.service.library import sheets
from bot.service.play import ahead, looks
from bot.service.play.scene import MatchScene
from bot.service.starting import lobby
from bot.store import log, snapshots
from bot.store.orders import MAX_QUEUED
from engine.core.errors import Illegal
from engine.sheets import limits
from engine.sheets.game import GAME
from engine.sheets.reading import source as reading
from tests.support import extremes
from tests.support.solo import Solo


async def test_others_have_the_loop_between_the_steps_of_queued_orders(db, monkeypatch):
    actor, ticks, steps_by_tick, step = Solo(db, 1).actor, 0, Counter(), MatchScene.step
    game_id = (await exports.bring(db, actor, extremes.queued(8), "red")).match.row.id
    monkeypatch.setattr(MatchScene, "step", lambda *given: steps_by_tick.update([ticks]) or step(*given))
    running = asyncio.create_task(
        orders.change(db, actor, game_id, lambda desk: orders.confirm(orders.held_key(desk), desk))
    )
    while not running.done():
        await asyncio.sleep(0)
        ticks += 1
    assert running.result().match.standing.round == MAX_QUEUED
    assert steps_by_tick.total() < ahead.MAX_STEPS_AHEAD
    assert max(steps_by_tick.values()) < steps_by_tick.total() / 10


async def test_a_sheet_is_never_parsed_on_the_loop(db, monkeypatch):
    actor, threads, sheet = Solo(db, 1).actor, [], reading.Sheet
    await sheets.add(db, actor, b'name = "Tiny"\n[cards]\none = "Do it."')
    monkeypatch.setattr(reading, "Sheet", lambda *parts: threads.append(threading.current_thread()) or sheet(*parts))
    for use in (lambda: lobby.new(db, actor, lobby.Plan(GAME, "Tiny")), lambda: looks.current(db, actor)):
        reading.sheet_from.cache_clear()
        snapshots._pack.cache_clear()
        await use()
    assert len(threads) == 2
    assert threading.main_thread() not in threads


async def test_the_largest_sheets_of_many_live_games_are_not_parsed_again(db, monkeypatch):
    solos, parsed, sheet = [Solo(db, number, guild=number) for number in range(1, 41)], [], reading.Sheet
    for number, solo in enumerate(solos):
        source = f'name = "Bot"\nsteps.turn = "Dig {number}."\n'.ljust(limits.BYTES - 1, "#")
        monkeypatch.setitem(sheets._SOURCES, ("examples", sheets.shipped()[-1].name), source)
        solo.match = (await lobby.new(db, solo.actor, lobby.Plan(GAME, sheets.shipped()[-1].name))).match
    monkeypatch.setattr(reading, "Sheet", lambda *parts: parsed.append(1) or sheet(*parts))
    for solo in solos * 2:
        await solo.play(1)
    assert ({solo.match.row.revision for solo in solos}, parsed) == ({3}, [])


async def test_a_game_is_exported_and_imported_without_its_log_being_unpacked(db, monkeypatch):
    solo, unpacked = await (await Solo(db, 1).new("drillers")).play(20), []
    for kind in (log.PackedEntry, log.PackedStep):
        monkeypatch.setattr(
            kind, "unpacked", lambda one, whole=kind.unpacked: unpacked.append(one.revision) or whole(one)
        )
    monkeypatch.setattr(exports, "BATCH", 3)
    export, _secret = await exports.take(db, solo.actor)
    await exports.bring(db, replace(solo.actor, channel_id=2), export, None)
    assert [entry.revision for entry in export.entries] == list(range(1, solo.match.row.revision + 1))
    assert min(unpacked) > solo.match.row.revision - 5


async def test_a_damaged_log_is_not_exported(db):
    export, _secret = await exports.take(db, (await Solo(db, 1).new("drillers")).actor)
    export.steps[0].detail = b"damaged"
    with pytest.raises(Illegal, match="cannot be read"):
        write_export(export)
