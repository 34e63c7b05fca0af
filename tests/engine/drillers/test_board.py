import pytest

from engine.core.errors import Refused
from engine.drillers.board import read_stars
from engine.drillers.values import BOT_WIDTHS, CELL, COLUMNS, DECK, PRIORITIES, RUBIES, STACK

LIST = ["ruby", "barrier", "corridor 3", "corridor top", "silver"]


@pytest.mark.parametrize(
    ("spec", "typed", "stored"),
    [
        (PRIORITIES, "ruby, barrier, corridor 3, corridor top, silver", LIST),
        (PRIORITIES, "Rubies Barrier corridor3 Corridor TOP then Silver", LIST),
        (PRIORITIES, "1. Ruby\r\n2. Barrier\r\n3) Corridor (floor 3)\r\n4. corridor top\r\n5. silver", LIST),
        (PRIORITIES, "1. Ruby 2. Barrier 3. Corridor 3 4. Corridor top 5. Silver", LIST),
        (PRIORITIES, "ruby > barriers > corridor 3 > corridor top > silver", LIST),
        (CELL, "3 Drills + Move", "3 move"),
        (CELL, "3m", "3 move"),
        (CELL, "2 drills, no move", "2"),
        (CELL, 0, "0"),
        (COLUMNS, "4, 4 and 3", [4, 4, 3]),
        (BOT_WIDTHS, "5 10 15 25", [5, 10, 15, 25]),
        (RUBIES, "None", []),
        (RUBIES, "0", []),
        (RUBIES, "3, 1", [1, 3]),
        (DECK, "0", [0]),
        (STACK, "gold, silver; 2 ruby", [["gold", "silver"], ["ruby", "ruby"]]),
    ],
)
def test_a_board_as_people_type_it(spec, typed, stored):
    assert spec.read(typed) == spec.read(stored) == stored


@pytest.mark.parametrize(
    ("spec", "typed", "message"),
    [
        (PRIORITIES, "rubby", "Did you mean ruby"),
        (PRIORITIES, "corridor 9", "from 2 to 6"),
        (PRIORITIES, "", "1 to 40 priorities"),
        (PRIORITIES, "gold " * 500, "1 to 40 priorities"),
        (CELL, "-2", "no cell"),
        (CELL, "move", "no cell"),
        (CELL, "99", "0 to 20"),
        (COLUMNS, "4 0", "1 to 20"),
        (COLUMNS, "none", "columns"),
        (BOT_WIDTHS, "5 10 15", "four rising"),
        (BOT_WIDTHS, "5 5 5 10", "four rising"),
        (DECK, "none", "at least one card"),
    ],
)
def test_a_board_that_cannot_be_read_names_the_cause(spec, typed, message):
    with pytest.raises(Refused, match=message):
        spec.read(typed)


@pytest.mark.parametrize("typed", [2, "2", " 2 Stars", "2-star", "two stars", "**", "★★", "2★", "⭐️⭐️"])
def test_stars(typed):
    assert read_stars(typed) == 2
