"""The operator's library, and the texts that its files and a server's files can hold."""

import re

import pytest

from bot.service.kept import keeping
from bot.service.library.folder import load_library
from engine.core.pack_files import write_pack
from engine.core.packs import Pack
from engine.games import GAMES
from tests.support.table import labels_of

PACK = 'game = "drillers"\nname = "box"\nauthor = "Ines"\ndeck = [0, 1, 2]\nshop.dearest = 9'
VARIANT = 'game = "drillers"\nname = "Greedy"\nauthor = "Omar"\nsettings.free_pickups = 3'
LINK = "[x](https://a.example) **b** <@1>"


@pytest.fixture
def library(tmp_path, monkeypatch):
    for kind in (keeping.PACK, keeping.SHEET, keeping.VARIANT):
        monkeypatch.setattr(kind, "library", [])

    def load(**files):
        (folder := tmp_path / "library").mkdir(exist_ok=True)
        for name, text in files.items():
            (folder / f"{name}.toml").write_text(text, encoding="utf-8")
        load_library(folder)

    return load


async def values(table):
    return (await table.match()).scene.state.pack.values


def test_a_broken_file_is_named_in_the_log_and_the_rest_load(library, caplog):
    library(broken="game = ", fake='game = "drillers"\nname = "practice"', first=PACK, greedy=VARIANT, twin=VARIANT)
    assert [(one.name, one.author) for one in keeping.PACK.library + keeping.VARIANT.library] == [
        ("first", "Ines"),
        ("Greedy", "Omar"),
    ]
    assert re.findall(r"(\w+)\.toml is left out", caplog.text) == ["broken", "fake", "twin"]


async def test_a_first_box_game_offers_a_pack_that_later_games_keep(table, library):
    library(Retail=PACK)
    offer = await table.slash("game new", game="drillers", difficulty="2")
    assert "Retail, by Ines" in offer.text
    assert table.query("SELECT * FROM games") == []
    await table.press("Use Retail")
    match = await table.match()
    assert (match.scene.state.stars, sorted(match.scene.state.bot.deck), match.scene.asking) == (2, [0, 1, 2], [])
    await table.slash("pack set", key="shop.dearest", value="7")
    shown = (await table.slash("pack show", key="de")).text
    assert "Entered here (1)" in shown
    assert "From Retail, by Ines (1)" in shown

    await table.slash("game end")
    await table.slash("game new", game="drillers", channel=(other := table.guild.create_text_channel("other")))
    pack = (await table.match(other)).scene.state.pack
    assert (pack.values["deck"], pack.values["shop.dearest"]) == ([0, 1, 2], 7)
    assert keeping.PACK.library[0].content.values["shop.dearest"] == 9

    await table.slash("pack set", game="drillers", key="shop.dearest", channel=other)
    assert (await table.match(other)).scene.state.pack.values["shop.dearest"] == 9
    assert "Manage Server" in (await table.slash("pack remove", game="drillers", pack="retail", by=table.ben)).text
    await table.slash("pack remove", game="drillers", pack="retail")
    assert table.query("SELECT * FROM pack_values") == []


async def test_a_sheet_is_played_from_a_file_or_a_folder(table, library, tmp_path):
    (folder := tmp_path / "library" / "owl").mkdir(parents=True)
    (folder / "owl.toml").write_text('name = "Owl"\nsteps.turn = "Hoot."')
    library(fox='name = "Fox"\nauthor = "Ines"\ngame = "Drillers"\nsteps.turn = "Bark."')
    assert "Ines" in (await table.slash("sheet list")).text
    assert set(keeping.SHEET.offered("sheet")) == {"Fox", "Owl"}
    await table.slash("game new", sheet="owl")
    assert "Hoot." in (await table.press("Next")).text


async def test_the_offer_can_be_declined(table, library):
    library(Retail=PACK)
    await table.slash("game new", game="drillers")
    await table.press("No, ask me about my box")
    assert [call.what.id for call in (await table.match()).calls] == ["value:deck"]


async def test_a_library_pack_is_played_by_name_and_cannot_be_removed(table, library):
    library(Retail=PACK)
    await table.slash("game new", game="drillers", pack="retail")
    assert (await values(table))["deck"] == [0, 1, 2]
    assert "comes with the bot" in (await table.slash("pack remove", game="drillers", pack="retail")).text


async def test_a_servers_change_lies_over_a_library_variant(table, library):
    library(greedy=VARIANT)
    assert "Greedy (1 change), by Omar" in (await table.slash("variant list")).text
    assert "comes with the bot" in (await table.slash("variant remove", name="greedy")).text
    await table.slash("variant set", name="greedy", setting="reset_minerals", value="1")
    await table.slash("game new", variant="greedy", pack="practice")
    assert (await table.match()).variant.settings == {"free_pickups": 3, "reset_minerals": 1}
    await table.slash("variant remove", name="greedy")
    assert "Greedy (1 change), by Omar" in (await table.slash("variant list")).text


async def test_every_text_of_a_pack_or_a_variant_stays_text(table, library):
    name = "[x](https://a.example) <@1>"
    head = f'name = "{name}"\nauthor = "{LINK}"\n'
    drillers = f'game = "drillers"\n{head}about = "{LINK}"\ndeck = [1]\nmilestones.1.reward = "{LINK}"'
    library(pack=drillers, variant=f'game = "drillers"\n{head}settings.free_pickups = 2')
    cards = f'game = "last-light"\n{head}[techs."{LINK}"]\nkind = "mod"\ncost = "grey"\n'
    await table.slash("game new", game="drillers", variant=name)
    await table.press(f"Use {name}")
    for command, options in (
        ("drillers turn", {"entries": "corridor 2 gold"}),
        ("pack show", {}),
        ("pack set", {"key": "milestones.2.reward", "value": LINK}),
        ("rules", {"rule": "example"}),
        ("rules", {}),
        ("variant list", {}),
        ("variant show", {}),
        ("variant export", {}),
        ("variant set", {"name": name, "setting": "free_pickups", "value": "3"}),
        ("variant remove", {"name": name}),
        ("pack import", {"file": ("p.toml", cards.encode()), "name": name}),
        ("pack import", {"file": ("p.toml", f'game = "drillers"\n"{LINK}" = 1'.encode())}),
        ("pack show", {"game": "last-light", "pack": name, "key": "example"}),
        ("pack export", {"game": "last-light", "pack": name}),
        ("pack remove", {"game": "last-light", "pack": name}),
    ):
        await table.slash(command, **options)
    marked_up = [
        text
        for message in table.history()
        for text in (message.content, *(part for one in message.embeds for part in (one.title, one.description)))
        if text and "a.example" in text
    ]
    assert len(marked_up) > 10
    assert [text for text in marked_up if re.search(r"https://a|(?<!\\)\[x|\*\*b\*\*|<@1>", text)] == []


async def test_a_library_map_is_offered_before_a_map_is_asked_for(table, library):
    game = GAMES["last-light"]
    library(Retail=write_pack(game.specs, Pack(game.id, "box", game.packs["practice"].values)))
    await table.slash("game new", game="last-light", automas=3)
    await table.press("Use Retail")
    assert "Describe my board" not in labels_of(table.latest())
    assert (await table.match()).scene.state.pack.values["maps.4"] == game.packs["practice"].values["maps.4"]
