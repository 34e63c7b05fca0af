import pickle

from engine.games import GAMES
from engine.last_light.model.state import Seat
from engine.last_light.rules.turn import Turn

PRACTICE = GAMES["last-light"].packs["practice"]


def speeds(effect, place, answers=None, pack=None):
    seat = Seat("red", techs={"Thrusters": place})
    state = GAMES["last-light"].new(pack or PRACTICE.with_values({"techs.Thrusters.effect": effect}), 1, {})
    return [Turn(state, answers).speed(seat, size) for size in ("small", "large")], state.pack


def test_seats_with_one_tech_in_different_places_have_different_kits():
    fitted, pack = speeds("+1 speed", "small")
    assert fitted == [2, 1]
    assert speeds("", "large", pack=pack)[0] == [1, 2]


def test_a_pack_that_has_been_played_can_be_sent_to_another_process():
    _, pack = speeds("+1 speed", "small")
    assert pickle.loads(pickle.dumps(pack)) == pack
