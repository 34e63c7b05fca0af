import gzip
import json
import zlib
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.service.exports.export_file import Export, NotAnExport, read_export, write_export
from bot.service.exports.export_limits import MAX_LINE
from bot.service.exports.exports import vet
from bot.store.log import Detail, Entry, LoggedStep, PackedEntry, PackedStep, StepDetail, ValueChange
from bot.store.snapshots import SavedState
from engine.core.errors import Malformed, Refused
from engine.games import GAMES
from tests.support.mutations import change_one


def one_step_game():
    game = GAMES["drillers"]
    start = game.new(game.packs["practice"], 1, {})
    command = game.follow_up(start)
    done = game.step(start, command)
    detail = Detail("started the game", game.standing(done.state), 1, 0, 1, values=[ValueChange("deck", None, [1])])
    return Export(
        game,
        {},
        [start.pack],
        [SavedState(0, zlib.compress(game.saves.dump(state))) for state in (start, done.state)],
        [PackedStep.of(LoggedStep(1, 0, 0, StepDetail(command, done.answers, done.events)))],
        [PackedEntry.of(Entry(1, "start", 424242, 1.0, False, 1, detail))],
    )


GAME = one_step_game()
TEXT = gzip.decompress(write_export(GAME))


@pytest.mark.parametrize("content", [gzip.compress(TEXT), TEXT, b"\xef\xbb\xbf" + TEXT.replace(b"\n", b"\r\n\r\n")])
def test_an_export_reads_back_packed_or_not_without_users_or_server_values(content):
    read = read_export(content)
    assert (read.packs, read.steps, read.state(1)) == (GAME.packs, GAME.steps, GAME.state(1))
    assert (read.entries[0].user_id, read.entries[0].unpacked().detail.values) == (None, [])


@pytest.mark.parametrize("content", [b"", b"\x89PNG\r\n", b"[]", b'{"kind": "other"}', b"[" * 100_000])
def test_other_files_are_told_apart(content):
    with pytest.raises(NotAnExport):
        read_export(content)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (b'"format":2', b'"format":3', "a newer release"),
        (b'"format":2', b'"format":null', "line 1. Its format"),
        (b'"revision":1}', b'"revision":2}', "cut short"),
        (b'"below":0', b'"below":1', "line 6. Its earlier entry is out of range"),
        (b'"snapshot_id":1', b'"snapshot_id":-1', "line 6. Its state is out of range"),
        (b'"at":1.0', b'"at":NaN', "Its time is out of range"),
        (b'"uses":0', b'"uses":1', "line 3. Its pack is out of range"),
        (b'"overflow_limit":10', b'"overflow_limit":"many"', "line 2"),
        (b'{"step"', b'{"step', "line 5. It is not valid JSON"),
        (b"started the game", b"\\ud800", "line 6"),
    ],
)
def test_damage_is_named_with_its_line(old, new, said):
    assert old in TEXT
    with pytest.raises(Malformed, match=said):
        read_export(TEXT.replace(old, new))


@pytest.mark.parametrize("padding", [b" " * (MAX_LINE + 1), b"\n" * 30_000, (b" " * 1_000_000 + b"\n") * 65], ids=len)
def test_a_small_file_that_unpacks_past_a_limit_is_refused(padding):
    with pytest.raises(Malformed, match="unpacks to more than I can read"):
        read_export(gzip.compress(TEXT + padding, 1))


@given(st.data())
def test_any_changed_value_gives_a_game_or_a_refusal(data):
    records = [json.loads(line) for line in TEXT.splitlines()]
    change_one(data.draw, data.draw(st.sampled_from(records)), also=[None])
    with suppress(Refused):
        read = vet(read_export("\n".join(map(json.dumps, records)).encode()))
        assert read_export(write_export(read)).entries == read.entries
