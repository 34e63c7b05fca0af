import pytest

from engine.core.errors import Malformed
from engine.core.positions import Position, decide, read_position, write_position
from engine.core.state import Command
from tests.support.toy import TOY, toy_state

HEAD = 'game = "toy"\nstep = "go"\n'
TIE = "[values.prizes]\nCup.worth = 1\nHat.worth = 1\n"


def read(text):
    return read_position(text.encode(), lambda name: TOY)


def test_deciding_stops_at_the_first_tie():
    decision = decide(read(HEAD + TIE))
    assert (decision.tie, decision.after["won"]) == (["Cup", "Hat"], "")


def test_deciding_goes_on_past_a_tie_that_is_answered():
    decision = decide(read(HEAD + TIE + '[answers]\n"tie:robot:TOY-1" = "Hat"\ncoins = 1')).as_json()
    assert (decision["tie"], decision["after"]) == ([], {"won": "Hat", "coins": 1})
    assert {"rule": "TOY-1", "text": "Take the Hat."} in decision["why"]


def test_a_box_position_never_borrows_a_practice_value():
    with pytest.raises(Malformed, match="does not give value:limit"):
        decide(read(HEAD + 'pack = "Box"\nprizes = ["Cup"]'))


def test_an_imported_pack_counts_as_a_box():
    assert read(HEAD + 'pack = "ours"').state.pack == TOY.packs["box"]


def test_a_recorded_position_reads_back():
    state = toy_state({"limit": 3, "prizes.Mk. II.worth": 1}, coins=5)
    position = Position(TOY, state, Command("go", "red", {"far": [1]}), {"coins": 1}, "Two\nlines", {"kind": "bad"})
    assert read(write_position(position, {"won": "Cup"})) == position


def test_a_newer_format_is_refused():
    with pytest.raises(Malformed, match="format 2"):
        read(HEAD + "format = 2")


def test_an_empty_file_is_named_as_such():
    with pytest.raises(Malformed, match="is empty"):
        read("# nothing yet\n")
