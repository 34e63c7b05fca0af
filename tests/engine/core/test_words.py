# ruff: noqa: RUF001
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.errors import Ambiguous, Malformed, Refused
from engine.core.values import read_name
from engine.core.words import (
    counted,
    fold,
    listed,
    match,
    plural,
    quote,
    read_bag,
    read_number,
    signed_parts,
    spelt,
    split,
    suggest,
)

COLOURS = ["grey", "green", "purple"]


@pytest.mark.parametrize(
    "typed", ["Grey Café", " gray   CAFE ", "grey-cafe\u0301", "grey_café!", "\uff27rey\u00a0cafe"]
)
def test_spellings_fold_together(typed):
    assert fold(typed) == "grey cafe"


@given(st.text())
def test_folding_twice_changes_nothing(text):
    assert fold(fold(text)) == fold(text)


@pytest.mark.parametrize(
    ("typed", "name"), [("GRAY", "grey"), ("purples", "purple"), ("p", "purple"), ("gree", "green")]
)
def test_a_name_matches_whole_or_by_its_beginning(typed, name):
    assert match(typed, COLOURS, "colour") == name


def test_a_whole_name_beats_a_longer_one():
    assert match("planet 1", ["Planet 10", "Planet 1"], "planet") == "Planet 1"
    assert match("Drills", ["drill", "drills"], "word") == "drills"


def test_a_number_is_never_completed():
    with pytest.raises(Malformed):
        match("planet 1", ["Planet 10"], "planet")


def test_a_shared_beginning_is_ambiguous():
    with pytest.raises(Ambiguous, match="grey or green"):
        match("gre", COLOURS, "colour")


@pytest.mark.parametrize("typed", ["", "?", "s"])
def test_nothing_matches_no_name(typed):
    with pytest.raises(Malformed, match="is no colour"):
        match(typed, COLOURS, "colour")


def test_a_suggestion_is_the_nearest_name_or_else_the_list():
    assert str(suggest("prple", COLOURS)) == "Did you mean purple?"
    assert str(suggest("zzz", COLOURS)) == "Choose from: grey, green, purple."
    assert str(suggest("zzz", [])) == "There is none."


@pytest.mark.parametrize(("typed", "number"), [(" 3 ", 3), ("+3", 3), ("\N{MINUS SIGN}2", -2), (4, 4), ("\uff13", 3)])
def test_numbers(typed, number):
    assert read_number(typed, "Light", -5, 5) == number


@pytest.mark.parametrize("typed", ["", "6", "1.5", "six", "1.000", "--2", "2-", "±2", "9" * 5000, True, None, "²"])
def test_a_bad_number_is_told_its_bounds(typed):
    with pytest.raises(Malformed, match="Light must be a whole number from -5 to 5"):
        read_number(typed, "Light", -5, 5)


@pytest.mark.parametrize(
    "typed",
    [
        "grey grey purple",
        "2 Gray, 1 purple",
        "2x grey and purple",
        "2grey 1purple",
        "2 × grey + 1 × purple",
        ["grey", "grey", "purple"],
        "Two grey and a purple.",
        "２　ｇｒｅｙ、one purple",
        "grey x2 purple",
        "2 grey colours, 1 purple colour",
        "2 greys;\r\n0 green; purple",
    ],
)
def test_a_bag_as_people_type_it(typed):
    assert read_bag(typed, COLOURS, "colour") == ["grey", "grey", "purple"]


@pytest.mark.parametrize("typed", ["", "None", " nothing ", "0", []])
def test_an_empty_bag(typed):
    assert read_bag(typed, COLOURS, "colour") == []


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("-1 grey", "cannot be negative"),
        ("grey 2", "count before"),
        ("grey 2, purple", "count before"),
        ("1 purple –grey", "cannot be negative"),
        ("1 purple-2 grey", "cannot be negative"),
        ("minus two grey", "cannot be negative"),
        ("201 grey", "more than 200"),
        ("999999999 grey", "more than 200"),
        ("2 purpel", "Did you mean purple"),
        ("1.5 grey", "is no colour"),
    ],
)
def test_a_bad_bag_names_its_fault(typed, message):
    with pytest.raises(Refused, match=message):
        read_bag(typed, COLOURS, "colour")


