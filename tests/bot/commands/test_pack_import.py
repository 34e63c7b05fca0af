import re
from pathlib import Path

import pytest

from bot.service.actor import Actor
from bot.service.library import pack_import
from engine.core.errors import Illegal
from engine.core.packs import Pack
from engine.last_light.board.board import MAPS

MANUAL = (Path(__file__).parents[3] / "docs/reference/map-format.md").read_text(encoding="utf-8")
EXAMPLE = ("our-box.toml", re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1].encode())
THEIRS = ("theirs.toml", b'game = "last-light"\nname = "Theirs"\ntrade.down = 3')


@pytest.fixture
async def known(table):
    """The server has entered one value."""
    await table.slash("pack set", game="last-light", key="trade.down", value="2")
    return table


async def pack_in_play(table, **options):
    await table.slash("game new", game="last-light", automas=1, **options)
    return (await table.match()).scene.state.pack


async def test_the_manuals_map_reaches_default_games_beside_what_was_entered(known):
    said = (await known.slash("pack import", file=EXAMPLE)).text
    assert "into the box pack" in said
    assert "The map for 2 seats" in said
    pack = await pack_in_play(known)
    assert pack.get(MAPS, 2).homes == ["Home 1", "Home 2"]
    assert pack.values["trade.down"] == 2


async def test_a_named_pack_starts_with_the_servers_values_and_can_be_removed(known):
    assert "only if asked" in (await known.slash("pack import", file=EXAMPLE, name="Other")).text
    assert {"maps.2", "trade.down"} <= set((await pack_in_play(known, pack="other")).values)
    assert "Manage Server" in (await known.slash("pack remove", game="last-light", pack="other", by=known.ben)).text
    assert "cannot be removed" in (await known.slash("pack remove", game="last-light", pack="box")).text
    await known.slash("pack remove", game="last-light", pack="other")
    assert known.query("SELECT pack, key FROM pack_values") == [("box", "trade.down")]
    assert (await known.match()).scene.state.pack.get(MAPS, 2)


async def test_another_boxs_file_that_disagrees_asks_where_it_belongs(known):
    before = known.dump()
    assert "name:box. To keep both" in (await known.slash("pack import", file=THEIRS)).text
    assert known.dump() == before
    await known.slash("pack import", file=THEIRS, name="Theirs")
    assert "0 new values into the Theirs pack" in (await known.slash("pack import", file=THEIRS)).text
    assert dict(known.query("SELECT pack, value FROM pack_values")) == {"box": "2", "Theirs": "3"}


async def test_another_owners_export_replaces_nothing_until_it_is_meant(known):
    export, before = ("box.toml", b'game = "last-light"\nname = "box"\ntrade.down = 3'), known.dump()
    assert "Nothing was imported" in (await known.slash("pack import", file=export)).text
    assert known.dump() == before
    said = (await known.slash("pack import", file=export, name="box")).text
    assert "0 new values" in said
    assert "replaced 1 value" in said
    assert known.query("SELECT pack, value FROM pack_values") == [("box", "3")]


async def test_a_removed_pack_stays_removed_whatever_its_game_does(table):
    await table.slash("pack import", file=("p.toml", b'game = "drillers"\nshop.dearest = 9'), name="Other")
    await table.slash("game new", game="drillers", pack="other")
    await table.slash("pack remove", game="drillers", pack="other")
    await table.reply({"value:deck": "0 0 1 1 2 2 4 6"})
    await table.slash("pack set", key="shop.dearest", value="7")
    await table.slash("game undo")
    await table.slash("game redo")
    assert (await table.match()).scene.state.pack.values["shop.dearest"] == 7
    assert table.query("SELECT * FROM pack_values") == []


async def test_imports_cannot_add_up_to_a_pack_that_would_not_import(db):
    def half(start):
        effects = {f"techs.Tech {number}.effect": "語" * 290 for number in range(start, start + 700)}
        return Pack("last-light", "box", effects)

    await pack_import.import_pack(db, Actor(1, 1, 1, 0), half(0), None)
    with pytest.raises(Illegal, match="too large to export and import again"):
        await pack_import.import_pack(db, Actor(1, 1, 1, 0), half(700), None)
