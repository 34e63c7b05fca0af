import json
from pathlib import Path

import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.cli import app
from tests.support import reporting
from tests.support.reporting import file_report


def automa(line, *more):
    return CliRunner().invoke(app, [*line.split(), *map(str, more)])


def result_of(line):
    result = automa(f"{line} --jobs 1 --json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, change in (("greedy", "free_pickups = 3"), ("reset", "reset_minerals = 3"), ("bad", "free_pikups = 3")):
        Path(f"{name}.toml").write_text(f'game = "drillers"\nname = "{name}"\n[settings]\n{change}\n')


def test_a_file_and_a_single_setting_play_the_same_games():
    runs = [
        result_of(f"simulate drillers --games 4 {how}") for how in ("--variant greedy.toml", "--set free_pickups=3", "")
    ]
    assert runs[0]["counts"] == runs[1]["counts"] != runs[2]["counts"]
    assert runs[0]["variant"] == {"name": "greedy", "settings": {"free_pickups": 3}}
    assert "variant greedy (free_pickups 3)" in automa("simulate drillers --games 2 --variant greedy.toml").stdout


def test_a_variant_is_compared_with_the_usual_rules():
    points = result_of("compare drillers --games 20 --variant greedy.toml")["measures"]["followed seat's points"]
    assert points["b"] != points["a"]


def test_a_sweep_compares_each_value_with_the_baseline_and_draws_it():
    values = result_of("compare drillers --games 20 --sweep free_pickups=0..2 --plot sweep.png")["values"]
    assert {value: one["identical"] == 20 for value, one in values.items()} == {"0": False, "1": True, "2": False}
    assert Image.open("sweep.png").format == "PNG"
    text = automa("compare drillers --games 20 --jobs 1 --sweep priorities_restart").stdout
    means, effects = text.split("Means a game")
    assert [line.split()[0] for line in means.strip().splitlines()[-3:]] == ["baseline", "no", "yes"]
    assert "ACT-2" in effects


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("simulate drillers --variant bad.toml", "bad.toml: line 4, settings.free_pikups"),
        ("simulate drillers --variant gone.toml", "gone.toml: Cannot read"),
        ("simulate last-light --variant greedy.toml", "is for Drillers"),
        ("simulate last-light --set crowt=3", "nearest is crowd, which is a whole number from 1 to 10"),
        ("compare drillers --sweep free_pickups=3..9", "from 0 to 4"),
        ("compare drillers --sweep free_pickups=3..1", "2 to 25 values"),
        ("compare drillers --sweep free_pickups=0..1:0", "2 to 25 values"),
        ("compare drillers --sweep pickups", "nearest is free_pickups"),
        ("compare drillers -b free_pickups=2 --plot x.png", "--sweep"),
        ("reports recheck --variant bad.toml", "line 4"),
    ],
)
def test_a_bad_variant_or_sweep_is_refused_before_any_game(line, said):
    result = automa(line)
    assert (result.exit_code, said in result.output) == (2, True), result.output


def test_a_position_may_name_a_variant():
    Path("position.toml").write_text(
        'game = "last-light"\nstep = "construct"\n[variant]\nname = "Swarm"\nsettings.ship_order = "small"\n'
        '[seats.red]\nresources = "grey purple"\n'
    )
    said = automa("decide position.toml").output
    assert ("1 small ship" in said, "medium ship" in said, "The variant Swarm" in said) == (True, False, True), said


async def test_a_recheck_says_which_reported_moves_a_variant_would_change(table):
    await table.slash("game new", game="drillers", pack="practice", seed=1)
    await table.press("Next")
    await file_report(table)
    status, output = reporting.automa("reports", "recheck", "--variant", "greedy.toml", "--database", table.path)
    assert (status, "Now:  " in output, "0 played the same, 1 differently" in output) == (1, True, True)
    status, output = reporting.automa("reports", "recheck", "--variant", "reset.toml", "--database", table.path)
    assert (status, "1 played the same" in output) == (0, True)
