from engine.last_light.cards.kinds.changes import Dice
from engine.last_light.game import GAME
from engine.last_light.model.pieces import MAX_RESOURCES
from engine.last_light.rules.kit import MAX_BONUS
from engine.last_light.rules.powers.acting import MAX_EFFECTS
from engine.last_light.rules.turn import Turn
from tests.support.extremes import battle
from tests.support.last_light_games import Session


def commanded(state):
    session = Session(humans=0, automas=len(state.seats))
    session.state, session.events = state, []
    session.act()
    return session


def test_a_card_that_sets_off_thousands_of_trades_stops_at_the_limit_and_is_named():
    session = commanded(battle(seats=3))
    assert sum(bool(event.sieve) and event.sieve.rule == "TRD-2" for event in session.events) <= 3 * (MAX_EFFECTS + 25)
    assert sum("60 effects at once, so I stop at Runaway" in str(event.text) for event in session.events) == 3


def test_a_card_that_acts_again_and_again_is_stopped_and_named():
    session = commanded(battle("dice 9; symbol: gain 1 grey", seats=3))
    assert sum("Runaway has acted 30 times" in str(event.text) for event in session.events) == 3


def test_ninety_extra_dice_count_as_the_limit():
    state = battle(seats=3)
    assert Turn(state).bonus(state.seats[0], Dice, "small") == MAX_BONUS


def test_runaway_gains_leave_a_game_that_can_be_imported():
    state = commanded(battle("dice 9; symbol: gain 99 grey", seats=3)).state
    assert {len(seat.resources) for seat in state.seats} == {MAX_RESOURCES}
    assert GAME.saves.audit(state) == []
