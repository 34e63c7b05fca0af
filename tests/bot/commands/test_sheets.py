"""/sheet, and a sheet's game in a channel."""

import pytest

from bot.service.exports.export_file import read_export, write_export
from bot.store import erasure
from bot.store.removals import Place
from engine.core.errors import Refused
from engine.sheets.game import sheets_in
from tests.support.reporting import automa, download, file_report
from tests.support.table import items_of, labels_of, text_of

BAKER = """
name = "The Baker"
version = "0.1"
options.level = ["easy", "hard"]
counters.coins = { start = 2, max = 9 }
piles.deck.shuffle = false
rules.PAY = "It earns a coin a turn."
[cards]
bread = "Bake a loaf."
cake = "Bake a cake."
[steps]
turn = [{ play = "deck" }, { rule = "PAY", add.coins = 1, say = "It has {coins} coins." }]
"""


async def add(table, text=BAKER, by=None):
    return await table.slash("sheet add", by=by, file=("baker.toml", text.encode()))


@pytest.fixture
async def baking(table):
    await add(table)
    await table.slash("game new", sheet="baker", options="level: hard")
    return table


async def test_a_sheet_is_added_listed_shown_exported_and_removed(table):
    assert "added **The Baker**, version 0.1" in (await add(table)).text
    assert "The Baker" in (await table.slash("sheet list")).text
    assert "Option level: easy or hard" in (await table.slash("sheet show", name="the baker")).text
    assert await download(table, "sheet export", name="The Baker") == BAKER.encode()
    assert table.query("SELECT bytes > 300 FROM storage WHERE kind = 'sheets'") == [(1,)]
    await table.slash("sheet remove", name="The Baker")
    assert table.query("SELECT * FROM sheets") == table.query("SELECT * FROM storage WHERE kind = 'sheets'") == []


async def test_a_faulty_sheet_is_refused_in_private_with_its_lines(table):
    refusal = await add(table, BAKER.replace("{coins}", "{coims}"))
    assert refusal.private
    assert "line 12" in refusal.text
    assert "Did you mean coins?" in refusal.text
    assert "100 kB" in (await add(table, BAKER + "#" * 100_000)).text
    assert table.query("SELECT * FROM sheets") == []


async def test_anothers_sheet_needs_manage_server(table):
    await add(table, by=table.ben)
    assert "Manage Server" in (await add(table, BAKER.replace("The Baker", "the BAKER"), table.cleo)).text
    assert "Manage Server" in (await table.slash("sheet remove", by=table.cleo, name="baker")).text
    assert "It replaces version 0.1" in (await add(table, by=table.moderator())).text
    assert "removed" in (await table.slash("sheet remove", by=table.ben, name="baker")).text


async def test_a_turn_has_the_sheets_name_its_card_and_its_reasons(baking):
    turn = await baking.press("Next")
    assert "The Baker · version 0.1" in turn.text
    assert "1. Bake a loaf." in turn.text
    assert any(embed.thumbnail.url for embed in turn.last.embeds)
    assert "`PAY`" in (await baking.press("Why?")).text
    assert "It earns a coin" in (await baking.slash("rules", rule="pay")).text
    assert "Bake a cake" in (await baking.slash("rules", rule="cake")).text
    assert "card:bread" in (await baking.slash("rules")).text


async def test_options_that_were_not_typed_are_asked_with_buttons(table):
    await add(table)
    assert "Did you mean level?" in (await table.slash("game new", sheet="baker", options="levl: hard")).text
    assert {"easy", "hard"} <= set(labels_of((await table.slash("game new", sheet="baker")).last))
    assert "Level: hard" in (await table.press("hard")).text


async def test_a_running_game_keeps_its_copy(baking):
    await add(baking, BAKER.replace("a loaf", "a pie"))
    await baking.slash("sheet remove", name="baker")
    await baking.restart()
    assert "Bake a loaf." in (await baking.press("Next")).text


async def test_corrections_undo_redo_and_a_shared_seat(baking):
    await baking.slash("sheet counter", name="coins", value="+4")
    await baking.slash("sheet card", card="cake", to="deck")
    await baking.slash("game join", by=baking.ben)
    turn = await baking.press("Next", baking.ben)
    assert ("Bake a cake." in turn.text, "It has 7 coins." in turn.text) == (True, True)
    await baking.slash("game undo", by=baking.ben)
    assert "Coins: 6" in (await baking.press("Board")).text
    await baking.slash("game redo", by=baking.ben)
    assert "Coins: 7" in (await baking.press("Board")).text


async def test_a_cards_position_is_read_as_any_number_is(baking):
    assert "at position 1" in (await baking.slash("sheet card", card="cake", to="deck", at="One")).text
    assert "from 1 to" in (await baking.slash("sheet card", card="cake", to="deck", at="\N{EN DASH}1")).text


async def test_a_reminder_names_the_sheet(baking):
    await baking.slash("game join", by=baking.ben)
    await baking.slash("game remind", hours=6)
    await baking.wait(hours=7)
    assert any("The Baker has been waiting" in message.content for message in baking.channel.history())


async def test_a_game_is_played_to_its_score_form_and_again(table):
    await table.slash("game new", sheet="truffle pig", options="persona: fussy")
    while not (await table.match()).scene.asking:
        await table.press("Next")
    assert "You: 38 points" in (await table.submit(await table.press("Fill in"), "2", "12")).text
    assert "The Truffle Pig" in (await table.slash("game stats")).text
    assert "Persona: Fussy" in (await table.press("Play again")).text


