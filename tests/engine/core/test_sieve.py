from hypothesis import given
from hypothesis import strategies as st

from engine.core.decisions import in_full
from engine.core.sieve import Sieve, least, most, sieve, where

WORDS = ["ox", "ant", "bee", "wasp"]


def recorded(*criteria):
    record = Sieve("id", "R-1", "Pet", WORDS)
    left, _ = sieve(WORDS, criteria, record)
    record.chosen = left[0]
    return record


def test_each_line_records_what_it_removed():
    record = recorded(
        where("not short", lambda word: len(word) > 2),
        where("flies far", lambda word: False),
        least("shortest", len, rule="R-2", ruling=True),
        most("last by name", str, rule="R-3"),
    )
    assert [(rule, str(words)) for rule, words in in_full(record)] == [
        ("R-1", "Pet: The options are ox, ant, bee and wasp."),
        ("R-1", "“not short” rules out ox."),
        ("R-1", "“flies far” does not narrow the choice."),
        ("R-2", "“shortest” rules out wasp. (This is our ruling.)"),
        ("R-3", "“last by name” narrows the choice to bee."),
        ("R-1", "That leaves bee."),
    ]
    assert record.deciding_rule == "R-3"


def test_no_line_is_tried_once_one_option_is_left():
    asked = []
    assert sieve(WORDS, [most("longest", len, rule="R-2"), where("costly", asked.append)]) == (["wasp"], "R-2")
    assert asked == []


def test_the_public_record_stops_at_a_secret_line():
    record = recorded(
        where("not short", lambda word: len(word) > 2),
        where("its colour", lambda word: word != "ant", secret=True),
        least("shortest", len),
    )
    assert [line.label for line in record.public().lines] == ["not short"]
    assert "still a secret" in str(in_full(record.public())[-1][1])
    assert len(record.lines) == 3


@given(st.lists(st.integers(0, 50), min_size=1, unique=True), st.lists(st.integers(2, 7)))
def test_every_option_survives_or_is_removed_once_and_recording_changes_nothing(options, divisors):
    criteria = [where("divides", lambda number, by=by: number % by == 0) for by in divisors]
    record = Sieve("id", "R-1", "", list(map(str, options)))
    left, _ = sieve(options, criteria, record)
    assert left
    assert left == sieve(options, criteria)[0]
    assert sorted(left + [int(name) for line in record.lines for name in line.removed]) == sorted(options)
