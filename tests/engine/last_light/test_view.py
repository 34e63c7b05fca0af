"""The public view, each human's secrets, and the rule texts."""

import re
from copy import deepcopy
from pathlib import Path

import engine.last_light
from engine.last_light.game import GAME
from tests.support.last_light_games import Session
from tests.support.scripted.table import ScriptedTable

AUTOMA_RULES = {"SET": 7, "DECK": 7, "RES": 7, "MINE": 1, "CON": 4, "TRD": 3, "REF": 3, "MOV": 12, "EXP": 4, "CMB": 3}


def test_the_view_is_the_same_whatever_the_secrets():
    game = Session(humans=2, automas=2)
    while game.state.round < 8:
        game.act()
        other = deepcopy(game.state)
        other.random.seed += 1
        GAME.change_secrets(other)
        assert GAME.view(other) == GAME.view(game.state)


def test_an_automas_hand_is_open_and_a_humans_is_theirs_alone():
    game = Session(humans=2, automas=1).to_first_pick()
    game.pick("mine")
    red, _, white = GAME.view(game.state).seats
    assert (red.hand, white.hand) == (None, tuple(game.seat("white").hand))
    assert red.achievement == white.achievement == ""
    pick, achievement, hand = map(str, GAME.secrets(game.state, "red"))
    assert pick == "You have picked Mine."
    assert f"3 {game.seat().achievement} planets. You hold 0 such planets." in achievement
    assert game.seat().hand[0] in hand
    assert GAME.secrets(game.state, "white") == GAME.secrets(game.state, "nobody") == []


def test_a_box_games_view_claims_no_map_and_no_humans_resources():
    table, state = ScriptedTable(1), GAME.new(GAME.packs["box"], 1, {})
    while command := GAME.follow_up(state):
        state = GAME.step(state, command, answerer=lambda question, state=state: table.answer(state, question)).state
    view = GAME.view(state)
    assert view.arcs == ()
    assert [seat.resources is None for seat in view.seats] == [True, False, False, False]


def test_every_rule_of_the_automa_and_every_rule_cited_has_a_text():
    ids = {rule.id for rule in GAME.rules}
    assert {f"{group}-{number + 1}" for group, count in AUTOMA_RULES.items() for number in range(count)} <= ids
    sources = [file.read_text() for file in Path(engine.last_light.__file__).parent.rglob("*.py")]
    assert {cited for source in sources for cited in re.findall(r'"([A-Z]{3,4}-[A-Z0-9]+)"', source)} <= ids


def test_the_board_shows_that_the_lumos_blockade_both_seats_on_a_tie():
    state = Session(automas=1).plain().state
    state.seats[0].light = state.seats[1].light
    state.seats[0].planets, state.lumos.ships[0].sector = ["Planet 1"], "Planet 1"
    assert GAME.view(state).sectors["Planet 1"].blockaded
