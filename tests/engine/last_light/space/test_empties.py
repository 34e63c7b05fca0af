"""A human's ships in empty space, with no map."""

import pytest

from engine.core.questions import options_of
from engine.last_light.board import board
from engine.last_light.board.state import Space
from engine.last_light.game import GAME
from engine.last_light.model.state import Ship
from engine.last_light.rules.turn import Turn
from engine.last_light.scripted_table.table import learnt_pack

PLANETS = {"planets:inner": "1 jade", "planets:outer": "7 jade, 8 rust", "planets:distant": ""}


def report(source, labels, then=()):
    """Where ships end that one form reports from home."""
    state, replies = GAME.new(learnt_pack(), 1, {"humans": 1}), list(then)
    state.space = Space(source)
    board.set_up(Turn(state, PLANETS))
    red = state.seat("red")
    red.ships = [Ship("small", red.home) for _ in labels]
    turn = Turn(state, answerer=lambda question: {question.id: replies.pop(0)})
    fields = [board.destination_field(turn, f"to:{number}", "Ship", red.home) for number in range(len(labels))]
    for ship, field, label in zip(red.ships, fields, labels, strict=True):
        answer = next(option.id for option in options_of(field) if option.label.startswith(label))
        turn.move_ship(red, ship, board.destination(turn, field.id, answer, "red"))
    return [ship.sector for ship in red.ships]


@pytest.mark.parametrize("planets", [(8, 8), (8, 7, 8)])
def test_ships_reported_to_the_same_words_end_in_one_sector(planets):
    names = [f"Outer near Planet {number}" for number in planets]
    assert report("table", ["An empty"] * len(names), [f"Empty: {name}" for name in names]) == names


def test_by_eye_the_ring_is_enough_and_two_sectors_can_be_told_apart():
    labels = ["Empty outer", "Other empty outer", "Empty outer"]
    assert report("eye", labels) == ["Outer space", "Outer space 2", "Outer space"]
