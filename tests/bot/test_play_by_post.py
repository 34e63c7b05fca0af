"""Whole games of Last Light with several humans."""

from tests.support.scripted.table import ScriptedTable
from tests.support.stand_ins import StandIns
from tests.support.table import Replies, items_of, text_of, values_of


async def test_three_humans_and_an_automa_play_for_30_days(table):
    began = table.env.now()
    await table.slash("game new", game="last-light", pack="practice", humans=3, automas=1, thread=True, seed=1)
    (table.channel,) = table.channel.threads
    for member in (table.ben, table.cleo):
        await table.press("Join", member)
    await table.press("Start")
    players = StandIns(table)

    for day in range(1, 31):
        await players.until(lambda match, day=day: match.standing.round > day // 2)
        if day == 9:
            await table.ada.slash(table.channel, "game replace", player=table.cleo, by=table.dev)
        if day == 14:
            table.archive(table.channel)
        if day % 7 == 0:
            await table.restart()
        pinged, waiting = len(table.pings()), (await table.match()).row.waiting
        await table.wait(days=1)
        assert sorted(table.pings()[pinged:]) == sorted(waiting), f"day {day}"
    end = await players.finish()

    match = await table.match()
    assert (table.env.now() - began).days == 30
    assert max(seat.score for seat in match.standing.seats) >= 20
    assert "(Dev): **" in text_of(*table.history()[-3:])
    assert any(message.attachments for message in end.messages)
    assert "of 1**" in (await table.slash("game stats", by=table.dev)).last.embeds[0].description
    assert "No finished game" in (await table.slash("game stats", by=table.cleo)).last.embeds[0].description
    pinged = table.pings()
    await table.wait(days=2)
    assert table.pings() == pinged


def asks_the_table(match):
    return any(call.asking and not call.seats and call.what.topic == "fleet" for call in match.calls)


async def test_two_humans_and_a_table_keeper_play_a_box_game(table):
    keeper = table.cleo
    await table.slash("game new", game="last-light", humans=2, automas=1, seed=1)
    await table.press("Join", table.ben)
    assert "Only the host" in (await table.slash("game keeper", user=table.ben, by=table.ben)).text
    await table.slash("game keeper", user=keeper)
    await table.press("Start")
    assert table.pings() == [keeper.id]
    players = StandIns(table, answer=ScriptedTable(1, seats=3).answer)

    await players.until(asks_the_table)
    match = await table.match()
    assert match.row.waiting == [keeper.id]
    message, before = table.showing(match.calls[0], table.ben), table.dump()
    control = items_of(message)[0]
    attempt = (
        table.ben.select(message, values_of(control, [0]), custom_id=control["custom_id"])
        if "options" in control
        else None
    )
    refusal = Replies(await (attempt or table.ben.click(message, custom_id=control["custom_id"])))
    assert "That is for the table keeper" in refusal.text
    assert table.dump() == before
    await table.restart()

    await players.until(lambda match: match.standing.round > 9 and not match.scene.asking)
    await table.slash("lastlight light", seat="white", light="18")  # The rest would be more of the same.
    assert "Game over" in (await players.finish()).text
    assert {"places", "token", "value"} <= {question.topic for member, question in players.asked if member is keeper}
    assert {member for member, question in players.asked if question.topic == "report"} == {table.ada, table.ben}
    match = await table.match()
    assert "made up" not in match.scene.state.pack.sources.values()
