import tomllib

import pytest

from bot.service.actor import Actor
from bot.service.kept import keeping
from bot.service.reports import report_file
from bot.service.starting import setups
from tests.support.reporting import download, file_report

FILE = b'game = "drillers"\nname = "Greedy"\n[settings]\nfree_pickups = 3\n'


def stored(table):
    return table.query("SELECT name, game, settings FROM variants ORDER BY name")


async def start(table, **options):
    return await table.slash("game new", game="drillers", pack="practice", seed=1, variant="greedy", **options)


@pytest.fixture
async def made(table):
    """Ada has made a variant."""
    await table.slash("variant set", name="Greedy", setting="Free Pickups", value="three")
    return table


@pytest.fixture
async def played(made):
    """The bot has taken a turn by it."""
    await start(made)
    made.turn = await made.press("Next")
    return made


async def test_a_setting_makes_a_variant_of_its_game_and_no_value_puts_it_back(made):
    assert stored(made) == [("Greedy", "drillers", '{"free_pickups": 3}')]
    shown = (await made.slash("variant show", name="GREEDY")).text
    assert "Minerals that it takes for free after drilling: **3** (`free_pickups`, usually 1)" in shown
    assert "Greedy (1 change)" in (await made.slash("variant list")).text
    assert "It changes nothing" in (await made.slash("variant set", name="greedy", setting="free_pickups")).text
    assert stored(made) == [("Greedy", "drillers", "{}")]


async def test_a_variant_names_its_game(made):
    await made.slash("game new", variant="greedy", pack="practice")
    match = await made.match()
    assert (match.game.id, match.variant.name) == ("drillers", "Greedy")


async def test_bad_input_names_its_cause_and_changes_nothing(made):
    before = made.dump()
    for command, options, said in (
        ("variant set", {"name": "Greedy", "setting": "free_pikups", "value": "2"}, "from 0 to 4"),
        ("variant set", {"name": "New", "setting": "crowd", "value": "99"}, "from 1 to 10"),
        ("variant set", {"name": "Greedy", "setting": "crowd", "value": "3", "game": "last-light"}, "Drillers"),
        ("variant set", {"name": "x" * 40, "setting": "crowd", "value": "3"}, "1 to 32"),
        ("variant set", {"name": "New", "setting": "crowd"}, "Give crowd a value"),
        ("variant remove", {"name": "as-written"}, "comes with the bot"),
        ("variant show", {}, "name one"),
        ("variant import", {"file": ("v.toml", FILE.replace(b"3", b"9"))}, "line 4"),
        ("variant import", {"file": ("v.toml", FILE.replace(b"3", b"2"))}, "other settings"),
        ("variant import", {"file": ("v.toml", b"#" * 100_001)}, "100 kB"),
        ("game new", {"game": "drillers", "variant": "gredy"}, "Did you mean Greedy"),
        ("game new", {"game": "last-light", "variant": "greedy", "thread": True}, "not of Last Light"),
    ):
        refusal = await made.slash(command, **options)
        assert (refusal.private, said in refusal.text) == (True, True), refusal.text
    assert made.dump() == before


async def test_settings_and_values_are_listed_and_suggested(made):
    listing = (await made.slash("variant settings", about="mov-10")).text
    assert ("`crowd`" in listing, "from 1 to 10" in listing, "gift_order" in listing) == (True, True, False)
    assert "free_pickups" in (await made.slash("variant settings")).text
    offered = await made.suggest("variant set", "setting", "minerals", name="Greedy")
    assert {choice["value"] for choice in offered} == {"free_pickups", "reset_minerals"}
    values = await made.suggest("variant set", "value", name="Greedy", setting="free_pickups")
    assert [choice["name"] for choice in values] == ["0", "1 (usual)", "2", "3", "4"]
    assert [choice["value"] for choice in await made.suggest("game new", "variant", game="drillers")] == ["Greedy"]
    assert [one["value"] for one in await made.suggest("game new", "variant", game="last-light")] == ["as-written"]


