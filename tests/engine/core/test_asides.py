"""A report made at a step's question, in a game of coins."""

import pytest

from engine.core.asides import ASIDES, MAX_ASIDES, Standstill, with_asides
from engine.core.errors import Refused
from engine.core.state import Command
from engine.core.telling import transcript
from tests.support.toy import Toy, toy_state

PLAY = Command("play")


class Coins(Toy):
    def play(self, turn, command):
        state = turn.state
        if command.name == "set":
            turn.begin("", "Correction")
            state.coins = command.args["coins"]
            turn.note(f"Coins: {state.coins}.")
            return
        if command.name == "count":
            if (count := turn.number("count", "How many coins have you?", 0, 9)) != state.coins:
                turn.note(f"You now have {count}.")
            state.coins = count
            turn.number("token 0", "Which token?", 0, 1)
            return
        turn.begin("robot", "The robot plays", automa=True)
        state.coins = turn.number("count", "How many coins have you?", 0, 9)
        for number in range(2):
            state.coins += 1
            turn.do("Take a coin.")
            turn.number(f"token {number}", "Which token?", 0, 1)

    def follow_up(self, state):
        return None


COINS = Coins()


def corrected(answers, coins, command=PLAY):
    step = Standstill(COINS, toy_state(), command, answers)
    return with_asides(answers, [*step.earlier, step.place(Command("set", args={"coins": coins}), {})])


def test_a_correction_is_not_overwritten_by_an_earlier_answer():
    done = COINS.step(toy_state(), PLAY, corrected({"count": 3}, 7) | {"token 0": 0, "token 1": 0})
    assert done.state.coins == 8
    assert transcript(done.events) == ["The robot plays", "  1. Take a coin.", "  Coins: 7.", "  2. Take a coin."]
    assert COINS.step(toy_state(), PLAY, done.answers) == done


def test_nor_by_an_answer_that_changed_nothing_at_the_time():
    answers = corrected({"count": 0}, 7, Command("count"))
    assert COINS.step(toy_state(), Command("count"), answers | {"token 0": 0}).state.coins == 7


def test_the_later_of_two_corrections_holds():
    answers = corrected(corrected({"count": 3}, 7), 5)
    assert COINS.step(toy_state(), PLAY, answers | {"token 0": 0, "token 1": 0}).state.coins == 6


def test_an_instruction_repeated_after_a_question_leaves_the_shown_one_as_it_was():
    first, second = (COINS.step(toy_state(), PLAY, {"count": 0} | more).events for more in ({}, {"token 0": 0}))
    assert transcript(second) == [*transcript(first), "  2. Take a coin."]


@pytest.mark.parametrize("stored", ["words", [{"shown": 1}], corrected({"count": 3}, 7)[ASIDES] * (MAX_ASIDES + 1)])
def test_reports_from_a_file_that_are_damaged_or_too_many_are_refused(stored):
    with pytest.raises(Refused):
        COINS.step(toy_state(), PLAY, {ASIDES: stored})
