"""A map typed band by band in clock positions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.errors import Refused
from engine.last_light.board.band_lines import read_line, write_line
from engine.last_light.board.board import MAPS
from engine.last_light.board.sketch import Sketch, add_band, change_band
from engine.last_light.board.touch_checks import checks, corrected, touch
from engine.last_light.game import GAME
from tests.support.maps import PRACTICE_BANDS, as_played, sketch_of

CLEAN = "12 empty, 1:30 planet 3 jade, 4 asteroid, 7:15 planet 8"


def practice(seats=4):
    return Sketch.model_validate(GAME.packs["practice"].values[MAPS.key(seats)])


@pytest.mark.parametrize(
    "typed",
    [
        "12, 1.30 P3 Jade\r4 A, 7.15 p8",
        "12-1:30 empty; 1:30-4 Planet 3 JADE; 4-7:15 asteroids; 7:15-12 planet 8",
        "12\N{EN DASH}1.30\r\n1.30 \N{EM DASH} 4: planet #3 (jade)\r\n4 to 7.15 = asteroid field\r\n7.15 planet 08\r\n",
        "\ufeff0:00 empty space,1,30 planet3 jade,4 o'clock asteroid,7,15 planet 8,",
        "twelve empty, 130 3 jade, four asteroid, 7h15 planet eight.",
        "empty 12-1.5, jade planet 3 at 1½, asteroid from 4, planet 8 7:15",
        "12:00\N{NO-BREAK SPACE}empty,  01:30  planet 3 jade , 4: asteroid, 7¼ planet 8",
    ],
)
def test_a_line_is_read_as_people_type_it(typed):
    assert write_line(read_line(typed, "inner")) == CLEAN


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" , ", "1 to 72 sectors"),
        ("empty, planet 3, 3 empty", "“planet 3” has none"),
        ("planet 3, 6", "“planet 3” has none"),
        ("3 jade, 4", "cannot tell what"),
        ("12, 13:00", "not on a clock face"),
        ("12, 1:75", "not on a clock face"),
        ("12, 1.3", "two figures"),
        ("12, 3 plnet 4", "Did you mean planet"),
        ("12 empty 3 planet 4", "Put a comma"),
        ("12 planet 4 jade 3 empty", "Put a comma"),
        ("12, 6, 3, 9", "Go once round"),
        ("3, 3 asteroid", "the same place"),
        ("12-4, 3-12", "runs into"),
        ("12-3, 4-12", "What lies at 3-4"),
        ("12 home, 6", "A home belongs in a fixed band"),
        ("12 p1, 6 p1", "twice"),
        ("12 same, 6", "the band inside"),
        ('12 "A: 5", 6', "no colon"),
        ('12 "centre", 6', "lies in no band"),
        ("12 p1 token, 6", "Only an empty sector"),
    ],
)
def test_a_line_that_cannot_be_meant_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refused, match=cause):
        add_band(Sketch(), "inner", typed)


@given(st.lists(st.sampled_from([*' \n:.,-"½03p', "12", "home", "same", "planet", "gap", "token", "jade", "at"])))
def test_any_line_is_read_or_refused(parts):
    try:
        sketch = add_band(sketch_of(PRACTICE_BANDS[:1]), "inner", "".join(parts))
    except Refused:
        return
    assert as_played(change_band(sketch, 1, sketch.line(1, 0) + ",")) == as_played(sketch)


def test_sectors_may_be_uneven_and_a_colour_left_to_the_set_up():
    sketch = add_band(Sketch(), "inner", "11:55 no token, 12:20 planet, 5:05")
    assert [(arc.name, arc.width) for arc in sketch.arcs(0)] == [
        ("Inner 1", 12.5),
        ("Planet 1", 142.5),
        ("Inner 2", 205),
    ]
    assert (sketch.planets, sketch.deep_space_tokens) == ({"Planet 1": "ask"}, ["Inner 2"])


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("empty, planet 3 jade, asteroid, Empty", "12 empty, 3 planet 3 jade, 6 asteroid, 9 empty"),
        ("11:30 e; p3; a", "11:30 empty, 3:30 planet 3, 7:30 asteroid"),
    ],
)
def test_sectors_without_a_time_share_their_room_equally(typed, read):
    assert write_line(read_line(typed, "inner")) == read


@pytest.mark.parametrize("sectors", [1, 7, 11, 13, 72])
def test_any_number_of_equal_sectors_closes_the_circle(sectors):
    assert len(add_band(Sketch(), "inner", ", ".join(["empty"] * sectors)).arcs(0)) == sectors


def test_names_and_colours_of_one_s_own_are_kept():
    line = '12 empty "Gate, North", 4 planet "Ós" tief grün, 8 planet "Planet B"'
    assert add_band(Sketch(), "inner", line.replace('planet "Planet B"', "planet b")).line(0, 0) == line


def test_the_typed_practice_board_is_the_practice_map():
    assert as_played(sketch_of()) == as_played(practice())


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("rotations", [0, 3])
def test_a_map_from_a_file_survives_being_typed_again(seats, rotations):
    sketch = practice(seats)
    for number in range(len(sketch.bands)):
        sketch = change_band(sketch, number, sketch.line(number, rotations) + ",", rotations)
    assert as_played(sketch) == as_played(practice(seats))


def test_a_board_typed_with_its_rings_turned_is_kept_as_at_set_up():
    turned = [(band.ring, practice().line(number, 3)) for number, band in enumerate(practice().bands)]
    assert turned[0][1].startswith("12:40 inner 1")
    assert as_played(sketch_of(turned, 3)) == as_played(practice())


def test_a_band_typed_again_keeps_its_names_and_its_deep_sectors():
    line = PRACTICE_BANDS[1][1].replace("1:40,", "1:40, 2:05,")
    sketch = change_band(sketch_of(), 1, line)
    assert set(sketch.depths) == {*practice().depths, "Outer 9"}
    assert [arc.band for arc in sketch.arcs(0) if arc.name == "Outer 3"] == [1, 2]


def test_a_planet_s_id_is_not_given_twice():
    with pytest.raises(Refused, match="already in another band"):
        change_band(sketch_of(), 2, PRACTICE_BANDS[2][1].replace("p6", "p9"))


def test_an_empty_line_removes_its_band():
    sketch = change_band(sketch_of(), 3, " ")
    assert (len(sketch.bands), sketch.homes, len(sketch.planets)) == (3, [], 12)
    assert "needs 4" in str(sketch.lacking(4)[0])


def test_the_checks_are_a_few_close_calls_from_every_boundary():
    found = checks(sketch_of(), 0)
    assert len(found) == 5
    assert {check.band for check in found} == {0, 1, 2}


@pytest.mark.parametrize(
    ("pair", "changed"),
    [(("Inner 1", "Planet 1"), range(8)), (("Inner 1", "Outer 1"), [0, 4]), (("Outer 1", "Home 1"), [0])],
)
def test_an_answer_holds_wherever_the_two_lie_the_same_way(pair, changed):
    before = sketch_of()
    after = corrected(before, *pair, 0, touching=False)
    assert [n for n in range(8) if touch(before, *pair, n) != touch(after, *pair, n)] == list(changed)
    assert as_played(corrected(after, *pair, 0, touching=True)) == as_played(before)


def test_an_answer_is_forgotten_only_when_one_of_its_sectors_changes_shape():
    sketch = corrected(sketch_of(), "Inner 1", "Outer 1", 0, touching=False)
    assert change_band(sketch, 0, PRACTICE_BANDS[0][1].replace("6:50", "7")).walls
    assert not change_band(sketch, 0, PRACTICE_BANDS[0][1].replace("12:50", "1")).walls
