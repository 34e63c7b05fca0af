"""Games in which the table keeps overruling, through the service alone."""

import pytest

from bot.service.exports import exports
from bot.service.exports.export_file import write_export
from bot.service.play import history, looks
from bot.service.reports import overrule
from engine.core.errors import Illegal
from engine.core.random import Random
from tests.support.reporting import automa
from tests.support.solo import Solo


async def scene(solo):
    solo.match = await looks.current(solo.db, solo.actor)
    return solo.match.game.saves.dump(solo.match.scene.state), solo.match.scene.pending, solo.match.row.status


@pytest.mark.parametrize(
    ("game", "options"),
    [("drillers", {"ties": "table"}), ("last-light", {}), ("last-light", {"automas": 1, "ties": "table"})],
)
async def test_any_overruling_is_undone_and_redone_exactly_and_the_game_replays(db, tmp_path, game, options):
    solo, random, count = await Solo(db, 1).new(game, **options), Random(0), 0
    for _ in range(8):
        await solo.play(6)
        try:
            choice = random.choice("", (await overrule.choices(db, solo.actor))[:4])
        except Illegal:
            continue
        before = await scene(solo)
        number = random.below("", len(choice.alternatives_by_label()))
        await overrule.overrule(db, solo.actor, choice.target, number)
        after = await scene(solo)
        await history.undo(db, solo.actor)
        assert await scene(solo) == before
        await history.redo(db, solo.actor)
        assert await scene(solo) == after
        count += 1
    assert count > 5
    (file := tmp_path / "game.gz").write_bytes(write_export((await exports.take(db, solo.actor))[0]))
    assert automa("replay", file)[0] == 0
