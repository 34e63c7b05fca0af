import pytest

from bot.service.play.calls import Call
from bot.views.controls import controls, too_long_to_list, typed_choices
from bot.views.forms import question_form
from engine.core.questions import Choice, Number, Option, Question, Several, Text, as_options
from tests.support import schema


def options(count):
    return as_options(f"{number} {'long ' * 30}" for number in range(count))


FIELDS = [
    *(kind("id", "label " * 30, options(count)) for kind in (Choice, Several) for count in (2, 25, 26, 100, 101)),
    *(Text("id", "label", hint="hint " * 40, options=options(count)) for count in (0, 8, 26)),
    Number("id", "label", 0, 14),
    Number("id", "label", 0, 99, 5),
]


@pytest.mark.parametrize("field", FIELDS)
def test_every_option_can_be_chosen_or_else_is_listed_for_typing(field):
    question = Question("Which?", (field,))
    rows = controls(Call("key", question), 2**62, 1_000_000)
    assert len(rows) <= 4
    assert all(len(row) <= 5 and len(item.custom_id) <= 100 for row in rows for item in row)
    choosable = sum(len(getattr(item, "options", ())) for row in rows for item in row)
    if isinstance(field, Choice | Several):
        assert choosable == (0 if typed_choices(question) else len(field.options))


@pytest.mark.parametrize("field", FIELDS)
async def test_a_form_fits_discords_limits(field):
    form = question_form(Question("text " * 500, (field,)), "submit", 1, 1, "key").to_dict()
    assert len(form["title"]) <= 45
    assert len(form["components"][-1]["label"]) <= 45
    schema.require()
    assert schema.fault("POST", "/interactions/1/token/callback", {"type": 9, "data": form}) is None


async def test_a_form_carries_five_fields_of_any_kind_and_its_question():
    fields = (
        Several("some", "Some", options(25)),
        Choice("one", "One", as_options(["only"])),
        Choice("many", "Many", options(26)),
        Text("words", "Words", options=as_options(["ready"]), required=False),
        Number("count", "Count", 0, 9, 0),
    )
    question = Question("A question that is too long for the title of any form?", fields)
    form = question_form(question, "submit", 1, 1, "key").to_dict()
    assert schema.fault("POST", "/interactions/1/token/callback", {"type": 9, "data": form}) is None
    some, one, _, words, _ = form["components"]
    assert (some["description"], words["description"]) == (question.text, "Such as: ready")
    assert one["component"]["options"][0]["default"]
    answers = question.read_numbered({0: "", 1: [0], 2: fields[2].options[25].id})
    assert answers == {"some": [], "one": "only", "many": fields[2].options[25].id, "words": "", "count": 0}


async def test_a_list_with_nothing_to_choose_is_left_out_of_a_form():
    question = Question("Which?", (Several("none", "None", ()), Text("words", "Words")))
    (item,) = question_form(question, "submit", 1, 1, "key").to_dict()["components"]
    assert question.read_numbered({int(item["component"]["custom_id"]): "hello"}) == {"none": [], "words": "hello"}


@pytest.mark.parametrize(("count", "longest", "told"), [(3, 100, 0), (3, 101, 3), (12, 101, 1)])
def test_a_few_options_are_described_together_if_the_list_cuts_one_short(count, longest, told):
    cards = tuple(Option(str(number), f"Card {number}", "x" * (9 if number else longest)) for number in range(count))
    assert len(too_long_to_list(Question(text="Which?", fields=(Choice("id", "Card", cards),)))) == told