async def test_a_counter_is_corrected_while_a_question_is_open(table):
    await table.slash("game new", sheet="ferryman", seed=1)
    await table.press("Next")
    await table.slash("sheet counter", name="fares", value="10")
    await table.press("Yes")
    assert (await table.match()).scene.state.automas[0].values["fares"] == 13


async def test_reports_name_the_version_are_counted_and_replay(baking, tmp_path):
    await baking.press("Next")
    assert "The Baker · version 0.1" in (await file_report(baking)).text
    await file_report(baking, rule=["PAY"])
    shown = (await baking.slash("sheet show", name="baker")).text
    assert all(count in shown for count in ("2 × version 0.1", "2 × `card:bread` Bread", "2 × `PAY`"))
    assert "2 reports" in (await baking.slash("report list", sheet="baker", rule="pay")).text
    (file := tmp_path / "report.toml").write_bytes(await download(baking, "report export", number=1))
    status, output = automa("replay", file)
    assert (status, "The Baker" in output) == (0, True)


async def test_an_export_carries_the_sheet(baking, tmp_path):
    await baking.press("Next")
    (file := tmp_path / "game").write_bytes(await download(baking, "game export"))
    assert automa("replay", file)[0] == 0
    await baking.slash("game end")
    await baking.slash("sheet remove", name="baker")
    await baking.slash("game import", file=("game.gz", file.read_bytes()))
    assert "Bake a cake." in (await baking.press("Next")).text


async def test_an_export_with_a_second_sheet_is_refused(baking):
    export = read_export(await download(baking, "game export"))
    export.packs.append(export.packs[0].with_values({"sheet": BAKER.replace("loaf", "pie")}))
    with pytest.raises(Refused, match="this one has several"):
        read_export(write_export(export))


async def test_a_loop_is_named_and_loses_nothing(table):
    added = await add(table, 'name = "Loop"\n[steps]\nturn = { while = "yes", why = "Again." }')
    assert "it stuck" in added.text
    await table.slash("game new", sheet="Loop")
    before = table.dump()
    refusal = await table.press("Next")
    assert (refusal.private, "line 3, steps.turn.1" in refusal.text, table.dump()) == (True, True, before)


async def test_its_text_stays_text(table):
    loud = "@everyone ~~x~~ [a](https://b.c)"
    await add(table, f'name = "@here **N**"\nabout = "{loud}"\nrounds.prompt = "{loud}"\nrules."`R" = "{loud}"\n'
              f'cards.a = {{ name = "{loud}", text = "{loud}" }}\n'
              f'steps.turn = [{{ play = "deck" }}, {{ rule = "R", if_yes = "{loud}" }}]')  # fmt: skip
    await table.slash("game new")
    await table.choose("Game", "@here **N**")
    await table.press("Start")
    await table.press("Next")
    await table.press("Yes")
    for label in ("Why?", "Board"):
        await table.press(label)
    for command in ("sheet list", "game new", "game list", "game log", "rules"):
        await table.slash(command)
    for message in table.history():
        markdown = [message.content, *(f"{embed.title} {embed.description}" for embed in message.embeds)]
        assert not any(raw in " ".join(markdown) for raw in ("@everyone", "@here", "~~x~~", "**N**", "[a](", "``R"))


async def test_the_panel_offers_cards_only_and_a_servers_sheets(table):
    await add(table)
    await table.slash("game new")
    await table.choose("How to play", "I own it: cards only")
    await table.press("Start")
    await table.choose("Choose 3", "Blue", "White", "Green")
    assert "Blue draws" in text_of((await table.press("Reveal")).last)
    await table.slash("game end")
    await table.slash("game new")
    await table.choose("Game", "The Baker")
    await table.choose("Level", "Level: hard")
    await table.press("Start")
    assert (await table.match()).scene.state.table.values["level"] == "hard"


async def test_a_sheet_goes_with_its_server_and_outlives_its_authors_id(table):
    await add(table)
    async with table.db.writing() as tx:
        await erasure.erase_user(tx, table.ada.id)
    ((scope, user),) = table.query("SELECT scope_id, user_id FROM sheets")
    assert user is None
    async with table.db.writing() as tx:
        await erasure.erase_place(tx, Place(scope, "server"))
    assert table.query("SELECT * FROM sheets") == []


async def test_suggestions_name_every_sheet(table):
    await add(table)
    assert len(await table.suggest("game new", "sheet")) == 1 + len(sheets_in("shipped") | sheets_in("examples"))


async def test_a_sheets_choice_is_overruled_from_why(table):
    await add(table, 'name = "Bot"\nsteps.turn.first = [{ if = "no", say = "Build." }, "Trade."]')
    await table.slash("game new", sheet="Bot")
    assert "1. Trade." in (await table.press("Next")).text
    await table.press("Why?")
    assert "Its action: 2. Trade" in (await table.press("Overrule")).text
    done = await table.choose("Instead", "1. Build")
    assert ("1. Build." in done.text, "1. Trade." in done.text) == (True, False)


async def test_overrule_lists_steps_without_their_marks_for_bold(table):
    steps = '{ say = "Bake a **loaf**.", if = "round == 1" }, "Bake a *cake*."'
    added = await add(table, f'name = "Cook"\nsteps.turn = [{{ first = [{steps}] }}]')
    assert "Cook" in added.text
    await table.slash("game new")
    await table.choose("Game", "Cook")
    for label in ("Start", "Next", "Why?", "Overrule"):
        shown = await table.press(label)
    listed = shown.text + str(items_of(shown.last))
    assert "Bake a cake" in listed
    assert "*cake*" not in listed
