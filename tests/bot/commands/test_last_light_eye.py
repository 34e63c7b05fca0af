"""Moves by eye through Discord."""

from engine.last_light.board import board
from engine.last_light.game import GAME
from engine.last_light.scripted_table.table import ScriptedTable
from tests.bot.commands.test_reports_last_light import overrule
from tests.support.reporting import automa, download, file_report
from tests.support.stand_ins import StandIns
from tests.support.table import items_of, labels_of


def asked(match):
    about = match.calls[0].what.about if match.scene.asking else None
    return about.get("ask") if isinstance(about, dict) else None


async def at_a_hint(table):
    await table.slash("game new", game="last-light", seed=1, humans=0, automas=4)
    await StandIns(table, 1, ScriptedTable(1).answer).until(lambda match: asked(match) == "ended")


async def first_stop(table):
    menu = next(item for item in items_of(table.latest()) if "options" in item)
    return await table.choose(menu["placeholder"], menu["options"][0]["label"])


async def test_a_new_box_game_is_by_eye_unless_it_asks_for_exact(table):
    for options, by_eye in (({}, True), ({"moves": "exact"}, False), ({"pack": "practice"}, False)):
        channel = table.guild.create_text_channel("another")
        await table.slash("game new", channel=channel, game="last-light", **options)
        assert board.is_by_eye((await table.match(channel)).scene.state) is by_eye
    assert (await table.slash("lastlight settings", channel=channel, moves="eye")).private


async def test_a_game_switches_at_an_open_hint_and_back(table):
    await at_a_hint(table)
    await table.slash("lastlight settings", moves="exact")
    assert asked(await table.match()) in ("reach", "nearest", "stops")
    await table.slash("lastlight settings", moves="eye")
    assert asked(await table.match()) == "ended"


async def test_work_it_out_is_a_button_and_undo_brings_the_hint_back(table):
    await at_a_hint(table)
    hint = (await table.match()).calls[0].what
    assert "Work it out" in labels_of(table.latest())
    await table.press("Work it out")
    assert asked(await table.match()) in ("reach", "nearest", "stops")
    await table.press("Undo")
    assert (await table.match()).calls[0].what == hint


async def test_a_move_by_eye_is_explained_reported_overruled_exported_and_replayed(table, tmp_path):
    await at_a_hint(table)
    await first_stop(table)
    assert "The table judged that it ends in" in (await table.press("Why?")).text
    await file_report(table)
    (report := tmp_path / "report.toml").write_bytes(await download(table, "report export", number=1))
    assert automa("replay", report)[0] == 0

    _, done = await overrule(table, "The small ship", lambda places: "Centre")
    assert "to Centre (the table's choice)" in done.text
    (export := tmp_path / "game.jsonl.gz").write_bytes(await download(table, "game export"))
    assert automa("replay", export)[0] == 0
    elsewhere = table.guild.create_text_channel("elsewhere")
    await table.slash("game import", channel=elsewhere, file=(export.name, export.read_bytes()))
    assert GAME.dump((await table.match(elsewhere)).scene.state) == GAME.dump((await table.match()).scene.state)
