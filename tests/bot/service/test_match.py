"""Each move reads its game from the database, and leaves a whole revision or none."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.service.play import looks, moves
from bot.service.play.match import Stale, Unreadable
from bot.store import log
from engine.core.errors import Refused
from engine.core.state import Command
from tests.support.solo import Solo


async def test_an_outcome_still_shows_its_own_state_after_the_next_move(db):
    solo = await (await Solo(db, 1).new("last-light")).play(5)
    match = (await solo.decide()).match
    state = match.scene.state
    await (await solo.resume()).play(5)
    assert match.game.saves.dump(state) == match.snapshot.dump.json != solo.match.snapshot.dump.json


async def test_a_refused_or_unsaved_move_leaves_no_trace(db, monkeypatch):
    tried, untouched = [await (await Solo(db, channel).new("drillers")).play(3) for channel in (1, 2)]
    with pytest.raises(Refused):
        await moves.send(db, tried.actor, "drillers", Command("fly"), "")
    await tried.play(1)
    ticket = moves.Ticket(tried.match.row.id, tried.match.row.revision, tried.match.calls[0].key)
    with monkeypatch.context() as patch:
        patch.setattr(log, "add", None)
        with pytest.raises(TypeError):
            await moves.press(db, tried.actor, ticket, 0, None)
    await asyncio.gather(tried.play(3), untouched.play(4))
    assert tried.match.snapshot.dump == untouched.match.snapshot.dump


async def test_two_presses_in_one_commit_make_one_move(db):
    solo = await (await Solo(db, 1).new("drillers")).play(3)
    row = solo.match.row
    ticket = moves.Ticket(row.id, row.revision, solo.match.calls[0].key)
    presses = [moves.press(db, solo.actor, ticket, 0, None) for _ in range(2)]
    first, second = await asyncio.gather(*presses, return_exceptions=True)
    assert isinstance(second, Stale)
    assert first.match.head == (await looks.current(db, solo.actor)).head


async def test_another_programs_change_is_noticed(db):
    solo = await (await Solo(db, 1).new("drillers")).play(3)
    with closing(sqlite3.connect(db.path)) as connection, connection:
        connection.execute("UPDATE snapshots SET state = x'00ff'")
    with pytest.raises(Unreadable):
        await solo.play(1)
