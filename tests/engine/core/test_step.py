import pytest

from engine.core.errors import Illegal, Refused
from engine.core.game import Ask, Done
from engine.core.state import SET_VALUE, Command
from tests.support.toy import TOY, toy_state

GO = Command("go")
VALUES = {"prizes.Cup.worth": 1, "prizes.Hat.worth": 2, "limit": 3}


def test_a_step_is_run_again_with_one_more_answer_until_it_is_done():
    state, answers, asked = toy_state(), {}, []
    replies = iter([1, 2, 3, 1])
    while isinstance(result := TOY.step(state, GO, answers), Ask):
        asked.append(result.question.id)
        answers = result.answers | {result.question.id: next(replies)}
    assert asked == ["value:prizes.Cup.worth", "value:prizes.Hat.worth", "value:limit", "coins"]
    assert result.state == TOY.step(toy_state(VALUES), GO, {"coins": 1}).state
    assert state == toy_state()


def test_a_question_carries_the_events_so_far():
    assert TOY.step(toy_state(VALUES), GO).events[-1].text == "Take the Hat."


def test_a_refusal_changes_nothing():
    state = toy_state(VALUES)
    with pytest.raises(Illegal):
        TOY.step(state, GO, {"coins": 2})
    assert state == toy_state(VALUES)


def test_a_value_is_corrected_or_forgotten():
    result = TOY.step(toy_state(VALUES), Command(SET_VALUE, args={"key": "Prizes.cup.worth", "value": "7"}))
    assert isinstance(result, Done)
    assert result.state.pack.values == VALUES | {"prizes.Cup.worth": 7}
    assert "limit" not in TOY.step(result.state, Command(SET_VALUE, args={"key": "limit"})).state.pack.values


@pytest.mark.parametrize("args", [{}, {"key": "limit", "value": "x"}, {"key": "limit", "value": 9}])
def test_a_correction_that_does_not_fit_is_refused(args):
    with pytest.raises(Refused):
        TOY.step(toy_state(VALUES), Command(SET_VALUE, args=args))
