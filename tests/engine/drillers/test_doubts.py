"""Reports that cannot be or are unlikely, and what a correction leaves standing."""

import pytest

from engine.core.errors import Refused
from engine.core.state import Command
from engine.drillers.game import DRILLERS
from tests.support.drillers import Sitting


@pytest.fixture
def game():
    return Sitting.new()


def offered(game):
    return [option.id for option in DRILLERS.prompts(game.state)[0].menus[0].options]


@pytest.mark.parametrize("typed", ["milestone 1", "milestone 3", "track complete"])
def test_a_milestone_with_no_tiles_is_refused_and_not_offered(game, typed):
    with pytest.raises(Refused, match="those that you told me of are worth 0"):
        game.report(typed)
    assert not [entry for entry in offered(game) if "milestone" in entry]


@pytest.mark.parametrize(("answer", "held"), [("yes", [1]), ("no", [])])
def test_a_milestone_that_the_tiles_nearly_reach_is_confirmed(game, answer, held):
    command = Command("report", "human", {"chosen": "barrier; milestone 1"})
    question = DRILLERS.step(game.state, command).question
    assert "needs tiles worth 5 drills, and those that you told me of are worth 3" in str(question.text)
    state = game.run(command, {question.id: answer}).state
    assert (state.human.milestones, state.deepest) == (held, 3)


def test_a_milestone_that_the_tiles_reach_asks_nothing(game):
    assert game.report("barrier; corridor 2; milestone 1").state.human.milestones == [1]
    assert not game.questions


def test_jackpot_comes_up_once_even_after_its_emerald_is_taken(game):
    game.report("barrier; jackpot; barrier; take jackpot")
    for floor in (3, 4):
        with pytest.raises(Refused, match="already come up, on floor 3"):
            game.report(f"jackpot {floor}")
    assert not [entry for entry in offered(game) if "jackpot" in entry]


def test_a_corrected_jackpot_moves(game):
    game.report("barrier; jackpot; barrier").fix("floor", floor=4, jackpot=True)
    assert [floor.jackpot for floor in game.state.floors] == [False, False, True]
    assert "leaves floor 3" in game.text


def test_a_shop_cannot_overflow_and_a_gap_is_confirmed(game):
    with pytest.raises(Refused, match="15 prices, and there is room for 8"):
        game.send("shop", prices="3 " * 15)
    assert game.send("shop", prices="3 " * 8).state.shop == [3] * 8
    assert not game.questions
    for prices, doubt in (("4 " * 7, "7 prices for 8 cards"), ("4 " * 7 + "45", "45 is above")):
        command = Command("shop", "human", {"prices": prices})
        question = DRILLERS.step(game.state, command).question
        assert doubt in str(question.text)
        assert game.run(command, {question.id: "no"}).state.shop == [3] * 8


def test_a_short_refill_that_was_a_slip_is_asked_again():
    game = Sitting.new("box")
    game.state.shop, game.state.refill_due = [1] * 6, True
    game.go_on({"shop:dealt": "5", "sure:prices 5": "no", "shop:dealt#2": "5 6"})
    assert game.state.shop[-2:] == [5, 6]


def test_a_heap_of_added_minerals_is_confirmed(game):
    assert game.send("report", {"sure:add 22": "no"}, chosen="add 22 gold").floor(2) == "silver silver"


def test_a_correction_says_what_it_leaves_standing(game):
    game.fix("open", floor=6).fix("tiles", side="bot", tiles="corridor 6, " * 5)
    game.fix("tiles", side="bot", tiles="corridor 6")
    assert "The end is still triggered" in game.text
    assert [f"still holds milestone {number}" in game.text for number in (1, 2, 3, 4)] == [False, True, True, True]
    assert "token for a completed track is still taken" in game.fix("ending").text
    assert "Floor 6 is closed, but a tile of it" in game.fix("open", floor=5).text
    assert "still" not in game.fix("haul", minerals="ruby").text


def test_a_track_cannot_hold_a_barrier_twice(game):
    with pytest.raises(Refused, match="box has only 1 of “barrier 3”"):
        game.fix("tiles", side="human", tiles="barrier 3, barrier 3")


def test_a_signed_correction_changes_what_is_there(game):
    assert game.fix("floor", floor=2, minerals="+2 gold –1 silver").floor(2) == "silver gold gold"
    assert game.fix("track", slots="silver + gold, ruby").fix("track", slots="+1 emerald").bot["slots"] == [
        "silver gold",
        "ruby",
        "emerald",
    ]


def test_a_list_that_cannot_be_changed_in_part_takes_no_sign(game):
    for fact, given in (("deck", {"cards": "+1"}), ("stack", {"floor": 2, "tiles": "+2 gold"})):
        with pytest.raises(Refused, match="no sign"):
            game.fix(fact, **given)
    with pytest.raises(Refused, match="no sign"):
        game.send("shop", prices="+3")
