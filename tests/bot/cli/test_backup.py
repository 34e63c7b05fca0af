import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.store.database import migrate

VALUE = "INSERT INTO pack_values (scope_id, game, pack, key, value) VALUES (1, 'drillers', 'box', 'deck', ?)"


def automa(*arguments):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    return result.exit_code, result.output


def keys(path):
    with closing(sqlite3.connect(path)) as connection:
        return [key for (key,) in connection.execute("SELECT key FROM settings")]


@pytest.fixture(autouse=True)
def live(tmp_path, monkeypatch):
    """An open connection to the database that .env names, with one row that is still in the write-ahead log."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("AUTOMA_DATABASE", raising=False)
    Path(".env").write_text("AUTOMA_DATABASE=live.db")
    migrate(Path("live.db"))
    with closing(sqlite3.connect("live.db", isolation_level=None)) as connection:
        connection.execute("INSERT INTO settings VALUES ('committed', '')")
        yield connection


def test_a_backup_is_one_file_with_all_that_was_committed(live):
    live.execute("BEGIN")
    live.execute("INSERT INTO settings VALUES ('under way', '')")
    assert automa("backup", "copies/café #1?.db")[0] == 0
    (copy,) = Path("copies").iterdir()
    assert keys(copy) == ["committed"]


def test_a_file_is_replaced_only_when_asked():
    Path("copy.db").write_text("precious")
    assert automa("backup", "copy.db")[0] == 2
    assert Path("copy.db").read_text() == "precious"
    assert automa("backup", "copy.db", "--force")[0] == 0
    assert keys("copy.db") == ["committed"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["backup", "./live.db", "--force"], "part of the live database"),
        (["backup", "live.db-wal", "--force"], "part of the live database"),
        (["backup", "."], "is a folder"),
        (["backup", "copy.db", "--database", "typo.db"], "no database at typo.db"),
        (["backup", "copy.db", "--database", ".env"], "not a database"),
        (["restore", "live.db", "--database", "."], "is a folder"),
        (["restore", "typo.db"], "no backup at typo.db"),
        (["restore", ".env"], "not a database"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(arguments, words):
    before = sorted(Path().iterdir())
    status, output = automa(*arguments)
    assert status == 2
    assert words in output
    assert (sorted(Path().iterdir()), keys("live.db")) == (before, ["committed"])


def test_a_restore_keeps_the_database_that_it_replaces(live):
    automa("backup", "copy.db")
    live.execute("INSERT INTO settings VALUES ('later', '')")
    live.close()
    assert automa("restore", "copy.db")[0] == 0
    (kept,) = Path().glob("live.db.replaced-*")
    assert (keys("live.db"), keys(kept)) == (["committed"], ["committed", "later"])


def test_a_damaged_backup_is_not_restored():
    automa("backup", "copy.db")
    whole = Path("copy.db").read_bytes()
    Path("copy.db").write_bytes(whole[:-4096] + b"\xff" * 4096)
    assert automa("restore", "copy.db")[0] == 2
    assert keys("live.db") == ["committed"]


def foreign(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize("make", [Path.touch, foreign, migrate])
def test_a_good_backup_is_not_replaced_by_nothing(live, make):
    live.execute(VALUE, ["[]"])
    automa("backup", "good.db")
    good = Path("good.db").read_bytes()
    make(Path("empty.db"))
    status, output = automa("backup", "good.db", "--force", "--database", "empty.db")
    assert (status, "empty.db" in output, Path("good.db").read_bytes()) == (2, True, good)


@pytest.mark.parametrize(
    "command",
    [
        "backup live.db --force --database copy.db",
        "backup live.db-wal --force --database copy.db",
        "backup recipes.db --force",
        "restore copy.db --database recipes.db",
    ],
)
def test_another_database_is_not_replaced(command):
    automa("backup", "copy.db")
    foreign("recipes.db")
    before = {path: path.stat().st_ino for path in Path().iterdir()}
    assert automa(*command.split())[0] == 2
    assert {path: path.stat().st_ino for path in Path().iterdir()} == before


def test_a_damaged_database_is_replaced_by_a_restore():
    automa("backup", "copy.db")
    Path("damaged.db").write_bytes(bytes(8192))
    assert automa("restore", "copy.db", "--database", "damaged.db")[0] == 0
    assert keys("damaged.db") == ["committed"]


def test_a_backup_leaves_out_what_was_deleted_and_not_overwritten(live):
    live.execute("PRAGMA secure_delete = OFF")
    live.execute(VALUE, ["regretted " * 2000])
    live.execute("DELETE FROM pack_values")
    automa("backup", "copy.db")
    assert b"regretted" not in Path("copy.db").read_bytes()


@pytest.mark.parametrize("command", ["backup copy.db", "restore copy.db", "reports list", "split 2"])
def test_beside_a_service_a_database_in_the_current_folder_is_not_taken_for_the_bots(monkeypatch, tmp_path, command):
    monkeypatch.setattr("bot.cli.backup.SERVICE_FOLDER", service := tmp_path / "service")
    migrate(service / "live.db")
    status, output = automa(*command.split())
    assert (status, f"--database {service / 'live.db'}" in output) == (2, True)
    status, output = automa("backup", "copy.db", "--database", str(service / "live.db"))
    assert (status, "Games in it: 0." in output) == (0, True)


def test_the_release_is_shown():
    assert automa("--version") == (0, f"Automa Table {version('automa-table')}\n")
