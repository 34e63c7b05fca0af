import pytest

from engine.core.errors import Refused
from engine.core.state import Command
from engine.drillers.game import DRILLERS
from tests.support.drillers import Sitting


@pytest.fixture
def game():
    return Sitting.new().report("barrier")


@pytest.mark.parametrize(
    "typed",
    [
        "take gold sapphire from 3",
        "I took a Gold and a Sapphire from floor 3.",
        "TAKE 1 gold, 1 sapphire",
        "take gold 3\r\ntake sapph floor3",
        "take gold, take sapphire",
        "I take a gold from floor 3, and I take the sapphire from 3",
        "I took my gold; I take the sapphire",
        "took one gold from floor three, one sapphire from 3",
        "take from 3 a gold and a sapphire",
        "take gold x1 and sapphire x 1",
        "took the gold and then took the sapphire",
    ],
)
def test_entries_as_people_type_them(game, typed):
    assert game.report(typed).floor(3) == ""
    assert sorted(game.state.human.minerals) == ["gold", "sapphire"]


def test_entries_apply_in_order_and_a_refused_one_keeps_the_others(game):
    game.report("take emerald from 4; barrier; take emerald from 4; juggle; add 2 rubies to 2")
    assert (game.floor(4), game.floor(2)) == ("gold sapphire", "silver silver ruby ruby")
    first, second = (str(event.text) for event in game.events if event.kind == "refused")
    assert "Floor 4 is still closed" in first
    assert "cannot read “juggle”" in second


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("take ruby from 3", "Floor 3 holds 1 sapphire and 1 gold"),
        ("take 3 silver", "No open floor has 3 silver. Floor 2 holds 2 silver"),
        ("take -1 silver from 2", "count from 1 to 200. Floor 2 holds 2 silver"),
        ("take \u20131 silver from 2", "count from 1 to 200"),
        ("take silver 2", "floor or a count. Write “take silver from 2” or “take 2 silver”"),
        ("add gold 3", "floor or a count"),
        ("corridor -2", "no negative number"),
        ("take gold from 9", "Nothing is mined on floor 9"),
        ("add gold", "Say which floor: 2 or 3"),
        ("add 200 gold to 2", "at most 200"),
        ("corridor 5", "Floor 5 is still closed"),
        ("corridor 2 ruby", "Those left show “1 gold and 1 silver"),
        ("barrier 6", "the next barrier is floor 4's"),
        ("barrier gold", "only a number"),
        ("take jackpot", "No open floor has the Jackpot emerald"),
        ("take jackpot 3", "not there"),
        ("milestone 7", "Say which milestone"),
        (" ; ", "Give 1 to 40 entries"),
    ],
)
def test_an_impossible_entry_says_what_is_there(game, typed, message):
    with pytest.raises(Refused, match=message):
        game.report(typed)


def test_a_stack_and_the_barriers_run_out(game):
    game.report("corridor 2;" * 5 + "barrier;" * 3)
    with pytest.raises(Refused, match=r"(?s)no corridor tiles left.*no barrier is left"):
        game.report("corridor 2; barrier")


def test_the_panel_offers_every_kind_of_a_full_mine_and_nothing_illegal(game):
    game.fix("open", floor=6).report("corridor 6; milestone 2; jackpot 4")
    for floor in range(2, 7):
        game.fix("floor", floor=floor, minerals="3 silver 3 gold 3 sapphire 3 emerald 3 ruby")
    (prompt,) = DRILLERS.prompts(game.state)
    assert len({option.id for option in prompt.menus[1].options}) == len(prompt.menus[1].options) == 25
    for option in (option for menu in prompt.menus for option in menu.options):
        assert Sitting(game.state).report([option.id]).state != game.state


def test_the_panel_points_out_a_milestone_that_the_tiles_reach(game):
    assert "milestone" not in str(DRILLERS.prompts(game.state)[0].text)
    assert "reach milestone 1" in str(DRILLERS.prompts(game.report("corridor 2").state)[0].text)


@pytest.mark.parametrize(
    "command",
    [
        Command("turn"),
        Command("setup"),
        Command("next", "bot"),
        Command("score", "human", {"total": 5}),
        Command("enter", "human", {"kind": "steal"}),
        Command("enter", "human", {"kind": "take", "minerals": 7}),
        Command("report", "human", {"chosen": {"a": 1}}),
        Command("fix", "human"),
    ],
)
def test_a_command_out_of_place_is_refused(game, command):
    with pytest.raises(Refused):
        game.run(command)


@pytest.mark.parametrize(
    ("typed", "taken"),
    [
        ("took two silver", ["silver", "silver"]),
        ("take 1 silver from 2 and a gold from 3", ["silver", "gold"]),
        ("Take a silver from floor 2, and 1 gold from 3.", ["silver", "gold"]),
        ("take silver from 2 1 gold from 3", ["silver", "gold"]),
        ("take silver 1", ["silver"]),
    ],
)
def test_counts_in_words_and_several_floors_in_one_entry(game, typed, taken):
    assert game.report(typed).state.human.minerals == taken
    assert not [event for event in game.events if event.kind == "refused"]


def test_a_choice_in_the_list_takes_as_many_as_it_says(game):
    options = {str(option.label): option.id for option in DRILLERS.prompts(game.state)[0].menus[1].options}
    assert Sitting(game.state).report([options["Floor 2: 1 silver"]]).state.human.minerals == ["silver"]
    assert game.report([options["Floor 2: 2 silver"]]).state.human.minerals == ["silver", "silver"]
