"""A form's short choices are radio buttons and checkboxes."""

from types import SimpleNamespace

import pytest

from bot.commands.replies.router import submitted
from bot.views.forms import question_form, refilled
from engine.core.questions import Choice, Question, Several, as_options
from tests.support import schema

LIST, RADIO, CHECKBOXES = 3, 21, 22


def form_of(count):
    options = as_options(map(str, range(count)))
    return question_form(Question("?", (Choice("a", "One", options), Several("b", "Some", options, most=2))), "submit")


def items(form):
    return [node["component"] for node in form.to_dict()["components"]]


@pytest.mark.parametrize(("count", "types"), [(1, [LIST, CHECKBOXES]), (2, [RADIO, CHECKBOXES]), (7, [LIST, LIST])])
def test_few_options_are_laid_out_and_many_are_listed(count, types):
    form = form_of(count)
    assert [item["type"] for item in items(form)] == types
    assert not schema.fault("POST", "/interactions/1/token/callback", {"type": 9, "data": form.to_dict()})


def test_a_refused_form_keeps_its_ticks():
    form = refilled(form_of(3), {"0": ["1"], "1": ["0", "2"]})
    assert [[one["value"] for one in item["options"] if one.get("default")] for item in items(form)] == [
        ["1"],
        ["0", "2"],
    ]


@pytest.mark.parametrize("item", [{"type": RADIO, "value": "1"}, {"type": LIST, "values": ["1"]}])
def test_a_radio_button_submits_as_the_list_of_a_form_opened_by_an_earlier_release(item):
    data = {"components": [{"type": 18, "component": item | {"custom_id": "0"}}]}
    assert submitted(SimpleNamespace(interaction=SimpleNamespace(data=data))) == {"0": ["1"]}
