import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.store.database import migrate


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
