"""A game has one language, and each reader has their own."""

import re

import discord
import pytest

from bot.commands.translator import Translator
from engine.core import languages
from tests.bot.commands.test_exports import export
from tests.support.made_up_language import disguised, german_is_disguised_english
from tests.support.orders import seat_three
from tests.support.table import labels_of, text_of

FOREIGN = "de"


@pytest.fixture(autouse=True)
def _made_up_words():
    """The language is one that the commands offer, and its words are made up."""
    with german_is_disguised_english():
        yield


@pytest.fixture
def foreigners(monkeypatch):
    """These members' Discord is in the other language."""
    ids, read = set(), discord.Interaction._from_data

    def with_locale(interaction, data):
        read(interaction, data | {"locale": FOREIGN if int(data["member"]["user"]["id"]) in ids else "en-GB"})

    monkeypatch.setattr(discord.Interaction, "_from_data", with_locale)
    return ids


async def test_a_game_speaks_as_its_starter_does_and_each_private_reply_as_its_reader(table, foreigners):
    foreigners.add(table.ada.id)
    await table.slash("game new", game="drillers", pack="practice", lobby=True)
    joined = await table.press(disguised("Join"), table.ben)
    assert disguised("Players") in joined.text
    assert "Only the host" in (await table.press(disguised("Start"), table.ben)).text
    await table.press(disguised("Start"))
    assert disguised("Undo") in labels_of((await table.slash("game next", by=table.ben)).last)
    assert "Undo" in labels_of((await table.slash("game status", by=table.ben)).messages[0])
    assert disguised("changed the reminders") in (await table.slash("game remind", hours=3)).text
    assert not re.search("[a-z]{4} [a-z]{4} [a-z]{4}", text_of((await table.slash("help")).messages[0])[:900])


async def test_the_host_changes_the_language_and_posted_buttons_go_on_working(shared):
    assert "Only the host" in (await shared.slash("game language", language=FOREIGN, by=shared.ben)).text
    assert disguised("language to") in (await shared.slash("game language", language=FOREIGN)).text
    assert disguised("Undo") in labels_of((await shared.press("Next")).last)
    assert "started the game" not in text_of(shared.history()[-1])
    assert "chose" in (await shared.slash("game log")).text


async def test_what_is_posted_at_a_deadline_is_in_the_games_language(table):
    await seat_three(table)
    await table.slash("game language", language=FOREIGN)
    await table.slash("game deadline", hours=4)
    await table.wait(hours=4.1)
    posted = text_of(*table.history(table.dev))
    assert disguised("your time runs out") in posted
    assert disguised("Time ran out for") in posted
    assert "Time ran out for" in (await table.slash("game log")).text


async def test_an_export_keeps_its_language(table):
    await table.slash("game new", game="drillers", pack="practice", language=FOREIGN)
    file = await export(table)
    table.channel = table.guild.create_text_channel("new")
    await table.slash("game import", file=file)
    assert disguised("imported this game") in text_of(*table.history(table.dev))


async def test_the_panel_starts_a_game_in_the_language_that_was_asked_for(table):
    await table.slash("game new", language=FOREIGN)
    await table.press("Start")
    assert (await table.match()).row.language == FOREIGN


async def test_descriptions_are_localised_and_names_are_not(table):
    tree = table.env.bot.tree
    game = await tree.get_command("game").get_translated_payload(tree, Translator())
    assert game["description_localizations"] == {FOREIGN: disguised(game["description"])}
    assert not any(one["name_localizations"] for one in [game, *game["options"]])
    assert all(one["description_localizations"] for one in game["options"])


async def test_the_catalogues_are_read_at_a_restart_and_not_at_the_first_press(table):
    languages.translations.cache_clear()
    await table.restart()
    assert languages.translations.cache_info().currsize == len(languages.languages())
