import pytest

from engine.core.errors import Malformed
from engine.core.questions import MAX_TEXT, Choice, Number, Question, Several, Text, as_options, options_of

PLACES = as_options({"p1": "Planet 1", "p2": "Planet 2", "c": "Centre"})
FORM = Question(
    "Tell me",
    (
        Choice("where", "Where", PLACES),
        Several("near", "Near", PLACES),
        Number("hits", "Hits", 0, 3),
        Text("t", "Name"),
    ),
)


@pytest.mark.parametrize("typed", ["c", "Centre", "center", " CEN"])
def test_a_choice_by_id_or_by_label(typed):
    assert Choice("id", "Where", PLACES).read(typed) == "c"


def test_a_choice_outside_the_options_is_refused():
    with pytest.raises(Malformed, match="no option here"):
        Choice("id", "Where", PLACES).read("Planet 3")


def test_several_come_back_once_each_in_the_options_order():
    field = Several("id", "Near", PLACES)
    assert field.read("centre, planet 1, Centre") == field.read(["c", "p1"]) == ["p1", "c"]
    assert field.read("None") == field.read([]) == []


@pytest.mark.parametrize(("least", "most", "message"), [(2, 2, "Choose 2, not 1"), (2, None, "Choose 2 to 3, not 1")])
def test_several_are_counted(least, most, message):
    with pytest.raises(Malformed, match=message):
        Several("id", "Near", PLACES, least, most).read(["c"])


@pytest.mark.parametrize(
    ("field", "forced"),
    [
        (Choice("id", "", PLACES[:1]), "p1"),
        (Choice("id", "", PLACES), None),
        (Several("id", "", ()), []),
        (Several("id", "", PLACES, most=0), []),
        (Several("id", "", PLACES, least=3), ["p1", "p2", "c"]),
        (Several("id", "", PLACES[:1]), None),
        (Number("id", "", 0, 0), 0),
        (Number("id", "", 0, 1), None),
        (Text("id", ""), None),
    ],
)
def test_a_field_with_one_possible_answer_is_forced(field, forced):
    assert field.forced() == forced


def test_a_blank_number_is_its_default_if_it_has_one():
    assert Number("id", "Hits", 0, 3, default=0).read(" ") == 0
    with pytest.raises(Malformed):
        Number("id", "Hits", 0, 3).read(" ")


def test_text_is_trimmed_parsed_and_limited():
    assert Text("id", "Name", str.upper).read(" a b\n") == "A B"
    with pytest.raises(Malformed, match="at most"):
        Text("id", "Name").read("x" * (MAX_TEXT + 1))


def test_only_a_short_range_of_numbers_is_listed():
    assert [option.id for option in options_of(Number("id", "", 2, 4))] == ["2", "3", "4"]
    assert options_of(Number("id", "", 0, 200)) == ()


def test_a_front_end_answers_by_number_and_hears_it_back_in_words():
    answers = FORM.read_numbered({0: [1], 1: [2, 0], 2: "3", 3: "Ada"})
    assert answers == {"where": "p2", "near": ["p1", "c"], "hits": 3, "t": "Ada"}
    assert FORM.read(answers) == answers
    assert str(FORM.restate(answers)) == "Planet 2; Planet 1, Centre; 3; Ada"


@pytest.mark.parametrize("reply", [[3], [-1], [], [0, 1]])
def test_a_number_that_is_no_single_option_is_refused(reply):
    with pytest.raises(Malformed, match="Where: that is not one of the choices"):
        FORM.read_numbered({0: reply, 1: [], 2: "0", 3: ""})
