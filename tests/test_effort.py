"""The effort benchmark counts what happens on screen."""

from collections import Counter

import pytest

from benchmarks.effort import by_post
from benchmarks.effort.__main__ import figures
from benchmarks.effort.games import own_a_box
from benchmarks.effort.phone import Tally


@pytest.mark.parametrize("mapped", [True, False])
async def test_every_interaction_that_reaches_the_bot_is_counted(table, mapped):
    """The one exception is the /game end that cuts the game short."""
    heard, routed = [], table.env.bot.on_interaction
    table.env.bot.on_interaction = lambda one: heard.append(one) or routed(one)
    tally = await own_a_box(table, seed=1, rounds=4, mapped=mapped)
    assert tally.interactions.total() == tally.by_round.total() == len(heard) - 1
    assert tally.rounds == 4
    assert ("map" in tally.interactions) == mapped


def test_set_up_and_the_early_rounds_are_counted_apart():
    long = Tally(Counter({0: 30} | dict.fromkeys(range(1, 15), 3) | {15: 9, 16: 1}), fields=Counter(all=9))
    short = Tally(Counter({0: 20, 1: 5, 2: 1}))
    assert figures({"first_mapped": [long, short]})["first_mapped"] == {
        "set_up": 25,
        "early_per_round": 48 / 16,
        "whole_game_per_round": 58 / 18,
        "worst_round": 9,
        "fields_per_round": 9 / 18,
    }


async def test_a_wait_by_post_is_a_stop_for_one_or_for_several_at_once(table, monkeypatch):
    """Three factions are chosen in turn, and then the achievements and the first cards together."""
    tally = Tally()
    monkeypatch.setattr(by_post, "Tally", lambda: tally)
    monkeypatch.setattr(by_post, "MAX_WAITS", 5)
    with pytest.raises(AssertionError, match="goes nowhere"):
        await by_post.play_by_post(table, 1, 0)
    assert (tally.waits, tally.visits) == ({"faction": 3, "achievement": 1, "pick": 1}, 9)
