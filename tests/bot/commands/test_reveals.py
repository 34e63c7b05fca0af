"""An automa's turn as the player sees it: its card, its icons, and no second turn by a slip of the thumb."""

import discord
import pytest

from bot.service.actor import Actor
from bot.service.play import looks
from bot.views import reveals
from bot.views.turns import event_cards
from engine.core.events import Event
from tests.support.stand_ins import StandIns
from tests.support.table import is_private, text_of


def pictures(message):
    return [one for embed in message.embeds for one in (embed.thumbnail, embed.image) if one.url]


async def test_the_drillers_bot_shows_its_card_and_cell_above_a_short_panel(drillers):
    message = (await drillers.press("Next")).last
    turn, panel = message.embeds
    (file,) = message.attachments
    cell = turn.description.splitlines()[0]
    assert file.description.startswith(f"Corporate Bot's card: {turn.title.rpartition(': ')[2]}.")
    assert file.description.endswith(cell.removeprefix("Row"))
    assert turn.image.url
    assert file.size < 10_000
    assert len(panel.description.splitlines()) == 2
    assert "Floor 2:" in (await drillers.slash("drillers take", mineral="silver", floor=2)).text


async def test_each_automa_has_its_colour_its_name_and_its_card(table):
    await table.slash("game new", game="last-light", pack="practice", humans=0, automas=4, seed=2)
    message = (await table.press("Next")).messages[0]
    colours = (await table.match()).standing.colours
    turns = [embed for embed in message.embeds if " plays " in (embed.title or "")]
    assert len(turns) == len(message.attachments) == 4
    for embed, file in zip(turns, message.attachments, strict=True):
        name, _, card = embed.title.split()
        assert (embed.colour.value, file.description) == (colours[name.lower()], f"{name}'s card: {card}.")
        assert embed.thumbnail.url.endswith(file.filename)


async def test_the_board_of_a_pick_stands_above_the_turns(table):
    await table.slash("game new", game="last-light", pack="practice", seed=1, quick=True)
    embeds = (await table.press("Mine")).last.embeds
    assert any(embed.thumbnail.url for embed in embeds)
    assert [bool(embed.image.url) for embed in embeds] == [True] + [False] * (len(embeds) - 1)


async def test_a_card_is_drawn_once_and_the_press_is_acknowledged_first(drillers, monkeypatch):
    first = await drillers.press("Next")
    assert first.result.deferred
    await drillers.press("Undo")
    monkeypatch.delattr(reveals, "_draw")
    assert drillers.download((await drillers.press("Next")).last) == drillers.download(first.last)


async def test_a_report_on_the_same_message_keeps_the_card(drillers):
    turn = (await drillers.press("Next")).last
    edited = (await drillers.choose("I added…", "Floor 2: 1 ruby")).last
    assert edited.id == turn.id
    assert [file.description for file in edited.attachments] == [file.description for file in turn.attachments] != []


async def test_without_attach_files_a_turn_goes_without_its_card_and_without_a_complaint(table):
    denied = {table.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    table.channel = table.guild.create_text_channel("bare", overwrites=denied)
    await table.slash("game new", game="drillers", pack="practice", seed=1)
    turn = (await table.press("Next")).last
    assert (turn.content, turn.attachments, pictures(turn)) == ("", [], [])
    assert "The bot reveals" in text_of(turn)


async def test_icons_are_in_the_message_and_not_in_what_is_stored(drillers):
    turn = await drillers.press("Next")
    assert any(icon in turn.last.embeds[0].description for icon in "⚪🟨🔷🟢")
    events, _ = await looks.explained(drillers.db, Actor(0, drillers.channel.id, drillers.guild.id, 0))
    assert events
    assert all(str(event.text).isascii() for event in events)


async def test_a_double_tap_plays_one_turn_and_adds_no_message(drillers):
    panel = drillers.latest("Next")
    await drillers.press("Next")
    revision, count = (await drillers.match()).row.revision, len(drillers.history())
    await drillers.env.advance_time(0.3)
    await drillers.press("Next", on=panel)
    await drillers.press("Next")
    assert ((await drillers.match()).row.revision, len(drillers.history())) == (revision, count)
    await drillers.env.advance_time(3)
    assert "out of date" in (await drillers.press("Next", on=panel)).text
    await drillers.press("Next", on=drillers.history()[count - 1])
    assert (await drillers.match()).row.revision == revision + 1


@pytest.mark.parametrize("game", ["drillers", "last-light"])
async def test_a_solo_game_waits_for_nobody_and_stays_in_the_channel(table, game):
    await table.slash("game new", game=game, pack="practice", seed=1)
    players = StandIns(table)
    if game == "last-light":
        await players.until(lambda match: match.calls[0].what.secret)
    await players.until(lambda match: match.standing.round > 4 and not match.calls[0].what.secret)
    sent = str([request.json for request in table.env.http_requests]) + text_of(*table.history())
    assert not [words for words in ("'Your move'", "'Done.'", "Waiting for") if words in sent]
    assert not list(filter(is_private, table.history()))


async def test_the_start_panel_goes_when_a_solo_game_begins(table):
    await table.slash("game new")
    await table.choose("Game", "Drillers")
    await table.ada.click(table.latest("Start"), label="Start")
    assert [is_private(message) for message in table.history()] == [False]


async def test_why_is_a_line_a_decision_and_the_sieve_is_one_press_further(drillers):
    await drillers.press("Next")
    short = (await drillers.press("Why?")).last.embeds[0].description.splitlines()[:-1]
    full = (await drillers.press("Every step")).text
    assert 2 < len(short) < len(full.splitlines()) / 2
    assert all(not line.startswith("`") and "`" in line for line in short), "What was seen comes before its rule"
    assert "TRK-1" in full


async def test_a_cards_steps_are_one_list_which_ends_with_the_last(table):
    await table.slash("game new", game="drillers", pack="box")
    events = [Event("do", "Move a ship."), Event("do", "Fire."), Event("note", "It rolls."), Event("note", "It hits.")]
    (card,) = event_cards(await table.match(), [*events, Event("do", "Sink it."), Event("note", "It ends.")])
    assert card.lines == ["1. Move a ship.", "2. Fire.", "It rolls.", "It hits.", "3. Sink it.", "", "It ends."]