async def test_only_its_maker_or_a_manager_changes_a_variant(made):
    for command, options in (
        ("variant set", {"setting": "free_pickups", "value": "2"}),
        ("variant import", {"file": ("v.toml", FILE)}),
        ("variant remove", {}),
    ):
        assert "Manage Server" in (await made.slash(command, name="Greedy", by=made.ben, **options)).text
    await made.slash("variant set", name="Greedy", setting="free_pickups", value="2", by=made.moderator())
    assert "Removed" in (await made.slash("variant remove", name="Greedy")).text
    assert stored(made) == []


async def test_a_variant_travels_as_a_file_and_its_name_stays_text(made):
    file = made.download((await made.slash("variant export", name="Greedy")).last)
    assert tomllib.loads(file.decode())["settings"] == {"free_pickups": 3}
    copied = await made.slash("variant import", file=("v.toml", file), name="**x** @everyone", by=made.ben)
    assert "**x**" not in copied.last.content + copied.last.embeds[0].title
    assert [row[2] for row in stored(made)] == ['{"free_pickups": 3}'] * 2


async def test_the_header_why_and_rules_say_what_differs(played):
    assert played.turn.text.count("free") == 3
    assert "variant Greedy (1 change)" in played.turn.last.embeds[0].author.name
    for replies in (
        await played.press("Why?"),
        await played.slash("rules"),
        await played.slash("rules", rule="ACT-4"),
        await played.slash("variant show"),
    ):
        assert "(`free_pickups`, usually 1)" in replies.text
    assert "free_pickups" not in (await played.slash("rules", rule="ACT-5")).text


async def test_a_game_keeps_its_own_copy_and_its_export_carries_it(played):
    await played.slash("variant remove", name="Greedy")
    await played.restart()
    export = played.download((await played.slash("game export")).last)
    played.channel = played.guild.create_text_channel("second")
    await played.slash("game import", file=("game.jsonl.gz", export))
    assert (await played.match()).variant.settings == {"free_pickups": 3}


async def test_a_report_says_what_differs_and_replays_by_it(played):
    await file_report(played)
    assert "The variant Greedy changes this rule" in (await played.slash("report show", number=1)).text
    position, verdict = report_file.recheck(await download(played, "report export", number=1))
    assert (position.state.variant.name, verdict.kind) == ("Greedy", "same")


async def test_results_with_a_variant_are_counted_apart(played):
    while (await played.match()).scene.state.phase != "scoring":
        await played.press("Next")
    await played.slash("drillers score", total=1)
    assert "variant Greedy (free_pickups 3): won **0 of 1**" in (await played.slash("game stats")).text.replace(
        "\\", ""
    )


async def test_the_start_panel_offers_a_games_variants(made):
    panel = await setups.panel_for(made.db, Actor(made.ada.id, made.channel.id, made.guild.id, 0))
    offered = {
        key: [list(one.values) for one in listing.ways[0].settings if one.name == "variant"]
        for key, listing in panel.listings.items()
    }
    assert (offered["drillers"], offered["last-light"]) == ([[None, "Greedy"]], [[None, "as-written"]])


async def test_variants_are_limited_and_count_towards_the_quota(made, monkeypatch):
    assert made.query("SELECT kind FROM storage") == [("variants",)]
    async with made.db.writing() as tx:
        tx.quota = 150
    assert "does not fit" in (await made.slash("variant set", name="Two", setting="free_pickups", value="2")).text
    monkeypatch.setattr(keeping, "MOST", 1)
    assert "at most 1" in (await made.slash("variant set", name="Two", setting="free_pickups", value="2")).text
    await made.slash("variant remove", name="Greedy")
    assert made.query("SELECT kind FROM storage") == []


async def test_deleting_my_data_takes_my_id_off_a_servers_variant(made):
    shown = await made.slash("privacy")
    assert "1 variant" in shown.text
    await made.press("Delete it for good", on=(await made.press("Delete my data…", on=shown.last)).last)
    assert made.query("SELECT name, user_id FROM variants") == [("Greedy", None)]
