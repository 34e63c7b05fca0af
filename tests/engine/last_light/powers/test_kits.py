"""A seat's kit outlives its step, and must always be that of the cards that the seat has now."""

from engine.last_light.game import GAME
from engine.last_light.rules.turn import Turn
from tests.support.last_light_games import Session

DRIVE = {"techs.Drive.kind": "mod", "techs.Drive.effect": "speed 1"}


def test_a_kit_follows_every_change_of_cards_within_a_step():
    state = Session(values=DRIVE | {"factions.Swift.effect": "speed 2"}).plain().state
    turn, red = Turn(state), state.seat("red")
    assert turn.speed(red, "small") == 1
    red.techs["Drive"] = "small"
    assert turn.speed(red, "small") == 2
    red.lent.append(("Drive", "speed 1"))
    assert turn.speed(red, "small") == 3
    red.faction = "Swift"
    assert turn.speed(red, "small") == 5
    state.pack = state.pack.with_values({"factions.Swift.effect": "none"})
    assert turn.speed(red, "small") == 3
    red.techs["Drive"] = "large"
    assert turn.speed(red, "small") == 1


def test_two_games_with_one_pack_do_not_share_a_seats_kit():
    slow = Session(values=DRIVE).plain().state
    fast = GAME.saves.copy(slow)
    fast.seat("red").techs["Drive"] = "small"
    assert [Turn(state).speed(state.seat("red"), "small") for state in (slow, fast, slow)] == [1, 2, 1]
