"""`automa pack check --draw`."""

import re
from importlib.resources import files

import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.cli import app
from tests.support.reporting import automa

PACKS = files("engine.last_light") / "packs"
ODD_MAP = """
game = "last-light"
[maps.2]
homes = ["West Dock", "East Dock"]
bands = [{ ring = "inner", sectors = ["Nébuleuse du Nord", "asteroid: 20", "Far Reach", "Vega"] }]
extra = { "West Dock" = "fixed", "East Dock" = "fixed" }
links = [["west dock", "Vega"], ["East Dock", "Far Reach"]]
planets = { Vega = "ask" }
"""


def check(*arguments):
    return CliRunner().invoke(app, ["pack", "check", *map(str, arguments)])


def test_each_map_and_rotation_can_be_drawn(tmp_path):
    drawn = set()
    for options in ([], ["--seats", 2], ["--seats", 2, "--rotations", 1]):
        assert check(PACKS / "practice.toml", "--draw", tmp_path / "map.png", *options).exit_code == 0
        drawn.add(Image.open(tmp_path / "map.png").tobytes())
    assert len(drawn) == 3


def test_sectors_in_no_band_are_drawn_below_the_rings(tmp_path):
    (tmp_path / "odd.toml").write_text(ODD_MAP, encoding="utf-8")
    assert check(tmp_path / "odd.toml", "--draw", tmp_path / "map.png").exit_code == 0
    width, height = Image.open(tmp_path / "map.png").size
    assert height > width


@pytest.mark.parametrize(
    ("pack", "file", "options", "said"),
    [
        ("box", "map.png", [], "holds no map"),
        ("practice", "map.png", ["--seats", 6], "maps for 2, 3 and 4 seats, not for 6"),
        ("practice", "no/folder.png", [], "Cannot write"),
    ],
)
def test_what_cannot_be_drawn_gets_one_line(tmp_path, pack, file, options, said):
    result = check(PACKS / f"{pack}.toml", "--draw", tmp_path / file, *options)
    assert result.exit_code == 2
    assert said in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_boards_missing_cells_are_among_what_is_left_to_ask(tmp_path):
    def left_to_ask(text):
        (file := tmp_path / "pack.toml").write_text(
            f'game = "drillers"\ndeck = [0, 1]\nboards.1.columns = [4, 4]\n{text}'
        )
        return int(re.search(r"(\d+) left to ask", automa("pack", "check", file)[1])[1])

    assert left_to_ask("") == left_to_ask('boards.1.grid = ["0: 1, 2", "1: 2, 3"]') + 4
