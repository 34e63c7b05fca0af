from itertools import pairwise
from multiprocessing import active_children

import pytest

from engine.core.errors import Refused
from engine.games import GAMES
from engine.simulation import play
from engine.simulation.batch import play_many
from engine.simulation.compare import compare
from engine.simulation.setting import Setting
from engine.simulation.summary import Summary

DRILLERS = Setting.usual(GAMES["drillers"])


@pytest.mark.parametrize("id", GAMES)
def test_the_number_of_jobs_changes_nothing(id):
    one, three = (Summary(play_many(Setting.usual(GAMES[id]), 10, jobs)).as_json() for jobs in (1, 3))
    assert one == three
    assert one["finished"] == 10


def test_runs_with_neighbouring_seeds_share_no_game():
    digests = {record.digest for seed in (0, 1) for record in play_many(Setting.usual(DRILLERS.game, seed), 8)}
    assert len(digests) == 16


def test_a_game_that_goes_on_too_long_is_given_up(monkeypatch):
    monkeypatch.setattr(play, "MAX_ROUNDS", 2)
    assert Summary(play_many(DRILLERS, 2)).unfinished == [1, 2]
    assert "== Given up." in play.tell(DRILLERS, 1)


def test_a_transcript_tells_the_game_that_was_counted():
    human, bot = play.play(DRILLERS, 3).standing.seats
    assert play.tell(DRILLERS, 3).endswith(f"== The end. Points: Human {human.score}, Corporate Bot {bot.score}\n")


def test_each_drillers_board_is_stronger_than_the_last():
    boards = [list(play_many(DRILLERS.changed("difficulty", stars), 40)) for stars in "1234"]
    for weaker, stronger in pairwise(boards):
        assert compare(weaker, stronger).as_json()["measures"]["followed seat's points"]["interval"][0] > 0


def test_a_killed_worker_ends_the_run_with_a_message():
    others = set(active_children())
    records = play_many(DRILLERS, 5000, 2)
    next(records)
    (set(active_children()) - others).pop().kill()
    with pytest.raises(Refused, match="was killed"):
        list(records)
    assert set(active_children()) <= others
