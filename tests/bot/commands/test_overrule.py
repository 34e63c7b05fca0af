"""The table overrules a choice, and plays on."""

import pytest

from tests.support.reporting import automa, download, fill, offered
from tests.support.table import labels_of


async def ask(table, by=None, **options):
    """Open the list of alternatives to the first choice of a turn."""
    opened = await table.slash("game overrule", by=by, **options)
    return await table.choose("Choice", offered(opened)[0], by=by) if "Choice" in labels_of(opened.last) else opened


async def overrule(table, by=None, **options):
    return await table.choose("Instead", offered(await ask(table, by, **options))[0], by=by)


async def state(table):
    return (await table.match()).scene.state


def undone(table):
    return [revision for (revision,) in table.query("SELECT revision FROM entries WHERE undone ORDER BY 1")]


@pytest.fixture
async def played(drillers):
    """The bot has taken the top corridor of floor 2, where it could have taken a silver."""
    await drillers.press("Next")
    assert len((await state(drillers)).bot.tiles) == 1
    return drillers


async def test_why_leads_to_overruling_which_is_logged_and_offers_a_report(played):
    await played.press("Why?")
    choices = await played.press("Overrule")
    assert choices.private
    assert offered(await played.choose("Choice", offered(choices)[0])) == ["silver"]
    done = await played.choose("Instead", "silver")
    assert f"{played.ada.mention} overruled #2" in done.text
    assert "The players overruled the rules, and chose silver." in done.text
    assert (await state(played)).bot.tiles == []
    assert "overruled #2" in (await played.slash("game log")).text
    assert "corridor tile" not in (await played.slash("game status")).text.partition("Board")[0]

    form = await played.press("Report the automa's choice")
    assert "silver instead of " in form.form_items["What should have happened?"]["value"]
    assert "corridor" in (await fill(form, played.ada)).text
    assert "The bot reveals" in (await played.press("Next")).text


async def test_one_undo_brings_back_all_that_an_overruling_took_back(played):
    await played.press("Next")
    old_buttons, before = played.latest("Next"), await state(played)
    assert "takes back 1 later action" in (await ask(played, turn=2)).text
    assert "This took back 1 later action. A card had been seen." in (await played.choose("Instead", "silver")).text
    overruled = await state(played)
    assert (overruled.round, undone(played)) == (before.round - 1, [2, 3])
    assert "out of date" in (await played.press("Next", on=old_buttons)).text

    await played.slash("game undo")
    assert (await state(played), undone(played)) == (before, [4])
    await played.slash("game redo")
    assert (await state(played), undone(played)) == (overruled, [2, 3])


async def test_an_overruling_can_itself_be_overruled_and_each_undone(played):
    original = await state(played)
    await overrule(played)
    await overrule(played)
    assert (await state(played), undone(played)) == (original, [2, 3])
    await played.slash("game undo")
    assert undone(played) == [2, 4]
    await played.slash("game undo")
    assert (await state(played), undone(played)) == (original, [3, 4])


async def test_overruling_after_anothers_action_needs_their_agreement(shared):
    await shared.press("Next", by=shared.ben)
    assert "Only this game's players" in (await shared.slash("game overrule", by=shared.dev)).text
    assert "would like to overrule" in (await overrule(shared, shared.cleo)).text
    assert (shared.pings(), (await shared.match()).row.revision) == ([shared.ben.id], 2)
    agreed = await shared.press("Agree", by=shared.ben)
    assert f"{shared.cleo.mention} overruled #2" in agreed.text
    assert labels_of(agreed.last) == ["Report the automa's choice"]


@pytest.mark.parametrize("name", ["ada", "ben"], ids=["the host", "whoever pressed"])
async def test_no_agreement_is_needed_from_oneself_or_by_the_host(shared, name):
    await shared.press("Next", by=shared.ben)
    assert "overruled #2" in (await overrule(shared, getattr(shared, name))).text


async def test_a_list_from_before_the_game_went_on_changes_nothing(played):
    picker = await ask(played)
    await played.press("Next")
    before = played.dump()
    assert "The game has gone on" in (await played.choose("Instead", "silver", on=picker.last)).text
    assert played.dump() == before


async def test_an_undone_turn_cannot_be_overruled(played):
    await played.press("Undo")
    assert "No choice there can be overruled" in (await played.slash("game overrule", turn=2)).text


async def test_an_overruled_game_exports_replays_and_imports(played, tmp_path):
    before = await state(played)
    await overrule(played)
    (path := tmp_path / "game.jsonl.gz").write_bytes(await download(played, "game export"))
    assert automa("replay", path)[0] == 0
    elsewhere = played.guild.create_text_channel("elsewhere")
    await played.slash("game import", channel=elsewhere, file=(path.name, path.read_bytes()))
    await played.slash("game undo", channel=elsewhere)
    assert (await played.match(elsewhere)).scene.state == before
