"""What each release wrote, in tests/fixtures, opens whole."""

import json
import shutil
from copy import deepcopy

import pytest

from bot.service.exports import exports
from bot.service.exports.export_file import read_export
from bot.service.library import packs
from bot.service.play import history, looks, moves
from bot.service.play.commit import write_entry
from bot.service.play.match import Stale
from bot.service.reports import reading
from bot.service.reports.report_file import recheck
from bot.store import games
from bot.store.database import Database
from engine.core.replay import QUESTIONS_GONE
from engine.drillers import priorities
from engine.games import GAMES, load_pack
from tests.support.positions import differences
from tests.support.release_files import FIXTURES, past_turns
from tests.support.solo import Solo


@pytest.fixture(params=sorted(path.name for path in FIXTURES.iterdir()))
def folder(request):
    return FIXTURES / request.param


@pytest.fixture
def contents(folder):
    return json.loads((folder / "contents.json").read_bytes())


@pytest.fixture
async def db(folder, tmp_path):
    database = Database(shutil.copy(folder / "games.sqlite", tmp_path / "games.db"))
    await database.open()
    yield database
    await database.close()


async def check_and_play_on(solo, game):
    match = (await solo.resume()).match
    stored = match.game.saves.upgrade(deepcopy(game["state"]), match.scene.state.pack)
    assert list(differences(stored, match.game.saves.write(match.scene.state))) == []
    await history.redo(solo.db, solo.actor)
    await history.undo(solo.db, solo.actor)
    await (await solo.resume()).play(5)
    assert solo.match.row.revision == match.row.revision + 7
    assert (await past_turns(solo.db, solo.actor))[: len(game["turns"])] == game["turns"]


async def test_every_stored_game_opens_and_plays_on(db, contents):
    for channel, game in enumerate(contents["games"], 1):
        await check_and_play_on(Solo(db, channel, seed=channel), game)


async def test_every_export_imports_and_plays_on(db, folder, contents):
    for seed, game in enumerate(contents["games"], 1):
        solo = Solo(db, 100 + seed, seed, guild=2)
        export = exports.vet(read_export((folder / f"{game['file']}.jsonl.gz").read_bytes()))
        await exports.bring(db, solo.actor, export, None)
        await check_and_play_on(solo, game)


async def test_after_a_rule_fix_a_game_plays_on_and_its_past_turns_are_unchanged(db, contents, monkeypatch):
    solo, past = await Solo(db, 1).resume(), contents["games"][0]["turns"]
    chosen = []
    monkeypatch.setattr(priorities, "choose", lambda _turn, drills, *_so_far: chosen.append(drills))
    assert await past_turns(db, solo.actor) == past
    assert (await looks.explained(db, solo.actor))[0]
    await solo.play()
    assert chosen
    assert solo.match.standing.over
    assert (await past_turns(db, solo.actor))[: len(past)] == past


async def test_a_question_that_new_rules_no_longer_ask_says_so(db):
    solo = await Solo(db, 50).new("last-light", "box")
    row = solo.match.row
    async with db.writing() as tx:
        solo.match.head.detail.raised, solo.match.head.revision = {"0123456789": 2}, 2
        row.revision = 2
        await write_entry(tx, row, solo.match.head, [])
        await games.update(tx, row)
    with pytest.raises(Stale, match="worked out this turn again"):
        await moves.answer(db, solo.actor, moves.Ticket(row.id, 2, "0123456789"), {})


async def test_packs_keep_their_values_in_the_database_and_as_files(db, folder, contents):
    for game, values in contents["packs"].items():
        stored = await packs.show(db, Solo(db, 1).actor, GAMES[game], "box")
        assert values.keys() - GAMES[game].packs["box"].values.keys()
        assert values.items() <= stored.values.items()
        assert values == load_pack((folder / f"{game}.pack.toml").read_bytes()).values


async def test_reports_open_in_the_database_and_as_files(db, folder, contents):
    for number, game in enumerate(contents["games"], 1):
        assert (await reading.case(db, Solo(db, number).actor, number)).report.text == "A sample."
        position, verdict = recheck((folder / f"{game['file']}.report.toml").read_bytes())
        assert position.about == "A sample."
        assert verdict.kind in ("same", "reworded") or verdict.now == QUESTIONS_GONE, (verdict.then, verdict.now)
