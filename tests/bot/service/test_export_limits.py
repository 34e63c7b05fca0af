import asyncio
import gzip
import os

import pytest
from msgspec.structs import replace

from bot.service.actor import Actor
from bot.service.exports import exports
from bot.service.exports.export_file import read_export, write_export
from bot.service.exports.export_limits import ALLOWED, MAX_BYTES, MAX_EVENTS, MAX_TAKEN_BACK, OverLimit
from bot.service.heavy import one_file_at_a_time
from bot.service.reports import overrule
from bot.store.log import PackedEntry, PackedStep
from engine.core.errors import Illegal, Malformed
from engine.core.events import Event
from engine.core.positions import Position, read_position, write_position
from engine.core.state import Command
from engine.games import GAMES, find_game
from engine.last_light.game import GAME
from engine.last_light.model.state import Ship
from tests.support.extremes import export_of, repeated
from tests.support.last_light_games import Session
from tests.support.solo import Solo


def imported(export):
    return exports.vet(read_export(write_export(export)))


SPOILT = {
    "3,000 ships": lambda state: setattr(state.seats[1], "ships", [Ship("small", "Centre")] * 3000),
    "owns 5 small ships": lambda state: state.seats[1].ships.extend([Ship("small", "Centre")] * 6),
    "“Nowhere” is not on the board": lambda state: state.seats[1].ships.append(Ship("large", "Nowhere")),
    "“Planet 99” is not on the board": lambda state: state.seats[1].planets.append("Planet 99"),
    "no seat of this game|not on the board": lambda state: setattr(state.seats[1], "id", "mauve"),
    "“mauve” is no seat": lambda state: state.seats[1].graveyard.update(mauve=["small"]),
    "a name of its own": lambda state: setattr(state.seats[1], "id", "red"),
    "not those of the pack's map": lambda state: state.sectors.update(Extra=state.sectors["Centre"]),
    "one Mine card": lambda state: state.seats[1].discard.append("mine"),
    "5,000 resources": lambda state: setattr(state.seats[1], "resources", ["grey"] * 5000),
}


@pytest.mark.parametrize("said", SPOILT)
def test_an_import_and_a_recorded_position_pass_the_audit(said):
    state = Session().to_first_pick().state
    sound = export_of(GAME, state)
    assert imported(sound).states[0].json() == GAME.saves.dump(state)
    SPOILT[said](state)
    spoilt = export_of(GAME, state)
    for export in (spoilt, replace(sound, states=sound.states + spoilt.states)):
        with pytest.raises(Malformed, match=said):
            imported(export)
    with pytest.raises(Malformed, match=said):
        read_position(write_position(Position(GAME, state, Command("next"), {}, "", {}), {}).encode(), find_game)


def test_a_game_still_imports_whose_pieces_do_not_fit_what_the_table_entered():
    state = Session().to_first_pick().state
    names = [f"Tech {number}" for number in range(5)]
    kinds = {f"techs.{name}.kind": "civilization" for name in names}
    state.pack = state.pack.with_values(kinds | {"colony": ["purple", "purple"], "ships.small.health": 1})
    state.seats[0].techs = dict.fromkeys(names, "small")
    state.seats[0].ships = [Ship("small", "Centre", 1)]
    assert GAME.saves.audit(state) == []


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (b'"floor":0', b'"floor":5', "The mech"),
        (b'"stars":1', b'"stars":9', "stars"),
        (b'"overflow":[]', b'"overflow":[%b"gold"]' % (b'"gold",' * 3000), "at most 2,000"),
    ],
    ids=["floor", "stars", "minerals"],
)
async def test_drillers_has_its_own_audit(db, old, new, said):
    export, _ = await exports.take(db, (await Solo(db, 1).new("drillers")).actor)
    with pytest.raises(Malformed, match=said):
        exports.vet(read_export(gzip.decompress(write_export(export)).replace(old, new)))


@pytest.mark.parametrize("pack", ["practice", "box"])
@pytest.mark.parametrize("game", [game.id for game in GAMES.listed()])
async def test_every_state_that_play_reaches_passes_the_audit_and_survives_two_moves(db, game, pack):
    solo = await (await Solo(db, 1, seed=3).new(game, pack)).play(30)
    export, _ = await exports.take(db, solo.actor)
    await exports.bring(db, elsewhere := replace(solo.actor, channel_id=2), imported(export), None)
    again, _ = await exports.take(db, elsewhere)
    assert [one.json() for one in again.states] == [one.json() for one in export.states]
    assert again.packs == export.packs


