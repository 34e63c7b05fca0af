import json

import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.cli import app


def automa(line, *more):
    return CliRunner().invoke(app, [*line.split(), *map(str, more)])


def result_of(line, *more):
    result = automa(line, *more, "--jobs", 1, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_the_json_has_its_promised_keys():
    result = result_of("simulate Drillers --games 8 --seed 3")
    assert result["games"] == result["finished"] == sum(result["wins"].values()) == 8
    assert result["turns"] == sum(result["counts"]["played"].values())
    assert result["digest"] != result_of("simulate drillers --games 8 --seed 4")["digest"]
    assert list(result["wins_by"]["difficulty"]) == ["1 star", "2 stars", "3 stars", "4 stars", "stand-in"]


def test_the_report_for_people():
    text = automa("simulate last-light --games 2").stdout
    for part in (
        "practice values",
        "2 games, 2 finished",
        "Wins by faction",
        "95% interval",
        "Sources of light",
        "Tied",
    ):
        assert part in text


@pytest.mark.parametrize("game", ["drillers", "last-light"])
def test_a_plot_and_a_transcript(game, tmp_path):
    plot, transcript = tmp_path / "plot.png", tmp_path / "game.txt"
    result_of(f"simulate {game} --games 1 --transcript-game 2 --why --plot", plot, "--transcript", transcript)
    with Image.open(plot) as picture:
        assert len(picture.getcolors()) > 3
    text = transcript.read_text(encoding="utf-8")
    assert "game 2 of seed 0" in text
    assert "That leaves" in text


def test_saved_moments_open_in_decide_and_replace_none_that_was_edited(tmp_path):
    command = "simulate last-light --games 12 --set turns_back=yes --suspicious"
    result_of(command, folder := tmp_path / "found")
    first, *others = folder.iterdir()
    assert automa("decide", first, *others).exit_code == 0
    found, again = first.read_bytes(), first.with_stem(f"{first.stem}-2")
    first.write_text("# Edited.")
    result_of(command, folder)
    assert (first.read_text(), again.read_bytes()) == ("# Edited.", found)
    assert set(folder.iterdir()) == {first, again, *others}


def test_a_pack_file_and_a_typed_value_are_the_same_setting(tmp_path):
    pack = tmp_path / "my pack.toml"
    pack.write_text('game = "drillers"\ndeck = [0, 0, 0]')
    same = result_of("compare drillers --games 20 -a Values.Deck=0,0,0 -b", f"pack={pack}")
    assert (same["identical"], same["beyond_noise"]) == (20, False)
    assert result_of("compare drillers --games 20 -b", f"pack={pack}")["measures"]["rounds"]["beyond_noise"]
    assert "is for Drillers" in automa("simulate last-light --set", f"pack={pack}").stderr


def test_a_comparison_gives_its_verdict_in_words():
    command = "compare drillers --games 20 --jobs 1 --set difficulty=1 -b"
    assert "Beyond noise: followed seat's wins" in automa(command, "difficulty=4").stdout
    assert "No difference is beyond noise." in automa(command, "ties=draw").stdout


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("simulate drilers", "Did you mean drillers?"),
        ("simulate drillers --games 0", "--games"),
        ("simulate drillers --set difficulty", "KEY=VALUE"),
        ("simulate drillers --set difficulty=5", "from 1 to 4"),
        ("simulate drillers --set seats=greedy", "no choice of seats"),
        ("simulate drillers --set values.dek=1", "Did you mean deck?"),
        ("simulate drillers --set pack=no/such.toml", "Cannot read"),
        ("simulate drillers --plot no/such/folder.png", "Cannot write"),
        ("simulate last-light --set seats=gredy,normal", "Did you mean greedy?"),
        ("simulate last-light --set seats=normal", "2 to"),
        ("simulate last-light --set seats=easy,hard --set automas=3", "seats"),
        ("simulate last-light --jobs 2 --set values.techs.Rail.kind=mod", "no table to ask"),
        ("simulate last-light --jobs 1 --set dice=table", "no table to ask"),
        ("compare drillers", "Say what differs"),
    ],
)
def test_a_bad_request_gets_a_message_and_no_games(line, message):
    result = automa(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
