"""An option that writes a file replaces only an earlier output of its kind."""

import asyncio
from importlib.resources import files
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.store.database import migrate
from tests.support.reporting import file_report

SIMULATE = "simulate drillers --games 1 --jobs 1"
WRITERS = [f"{SIMULATE} --transcript", f"{SIMULATE} --plot", "pack check mine.toml --draw"]


def automa(command):
    return CliRunner().invoke(app, command.split(), catch_exceptions=False)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    migrate(Path("keep.db"))
    Path("link.png").symlink_to("keep.db")
    Path("game.jsonl").write_text('{"kind": "automa-table game"}')
    Path(".env").write_text("AUTOMA_LOG_LEVEL=INFO")
    Path("mine.toml").write_bytes((files("engine.last_light") / "packs" / "practice.toml").read_bytes())


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("name", ["keep.db", "keep.db-wal", "link.png", "mine.toml", ".env", "game.jsonl"])
def test_a_database_a_pack_or_the_settings_are_not_overwritten(writer, name):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = automa(f"{writer} {name}")
    assert (result.exit_code, "Choose another name" in result.output) == (2, True)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize("writer", WRITERS)
def test_an_earlier_output_is_replaced(writer):
    assert [automa(f"{writer} out").exit_code for _ in range(2)] == [0, 0]


def test_two_outputs_do_not_share_a_file():
    assert automa(f"{SIMULATE} --plot out --transcript ./out").exit_code == 2


async def test_a_forced_export_of_reports_replaces_no_database(table):
    await table.slash("game new", game="drillers", pack="practice", seed=1)
    await table.press("Next")
    await file_report(table)
    link = Path("drillers-report-1.toml")
    await asyncio.to_thread(link.symlink_to, "keep.db")
    result = await asyncio.to_thread(automa, f"reports export 1 --force --database {table.path.name}")
    assert (result.exit_code, "is a database" in result.output) == (2, True)
