"""`automa replay` and `automa reports`, on files and a database that the bot itself wrote."""

import gzip
import tomllib
from pathlib import Path

import pytest
import tomli_w

from engine.core.turn import Turn
from engine.drillers import priorities
from tests.support.positions import faults
from tests.support.reporting import automa, automa_in_new_process, download, file_report, picture


@pytest.fixture
async def reported(table, tmp_path, monkeypatch):
    """A game of Drillers whose first turn was reported, in report.toml, after play had gone on."""
    monkeypatch.chdir(tmp_path)
    await table.slash("game new", game="drillers", pack="practice", seed=1)
    table.first_turn = await table.press("Next")
    await table.press("Next")
    await file_report(table, "Take silver.\x1b[2J", on=table.first_turn.last, photo=("table.png", picture()))
    Path("report.toml").write_bytes(await download(table, "report export", number=1))
    Path("game.gz").write_bytes(await download(table, "game export"))
    return table


@pytest.fixture
def new_rules(reported, monkeypatch):
    """The bot no longer takes corridors."""
    existing = priorities.existing
    monkeypatch.setattr(priorities, "existing", lambda state: [one for one in existing(state) if isinstance(one, str)])


def edited(change):
    tables = tomllib.loads(Path("report.toml").read_text())
    change(tables)
    Path("edited.toml").write_text(tomli_w.dumps(tables))
    return Path("edited.toml")


async def test_an_old_turns_report_outlives_undo_and_reproduces_in_a_new_process(reported):
    for command in ("game undo", "game undo", "game end"):
        await reported.slash(command)
    await reported.restart()
    assert await download(reported, "report export", number=1) == Path("report.toml").read_bytes()
    status, output = automa_in_new_process("replay", "report.toml")
    assert (status, output.splitlines()[-1]) == (0, "Today's rules play it the same.")
    for told in (
        "spends 2 drills on floor 2's top corridor",
        "adds 1 gold and 1 silver",
        "1 gold from floor 2 for free",
    ):
        assert (told in reported.first_turn.text, told in output) == (True, True)


async def test_a_report_is_a_passing_test_until_its_expectation_is_edited(reported):
    assert faults(Path("report.toml").read_bytes()) == []
    wanted = edited(lambda tables: tables["expect"]["bot"].update(tiles=[]))
    assert faults(wanted.read_bytes()) == ["bot.tiles: want [], got ['corridor 2']"]
    assert automa("replay", wanted)[0] == 0


@pytest.mark.usefixtures("new_rules")
@pytest.mark.parametrize(("file", "where"), [("report.toml", "differs:"), ("game.gz", "differs is in #2 of the log:")])
async def test_a_changed_rule_shows_as_the_first_decision_that_differs(file, where):
    status, output = automa("replay", file)
    heading, under, then, now = output.splitlines()[-4:]
    assert (status, heading.endswith(where), under) == (1, True, "  In:   The bot reveals a card: 1 fuel")
    assert ("corridor" in then, "silver" in now) == (True, True)


async def test_other_words_for_the_same_moves_are_no_difference(reported, monkeypatch):
    assert automa("replay", "game.gz")[1].endswith("Today's rules play its 5 steps the same.\n")
    monkeypatch.setattr(Turn, "do", lambda turn, text, rule="", **more: turn.say("do", f"Please: {text}", rule, **more))
    assert automa("replay", "game.gz")[0] == automa("replay", "report.toml")[0] == 0
    assert "They tell 2 in other words" in automa("replay", "game.gz")[1]


async def test_a_question_that_was_not_asked_then_is_a_difference(reported):
    status, output = automa("replay", edited(lambda tables: tables["values"].pop("boards")))
    assert (status, "It asks what was not asked then" in output) == (1, True)


