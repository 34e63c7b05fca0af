"""What the expert plays, and what it says of it."""

import re

import pytest

from engine.core.decisions import decisions
from tests.support.last_light_games import Played, Session, fleet

BOARD = """
links = ["red-home A B C", "B R", "B X"]
[sectors]
A = { depth = 2, planet = "jade" }
B = { depth = 1 }
C = { depth = 0 }
R = { depth = 2, planet = "rust" }
S = { depth = 3, planet = "rust" }
[seats.red]
difficulty = "expert"
"""


def expert(step, red, blue="", **values):
    return Played(step, f"{BOARD}{red}\n[seats.blue]\n{blue}", **values)


@pytest.mark.parametrize(
    ("red", "card"),
    [
        ("ships = { red-home = 'small' }", "command"),
        ("ships = { A = 'small' }", "construct"),
        ("planets = 'A'\ndeck = ['research', 'trade', 'mine']", "mine"),
        ("planets = 'A'\ndiscard = ['mine', 'construct', 'command']", "refresh"),
        ("ships = { R = 'small' }\nplanets = 'A'\nlight = 19", "refresh"),
    ],
)
def test_it_plays_the_card_that_is_worth_most(red, card):
    assert expert("reveal", red).red.card == card


def test_it_reads_from_the_pack_when_planets_pay():
    red = "ships = { R = 'small' }\nplanets = 'A'\nlight = 19"
    assert expert("reveal", red, planet_light__when="rotation").red.card != "refresh"


def test_why_gives_its_reasons_in_light_and_marked_as_ours():
    played = expert("reveal", "ships = { A = 'small' }\nresources = 'orange'")
    (said,) = decisions(played.events)
    assert said.rulings == ("OPT-EXPERT",)
    assert re.match(r"Red plays Construct\. It reckons Construct to be worth [\d.]+ light, for ", str(said.text))
    assert "an extractor on a planet" in str(said.text)
    assert "1 new ship" in str(said.text)
    assert "Mine to be worth" in played.text


@pytest.mark.parametrize(
    ("red", "blue", "stop"),
    [
        ("", "ships = { X = 'small' }", "C"),
        ("planets = 'A'", "ships = { A = 'small' }", "A"),
        ("", "planets = 'R'\nships = { R = 'small' }", "C"),
        ("", "planets = 'R'\nships = { R = 'small' }\nlight = 19", "R"),
    ],
)
def test_it_fights_only_for_its_planets_or_those_of_a_leader(red, blue, stop):
    played = expert("move", f"ships = {{ B = 'large', S = 'small' }}\n{red}", blue)
    assert fleet(played.red) == sorted([(stop, "large", 0), ("S", "small", 0)])


def test_its_ships_stay_in_the_centre():
    played = expert("move", "ships = { C = 'large' }\nachievement = 'jade'", "ships = { B = 'small' }")
    assert fleet(played.red) == [("C", "large", 0)]


@pytest.mark.parametrize("difficulty", ["expert", "hard"])
def test_the_set_up_says_that_it_is_ours(difficulty):
    assert ("our own opponent" in Session(difficulty=difficulty).text) == (difficulty == "expert")
