"""The effort benchmark counts what happens on screen."""

from collections import Counter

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
    assert figures({"first": [game]}) == {
        "first": {"interactions_per_round": 8, "fields_per_round": 2, "worst_round": 5, "words": 100}
    }
