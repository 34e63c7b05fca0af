from collections import Counter

import pytest

from engine.core.prompts import SeatStanding, Standing
from engine.core.random import Random
from engine.simulation.compare import compare
from engine.simulation.intervals import mean, proportion
from engine.simulation.play import Moment, Record
from engine.simulation.summary import KEPT_MOMENTS, Summary
from engine.simulation.table import Suspicion


def record(number, scores, rounds=10, over=True, **counts):
    seats = tuple(SeatStanding(id, id, False, score, f"{id}folk") for id, score in zip("abc", scores, strict=True))
    winners = tuple(seat.id for seat in seats if over and seat.score == max(scores))
    players = {"a": "hard", "b": "easy", "c": "easy"}
    return Record(number, Standing(rounds, seats, "", over, winners), players, bytes([number % 256]), **counts)


@pytest.mark.parametrize(
    ("hits", "trials", "low", "high"), [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (29, 29, 0.8830, 1)]
)
def test_wilsons_interval(hits, trials, low, high):
    assert proportion(hits, trials) == pytest.approx((hits / trials, low, high), abs=1e-4)


def test_students_interval():
    # Twenty samples with a standard error of 1; the tables give t = 2.093 for 19 degrees of freedom.
    assert mean([19**0.5, -(19**0.5)] * 10) == pytest.approx((0, -2.093, 2.093), abs=1e-3)


def test_wins_count_games_and_leave_out_the_unfinished():
    games = [record(1, (20, 5, 5)), record(2, (1, 20, 20), 14), record(3, (9, 0, 0), 301, over=False)]
    result = Summary(games).as_json()
    assert (result["games"], result["finished"], result["unfinished"], result["shared_wins"]) == (3, 2, [3], 1)
    assert result["wins"] == {"a": 1, "b": 1, "c": 1}
    easy = result["wins_by"]["difficulty"]["easy"]
    assert (easy["games"], easy["wins"], easy["even"], easy["mean_score"]) == (2, 1, 2 / 3, 12.5)
    assert result["rounds"] == {"min": 10, "median": 12, "mean": 12, "max": 14}


def test_tags_and_rules_add_up():
    tags = Counter({"battle:": 2, "played:mine": 3})
    busy = record(1, (1, 2, 3), tags=tags, decided=Counter(["R-10", "R-2"]), tied=Counter(["R-2"]))
    result = Summary([busy, busy, record(2, (1, 2, 3))]).as_json()
    assert (result["battles"], result["games_with_battle"], result["counts"]["played"]) == (4, 2, {"mine": 6})
    assert list(result["rules"].items()) == [("R-2", {"decided": 2, "tied": 2}), ("R-10", {"decided": 2, "tied": 0})]


def test_every_suspicion_is_counted_and_a_few_from_different_games_are_kept():
    idle = Suspicion("idle", "a", "")
    summary = Summary(record(n, (1, 2, 3), moments=[Moment(n, 1, idle), Moment(n, 2, idle)]) for n in range(10))
    assert summary.suspicions == {"idle": 20}
    assert [moment.number for moment in summary.moments["idle"]] == list(range(KEPT_MOMENTS))


def test_pairing_finds_a_small_steady_difference_under_much_luck():
    luck = [Random(number).below("luck", 100) for number in range(40)]
    a = [record(n, (1, 2, 3), rounds) for n, rounds in enumerate(luck)]
    b = [record(n, (1, 2, 3), rounds + n % 2) for n, rounds in enumerate(luck)]
    comparison = compare(a, b)
    assert comparison.identical == 20
    assert [(one.measure, one.change.value) for one in comparison.differences if one.beyond_noise] == [("rounds", 0.5)]


def test_noise_alone_seldom_passes_for_a_difference():
    random = Random(1)

    def noise():
        return [record(n, (random.below("", 40), 20, 0), random.below("", 30)) for n in range(30)]

    assert sum(compare(noise(), noise()).as_json()["beyond_noise"] for _ in range(100)) <= 5
