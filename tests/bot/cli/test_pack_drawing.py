"""`automa pack check --draw`."""

from importlib.resources import files

import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.cli import app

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
