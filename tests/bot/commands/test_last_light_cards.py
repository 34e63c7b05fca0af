"""A box's cards through Discord: what is typed or chosen is kept for the server, and Undo withdraws it."""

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


async def test_an_effect_is_built_from_menus_said_back_and_kept(table):
    await start(table, "box")
    await table.slash("pack set", key="techs.Moon.kind", value="civilization")
    await table.slash("lastlight tech", seat="blue", tech="Moon", where="built")
    form = await table.press("Something else: build it from menus")
    await table.submit(form, ["With Construct"], ["Gain purple"], ["2"], ["Nothing else"], ["All"])
    assert "Moon: With Construct: gain 2 purple." in text_of(*table.history())
    assert "gain 2 purple" in await shown(table, "Moon.effect")


async def test_pack_set_says_what_it_understood(table):
    async def said(value):
        return (await table.slash("pack set", game="last-light", key="techs.Moon.effect", value=value)).text

    assert "+1 speed for small ships" in await said("Your small ships have +1 movement.")
    assert "a reminder" in await said("Your small ships have +1 movement in the centre.")
