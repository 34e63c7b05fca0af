"""Secret picks, who is pinged for them, and what others can see."""

from tests.support.stand_ins import StandIns
from tests.support.table import items_of, text_of, values_of


async def picks(table):
    return [seat.pick for seat in (await table.match()).scene.state.seats if seat.human]


def tells_apart(messages, picked, other):
    """Whether a picked card is named more often than one that nobody picked."""
    return text_of(*messages).count(picked) != text_of(*messages).count(other)


def waiting_line(message):
    return text_of(message).splitlines()[-1]


async def test_a_pick_is_secret_and_can_be_changed_until_the_last_is_in(trio):
    assert "You picked Mine" in text_of((await trio.press("Mine", trio.ben)).last)
    assert (await trio.slash("game pick", card="TRADE", by=trio.ben)).private
    assert await picks(trio) == [None, "trade", None]
    assert waiting_line(trio.latest(by=trio.dev)) == "**Waiting for** Red (Ada) and White (Cleo)."
    for name in ("status", "log", "why", "board"):
        await trio.slash(f"game {name}", by=trio.cleo)
    assert not tells_apart(trio.history(trio.cleo), "Trade", "Construct")

    old = trio.latest("Mine", trio.ben)
    await trio.press("Mine")
    assert "Red: Mine, White: Mine, Blue: Trade" in (await trio.press("Mine", trio.cleo)).text
    assert "out of date" in (await trio.press("Mine", trio.ben, old)).text


async def test_picks_sent_at_the_same_moment_all_count(trio):
    message = trio.latest("Mine")
    await trio.together((trio.ada, message, "Mine"), (trio.ben, message, "Trade"))
    assert await picks(trio) == ["mine", "trade", None]
    await trio.together((trio.ben, message, "Refresh"), (trio.cleo, message, "Mine"))
    assert text_of(*trio.history(trio.dev)).count("Red: Mine, White: Mine, Blue: Refresh") == 1


async def test_a_handover_pings_each_waiting_player_once(trio):
    before = len(trio.pings())
    await trio.press("Mine")
    await trio.press("Mine", trio.ben)
    await trio.slash("game status", by=trio.cleo)
    assert trio.pings()[before:] == []
    await trio.press("Mine", trio.cleo)
    await trio.restart()
    await trio.press("Refresh")
    assert trio.pings()[before:] == [trio.ada.id, trio.ben.id]
    await trio.wait(hours=25)
    assert sorted(trio.pings()[before + 2 :]) == [trio.ben.id, trio.cleo.id]


async def test_humans_on_the_same_card_do_not_wait_for_each_other(trio):
    for member in (trio.ada, trio.ben, trio.cleo):
        await trio.press("Research", member)
    state = (await trio.match()).scene.state
    prompts = {member: await trio.press("Your move", member) for member in (trio.ada, trio.cleo)}
    for member, seat in ((trio.cleo, "white"), (trio.ada, "red")):
        assert prompts[member].private
        card = state.seat(seat).drawn[0]
        assert card in prompts[member].text
        await member.select(prompts[member].last, values_of(items_of(prompts[member].last)[0], [0]))
    assert [len(seat.drawn) for seat in (await trio.match()).scene.state.seats[:3]] == [0, 3, 0]


async def test_the_host_picks_for_an_absent_player_and_the_channel_is_told(trio):
    assert "Only the host" in (await trio.slash("game pick", card="mine", seat="red", by=trio.ben)).text
    assert (await trio.slash("game pick", card="trade", seat="blue")).private
    assert f"{trio.ada.mention} picked for Blue" in trio.channel.last_message.content
    assert await picks(trio) == [None, "trade", None]
    await trio.press("Mine", trio.cleo)
    assert "picked for Blue" in text_of(*trio.history(trio.dev))
    assert not tells_apart(trio.history(trio.dev), "Trade", "Construct")


async def test_a_spectator_can_neither_act_nor_see_a_secret(trio):
    for member, card in ((trio.ada, "Research"), (trio.ben, "Research"), (trio.cleo, "Mine")):
        await trio.press(card, member)
    before, state = trio.dump(), (await trio.match()).scene.state
    for watcher in (trio.dev, trio.moderator()):
        assert "Nothing waits for you" in (await trio.press("Your move", watcher)).text
        for label in ("Board", "Why?"):
            await trio.press(label, watcher)
        for name in ("status", "board", "why", "log", "export", "next"):
            await trio.slash(f"game {name}", by=watcher)
        seen = text_of(*trio.history(watcher))
        secrets = [card for seat in state.seats if seat.human for card in seat.hand + seat.drawn]
        assert len(secrets) == 9
        assert [card for card in secrets if card in seen and card not in state.seats[3].hand] == []
        assert "Your achievement" not in seen
        assert "Your secret achievement" not in seen
    assert "Only this game's players" in (await trio.slash("game pick", card="mine", by=trio.dev)).text
    assert "Only this game's players" in (await trio.press("Undo", trio.dev)).text
    assert trio.dump() == before


async def test_status_catches_a_returning_player_up(trio):
    for member in (trio.ben, trio.ada, trio.cleo):
        await trio.press("Mine", member)
    await trio.wait(days=3)
    status = await trio.slash("game status", by=trio.ben)
    assert status.private
    for part in ("Round 1", "White plays Mine", "Yellow plays", "Board", "Round 2: pick", "Your achievement"):
        assert part in status.text
    assert "Factions and techs" not in status.text
    assert any(message.attachments for message in status.messages)
    await trio.press("Trade", trio.ben)
    assert await picks(trio) == [None, "trade", None]


async def test_one_person_runs_two_seats_for_a_table(table):
    await table.slash("game new", game="last-light", pack="practice", humans=2, lobby=False, seed=1)
    for _ in range(2):
        await table.ada.select(table.latest("Faction"), values_of(items_of(table.latest("Faction"))[0], [0]))
    assert "Choose for Blue" in (await table.press("Jade")).text
    assert "chose for Blue" in (await table.press("Rust")).text
    assert [seat.achievement for seat in (await table.match()).scene.state.seats[:2]] == ["jade", "rust"]

    for_blue = (await table.press("Mine")).last
    await table.slash("game join", by=table.ben)
    assert "out of date" in (await table.press("Trade", on=for_blue)).text
    assert await picks(table) == ["mine", None]


async def test_a_team_wins_together(table):
    await table.slash("game new", game="last-light", pack="practice", humans=2, team=True, seed=1)
    await table.press("Join", table.ben)
    await table.press("Start")
    await StandIns(table).until(lambda match: match.calls[0].what.id.endswith(":pick"))
    await table.slash("lastlight light", light="25", by=table.ben)
    assert "Winners: Red and Blue" in (await StandIns(table).finish()).text
    assert (await table.slash("game stats")).text.count("won **1 of 1**") == 2
