import json
import re

from tests.support.reporting import automa


def test_the_starter_is_sound_as_it_is_and_with_every_part_switched_on(tmp_path):
    file = tmp_path / "mine.toml"
    assert automa("sheet", "new", file)[0] == 0
    for _ in range(2):
        status, output = automa("sheet", "check", file, "--games", 3)
        assert (status, "no problems. 4 cards; 3 games" in output) == (0, True)
        head, _, parts = file.read_text().partition("[cards]")
        file.write_text(f"{head}[cards]{re.sub('(?m)^# ', '', parts)}")


def test_new_replaces_no_file(tmp_path):
    (file := tmp_path / "mine.toml").write_text("mine")
    assert (automa("sheet", "new", file)[0], file.read_text()) == (2, "mine")


def test_check_names_problems_dead_ends_and_unseen_cards(tmp_path):
    file = tmp_path / "bot.toml"
    for text, status, said in [
        ('steps.turn.draw = "dek"', 2, "bot.toml: line 2, steps.turn.1.draw: “dek” is no pile. Did you mean deck?"),
        ('steps.turn = "{1 / 0}"', 2, "bot.toml: line 2, steps.turn.1: It divides by zero."),
        ('cards = { a = "A.", b.if = "no" }', 0, "warning: line 2, cards.b: B never came up."),
    ]:
        file.write_text(f'name = "Bot"\n{text}')
        found, output = automa("sheet", "check", file, "--games", 2)
        assert (found, said in output) == (status, True)


def test_simulate_plays_a_sheets_file(tmp_path):
    (file := tmp_path / "bot.toml").write_text(
        'name = "Bot"\noptions.level.max = 3\ncards.a = "A."\nrounds = { count = 2, turns = 1 }\n'
        'score = { automa = "level", player = 2 }'
    )
    status, output = automa("simulate", file, "--games", 4, "--jobs", 1, "--set", "level=3")
    assert (status, "Bot, version 1" in output, "8 automa turns" in output) == (0, True, True)
    assert "automa1" not in output
    assert json.loads(automa("simulate", file, "--games", 4, "--jobs", 2, "--json")[1])["finished"] == 4
    assert "Did you mean level" in automa("simulate", file, "--set", "levl=3")[1]


def test_local_refuses_a_faulty_sheet_before_it_starts(tmp_path):
    (file := tmp_path / "bot.toml").write_text("cards = 3")
    status, output = automa("local", file, "--database", tmp_path / "local.db", "--no-browser")
    assert (status, "name: This is missing." in output, (tmp_path / "local.db").exists()) == (2, True, False)
