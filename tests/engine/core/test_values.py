import pytest

from engine.core.errors import Malformed, Refused
from engine.core.values import EACH_TIME, read_name, show, slot_of
from tests.support.toy import LIMIT, PURSE, SIDES, SPECS, WORTH


@pytest.mark.parametrize(
    ("typed", "slot"),
    [
        ("LIMIT", LIMIT()),
        ("Start Purse", PURSE()),
        ("dice.Gray", SIDES("grey")),
        ("Prizes. Old  Hat .worth", WORTH("Old Hat")),
        ("prizes.Mk. II.worth", WORTH("Mk. II")),
    ],
)
def test_a_key_however_it_is_typed(typed, slot):
    assert slot_of(SPECS, typed) == slot


@pytest.mark.parametrize(("typed", "message"), [("limt", "Did you mean limit"), ("dice.red", "is no known name")])
def test_an_unknown_key_is_refused(typed, message):
    with pytest.raises(Malformed, match=message):
        slot_of(SPECS, typed)


def test_a_stored_value_reads_back_as_it_is_stored_and_as_it_is_shown():
    stored = PURSE.read("2 Gray, gold")
    assert stored == ["grey", "grey", "gold"] == PURSE.read(stored) == PURSE.read(show(stored))
    assert PURSE.read(show([])) == []


def test_only_a_flexible_value_may_be_asked_each_time():
    assert LIMIT.read("Ask each time") == EACH_TIME
    assert [option.id for option in LIMIT().field().options] == [EACH_TIME]
    with pytest.raises(Refused):
        WORTH.read(EACH_TIME)


def test_only_fixed_names_can_be_listed():
    assert [slot.key for spec in SPECS for slot in spec.slots()] == ["limit", "dice.grey", "dice.green", "start_purse"]


def test_a_name_with_braces_stays_text():
    assert (WORTH("{0}{x}").key, WORTH("{0}{x}").label) == ("prizes.{0}{x}.worth", "{0}{x}: worth")


@pytest.mark.parametrize("typed", ["", " ?! ", "x" * 41, "a\x00b"])
def test_a_name_must_be_short_and_printable(typed):
    with pytest.raises(Malformed):
        read_name(typed)


def test_values_are_shown_as_they_are_typed():
    assert [show(value) for value in (True, 0, "", [[1, 2], []])] == ["yes", "0", "none", "1, 2; none"]
