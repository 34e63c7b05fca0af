"""A pack or position that was edited at random is refused by name, or gives a game that is sound."""

import json
import pickle
import re
import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path

import pytest
import tomli_w
from hypothesis import assume, given
from hypothesis import strategies as st

from engine.core.errors import Refused
from engine.core.game import Ask
from engine.core.positions import decide, read_position
from engine.games import GAMES, find_game, load_pack
from tests.support.mutations import change_one, places
from tests.support.release_files import FIXTURES

WRITTEN = sorted((Path(__file__).parent / "positions").rglob("*.toml"))
RECORDED = sorted(FIXTURES.rglob("*.report.toml"))
UNREAD = ("expect", "report")
PACKS = [files(type(game).__module__.rpartition(".")[0]) / "packs" / "practice.toml" for game in GAMES.listed()]


@cache
def _parsed(path):
    return pickle.dumps(tomllib.loads(path.read_text("utf-8")))


def tables_of(path):
    return {key: value for key, value in pickle.loads(_parsed(path)).items() if key not in UNREAD}


def start(content):
    """Return the game of a pack, and its state after the first step."""
    game = GAMES[(pack := load_pack(content)).game]
    state = game.new(pack, 1, {})
    return game, game.step(state, game.follow_up(state)).state


def play(content):
    """Return the game of a position, and its state after the position's step."""
    position = read_position(content, find_game)
    result = position.game.step(position.state, position.command, position.answers)
    if isinstance(result, Ask):
        return position.game, position.state
    json.dumps(decide(position).as_json())
    return position.game, result.state


KINDS = pytest.mark.parametrize(
    ("paths", "run"), [(PACKS, start), (WRITTEN, play), (RECORDED, play)], ids=["pack", "written", "recorded"]
)


@KINDS
def test_a_file_that_is_only_saved_again_is_accepted(paths, run):
    for path in paths:
        game, state = run(tomli_w.dumps(tables_of(path)).encode())
        assert game.saves.audit(state) == [], path.name


@pytest.mark.parametrize(("paths", "run"), [(PACKS, start), (WRITTEN, play)], ids=["pack", "written"])
@given(st.data())
def test_a_number_that_becomes_a_table_is_refused_by_its_name(paths, run, data):
    tables = tables_of(data.draw(st.sampled_from(paths)))
    numbers = [(holder, key) for holder, key in places(tables) if isinstance(key, str) and type(holder[key]) is int]
    assume(numbers)
    holder, key = data.draw(st.sampled_from(numbers))
    holder[key] = {"x": [{}]}
    with pytest.raises(Refused) as refusal:
        run(tomli_w.dumps(tables).encode())
    assert key in str(refusal.value)


@KINDS
@given(st.data())
def test_an_edit_that_is_accepted_gives_a_state_that_is_sound_and_can_be_saved(paths, run, data):
    tables = tables_of(data.draw(st.sampled_from(paths)))
    change_one(data.draw, tables)
    try:
        game, state = run(tomli_w.dumps(tables).encode())
    except Refused as refusal:
        assert not re.search(r"Error\b|Traceback|<class", str(refusal))  # noqa: PT017
    else:
        assert game.saves.audit(state) == []
        assert game.saves.dump(game.saves.load(game.saves.dump(state), state.pack)) == game.saves.dump(state)


def test_a_recorded_ship_with_boundless_damage_is_refused():
    content = (FIXTURES / "1.0.0" / "last-light-practice.report.toml").read_bytes()
    with pytest.raises(Refused, match=r"ships\.1\.damage"):
        read_position(content.replace(b"damage = 0", b"damage = 9000000000", 1), find_game)
