"""Why? starts from the moves that were seen, and agrees with the fights that follow."""

import pytest

from engine.core.decisions import decisions
from engine.last_light.board import board
from engine.last_light.game import GAME
from engine.last_light.model import names
from engine.last_light.rules.movement import crowding, fleet, warp
from tests.support.last_light_games import Session


def commands(seed):
    """Yield each automa's Command in a game: its seat, the state after it, and what Why? says."""
    game = Session(seed=seed, humans=0)
    while not game.state.winners:
        command = GAME.follow_up(game.state) or GAME.stand_in.act(game.state, game.random)
        done = GAME.step(game.state, command)
        game.state = done.state
        if command.args.get("task") == "move":
            yield done.state.seat(command.seat), done.state, [str(one.text) for one in decisions(done.events)]


@pytest.mark.parametrize("seed", [1, 2])
def test_it_names_every_stop_and_never_keeps_away_from_where_it_fires(seed):
    moved = 0
    for seat, state, said in commands(seed):
        for move in (one for one in state.moves if one.seat == seat.id and state.moves_round == state.round):
            moved += 1
            assert any(f" to {names.sector(move.destination)}." in line for line in said)
        spared = [line.partition("keeps away from ")[2] for line in said]
        assert not any(f"{names.sector(ship.sector)}," in line for ship in seat.ships for line in spared)
    assert moved > 20


def test_a_stop_on_the_way_is_told_before_the_destination():
    said = [line for _, _, lines in commands(1) for line in lines if "on its way to Planet" in line]
    assert all(line.index(" moves ") < line.index("It is on its way to") for line in said)
    assert any("the nearest planet of its colour." in line for line in said)


def test_one_function_says_which_ships_count_as_nearer(monkeypatch):
    monkeypatch.setattr(crowding, "nearer_ships", lambda survey, away, origin: 9)
    state = Session(humans=0).to_first_pick().state
    red = state.seat("red")
    red.ships[0].sector = "Outer 1"
    assert not fleet.would_move(GAME.turn_type(state), red)


def test_a_card_moves_one_ship_by_one_sector():
    state = Session(humans=0).to_first_pick().state
    red = state.seat("red")
    assert warp.step_one(GAME.turn_type(state), red, "Tug")
    assert board.chart_of(state)[red.home][red.ships[0].sector] == 1


def test_a_ship_that_passes_asteroids_has_shorter_routes():
    state = Session(humans=0).to_first_pick().state
    around, over = (board.chart_of(state, over_asteroids=flag)["Planet 1"]["Planet 2"] for flag in (False, True))
    assert over == 2 <= around
    assert any(name.startswith("asteroid") for name in board.chart_of(state, over_asteroids=True)["Planet 1"])
