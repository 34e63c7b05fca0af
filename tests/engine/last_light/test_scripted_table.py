"""With a box or without, it is one automa. TWIN_GAMES=200 plays so many more seeds."""

import os

import pytest

from engine.core.random import Random
from engine.last_light.game import GAME
from engine.last_light.players import stand_in
from tests.support.scripted import twins
from tests.support.scripted.human_twin import HumanTwins
from tests.support.scripted.reporter import Deed, Reporter
from tests.support.scripted.table import ScriptedTable, learnt_pack


@pytest.mark.parametrize(
    ("seed", "seats", "options"),
    [(1, 4, {}), (2, 4, {"crowding_limits_attacks": True}), (3, 3, {}), (4, 2, {})],
)
def test_a_mapped_box_game_decides_as_the_practice_game_does(seed, seats, options):
    turns = twins.play_twins(learnt_pack(mapped=True), seed, seats, **options)
    assert {topic for turn in turns for topic in turn.asked} == {"techs", "token"}


def test_an_empty_pack_learns_its_way_to_the_same_game():
    turns = twins.play_twins(GAME.packs["box"].with_values({"maps.3": GAME.packs["practice"].values["maps.3"]}), 6, 3)
    assert {"value", "dice"} <= {topic for turn in turns for topic in turn.asked}


def test_it_serves_a_game_with_a_human():
    state, table, random = GAME.new(learnt_pack(), 7, {"humans": 1}), ScriptedTable(7), Random(7)
    while state.round < 12 and not state.winners:
        command = GAME.follow_up(state) or stand_in.act(state, random)
        GAME.run(GAME.turn_type(state, answerer=lambda question: table.answer(state, question)), command)
    assert state.rotations


@pytest.mark.parametrize(("seed", "seats"), [(1, 4), (3, 2)])
def test_a_box_game_decides_from_a_humans_reports_as_the_practice_game_does(seed, seats):
    games = HumanTwins(learnt_pack(mapped=True), seed, seats)
    games.play()
    assert games.box.winners
    assert all(any(getattr(deed, what) for deed in games.reported) for what in ("ships", "site", "gift", "moves"))


def test_a_human_who_reports_wrongly_is_found_out(monkeypatch):
    honest = Reporter.press

    def forgetful(self, state, prompt):
        self.deed = Deed() if self.deed.moves else self.deed
        return honest(self, state, prompt)

    monkeypatch.setattr(Reporter, "press", forgetful)
    with pytest.raises(twins.DivergenceError):
        HumanTwins(learnt_pack(mapped=True), 1).play()


@pytest.mark.skipif("TWIN_GAMES" not in os.environ, reason="the long version")
def test_many_more_twins_agree():
    for seed in range(int(os.environ["TWIN_GAMES"])):
        assert twins.play_twins(learnt_pack(mapped=True), seed)
