"""The lab says what it does not know, and where two settings part."""

import json
from random import Random

import pytest
from typer.testing import CliRunner

from bot.cli import app
from engine.core.errors import Refused
from engine.sheets.reading.source import read_sheet
from engine.simulation.intervals import mean, samples_needed

SHEET = """
name = "Miller"
rounds = { count = 4, turns = 1 }
counters.flour = 0
rules = { GRIND = "It grinds if the wind blows.", REST = "It rests." }
score.automa = "flour"
buttons.bribe = { label = "I bribe it", add = { flour = 100 } }
[steps]
turn = [
    { rule = "REST", say = "It rests." },
    { rule = "GRIND", if_yes = "Does the wind blow in round {round}?", add = { flour = 2 }, say = "It has {flour}." },
]
"""
WIND = '[stand_in]\n"Does the wind blow in round {round}?" = true\n'


@pytest.fixture
def lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command, **sheets):
        for name, text in sheets.items():
            (tmp_path / f"{name}.toml").write_text(text)
        done = CliRunner().invoke(app, [*command.split(), "--games", "20", "--jobs", "1"])
        assert done.exit_code == 0, done.output
        return json.loads(done.stdout) if "--json" in command else " ".join(done.stdout.split())

    return run


def test_random_answers_give_no_win_rate(lab):
    said = lab("simulate a.toml --plot a.png", a=SHEET)
    assert "No win rate is given" in said
    assert "Won" not in said
    found = lab("simulate a.toml --json", a=SHEET + WIND)
    assert (found["wins"], found["random_answers"]) == ({}, ["What is your score?"])
    assert list(found["mean_scores"].values()) == [8]
    assert "followed seat's wins" not in lab("compare a.toml a.toml --json")["measures"]


@pytest.mark.parametrize(("score", "wins"), [('"9..20"', 20), ("[1, 7]", 0), ('9\n"I bribe it" = "90%"', 0)])
def test_the_stand_in_answers_as_the_sheet_says(lab, score, wins):
    assert lab("simulate a.toml --json", a=f'{SHEET}{WIND}"your score" = {score}')["wins"]["player"] == wins


@pytest.mark.parametrize("answer", ['"9..2"', '"101%"', "[]", "{ a = 1 }"])
def test_a_stand_in_that_cannot_answer_is_refused(answer):
    with pytest.raises(Refused, match="stand_in"):
        read_sheet(f"{SHEET}{WIND}score = {answer}".encode())


def test_two_versions_of_a_sheet_are_compared(lab):
    old = f'{SHEET}{WIND}"your score" = "5..12"'
    found = lab("compare old.toml new.toml --json", old=old, new=old.replace("flour = 2", 'flour = "2 + (round == 3)"'))
    assert found["measures"]["followed seat's points"]["difference"] == 1
    assert found["decided"] == {"GRIND": [8, 8]}
    first = found["first_difference"]
    assert (first["game"], first["a"]["round"]) == (1, 3)
    assert (first["a"]["lines"], first["b"]["lines"]) == (["GRIND  It has 6."], ["GRIND  It has 7."])
    assert "no difference in any game" in lab("compare old.toml old.toml")


def test_a_changed_setting_is_traced_to_its_rule(lab):
    said = lab("compare drillers -b reset_minerals=1")
    assert "The bot resets from floor" in said.partition("The first decision that differed")[2]
    assert "RST-1" in said.partition("by the changed rule")[2].partition("The first")[0]


def test_the_number_of_games_named_settles_a_difference():
    random = Random(1)
    needed = samples_needed([0.25 + sign for sign in (1, -1)] * 50)
    settled = sum(mean([random.gauss(0.25, 1) for _ in range(needed)]).low > 0 for _ in range(200))
    assert 145 < settled < 175
    assert samples_needed([1, -1]) is None