async def test_too_many_events_or_packs_are_neither_written_nor_read(db):
    export, _ = await exports.take(db, (await Solo(db, 1).new("drillers")).actor)
    head, pack, *rest = gzip.decompress(write_export(export)).splitlines(keepends=True)
    with pytest.raises(OverLimit, match="pack lines"):
        read_export(gzip.compress(b"".join([head, pack * 4200, *rest]), 1))
    for steps, events, said in ((1, 70_000, "for one step line"), (3, MAX_EVENTS // 2, "events")):
        step = export.steps[0].unpacked()
        step.detail.events = [Event("do", "")] * events
        with pytest.raises(OverLimit, match=said):
            write_export(replace(export, steps=[PackedStep.of(step)] * steps))
        line = b'{"step":{"revision":1,"number":0,"before_id":0,"detail":{"command":{"name":"x"},"answers":{},"events":'
        line += b"[%b]}}}\n" % b",".join([b'{"kind":"do","text":""}'] * events)
        with pytest.raises(OverLimit, match=said):
            read_export(b"".join([head, pack, *rest, line * steps]))


async def test_a_game_of_2600_revisions_fits_the_limits_three_times_over(db):
    """AUTOMA_LONG=1 writes and reads it, which takes many seconds."""
    export, _ = await exports.take(db, (await (await Solo(db, 1).new(GAME.id)).play(40)).actor)
    laps = 2600 // len(export.entries) + 1
    lines = gzip.decompress(write_export(export)).splitlines()
    for kind in ("state", "step", "entry"):
        sizes = [len(line) for line in lines if line.startswith(b'{"%b"' % kind.encode())]
        assert 3 * laps * len(sizes) < ALLOWED[kind].lines
        assert 3 * laps * sum(sizes) < ALLOWED[kind].in_all
    assert laps * len(write_export(export)) < MAX_BYTES
    laps = laps if os.environ.get("AUTOMA_LONG") else 2
    assert len(imported(repeated(export, laps)).entries) == laps * len(export.entries)


def test_a_server_has_one_file_worked_on_at_a_time():
    here, there = Actor(1, 1, 1, 0), Actor(1, 2, 2, 0)
    with one_file_at_a_time(here), one_file_at_a_time(there):  # noqa: SIM117
        with pytest.raises(Illegal, match="another file"), one_file_at_a_time(here):
            pass
    with one_file_at_a_time(here):
        pass


async def test_no_request_takes_back_more_than_a_limit_of_entries(db, monkeypatch):
    solo = await (await Solo(db, 1).new(GAME.id)).play(12)
    export, _ = await exports.take(db, solo.actor)
    first = export.entries[0].unpacked()
    answers = [
        replace(first, revision=below + 1, kind="answer", detail=replace(first.detail, below=below))
        for below in range(1, MAX_TAKEN_BACK + 2)
    ]
    with pytest.raises(OverLimit, match="answers in a row"):
        write_export(replace(export, entries=[PackedEntry.of(one) for one in (first, *answers)]))
    oldest = (await overrule.choices(db, solo.actor))[-1]
    monkeypatch.setattr(overrule, "MAX_TAKEN_BACK", 1)
    with pytest.raises(Illegal, match="too long ago"):
        await overrule.overrule(db, solo.actor, oldest.target, 0)


async def test_others_play_during_an_import_and_one_that_loses_its_channel_leaves_nothing(db, monkeypatch):
    monkeypatch.setattr(exports, "BATCH", 1)
    solo = await (await Solo(db, 1, seed=3).new("last-light", "practice")).play(20)
    export, _ = await exports.take(db, solo.actor)
    importing = asyncio.create_task(exports.bring(db, replace(solo.actor, channel_id=2), imported(export), None))
    await solo.play(1)
    await Solo(db, 2).new("drillers", "practice")
    assert not importing.done()
    with pytest.raises(Illegal, match="is on here"):
        await importing
    async with db.reading() as tx:
        assert list(await tx.execute_fetchall("SELECT channel_id FROM games ORDER BY id")) == [(1,), (2,)]
