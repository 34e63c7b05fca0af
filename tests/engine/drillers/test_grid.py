"""A whole board in one form."""

import pytest

from engine.core.errors import Refused
from engine.core.pack_files import write_pack
from engine.core.state import SET_VALUE
from engine.drillers.game import DRILLERS
from engine.drillers.grid import read_grid
from engine.drillers.values import GRID
from engine.games import load_pack
from tests.support.drillers import Sitting

ROWS = ["0: 1, 2 move, 2", "1: 1, 2 move, 2"]


def values_asked(game):
    return [[field.id for field in question.fields] for question in game.questions if question.topic == "value"]


@pytest.mark.parametrize(
    "typed",
    [
        ROWS,
        ", ".join(ROWS),
        "1: 1 2m 2\r\n0: 1 2M 2\r\n2: \r\n",
        "0–1 fuel: one | two drills + move | 2 drills, no move.",
        "Row 0 = 1/2 move/2; fuel 1\uff1a\t1\t2 moves\t2",
    ],
)
def test_a_grid_as_people_type_it(typed):
    assert read_grid(typed) == ROWS


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("1 2 3", "does not begin with a fuel cost"),
        ("0: 1 2\n1: 1 2 3", "2 cells in row 0 and 3 cells in row 1"),
        ("0: 1\n0: 2", "given twice"),
        ("0: 1, -, 3", "cannot read"),
        ("0: 1 2→ 3", "cannot read"),
        ("0: 1 2 jump", "is no cell"),
        ("13: 1", "from 0 to 12"),
        ("0: " + "1 " * 11, "at most 10 columns"),
    ],
)
def test_a_bad_grid_names_its_fault(typed, message):
    with pytest.raises(Refused, match=message):
        read_grid(typed)


@pytest.mark.parametrize("stars", [1, 2, 3, 4])
def test_a_first_box_game_asks_for_the_deck_and_one_form(stars):
    game = Sitting.new("box", difficulty=stars).play_out()
    assert list(map(len, values_asked(game))) == [1, 5]
    assert not [
        key for key, _ in DRILLERS.printed.missing(DRILLERS.specs, game.state.pack) if key.startswith(f"boards.{stars}")
    ]
    assert load_pack(write_pack(DRILLERS.specs, game.state.pack).encode()).values == game.state.pack.values


@pytest.mark.parametrize("typed", ["", GRID.outline, "0+: ? ? ?"])
def test_a_grid_that_is_left_open_is_asked_cell_by_cell(typed):
    game = Sitting.new("box").send("next", {"value:boards.1.grid": typed})
    assert values_asked(game)[-1] == [f"value:boards.1.fuel.{game.state.bot.revealed[0]}.column.1"]
    assert (
        len([key for key, _ in DRILLERS.printed.missing(DRILLERS.specs, game.state.pack) if ".fuel." in key])
        == 5 * 3 - 1
    )


def test_a_single_cell_corrects_the_grid():
    game = Sitting.new("box").fix("deck", cards="2 2").send(SET_VALUE, key="boards.1.grid", value="2: 1 1 1")
    assert (
        "3 drills and no move (row 2, column 1)"
        in game.send(SET_VALUE, key="boards.1.fuel.2.column.1", value="3").send("next").text
    )


def test_a_grid_cannot_be_wider_than_the_board():
    game = Sitting.new("box").send(SET_VALUE, key="boards.1.columns", value="4 4")
    with pytest.raises(Refused, match="3 cells, but the board has 2 columns"):
        game.send(SET_VALUE, key="boards.1.grid", value="0: 1 2 3")
