"""Whatever a stranger's file sets off is stopped from outside, and holds up nobody else."""

import asyncio
import os
import re
import time

import pytest

from bot.service import heavy, workers
from bot.service.library import sheets
from bot.service.play import looks
from bot.service.starting import lobby
from engine.core.errors import Illegal, Malformed
from engine.core.files import Problems, validate
from engine.sheets.game import GAME
from engine.sheets.play import desk
from tests.support.solo import Solo

ENDLESS = (re.match, "(a+)+$", "a" * 99 + "b")


@pytest.mark.parametrize("job", [ENDLESS, (bytearray, 10 * workers.MEMORY), (os._exit, 1)])
async def test_a_job_that_takes_too_long_or_too_much_or_dies_is_refused_and_the_next_runs(job):
    with pytest.raises(Malformed, match="so I stopped"):
        await heavy.in_a_worker(*job, seconds=0.2)
    assert await heavy.in_a_worker(os.getpid) != os.getpid()


async def test_memory_is_watched_from_outside_too(monkeypatch):
    monkeypatch.setattr(workers, "MEMORY", 1_000_000)
    with pytest.raises(Malformed, match="1 MB of memory"):
        await heavy.in_a_worker(time.sleep, 60)


async def test_a_refusal_comes_back_whole():
    with pytest.raises(Problems, match="integer") as refusal:
        await heavy.in_a_worker(validate, int, "many")
    assert len(refusal.value.found) == 1


async def test_no_job_waits_for_those_of_others(tmp_path):
    """Each of the first two ends only once the third has been done."""
    wait = f"while not __import__('os').path.exists({str(tmp_path / 'done')!r}): __import__('time').sleep(0.05)"
    slow = [heavy.in_a_worker(exec, wait, {}) for _ in range(2)]
    assert await asyncio.gather(*slow, heavy.in_a_worker(os.mkdir, tmp_path / "done")) == [None] * 3


async def test_work_that_a_sheet_does_not_count_is_stopped_and_changes_nothing(db, monkeypatch):
    solo = Solo(db, 1)
    await sheets.add(db, solo.actor, b'name = "Bot"\nsteps.turn = "{1}"')
    solo.match = (await lobby.new(db, solo.actor, lobby.Plan(GAME, "Bot"))).match
    with monkeypatch.context() as patch:
        patch.setattr(desk.Desk, "shown", lambda *_: sum(1 for _ in range(10**8)))
        with pytest.raises(Illegal, match="too long"):
            await solo.play(1)
    assert (await looks.current(db, solo.actor)).row.revision == 1
    await solo.play(1)
    assert (await looks.current(db, solo.actor)).row.revision == 2
