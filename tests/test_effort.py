"""The effort benchmark counts what happens on screen."""

from collections import Counter

import pytest

from benchmarks.effort import by_post
from benchmarks.effort.__main__ import figures
from benchmarks.effort.games import StandIn, play
from benchmarks.effort.phone import Tally
from engine.drillers import stand_in


async def test_every_interaction_that_reaches_the_bot_is_counted(table):
    heard, routed = [], table.env.bot.on_interaction
    table.env.bot.on_interaction = lambda one: heard.append(one) or routed(one)
    tally = await play(table, StandIn(stand_in, 1), game="drillers", seed=1)
    assert tally.interactions.total() == tally.by_round.total() == len(heard)
    assert tally.fields["value: boards"] > 0
    assert tally.words["turns"] > 0


def test_set_up_counts_towards_the_mean_and_not_as_the_worst_round():
    game = Tally(Counter({0: 9, 1: 2, 2: 5}), Counter(all=16), Counter(all=4), Counter(all=100))
    game.control_words = 20
    expected = {"interactions_per_round": 8, "fields_per_round": 2, "worst_round": 5, "words": 100}
    assert figures({"first": [game]}) == {"first": expected | {"words_with_controls": 120}}


async def test_a_wait_by_post_is_a_stop_for_one_or_for_several_at_once(table, monkeypatch):
    """Three factions are chosen in turn, and then the achievements and the first cards together."""
    tally = Tally()
    monkeypatch.setattr(by_post, "Tally", lambda: tally)
    monkeypatch.setattr(by_post, "MAX_WAITS", 5)
    with pytest.raises(AssertionError, match="goes nowhere"):
        await by_post.play_by_post(table, 1, 0)
    assert (tally.waits, tally.visits) == ({"faction": 3, "achievement": 1, "pick": 1}, 9)
