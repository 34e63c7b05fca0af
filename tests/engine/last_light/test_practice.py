"""What a player of a practice game is told, and can see of their position."""

import re

import pytest

from engine.core.events import blocks, visible
from engine.core.telling import instructions
from engine.last_light.game import GAME
from engine.last_light.model.state import Ship
from tests.support.last_light_games import Session, fleet

ORDER = re.compile(r"\d+\. |(Move|Build|Put|Place|Take|Gain|Give|Turn|Trade|Destroy|Discard|Exhaust|Repair|Flip) ")


def told(game):
    told_blocks = blocks(visible(game.events))
    return [line for block in told_blocks for line in instructions(block, numbered=game.state.has_table)]


def advice(game, seat="red"):
    return [str(line) for line in GAME.advice(game.state, game.prompt(seat))]


def alone(**options):
    """Only humans, so that no automa disturbs the position."""
    return Session(**{"humans": 3, "automas": 0, "detail": "brief"} | options).plain()


def play(game, card):
    for seat in game.state.seats:
        game.pick(card if seat.id == "red" else "mine", seat.id)


@pytest.mark.parametrize("detail", ["brief", "full"])
@pytest.mark.parametrize("automas", [1, 3])
def test_a_whole_game_gives_no_order(detail, automas):
    game = Session(automas=automas, detail=detail, difficulty="hard")
    while not game.state.winners:
        game.act()
    assert [line for line in told(game) if ORDER.match(line)] == []
    assert any(line.startswith("Blue moves ") for line in told(game))


def test_a_box_game_is_given_orders():
    state = GAME.new(GAME.packs["box"], 1, {})
    events = GAME.step(state, GAME.follow_up(state)).events
    assert instructions(blocks(events)[0])[0].startswith("1. Set up the board")


def test_the_pick_comes_with_the_board_and_what_each_card_would_give():
    game = Session().plain()
    red = game.seat()
    red.colony, red.planets, red.ships = ["grey", "grey"], ["Planet 3"], [Ship("small", "Planet 1")]
    game.state.sectors["Planet 3"].yields = ["light"]
    game.seat("blue").ships = [Ship("small", "Planet 3")]
    red.techs = {"Drone Works": "civilization"}
    assert game.prompt().board
    assert {
        "Red holds 1 grey.",
        "Mine: Gain 2 grey and 1 light.",
        "Construct: Build small ships. Place an extractor on Planet 1. Drone Works acts too.",
        "Refresh: Planet 3 pays no light, since an enemy ship blockades it.",
    } <= set(advice(game))
    game.seat("blue").ships = []
    assert "Refresh: Gain 1 light." in advice(game)


def test_a_refresh_says_why_it_paid_nothing():
    game = alone()
    game.seat().planets, game.seat("blue").ships = ["Planet 3"], [Ship("small", "Planet 3")]
    game.state.sectors["Planet 3"].yields = ["grey"]
    play(game, "refresh")
    assert "Planet 3 pays no light, since an enemy ship blockades it." in told(game)


def test_a_shared_pick_shows_everybody_their_cards_and_nobody_a_secret():
    game = Session(humans=2, automas=1).to_first_pick()
    before = advice(game)
    assert sum(line.startswith("Research: ") for line in before) == 2
    game.pick("mine")
    GAME.change_secrets(game.state)
    assert advice(game, "blue") == before


def commanding(*ships, **techs):
    game = alone()
    game.seat().ships, game.seat().techs = list(ships), {name.replace("_", " "): at for name, at in techs.items()}
    for sector in game.state.sectors.values():
        sector.token = False
    play(game, "command")
    return game


def test_a_stack_moves_in_one_choice_at_the_pace_of_its_slowest_ship():
    ships = Ship("small", "Centre"), Ship("small", "red-home"), Ship("medium", "Centre", 1), Ship("small", "Centre")
    game = commanding(*ships, Ion_Wake="small")
    together, singly = game.prompt().menus
    assert (
        str(game.prompt().text) == "Red, where do you move 1 medium ship with 1 damage and 2 small ships from Centre?"
    )
    assert "Red's small ships: health 1, 1 die, speed 2 (+1 from Ion Wake)." in advice(game)
    assert {one.id for one in together.options} < {one.id for one in singly.options}
    assert GAME.view(game.state).mover.reach == tuple(one.id for one in singly.options)
    mover = GAME.view(game.state).mover
    assert sorted(ship.size for ship in (mover.ship, *mover.others)) == ["medium", "small", "small"]
    game.send("move_stack", chosen=["Inner 1"])
    assert [one[0] for one in fleet(game.seat())] == ["Inner 1"] * 3 + ["red-home"]
    assert "Red moves 1 medium ship from Centre to Inner 1." in told(game)
    assert str(game.prompt().text) == "Red, where do you move 1 small ship from Red's home?"


def test_a_stack_stays_in_one_press():
    game = commanding(Ship("small", "Centre"), Ship("large", "red-home"), Ship("small", "Centre"))
    game.press("All 2 stay")
    assert "large ship" in str(game.prompt().text)
    game.press("It stays")
    assert game.state.agenda[0].kind == "pick"


def test_a_ship_that_lives_says_why():
    game = alone(table={"target:red:Centre": "blue medium 4"}, values={"die": ["hit"] * 6})
    blue = game.seat("blue")
    game.seat().ships, blue.ships = [Ship("large", "Centre")], [Ship("medium", "Centre"), Ship("small", "Centre")]
    blue.faction, blue.techs = "Iron Tide", {"Slag Armour": "medium"}
    play(game, "command")
    game.press("It stays")
    health = "health 4 (+1 from Iron Tide, +1 from Slag Armour)"
    assert f"Blue's medium ships have {health}." in str(game.asked[-1].text)
    assert "Blue's medium ship takes 3 damage. It has 1 health left." in told(game)


def test_the_question_about_a_tech_names_it_and_keeps_its_stored_key():
    game = alone()
    game.seat().hand = ["Ion Wake"]
    play(game, "research")
    game.send("discard", chosen=["0"])
    game.press("Ion Wake")
    assert str(game.asked[-1].text).startswith(
        "Which ships get Ion Wake?\nIts owner's ships have +1 speed.\nYour small"
    )
    assert game.asked[-1].id == "red:Which ships get it?"


def test_the_achievements_terms_come_with_the_choice_and_stay_in_the_secrets():
    game = Session()
    game.act()
    assert "3 light for extractors on 3 planets of one colour" in str(game.prompt().text)
    game.press("Jade")
    assert any("3 jade planets. You hold 0" in str(line) for line in GAME.secrets(game.state, "red"))


def test_the_side_of_the_lumos_is_said_at_each_pick_and_when_it_changes():
    game = alone(humans=2)
    game.seat().light = game.seat("blue").light = 0
    assert advice(game)[0] == "Light is level, so the Lumos side with nobody, and blockade both seats."
    game.seat().planets, game.state.sectors["Planet 1"].yields = ["Planet 1"], ["light"]
    play(game, "mine")
    assert told(game).count("The Lumos side with Blue, who has less light.") == 1
    assert advice(game)[0] == "The Lumos side with Blue, who has less light."


def test_arrows_are_of_the_round_just_played():
    game = commanding(Ship("small", "Centre"))
    game.press("Inner 1")
    assert len(GAME.view(game.state).moves) == 1
    for seat in game.state.seats:
        game.pick("refresh" if seat.id != "red" else "mine", seat.id)
    assert GAME.view(game.state).moves == ()
