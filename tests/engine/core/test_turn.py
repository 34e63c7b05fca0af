import pytest

from engine.core.errors import Illegal
from engine.core.questions import MAX_FIELDS, Number, Unanswered
from engine.core.sieve import least, most
from engine.core.turn import OVERRULE_PREFIX, Turn
from engine.core.values import EACH_TIME
from tests.support.toy import LIMIT, WORTH, toy_state

PETS = ["ant", "bee", "wasp"]


def asked_by(action):
    with pytest.raises(Unanswered) as stop:
        action()
    return stop.value.question


def test_a_question_with_one_answer_is_not_asked():
    turn = Turn(toy_state())
    assert (turn.choose("a", "?", ["ant"]), turn.number("n", "?", 0, 0), turn.choose_some("s", "?", [])) == (
        "ant",
        0,
        [],
    )


def test_a_form_asks_only_for_what_is_missing_or_no_longer_fits():
    turn = Turn(toy_state(), {"a": 0, "b": 7, "stale": 1})
    question = asked_by(lambda: turn.form("?", [Number(id, id, 0, 3) for id in "abc"]))
    assert [field.id for field in question.fields] == ["b", "c"]
    assert turn.used == {"a": 0}


def test_a_long_form_comes_in_parts_and_nothing_is_asked_twice():
    sizes = []

    def answer(question):
        sizes.append(len(question.fields))
        return {field.id: "1" for field in question.fields}

    turn = Turn(toy_state(), answerer=answer)
    fields = [Number(id, id, 0, 3) for id in "abcdefg"]
    assert turn.form("?", fields) == turn.form("?", fields) == dict.fromkeys("abcdefg", 1)
    assert sizes == [MAX_FIELDS, 2]


def test_recurring_things_get_their_own_ids():
    turn = Turn(toy_state())
    assert [turn.unique(stem) for stem in "aaba"] == ["a", "a#2", "b", "a#3"]


def test_a_missing_value_is_asked_for_and_kept():
    assert asked_by(lambda: Turn(toy_state()).value(WORTH, "Cup")).text == "What is Cup worth?"
    turn = Turn(toy_state(), {"value:prizes.Cup.worth": "0"})
    assert turn.value(WORTH, "Cup") == 0
    assert Turn(turn.state).value(WORTH, "Cup") == 0


def test_a_value_marked_each_time_is_asked_in_every_step():
    state = toy_state({"limit": EACH_TIME})
    assert Turn(state).value_or_none(LIMIT) is None
    assert Turn(state, {"once:limit": 4}).value(LIMIT) == 4
    assert asked_by(lambda: Turn(state).value(LIMIT)).topic == "once"
    with pytest.raises(Illegal):
        Turn(state, {"once:limit": EACH_TIME}).value(LIMIT)


def test_a_decision_is_credited_to_the_line_that_made_it():
    turn = Turn(toy_state())
    assert turn.sieve("R-1", PETS, most("longest", len, rule="R-2")) == "wasp"
    assert turn.sieve("R-1", PETS, least("first", str)) == "ant"
    assert turn.sieve("R-1", PETS[:1], least("first", str)) == "ant"
    assert (turn.decided, turn.tied) == (["R-2", "R-1"], [])


def test_a_tie_is_drawn_among_the_survivors_and_recorded():
    turns = [Turn(toy_state(seed=seed)) for seed in range(20)]
    assert {turn.sieve("R-1", PETS, least("shortest", len)) for turn in turns} == {"ant", "bee"}
    record = turns[0].events[0].sieve
    assert (record.tied, record.settled, turns[0].tied, turns[0].decided) == (["ant", "bee"], "draw", ["R-1"], [])


def test_the_table_may_settle_ties():
    question = asked_by(lambda: Turn(toy_state(ties="table")).sieve("R-1", PETS, least("shortest", len)))
    assert [option.id for option in question.fields[0].options] == ["ant", "bee"]
    assert Turn(toy_state(ties="table"), {question.id: "bee"}).sieve("R-1", PETS, least("shortest", len)) == "bee"


def test_options_with_one_name_are_no_tie_and_no_decision():
    turn = Turn(toy_state(ties="table"))
    assert turn.sieve("R-1", ["ant", "Ant"], name=str.lower) == "ant"
    assert (turn.decided, turn.tied) == ([], [])


def test_a_line_that_leaves_only_alike_options_has_decided():
    turn = Turn(toy_state())
    assert turn.sieve("R-1", ["ant", "ant", "wasp"], least("shortest", len)) == "ant"
    assert (turn.decided, turn.tied) == (["R-1"], [])


@pytest.mark.parametrize("seed", range(5))
def test_explaining_changes_neither_the_choice_nor_the_draws(seed):
    loud, quiet = Turn(toy_state(seed=seed)), Turn(toy_state(seed=seed), explain=False)
    assert loud.sieve("R-1", PETS) == quiet.sieve("R-1", PETS)
    assert (loud.state, quiet.events) == (quiet.state, [])


@pytest.mark.parametrize(("wanted", "chosen", "settled"), [("ant", "ant", "overruled"), ("yak", "wasp", "")])
def test_the_table_may_overrule_with_an_option_that_was_offered(wanted, chosen, settled):
    turn = Turn(toy_state(), {f"{OVERRULE_PREFIX}:R-1:Pet": wanted})
    assert turn.sieve("R-1", PETS, most("longest", len), subject="Pet") == chosen
    assert turn.events[0].sieve.settled == settled


def test_a_turn_that_nobody_reads_keeps_only_its_tagged_events():
    turn = Turn(toy_state(), explain=False)
    turn.do("Move the pet.")
    turn.why("R-1", "It passes over the yak.", tag="skipped:yak")
    assert [event.tag for event in turn.events] == ["skipped:yak"]
