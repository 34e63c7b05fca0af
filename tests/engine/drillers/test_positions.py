import pytest

from engine.core.errors import Refused
from engine.core.positions import decide, read_position
from engine.games import find_game


def decided(tables, step="turn"):
    return decide(read_position(f'game = "drillers"\nstep = "{step}"\n{tables}'.encode(), find_game))


def test_after_writes_out_every_field():
    after = decided('board.rows = { 1 = ["0", "2 move"] }\nfloors.3.jackpot = true').after
    assert (after["board"]["columns"], after["board"]["priorities"]) == ([4, 4], ["silver"])
    assert after["board"]["rows"]["1"] == ["0", "2 move"]
    assert after["floors"] == {
        "2": {"minerals": "", "corridors": [], "jackpot": False},
        "3": {"minerals": "", "corridors": [], "jackpot": True},
    }
    assert (after["human"], after["shop"], after["ending"]) == ({"milestones": []}, "", False)


def test_a_floor_opened_in_a_position_has_no_corridors():
    after = decided('board = { priorities = ["barrier", "corridor"], rows.1 = ["5", "5"] }').after
    assert (after["bot"]["tiles"], after["floors"]["3"]["corridors"]) == (["barrier 3"], [])


def test_the_humans_completed_track_is_an_ending():
    assert decided("human.milestones = [4]").after["ending"] is True


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ("bot.floor = 4", "line 3, bot.floor: The mech is on"),
        ('bot.slots = ["gold"]', "A slot holds"),
        ('board.columns = [1]\nbot.slots = ["ruby", "ruby"]', "only 1 slots"),
        ("bot.milestones = [1]\nhuman.milestones = [1]", "Only one side"),
        ('floors.7.minerals = "gold"', "from 2 to 6"),
        ('floors.2.minerls = "gold"', "Did you mean minerals"),
        ("bot.deck = [3]", "boards.1.fuel.3.column.1"),
        ('pack = "box"', "boards.1.priorities"),
    ],
)
def test_a_faulty_position_names_the_fault(tables, message):
    with pytest.raises(Refused, match=message):
        decided(tables)


def test_there_is_one_step():
    with pytest.raises(Refused, match="one step: turn"):
        decided("", "reveal")
