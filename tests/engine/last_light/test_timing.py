"""What may happen only between actions: a human's powers, and Lumos changing side."""

import pytest

from engine.last_light.model.pieces import CARDS
from engine.last_light.model.state import Ship
from tests.support.last_light_games import Session

POWER = "Exhaust Star Lantern"


def with_a_power():
    game = Session(automas=2).plain()
    game.seat().techs = {"Star Lantern": "civilization"}
    return game


@pytest.mark.parametrize("card", CARDS)
def test_a_human_may_use_a_power_before_and_after_an_action_and_never_within_it(card):
    game = with_a_power()
    game.pick(card)
    assert POWER in game.labels()
    assert f"before your {card.capitalize()}" in str(game.prompt().text)
    game.press("Go on")
    while game.state.agenda[0].kind != "powers":
        assert POWER not in game.labels()
        game.act()
    assert (game.labels(), game.state.round) == (["Go on", POWER], 1)


def test_one_press_waives_both_chances():
    game = with_a_power()
    game.pick("mine")
    game.press("Not this round")
    assert (game.state.agenda[0].kind, game.seat().exhausted) == ("pick", [])


def test_a_power_that_refresh_readies_can_be_used_at_once():
    game = with_a_power()
    game.pick("refresh")
    game.press(POWER)
    game.press(POWER)
    assert (game.seat().light, game.seat().exhausted) == (2, ["Star Lantern"])


def test_lumos_keeps_its_side_until_the_command_is_over():
    game = Session(automas=1, values={"tokens.space.inner": ["gain 1 light"]}).plain()
    red, blue = game.state.seats
    blue.light, blue.deck, blue.ships = 1, ["mine"], [Ship("small", "Centre")]
    red.ships = [Ship("small", "Inner 1")]
    game.pick("command")
    game.press("All the rest stay")
    assert game.seat().light == game.seat("blue").light
    assert "Lumos rolls" in game.text
    assert game.state.lumos_side() is None