async def test_files_as_people_save_them_replay_alike(reported):
    Path("windows.toml").write_bytes(b"\xef\xbb\xbf" + Path("report.toml").read_bytes().replace(b"\n", b"\r\n"))
    Path("unpacked").write_bytes(gzip.decompress(Path("game.gz").read_bytes()))
    assert automa("replay", "windows.toml") == automa("replay", "report.toml")
    assert automa("replay", "unpacked") == automa("replay", "game.gz")


async def test_a_file_that_cannot_be_replayed_gets_its_cause(reported):
    Path("cut.gz").write_bytes(Path("game.gz").read_bytes()[:900])
    Path("plain.toml").write_text('game = "drillers"\nstep = "turn"')
    Path("photo.png").write_bytes(picture())
    causes = {
        "missing": "Cannot read the file",
        "cut.gz": "cut short",
        "plain.toml": "automa decide runs it",
        "photo.png": "is a picture",
        edited(lambda tables: tables["report"].update(moves=3)): "moves",
    }
    for file, cause in causes.items():
        status, output = automa("replay", file)
        assert (status, cause in output) == (2, True), output


async def test_the_operator_lists_and_exports_while_the_bot_runs(reported):
    database = ("--database", reported.path)
    listing = automa("reports", "list", "--rule", "act 2", "--status", "Open", "--game", "Drillers", *database)[1]
    assert ("> Take silver." in listing, "\x1b" in listing, "1 report. By deciding rule: ACT-" in listing) == (1, 0, 1)
    assert automa("reports", "list", "--status", "fixed", *database) == (0, "0 reports.\n")

    assert automa("reports", "export", 1, "--to", "out", *database)[0] == 0
    assert Path("out/drillers-report-1.toml").read_bytes() == Path("report.toml").read_bytes()
    assert Path("out/drillers-report-1.png").read_bytes() == picture()
    assert "--force" in automa("reports", "export", 1, "--to", "out", *database)[1]
    assert "no report 2" in automa("reports", "export", 2, *database)[1]
    assert "There is no database" in automa("reports", "list", "--database", "typo.db")[1]
    assert not Path("typo.db").exists()


async def test_the_operator_lists_the_reports_on_a_rule_of_a_sheet(table):
    sheet = b'name = "Mole"\nrules.DIG = "It digs."\nsteps.turn = {say = "Dig.", rule = "DIG"}'
    await table.slash("sheet add", file=("mole.toml", sheet))
    await table.slash("game new", sheet="Mole")
    await table.press("Next")
    await file_report(table)
    assert (
        "1 report. By deciding rule: DIG 1" in automa("reports", "list", "--rule", "dig", "--database", table.path)[1]
    )


async def test_a_recheck_runs_the_open_reports(reported, request):
    await file_report(reported, on=reported.first_turn.last)
    await file_report(reported, on=reported.first_turn.last)
    await reported.slash("report resolve", by=reported.moderator(), number=2, outcome="fixed")
    status, output = automa("reports", "recheck", "--database", reported.path)
    assert (status, "2 open reports: 2 played the same" in output) == (0, True)
    request.getfixturevalue("new_rules")
    status, output = automa("reports", "recheck", "--database", reported.path)
    assert (status, output.count("Now:  "), "0 played the same, 2 differently" in output) == (1, 2, True)


async def test_an_option_that_was_only_renamed_is_no_difference(reported):
    def rename(tables):
        moves = tables["report"]["moves"]
        assert any(line.startswith("Chose ") for line in moves)
        tables["report"]["moves"] = [line.replace("Chose ", "Chose what was then called ") for line in moves]

    assert automa("replay", edited(rename))[0] == 0


@pytest.mark.usefixtures("new_rules")
async def test_a_difference_is_shown_at_its_decision_though_the_words_before_it_changed(reported):
    status, output = automa("replay", edited(lambda tables: tables["report"]["moves"].insert(0, "In older words.")))
    then, now = output.splitlines()[-2:]
    assert (status, "corridor" in then, "silver" in now) == (1, True, True)
