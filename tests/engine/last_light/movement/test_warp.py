"""RES-7."""

import pytest

from engine.core.events import visible
from engine.core.telling import transcript
from engine.last_light.rules.movement.warp import link_warp
from engine.last_light.rules.turn import Turn
from tests.support.last_light_games import Played, fleet

BOARD = """
links = ["J X", "P Y", "O Z"]
[sectors]
C = { depth = 0 }
J = { depth = 1, planet = "jade" }
P = { depth = 1, planet = "rust" }
O = { depth = 2, planet = "rust" }
"""


def warp(red, blue=""):
    techs = 'techs = { "Link Warp" = "civilization" }'
    return Played("powers", f"{BOARD}[seats.red]\n{techs}\n{red}\n[seats.blue]\n{blue}")


@pytest.mark.parametrize(
    ("red", "blue", "expected"),
    [
        ("planets = 'O'", "ships = { O = 'small', X = 'small' }", "O"),
        ("achievement = 'jade'", "ships = { Y = 'small', Z = 'small' }", "P"),
        ("achievement = 'jade'\nachieved = true", "", "J"),
    ],
)
def test_priorities(red, blue, expected):
    played = warp(f"ships = {{ red-home = 'small' }}\n{red}", blue)
    assert fleet(played.red) == [(expected, "small", 0)]
    assert "RES-7" in played.cites


def test_it_leaves_defenders_and_the_centre_alone_and_takes_the_deepest_of_the_biggest():
    red = "planets = 'O'\nships = { C = 'large', O = 'large', X = 'medium', red-home = 'medium small' }"
    (move,) = warp(red, "ships = { O = 'small' }").state.moves
    assert (move.size, move.origin, move.destination) == ("medium", "red-home", "O")


def test_it_waits_on_a_best_planet_and_with_no_ship():
    assert warp("ships = { P = 'large', red-home = 'small' }").red.exhausted == []
    assert warp("ships = { C = 'large' }").red.exhausted == []


def test_equal_planets_are_a_tie():
    assert warp("ships = { red-home = 'small' }").tie == ["J", "P"]


def test_a_secret_colour_stays_out_of_the_explanation():
    state = Played("mine", f"{BOARD}[seats.red]\nachievement = 'jade'\nships = {{ red-home = 'small' }}").state
    state.seat("red").shown = False
    turn = Turn(state)
    assert link_warp(turn, state.seat("red"), "Link Warp")
    assert "colour" in "\n".join(transcript(turn.events, why=True))
    assert "colour" not in "\n".join(transcript(visible(turn.events), why=True))
