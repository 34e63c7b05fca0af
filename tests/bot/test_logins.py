from contextlib import suppress
from types import SimpleNamespace

import pytest

from bot import logins
from bot.logins import Logins


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1.8e9, time=lambda: clock.now)
    monkeypatch.setattr(logins, "time", clock)
    return clock


def start(database, clock, shards=1, *, fails=False):
    """One short run of a new process. Returns how long it waited to log in."""
    process = Logins(database, shards)
    clock.now += (pause := process.pause()) + 1
    with suppress(LookupError), process.counted():
        if fails:
            raise LookupError
    return pause


@pytest.mark.parametrize(("shards", "fails"), [(1, True), (1, False), (16, False), (16, True)])
def test_restarting_for_ever_stays_under_discords_thousand_logins_a_day(tmp_path, clock, shards, fails):
    tomorrow, count = clock.now + 86400, 0
    while clock.now < tomorrow:
        start(tmp_path / "games.db", clock, shards, fails=fails)
        count += shards
    assert 100 < count < 800


def test_the_pause_grows_with_each_failed_start_and_ends_with_a_good_one(tmp_path, clock):
    pauses = [start(tmp_path / "games.db", clock, fails=fails) for fails in [True] * 4 + [False] * 2]
    assert pauses == [0, 0, 4, 8, 16, 0]
