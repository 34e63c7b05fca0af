"""Bulk play words nothing, and must still play and count as a table would."""

from collections import Counter

import pytest

from engine.games import GAMES
from engine.simulation.play import commands, play, run
from engine.simulation.setting import Setting
from engine.simulation.tables import open_table


@pytest.mark.parametrize("game", GAMES.listed(), ids=lambda game: game.id)
@pytest.mark.parametrize("number", [1, 2])
def test_a_game_ends_and_counts_the_same_whether_or_not_it_is_told(game, number):
    setting, tags = Setting.usual(game), Counter()
    table = open_table(setting, number)
    for command in commands(table):
        for event in run(table, command, explain=True).events:
            if event.tag:
                tags[event.tag] += event.amount
    record = play(setting, number)
    assert (record.standing, record.tags) == (game.standing(table.state), tags)
