"""A box's cards through Discord: what is typed or chosen is kept for the server, and Undo withdraws it."""

import threading

from engine.last_light.cards.english import reader
from tests.bot.commands.test_last_light import start
from tests.support.table import text_of


def asking(topic, part=""):
    def stands_there(match):
        question = match.calls[0].what
        return bool(match.scene.asking) and question.topic == topic and part in question.id

    return stands_there


async def shown(table, key):
    return (await table.slash("pack show", key=key)).text


async def test_a_draw_is_one_form_whose_new_techs_the_server_keeps(table):
    players = await start(table, "box")
    await players.until(asking("techs"))
    known = (await table.match()).calls[0].what.fields[1].options[0].label
    form = await table.press("Fill in")
    await table.submit(form, "Moon Drill, civ, 2 gray\nStar Net ability 1 orange", [known])
    assert "grey, grey" in await shown(table, "Moon Drill")
    assert "Star Net" in text_of(*table.history())
    await table.slash("game undo")
    assert "No value" in await shown(table, "Moon Drill")


async def build(table, text):
    await table.slash("pack set", key="techs.Moon.kind", value="civilization")
    opened = await table.slash("lastlight tech", seat="blue", tech="Moon", where="built")
    await table.submit(opened if opened.modal else await table.press("Answer"), text)


async def test_a_card_is_typed_said_back_and_put_right_for_the_server(table):
    await start(table, "box")
    await build(table, "When you Construct,\ngain 2 purple.")
    assert "It acts after its owner plays Construct." in text_of(*table.history())
    await table.slash("lastlight card", card="moon")
    await table.choose("Change what I have", "Which action: Construct")
    await table.press("Trade")
    assert "It acts after its owner plays Trade." in await shown(table, "Moon.effect")
    await table.slash("game undo")
    assert "It acts after its owner plays Construct." in await shown(table, "Moon.effect")


async def test_a_typed_card_is_never_read_on_the_event_loop(table, monkeypatch):
    await start(table, "box")
    threads, read = set(), reader.read
    monkeypatch.setattr(reader, "read", lambda *given: threads.add(threading.current_thread()) or read(*given))
    await build(table, "When you Refresh, gain 7 purple.")
    assert threads
    assert threading.main_thread() not in threads


async def test_a_card_that_is_not_understood_reaches_the_server_only_once_it_is_settled(table):
    await start(table, "box")
    await build(table, "When you Mine, hatch a moon.")
    assert "hatch" not in await shown(table, "Moon")
    await table.press("Leave it to the table")
    assert "the table tells me" in await shown(table, "Moon.effect")


async def test_each_new_token_joins_those_that_the_server_has_seen(table):
    await table.slash("pack set", game="last-light", key="tokens.effects", value="Gain 1 light.")
    players = await start(table, "box")
    await players.until(lambda match: match.scene.asking and match.calls[0].what.fields[-1].id.startswith("token:"))
    fields = (await table.match()).calls[0].what.fields
    await table.reply(
        {field.id: {"yield": "grey", "seen": [], "token": "Gain 7 grey."}[field.id.split(":")[0]] for field in fields}
    )
    seen = await shown(table, "tokens.effects")
    assert "gains 1 light." in seen
    assert "gains 7 grey." in seen


async def test_pack_set_says_what_it_understood_of_a_card_of_that_kind(table):
    async def said(key, value):
        return (await table.slash("pack set", game="last-light", key=f"techs.Moon.{key}", value=value)).text

    await said("kind", "ability")
    assert "for each ability symbol" in await said("effect", "Gain 1 grey.")
    assert "the table tells me" in await said("effect", "Hatch a moon.")
