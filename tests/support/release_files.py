"""Writes a release's folder of tests/fixtures: python -m tests.support.release_files"""

import asyncio
import json
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from bot.service.exports import exports
from bot.service.exports.export_file import write_export
from bot.service.library import packs, sheets, variants
from bot.service.play import history, looks
from bot.service.reports import filing, reading
from bot.store.database import Database
from engine.core.pack_files import write_pack
from engine.games import GAMES
from tests.support.solo import Solo

FIXTURES = Path(__file__).parents[1] / "fixtures"
PLAYED = [
    ("drillers", "practice", 8, {}),
    ("drillers", "box", 10, {}),
    ("last-light", "practice", 25, {"variant": "Bold"}),
    ("last-light", "box", 25, {}),
    ("sheet", "The Lamplighter", 6, {}),
]
"""The game, its pack, how many moves are made and its options, in channels 1, 2 and so on."""


async def past_turns(db, actor):
    """What /game log lists, oldest first."""
    count = (await looks.log_page(db, actor, 1)).count
    pages = [await looks.log_page(db, actor, number) for number in range(count, 0, -1)]
    turns = {entry.revision: (entry, events) for page in pages for entry, events in page.entries}
    return [
        [str(entry.detail.text), entry.undone, *(str(one.text) for one in events)]
        for _, (entry, events) in sorted(turns.items())
    ]


async def play_into(db, folder):
    seen = {"games": [], "packs": {}}
    await sheets.add(db, Solo(db, 1).actor, (files("engine.sheets") / "examples/lamplighter.toml").read_bytes())
    await variants.set_one(db, Solo(db, 1).actor, None, "Bold", "aggressive_fleet", "2")
    for channel, (game, pack, moves, options) in enumerate(PLAYED, 1):
        solo = await (await Solo(db, channel, seed=channel).new(game, pack, **options)).play(moves)
        name = f"{game}-{pack}".lower().replace(" ", "-")
        row, turns = await filing.reportable(db, solo.actor, None, None, None)
        filed = await filing.file(db, solo.actor, row.id, filing.Complaint(turns[0].address, "bad move", "A sample."))
        await history.undo(db, solo.actor)
        _, position, _ = await reading.export(db, solo.actor, filed.case.report.id)
        (folder / f"{name}.report.toml").write_bytes(position)
        (folder / f"{name}.jsonl.gz").write_bytes(write_export((await exports.take(db, solo.actor))[0]))
        match = await looks.current(db, solo.actor)
        state = match.game.saves.write(match.scene.state)
        seen["games"].append({"file": name, "turns": await past_turns(db, solo.actor), "state": state})
    for game in GAMES.listed():
        pack = await packs.show(db, solo.actor, game, "box")
        (folder / f"{game.id}.pack.toml").write_text(write_pack(game.specs, pack), "utf-8")
        seen["packs"][game.id] = pack.values
    (folder / "contents.json").write_text(json.dumps(seen), "utf-8")


async def write(folder):
    folder.mkdir(parents=True)
    db = Database(folder / "games.sqlite")
    await db.open()
    try:
        await play_into(db, folder)
    finally:
        await db.close()


if __name__ == "__main__":
    asyncio.run(write(FIXTURES / version("automa-table")))
