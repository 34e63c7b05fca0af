"""A pack or position that was edited at random gives a result or a named error."""

import tomllib
from importlib.resources import files
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from engine.core.errors import Refused
from engine.core.positions import decide, read_position
from engine.games import GAMES, find_game, load_pack
from tests.support.mutations import change_one
from tests.support.release_files import FIXTURES

WRITTEN = sorted((Path(__file__).parent / "positions").rglob("*.toml"))
RECORDED = sorted(FIXTURES.rglob("*.report.toml"))


def edited(data, path):
    tables = tomllib.loads(path.read_text("utf-8"))
    tables.pop("expect", None)
    change_one(data.draw, tables)
    return tomli_w.dumps(tables).encode()


def outcome(run):
    try:
        return run()
    except Refused as error:
        return str(error)


@pytest.mark.parametrize("game", GAMES.listed(), ids=lambda game: game.id)
@given(st.data())
def test_an_edited_pack_starts_a_game_or_is_refused(game, data):
    content = edited(data, files(type(game).__module__.rpartition(".")[0]) / "packs" / "practice.toml")

    def start():
        state = game.new(load_pack(content), 1, {})
        return game.step(state, game.follow_up(state))

    assert outcome(start)


@pytest.mark.parametrize("paths", [WRITTEN, RECORDED], ids=["written", "recorded"])
@given(st.data())
def test_an_edited_position_is_decided_or_refused(paths, data):
    content = edited(data, data.draw(st.sampled_from(paths)))
    assert outcome(lambda: decide(read_position(content, find_game)).as_json())


def test_a_recorded_ship_with_boundless_damage_is_refused():
    content = (FIXTURES / "1.0.0" / "last-light-practice.report.toml").read_bytes()
    with pytest.raises(Refused, match=r"ships\.1\.damage"):
        read_position(content.replace(b"damage = 0", b"damage = 9000000000", 1), find_game)
