import pytest

from engine.core.asides import Standstill, with_asides
from engine.core.errors import Refused
from engine.core.state import SET_VALUE, Command
from engine.drillers.game import DRILLERS
from tests.support.drillers import Sitting


@pytest.fixture
def game():
    return Sitting.new()


def test_the_mine(game):
    game.fix("open", floor=4).fix("floor", floor=4, minerals="2 Rubies", jackpot=True)
    game.fix("stack", floor=4, tiles="2 gold, silver").fix("mech", floor=4)
    floor = game.after["floors"]["4"]
    assert (floor["minerals"], sorted(floor["corridors"]), floor["jackpot"]) == (
        "ruby ruby",
        ["gold gold", "silver"],
        True,
    )
    with pytest.raises(Refused, match="mech is on floor 4"):
        game.fix("open", floor=3)
    assert list(game.fix("mech", floor=0).fix("open", floor=3).after["floors"]) == ["2", "3"]


def test_the_bots_track_is_laid_out_in_slots(game):
    game.fix("track", slots="gold ruby silver 11 emerald", buffer="gold")
    assert game.bot["slots"][:3] == ["ruby", "silver gold", "emerald"]
    assert (game.bot["buffer"], game.bot["overflow"]) == ("gold", "emerald")


def test_corrected_tiles_win_the_milestones_that_they_reach(game):
    game.fix("tiles", side="bot", tiles="Barrier 3 corridor 2")
    assert (game.bot["milestones"], game.bot["slots"]) == ([1], ["ruby"])
    game.fix("milestone", number=1, holder="human")
    assert (game.bot["milestones"], game.state.human.milestones) == ([], [1])


def test_the_humans_side_fills_in_the_score_form(game):
    game.fix("tiles", side="human", tiles="barrier 3").fix("haul", minerals="2 ruby").fix("ending", turns=0)
    assert game.send("score", form=True).state.human.score == 22


def test_an_ending_can_be_called_off(game):
    game.with_tiles().report("complete").send("next")
    with pytest.raises(Refused, match="last turn is over"):
        game.report("barrier")
    game.fix("milestone", number=4, holder="nobody").fix("ending")
    assert (game.state.phase, game.after["ending"]) == ("human", False)


def test_deck_difficulty_and_shop(game):
    game.fix("deck", cards="6, 6").fix("difficulty", stars=4).send("shop", prices="9 2")
    assert "6 drills" in game.send("next").text
    assert game.state.shop[:1] == [2]
    assert game.send("shop", prices="Off").state.shop is None


@pytest.mark.parametrize(
    ("fact", "given"),
    [
        ("floor", {"floor": 2}),
        ("floor", {"floor": 3, "minerals": "gold"}),
        ("floor", {"floor": 2, "minerals": "-2 gold"}),
        ("mech", {"floor": 5}),
        ("track", {}),
        ("track", {"slots": "gold"}),
        ("track", {"buffer": "ruby"}),
        ("tiles", {"side": "bot", "tiles": "barrier 2"}),
        ("deck", {"cards": "99"}),
        ("ending", {"turns": 9}),
        ("weather", {}),
    ],
)
def test_a_correction_that_cannot_be_true(game, fact, given):
    with pytest.raises(Refused):
        game.fix(fact, **given)


def test_corrected_columns_move_minerals_between_track_and_overflow(game):
    game.fix("track", slots="ruby gold gold emerald")
    assert game.send(SET_VALUE, key="boards.1.columns", value="1").bot["overflow"] == "gold gold emerald"
    assert game.send(SET_VALUE, key="boards.1.columns", value="2 2").bot["slots"] == ["ruby", "gold gold", "emerald"]


def test_a_corrected_deck_or_stack_leaves_out_what_has_come_up():
    game = Sitting.new(deck="table").report("corridor 2").send("next", {"card": "0"})
    assert game.send(SET_VALUE, key="deck", value="0 3 3").bot["deck"] == [3, 3]
    game.send(SET_VALUE, key="floors.2.tiles", value="silver gold; ruby")
    assert game.after["floors"]["2"]["corridors"] == ["ruby"]


def test_a_forgotten_base_value_is_the_shipped_one_again(game):
    game.fix("track", slots="ruby").send(SET_VALUE, key="minerals.ruby", value=9)
    assert game.bot["score"] == 9
    assert game.send(SET_VALUE, key="minerals.ruby").bot["score"] == 6


@pytest.mark.parametrize("form", [False, True])
def test_a_track_that_is_corrected_at_the_score_question_decides_the_winner(game, form):
    game.fix("haul", minerals="1 ruby").fix("ending", turns=0)
    score = Command("score", "human", {"form": form})
    correction = Command("fix", "human", {"fact": "track", "slots": "ruby ruby ruby"})
    aside = Standstill(DRILLERS, game.state, score, {}).place(correction, {})
    if not aside:
        game.run(correction)
    game.run(score, {"score:total": 6} | (with_asides({}, [aside]) if aside else {}))
    assert DRILLERS.standing(game.state).winners == ("bot",)
    assert "The bot scores 18 points" in [str(event.text) for event in game.events]