@given(st.lists(st.sampled_from(COLOURS), max_size=30))
def test_a_bag_that_is_written_reads_back(bag):
    assert sorted(read_bag(counted(bag), COLOURS, "colour")) == sorted(bag)


@given(st.text() | st.text("gre y,-0129x²"))
def test_any_text_is_a_bag_or_is_refused(text):
    try:
        bag = read_bag(text, COLOURS, "colour")
    except Refused:
        return
    assert set(bag) <= set(COLOURS)


def test_lists_as_people_say_them():
    assert [listed("abc"[:count]) for count in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert (plural(1, "drill"), plural(0, "drill")) == ("1 drill", "0 drills")
    assert split(" a, b;\r\nc,,") == ["a", "b", "c"]


def test_a_quotation_is_one_short_line():
    assert quote("a\n b") == "“a b”"
    assert len(quote("x" * 1000)) == 62


@pytest.mark.parametrize("dash", "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d\u2796\u30fc\uff70")
def test_every_dash_is_a_minus_sign(dash):
    assert read_number(f"{dash}2", "Light", -5, 5) == -2
    assert signed_parts(f"{dash}1 grey") == [("-", "1 grey")]
    with pytest.raises(Malformed, match="negative"):
        read_bag(f"{dash}1 grey", COLOURS, "colour")


@pytest.mark.parametrize(
    ("typed", "number"),
    [("＋２", 2), ("7.", 7), ("Twenty-one", 21), ("minus three", -3), ("- 4", -4), ("\u200e٣", 3), ("sixteen", 16)],
)
def test_numbers_as_people_write_them(typed, number):
    assert read_number(typed, "Light", -99, 99) == number


def test_a_number_may_be_an_ordinal_or_name_what_it_counts():
    assert [read_number(typed, "Light", -5, 5) for typed in ("2nd", "-3 light", "four Light.")] == [2, -3, 4]
    with pytest.raises(Malformed):
        read_number("2 grey", "Light", -5, 5)


@pytest.mark.parametrize(
    "typed", ["1 purple +2 grey", "2 grey -", "+-1 grey", "±1 grey", "grey minus purple", "+grey-purple"]
)
def test_a_total_mixed_with_a_sign_is_ambiguous(typed):
    with pytest.raises(Ambiguous, match="total or a change"):
        signed_parts(typed)


@pytest.mark.parametrize(
    ("one", "other"),
    [("ハンガー", "バンカー"), ("कल", "काल"), ("दिन", "दीन"), ("ข้าว", "ขาว"), ("мой", "мои"), ("ї", "і"), ("பல்", "பல")],
)
def test_marks_that_make_another_word_are_kept(one, other):
    assert spelt(one, [other]) is None
    assert fold(one) == one


@pytest.mark.parametrize(
    ("typed", "name"),
    [("ﾊﾝｶﾞｰ", "ハンガー"), ("елка", "Ёлка"), ("ΟΔΟΣ", "οδός"), ("שלום", "שָׁלוֹם"), ("zod", "Z.O.D."), ("a\u00adb", "AB")],
)
def test_differences_that_readers_ignore_are_folded(typed, name):
    assert spelt(typed, ["other", name]) == match(typed, ["other", name], "name") == name


def test_numbers_in_a_name_never_run_together():
    assert spelt("mark 12", ["Mark 1.2"]) is None


def test_a_name_keeps_its_joiners_and_loses_what_pasting_added():
    assert read_name("\ufeffمی\u200cرود\u200b") == "می\u200cرود"


@pytest.mark.parametrize(("one", "other"), [("bàn", "Bán"), ("Mã", "ma"), ("Tàu má", "Tàu mà"), ("bán ma", "ban má")])
def test_a_tone_that_is_typed_makes_another_name(one, other):
    assert spelt(one, [other]) is None
    assert spelt(one.upper(), [other, one]) == match(one.upper(), [other, one], "name") == one
    assert spelt(other.upper(), [one, other]) == other


@pytest.mark.parametrize(("typed", "name"), [("eclair", "Éclair"), ("hoà", "Hòa"), ("déjà vu ete", "Déjà vu été")])
def test_accents_may_be_left_off(typed, name):
    assert spelt(typed, ["other", name]) == name
