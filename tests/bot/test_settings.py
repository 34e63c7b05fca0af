import logging
import os
from pathlib import Path

import pytest

from bot.process import Redacting
from bot.settings import HostSettings, load_settings
from engine.core.errors import Malformed

EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.fixture(autouse=True)
def dotenv(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.lower() in HostSettings.model_fields]:
        monkeypatch.delenv(name)
    return tmp_path / ".env"


def test_the_example_lists_every_setting_at_its_default(dotenv):
    defaults = load_settings()
    dotenv.write_text(EXAMPLE.read_text())
    assert load_settings() == defaults
    assert all(f"\n{name.upper()}=" in EXAMPLE.read_text() for name in HostSettings.model_fields)


@pytest.mark.parametrize(
    "line",
    ["DISCORD_TOKEN=a.b", "\ufeffDISCORD_TOKEN = a.b \r\n", 'export discord_token="Bot a.b"', "DISCORD_TOKEN='a.b'"],
)
def test_a_token_as_people_paste_it(dotenv, line):
    dotenv.write_bytes(line.encode())
    assert load_settings().token == "a.b"


def test_the_environment_overrides_the_file(dotenv, monkeypatch):
    dotenv.write_text("AUTOMA_SHARD_COUNT=2\nAUTOMA_SHARD_IDS=1, 3\nAUTOMA_LOG_LEVEL=debug")
    monkeypatch.setenv("AUTOMA_SHARD_COUNT", "4")
    found = load_settings()
    assert (found.automa_shard_count, found.automa_shard_ids, found.automa_log_level) == (4, [1, 3], "DEBUG")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"AUTOMA_SHARD_IDS=0", "needs AUTOMA_SHARD_COUNT"),
        (b"AUTOMA_SHARD_COUNT=2\nAUTOMA_SHARD_IDS=2", "from 0 to 1"),
        (b"AUTOMA_SHARD_COUNT=many", "AUTOMA_SHARD_COUNT: "),
        (b"AUTOMA_LOG_LEVEL=loud", "AUTOMA_LOG_LEVEL: "),
        ("DISCORD_TOKEN=“secret”".encode(), "a character that no token has"),
        (b"# caf\xe9", "not UTF-8"),
    ],
)
def test_a_bad_setting_gets_one_line_without_the_token(dotenv, content, words):
    dotenv.write_bytes(b"DISCORD_TOKEN=secret\n" + content)
    with pytest.raises(Malformed, match=words) as refusal:
        _ = load_settings().token
    assert "secret" not in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_the_log_blanks_the_token_in_messages_and_tracebacks():
    error = ValueError("Bot a.secret")
    record = logging.makeLogRecord({"msg": "sent %s", "args": ("a.secret",), "exc_info": (ValueError, error, None)})
    line = Redacting("a.secret").format(record)
    assert "a.secret" not in line
    assert line.count("[token]") == 2
