import pytest

from bot.service.starting import listings, lobby
from bot.service.starting.listings import Listing, StartSetting, Way
from engine.games import GAMES
from tests.support.table import is_private, items_of, labels_of, text_of


def ticked(message):
    lists = [item for item in items_of(message) if "options" in item]
    return [option["label"] for item in lists for option in item["options"] if option.get("default")]


@pytest.mark.parametrize("seed", range(6))
async def test_a_newcomer_sees_a_reveal_within_three_presses(table, monkeypatch, seed):
    monkeypatch.setattr(lobby.secrets, "randbits", lambda _: seed)
    panel = await table.slash("game new")
    assert panel.private
    assert ticked(panel.last) == ["Last Light", "Practice: quick start", "Level: normal", "Just me"]
    started = await table.press("Start")
    red = (await table.match()).scene.state.seats[0]
    assert red.faction
    told = [one for one in started.messages if f"{red.achievement} planets. Press" in str(one.embeds[0].description)]
    assert [is_private(one) for one in told] == [True]
    if "Not this round" in labels_of((await table.press("Mine")).last):  # The faction has a power to exhaust.
        await table.press("Not this round")
    assert (await table.match()).scene.state.round == 1
    assert "Blue plays" in text_of(*table.history())


async def test_the_panel_shows_only_the_chosen_games_options(table):
    await table.slash("game new")
    assert "Automas" in labels_of((await table.press("More options")).last)
    await table.press("Back")
    panel = await table.choose("Game", "Drillers")
    assert ticked(panel.last) == ["Drillers", "Practice", "Level: 1 star", "Just me"]
    assert labels_of((await table.press("More options")).last)[:3] == ["Deck", "Ties", "Language"]


async def test_the_panel_says_how_many_automas_play(table):
    assert "3 automas play. Change that under More options." in (await table.slash("game new")).text
    assert "1 automa plays." in (await table.choose("Players", "3 players")).text
    await table.press("More options")
    await table.choose("Automas", "Automas: 2")
    assert "2 automas play." in (await table.press("Back")).text
    assert "Change that" not in (await table.choose("Game", "Drillers")).text


async def test_a_panel_outlives_a_restart_and_stores_nothing(table):
    before = table.dump()
    await table.slash("game new")
    await table.choose("How to play", "I own it: without a map")
    await table.choose("Level", "Level: hard")
    await table.press("More options")
    await table.choose("Automas", "Automas: 2")
    assert table.dump() == before
    await table.restart()
    assert "Red (human), Blue, White." in (await table.press("Start")).text
    row = (await table.match()).row
    assert (row.pack, row.options) == ("box", {"moves": "eye", "difficulty": "hard", "automas": 2})


async def test_a_switch_is_turned_on_and_off(table):
    await table.slash("game new")
    await table.choose("Game", "Drillers")
    await table.press("More options")
    assert "Shop" in ticked((await table.choose("Extras: none", "Shop")).last)
    assert "Shop" not in ticked((await table.choose("Extras: none")).last)


async def test_each_games_last_choice_is_remembered_until_its_host_is_forgotten(table):
    await table.slash("game new", game="last-light", difficulty="Hard")
    await table.slash("game end")
    await table.slash("game new", game="drillers", pack="practice", difficulty="3")
    await table.slash("game end")
    await table.restart()
    assert ticked((await table.slash("game new")).last)[:3] == ["Drillers", "Practice", "Level: 3 stars"]
    assert ticked((await table.choose("Game", "Last Light")).last)[1:3] == ["I own it", "Level: hard"]
    newcomers = ticked((await table.slash("game new", by=table.ben)).last)
    assert newcomers[1] == "Practice: quick start"
    await table.slash("privacy")
    await table.press("Delete my data…")
    await table.press("Delete it for good")
    assert ticked((await table.slash("game new")).last) == newcomers


@pytest.mark.parametrize(
    ("game", "players"), [("Last Light", "2 players"), ("Drillers", "With friends, sharing one seat")]
)
async def test_several_players_get_a_public_lobby(table, game, players):
    await table.slash("game new")
    await table.choose("Game", game)
    await table.choose("Players", players)
    await table.press("Start")
    assert "Ben" in (await table.press("Join", table.ben)).text


async def test_the_host_is_added_to_a_new_thread(table):
    await table.slash("game new")
    await table.press("Start in a thread")
    ((thread,),) = table.query("SELECT channel_id FROM games")
    assert thread != table.channel.id
    assert any(one.path.endswith(f"{thread}/thread-members/{table.ada.id}") for one in table.env.http_requests)


async def test_a_saved_game_is_offered_and_never_replaced(drillers):
    await drillers.slash("game new")
    assert "is on here" in (await drillers.press("Start")).text
    assert "Next" in labels_of((await drillers.press("Continue")).last)


async def test_play_again_keeps_the_set_up_but_not_the_seed(table):
    await table.slash("game new", game="drillers", pack="practice", difficulty="2", seed=1)
    ended = (await table.slash("game end")).last
    again = await table.press("Play again")
    row = (await table.match()).row
    assert (row.id, row.pack, row.options, again.private) == (2, "practice", {"difficulty": "2"}, False)
    assert "is on here" in (await table.press("Play again", on=ended)).text


async def test_options_without_a_game_are_refused(table):
    assert "need the option game" in (await table.slash("game new", pack="practice")).text


async def test_a_quick_start_is_refused_with_a_box(table):
    assert "needs the practice pack" in (await table.slash("game new", game="last-light", quick=True)).text


async def test_a_source_adds_listings_and_one_that_has_gone_is_not_started(table, monkeypatch):
    async def add(tx, actor, listings):
        stars = StartSetting("difficulty", "Mood", {1: "Calm", 4: "Fierce"}, 1)
        listings["ours"] = Listing(
            "Ours", [Way("Play", "", GAMES["drillers"], "practice", {"shop": True, "difficulty": 1}, [stars])]
        )

    monkeypatch.setattr(listings, "SOURCES", [add])
    await table.slash("game new")
    await table.choose("Game", "Ours")
    await table.choose("Mood", "Fierce")
    monkeypatch.setattr(listings, "SOURCES", [])
    assert "no longer on offer" in (await table.press("Start")).text
    monkeypatch.setattr(listings, "SOURCES", [add])
    await table.slash("game new")
    await table.choose("Game", "Ours")
    await table.choose("Mood", "Fierce")
    await table.press("Start")
    assert (await table.match()).row.options == {"shop": True, "difficulty": 4}
    assert ticked((await table.choose("Game", "Ours", on=(await table.slash("game new")).last)).last)[-2] == "Fierce"


async def test_an_owners_first_form_edits_the_public_set_up(table):
    await table.slash("game new")
    await table.choose("How to play", "I own it: without a map")
    await table.press("Start")
    answered = await table.submit(await table.press("Change…"), "green, blue", "green")
    assert not answered.private
    assert "Ada answered: green, blue; green." in (await table.slash("game log")).text
    assert len([one for one in table.history() if not is_private(one)]) == 1
