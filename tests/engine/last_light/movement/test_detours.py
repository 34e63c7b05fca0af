"""Our rulings against absurd moves."""

from pathlib import Path

import pytest

from tests.support.last_light_games import Played
from tests.support.positions import faults

POSITIONS = Path(__file__).parents[3] / "positions" / "last-light"
BOARD = """
links = ["P Q", "Q X"]
[sectors]
P = { depth = 2, planet = "jade" }
Q = { depth = 1, planet = "rust" }
[seats.red]
"""


@pytest.mark.parametrize(
    ("name", "setting"),
    [
        ("move-helper-comes", "helpers_must_come = false"),
        ("move-no-turning-back", "turns_back = true"),
        ("move-no-trading-places", "trades_places = true"),
        ("move-no-needless-relief", "trades_places = true"),
        ("powers-link-warp-outgunned", "warp_avoids_defeat = false"),
    ],
)
def test_each_position_turns_on_its_ruling(name, setting):
    variant = f'\n[variant]\nname = "other"\n[variant.settings]\n{setting}\n'
    found = faults((POSITIONS / f"{name}.toml").read_bytes() + variant.encode())
    assert any(fault.startswith("seats.red.ships") for fault in found)


@pytest.mark.parametrize(
    ("seats", "came_from"),
    [
        ("ships = { P = 'small' }", {"Q": ["P"]}),
        ("ships = { X = 'small' }", {}),
        ("ships = { P = 'small' }\n[seats.blue]\nships = { Q = 'small' }", {}),
        ("ships = { Q = 'small' }\ncame_from = { Q = 'P' }", {}),
    ],
)
def test_only_a_quiet_move_from_a_place_is_remembered_and_for_one_command(seats, came_from):
    assert Played("move", BOARD + seats).red.came_from == came_from


@pytest.mark.parametrize(("blue", "stop"), [("ships = { P = 'small' }", "P"), ("planets = 'P'", "Q")])
def test_a_ship_turns_back_to_attack_ships_but_not_to_bombard(blue, stop):
    seats = f"ships = {{ Q = 'large' }}\ncame_from = {{ Q = 'P' }}\n[seats.blue]\n{blue}"
    assert Played("move", BOARD + seats).red.ships[0].sector == stop
