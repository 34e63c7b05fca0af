"""Setting up a mapped board."""

import pytest

from engine.core.errors import Refused
from engine.last_light.board import board
from engine.last_light.game import GAME
from engine.last_light.rules.turn import Turn
from tests.support.scripted.table import learnt_pack


def laid_out(pack, answerer=None, **options):
    turn = Turn(GAME.new(pack, 1, options), answerer=answerer)
    board.set_up(turn, pack.get(board.MAPS, len(turn.state.seats)))
    return turn


def test_a_map_gives_each_seat_its_home_and_asks_nothing():
    turn = laid_out(learnt_pack(mapped=True))
    sectors = turn.state.sectors
    assert turn.state.has_map
    assert [sectors[seat.home].depth for seat in turn.state.seats] == [3] * 4
    assert {name for name, sector in sectors.items() if not sector.token} == {
        "Centre",
        *(seat.home for seat in turn.state.seats),
    }


def test_reach_follows_the_rotation():
    turn = laid_out(GAME.packs["practice"])
    before = board.chart_of(turn.state)["red-home"].within(1)
    turn.state.rotations += 1
    assert "Planet 13" in before & (board.chart_of(turn.state)["red-home"].within(1))
    assert before != board.chart_of(turn.state)["red-home"].within(1)


def test_a_box_with_no_map_for_its_seats_goes_without_and_practice_refuses():
    turn = laid_out(learnt_pack(mapped=True), lambda _: {"planets:inner": "1 jade"}, automas=7)
    assert not turn.state.has_map
    with pytest.raises(Refused, match="maps for 2, 3 and 4 seats"):
        GAME.new(GAME.packs["practice"], 1, {"automas": 4})
