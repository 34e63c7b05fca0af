"""A game that stays loaded between moves behaves like one that is read from the database each time."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.service import history, looks, play, privacy
from bot.service import match as matches
from bot.service.match import Stale, Unreadable
from bot.store import log
from bot.store.database import Database
from bot.views.turns import turn_message
from engine.core.errors import Refused
from engine.core.state import Command
from tests.support.solo import Solo


async def kept(db):
    async with db.reading() as tx:
        return tx.kept


def seen(outcome):
    match = outcome.match
    return match.snapshot.dump, match.head, outcome.shown, turn_message(outcome)


async def move(solo):
    """Through the buttons where there are any, so that turns are edited in place too."""
    call, row = solo.match.calls[0], solo.match.row
    if call.asking or not call.what.offers or solo.random.below("", 2):
        outcome = await solo.decide()
    else:
        ticket = play.Ticket(row.id, row.revision, call.key)
        outcome = await play.press(solo.db, solo.actor, ticket, len(call.what.offers) - 1, None)
    solo.match = outcome.match
    return outcome


@pytest.mark.parametrize(
    ("game", "pack", "options"),
    [
        ("drillers", "practice", {"ties": "table"}),
        ("last-light", "practice", {}),
        ("last-light", "practice", {"automas": 1, "ties": "table"}),
        ("last-light", "box", {}),
    ],
)
async def test_a_kept_game_is_stored_and_shown_like_one_that_is_read_back(db, tmp_path, game, pack, options):
    await (other := Database(tmp_path / "other.db")).open()
    warm, cold = [await Solo(one, 1).new(game, pack, **options) for one in (db, other)]
    step, hits = move if pack == "practice" else Solo.decide, 0
    try:
        for number in range(1, 200):
            if warm.over:
                break
            (await kept(other)).clear()
            hits += len(await kept(db))
            undoes = number % 17 == 0 and pack == "practice"
            ours, theirs = [await (history.undo(one.db, one.actor) if undoes else step(one)) for one in (warm, cold)]
            assert seen(ours) == seen(theirs)
            warm.match, cold.match = ours.match, theirs.match
    finally:
        await other.close()
    assert hits > 20


async def test_an_outcome_still_shows_its_own_state_after_the_next_move(db):
    solo = await (await Solo(db, 1).new("last-light")).play(5)
    match = (await solo.decide()).match
    state = match.scene.state
    await (await solo.resume()).play(5)
    assert match.game.dump(state) == match.snapshot.dump.json != solo.match.snapshot.dump.json


async def test_a_refused_or_unsaved_move_leaves_no_trace(db, monkeypatch):
    tried, untouched = [await (await Solo(db, channel).new("drillers")).play(3) for channel in (1, 2)]
    with pytest.raises(Refused):
        await play.send(db, tried.actor, "drillers", Command("fly"), "")
    await tried.play(1)
    ticket = play.Ticket(tried.match.row.id, tried.match.row.revision, tried.match.calls[0].key)
    with monkeypatch.context() as patch:
        patch.setattr(log, "add", None)
        with pytest.raises(TypeError):
            await play.press(db, tried.actor, ticket, 0, None)
    await asyncio.gather(tried.play(3), untouched.play(4))
    assert tried.match.snapshot.dump == untouched.match.snapshot.dump


async def test_two_presses_in_one_commit_make_one_move(db):
    solo = await (await Solo(db, 1).new("drillers")).play(3)
    row = solo.match.row
    ticket = play.Ticket(row.id, row.revision, solo.match.calls[0].key)
    presses = [play.press(db, solo.actor, ticket, 0, None) for _ in range(2)]
    first, second = await asyncio.gather(*presses, return_exceptions=True)
    assert isinstance(second, Stale)
    assert first.match.head == (await looks.current(db, solo.actor)).head


async def test_another_programs_change_is_noticed(db):
    solo = await (await Solo(db, 1).new("drillers")).play(3)
    with closing(sqlite3.connect(db.path)) as connection, connection:
        connection.execute("UPDATE snapshots SET state = x'00ff'")
    with pytest.raises(Unreadable):
        await solo.play(1)


async def test_only_the_games_that_moved_last_are_kept_and_none_that_was_deleted(db, monkeypatch):
    monkeypatch.setattr(matches, "KEPT_GAMES", 2)
    solos = [await (await Solo(db, channel).new("drillers")).play(1) for channel in (1, 2)]
    await solos[0].play(1)
    await (await Solo(db, 3).new("drillers")).play(1)
    assert sorted(await kept(db)) == [1, 3]
    await privacy.forget(db, solos[0].actor)
    assert not await kept(db)
