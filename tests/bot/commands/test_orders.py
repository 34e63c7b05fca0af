"""Orders, queued cards and standing answers, through Discord."""

import gzip
import re

import pytest

from bot.service.actor import Actor
from bot.service.play import history
from bot.service.reports import overrule
from bot.store.deletions import delete_game
from bot.store.erasure import erase
from engine.last_light.rules import agenda
from tests.support.orders import give, options_in, order_a_trade, queue, seat_three, waiting
from tests.support.table import items_of, labels_of, text_of

ALL_PICK = dict.fromkeys(("red", "blue", "white"), "pick")


async def others_mine(table):
    await table.press("Mine", table.ada)
    return await table.press("Mine", table.cleo)


async def blue(table):
    return (await table.match()).scene.state.seat("blue")


async def test_the_pick_offers_its_details_and_they_run_at_its_turn_after_a_restart(three):
    reply = (await three.press("Construct", three.ben)).last
    assert reply.flags.ephemeral
    assert {"Where the extractor goes", "Queue a card for round 2", "Standing answers"} <= set(labels_of(reply))
    await give(three, three.ben, "Ships to build", "1 small ship")
    await give(three, three.ben, "Where the extractor", "No extractor")
    assert (
        "Where the extractor goes: Extractor on a grey slot"
        in (await give(three, three.ben, "Where the extractor", "Extractor on a grey slot of the colony ship")).text
    )
    await three.restart()
    await others_mine(three)
    assert await waiting(three) == ALL_PICK
    assert (len((await blue(three)).ships), (await blue(three)).colony) == (2, ["grey", "grey"])


async def test_an_illegal_order_does_nothing_and_only_its_player_is_asked_and_told_why(three):
    await three.press("Trade", three.ben)
    await give(three, three.ben, "First trade", "Take 1 grey")
    await give(three, three.ben, "Second trade", "2 purple for 1 orange")
    await give(three, three.ben, "Who gets the gift", "Red")
    pinged = len(three.pings())
    await others_mine(three)
    assert (await waiting(three), (await blue(three)).resources) == ({"blue": "trade"}, ["grey"])
    assert three.pings()[pinged:] == [three.ben.id]
    assert "cannot pay" not in text_of(*three.history(three.cleo))
    for replies in (await three.slash("game status", by=three.ben), await three.press("My orders", three.ben)):
        assert "You cannot trade" in replies.text
    await give(three, three.ben, "Second trade", "Take 1 grey")
    assert (await waiting(three), (await blue(three)).resources) == (ALL_PICK, ["grey"] * 3)


async def test_changing_the_pick_or_clearing_it_withdraws_the_order(three):
    await three.press("Trade", three.ben)
    await order_a_trade(three, three.ben)
    await three.press("Mine", three.ben)
    assert "Take 1 grey" not in (await three.press("Trade", three.ben)).text
    await order_a_trade(three, three.ben)
    await three.press("Clear Trade", three.ben)
    await others_mine(three)
    assert await waiting(three) == {"blue": "trade"}


async def test_queued_cards_are_picked_as_their_rounds_come(three):
    for member in (three.ada, three.ben):
        await queue(three, member, "Mine")
        await queue(three, member, "Refresh", "Mine")
    await three.press("Mine", three.cleo)
    assert await waiting(three) == {"white": "pick"}
    assert "Mine" not in options_in((await queue(three, three.cleo)).last, "Queue a card")
    await three.press("Refresh", three.cleo)
    assert (await three.match()).standing.round == 2
    assert (await blue(three)).pick == "mine"


async def test_a_queued_card_that_cannot_be_played_is_dropped_and_its_player_is_told(three):
    await three.press("Refresh", three.ben)
    await queue(three, three.ben, "Refresh", "Mine")
    await others_mine(three)
    assert await waiting(three) == ALL_PICK
    told = (await three.press("My orders", three.ben)).text
    assert "Your queued Refresh was dropped from round 2. You cannot play Refresh now." in told
    assert "Round 3: Mine" in told


async def test_orders_change_nothing_that_anyone_else_can_see(three):
    async def seen_by_the_host():
        commands = ("game status", "game log", "game board", "game orders", "game list")
        looks = [await three.slash(command) for command in commands]
        return [(one.text, [items_of(message) for message in one.messages]) for one in looks]

    await three.press("Trade", three.ben)
    before, public = await seen_by_the_host(), len(three.history(three.dev))
    await three.slash("game orders", by=three.ben)
    await order_a_trade(three, three.ben)
    await queue(three, three.ben, "Command", "Mine")
    await three.press("Standing answers", three.ben)
    await give(three, three.ben, "Where my hits go", "By the automa's rules")
    assert len(three.history(three.dev)) == public
    assert await seen_by_the_host() == before
    assert "Only a seat's own player" in (await three.press("My orders", three.dev)).text


async def test_undoing_a_shown_order_needs_its_player_and_then_it_waits_for_their_word(three):
    await queue(three, three.ben, "Trade")
    await three.press("My orders", three.ben)
    await order_a_trade(three, three.ben)
    await queue(three, three.ben, "Mine")
    await three.press("Mine", three.cleo)
    await three.press("Mine")
    assert "secrets have been shown" in (await three.slash("game undo")).text
    await three.press("Agree", three.cleo)
    await three.press("Agree", three.ben)
    assert await waiting(three) == {"red": "pick"}
    await three.press("Mine")
    assert await waiting(three) == {"blue": "trade"}
    assert "undone or redone after you gave this order" in (await three.press("My orders", three.ben)).text
    await three.press("Go ahead", three.ben)
    assert ((await blue(three)).resources, (await blue(three)).pick) == (["grey"] * 3, "mine")


@pytest.mark.parametrize("change", ["report", "value", "overrule"])
async def test_a_correction_or_an_overruling_puts_orders_on_hold(three, change):
    await three.press("Mine", three.ben)
    await others_mine(three)
    await three.press("Trade", three.ben)
    await order_a_trade(three, three.ben)
    await queue(three, three.ben, "Construct")
    if change == "report":
        await three.slash("lastlight light", seat="yellow", light="3")
    elif change == "value":
        await three.slash("pack set", key="ships.small.dice", value="2")
    else:
        await three.slash("game overrule")
        for _ in range(2):
            select = items_of(message := three.latest())[0]
            if "options" in select:
                await three.choose(select["placeholder"], select["options"][-1]["label"], on=message)
        for member in (three.ben, three.cleo):
            if (
                "Agree" in labels_of(three.latest(None, member))
                or "Still to agree" in three.channel.last_message.content
            ):
                await three.press("Agree", member)
        assert (await three.match()).head.kind == "overrule"
    orders = (await three.match()).row.books["blue"].orders
    assert orders
    assert all("after you gave this order" in str(order.held) for order in orders)


async def test_a_held_order_runs_once_its_player_says_so(three):
    await three.press("Trade", three.ben)
    await order_a_trade(three, three.ben)
    await three.slash("pack set", key="ships.small.dice", value="2")
    await others_mine(three)
    assert await waiting(three) == {"blue": "trade"}
    await three.press("My orders", three.ben)
    await three.press("Go ahead", three.ben)
    assert (await waiting(three), (await blue(three)).resources) == (ALL_PICK, ["grey"] * 3)


@pytest.mark.parametrize("change", ["replace", "swap", "leave", "forget"])
async def test_orders_go_with_their_player(three, change):
    await three.press("Trade", three.ben)
    await order_a_trade(three, three.ben)
    await queue(three, three.ben, "Command")
    if change == "leave":
        await three.slash("game leave", by=three.ben)
    elif change == "forget":
        await three.slash("privacy", by=three.ben)
        for _ in range(2):
            await three.press(labels_of(three.latest(None, three.ben))[0], three.ben)
    else:
        await three.ada.slash(
            three.channel, "game replace", player=three.ben, by=three.dev if change == "replace" else three.cleo
        )
    assert three.query("SELECT * FROM orders") == []


async def test_orders_move_with_an_export_and_name_nobody(three):
    await three.press("Trade", three.ben)
    await order_a_trade(three, three.ben)
    request = await three.slash("game export")
    for player in (three.ben, three.cleo):
        await three.press("Agree", player, request.last)
    file = three.download((await three.slash("game export")).last)
    assert str(three.ben.id).encode() not in gzip.decompress(file)
    three.channel = three.guild.create_text_channel("new")
    await three.slash("game import", file=("game.jsonl.gz", file), seat="red")
    await three.slash("game join", by=three.ben, seat="blue")
    await three.slash("game join", by=three.cleo)
    assert "Who gets the gift: Yellow" in (await three.slash("game orders", by=three.ben)).text
    await three.slash("game pick", card="mine")
    await three.slash("game pick", card="mine", by=three.cleo)
    assert await waiting(three) == ALL_PICK


async def test_an_outdated_list_changes_nothing(three):
    old = (await three.press("Trade", three.ben)).last
    await three.slash("game pick", card="construct", by=three.ben)
    before = three.dump()
    assert "out of date" in (await three.choose("Second trade", "Take 1 grey", by=three.ben, on=old)).text
    assert three.dump() == before


@pytest.mark.parametrize(("answer", "ships"), [(None, 1), ("Never use it", 1), ("Always use it", 2)])
async def test_a_power_follows_its_standing_answer_and_never_holds_up_others(table, answer, ships):
    await seat_three(table, ("Cinder Guild", "Salvage Kings", "Iron Tide"))
    await table.press("Mine", table.ben)
    if answer:
        await table.press("Standing answers", table.ben)
        await give(table, table.ben, "Using Salvage Kings", answer)
    await others_mine(table)
    assert (await waiting(table), len((await blue(table)).ships)) == (ALL_PICK, ships)
    if not answer:
        await table.press("Use a power", table.ben)
        assert len((await blue(table)).ships) == 2


async def test_steps_that_cannot_affect_each_other_are_awaited_together_with_one_ping_each(three):
    await three.press("Research")
    await three.press("Construct", three.ben)
    pinged = len(three.pings())
    await three.press("Trade", three.cleo)
    assert await waiting(three) == {"red": "research", "blue": "construct"}
    assert three.pings()[pinged:] == [three.ada.id, three.ben.id]
    ping = next(message.content for message in reversed(three.history()) if "your move" in message.content)
    assert "Blue plays Construct." in ping
    assert f"(https://discord.com/channels/{three.guild.id}/{three.channel.id}/{three.latest('Your move').id})" in ping
    await three.press("Your move", three.ben)
    assert "Queue a card for round 2" in labels_of((await three.press("No extractor", three.ben)).messages[0])
    assert three.pings()[pinged:] == [three.ada.id, three.ben.id]


async def test_a_box_game_takes_an_order_for_what_the_bot_tracks(duo):
    await duo.press("Trade", duo.ben)
    assert "First trade" not in labels_of(duo.latest(None, duo.ben))
    await give(duo, duo.ben, "Who gets the gift", "Red")
    await duo.press("Mine")
    await duo.players.until(lambda match: not any(call.asking for call in match.calls))
    assert await waiting(duo) == {"red": "pick", "blue": "pick"}


async def test_a_game_without_hooks_says_so(drillers):
    assert "nothing to decide ahead" in (await drillers.slash("game orders")).text


async def test_orders_count_towards_the_quota_until_they_or_their_game_go(three):
    def stored():
        return three.query("SELECT coalesce(sum(bytes), 0) FROM storage")[0][0]

    await three.press("Trade", three.ben)
    before = stored()
    await order_a_trade(three, three.ben)
    assert stored() > before + 100
    await three.press("Clear Trade", three.ben)
    assert stored() == before
    await order_a_trade(three, three.ben)
    async with three.db.writing() as tx:
        await erase(tx, delete_game, 1)
    assert three.query("SELECT * FROM storage") == []


async def test_a_game_with_a_failed_order_and_a_queue_looks_like_its_twin_with_none(table):
    async def seen_by_others(game_id, *, ordered):
        table.channel, pinged = table.guild.create_text_channel(f"game-{game_id}"), len(table.pings())
        await seat_three(table)
        await table.press("Trade", table.ben)
        if ordered:
            await give(table, table.ben, "First trade", "2 purple for 1 orange")
            await queue(table, table.ben, "Command", "Mine")
        await others_mine(table)
        for command in ("game status", "game log", "game why", "game orders", "game overrule", "game undo"):
            await table.slash(command)
        suggested = await table.suggest("game pick", "card")
        messages = [(text_of(one), items_of(one)) for one in table.history()]
        seen = re.sub(r"\d{17,}", "", repr(messages))
        return re.sub(rf"('[a-z_]+):{game_id}\b", r"\1", seen), suggested, table.pings()[pinged:]

    assert await seen_by_others(1, ordered=True) == await seen_by_others(2, ordered=False)


@pytest.mark.parametrize("curious", [False, True])
async def test_a_research_order_runs_unless_its_player_wants_to_see_a_good_draw(three, curious):
    await three.slash("lastlight resources", seat="blue", resources="2 grey, 2 purple, 1 orange")
    await three.press("Research", three.ben)
    await give(three, three.ben, "Techs to build", "Whatever I can pay for")
    await give(three, three.ben, "Which drawn tech", "By the automa's rules")
    if curious:
        await give(three, three.ben, "Ask me first", "I could build a tech that I draw")
    await others_mine(three)
    if curious:
        assert await waiting(three) == {"blue": "research"}
        assert f"You drew {(await blue(three)).drawn[0]}" in (await three.press("Your move", three.ben)).text
        await three.press("My orders", three.ben)
        await three.press("Go ahead", three.ben)
    seat, seen = await blue(three), text_of(*three.history(three.cleo))
    assert (await waiting(three), len(seat.techs) + len(seat.hand)) == (ALL_PICK, 3)
    assert seat.techs
    assert [name for name in [*seat.techs, *seat.hand] if name in seen] == list(seat.techs)


async def test_a_round_in_which_no_human_has_a_card_stops_for_nobody(three, monkeypatch):
    pickers = agenda.pickers
    monkeypatch.setattr(agenda, "pickers", lambda state: [] if state.round == 1 else pickers(state))
    await three.press("Mine", three.ben)
    await others_mine(three)
    assert ((await three.match()).standing.round, await waiting(three)) == (2, ALL_PICK)


@pytest.mark.parametrize("command", ["undo", "overrule"])
async def test_taking_a_turn_back_returns_the_orders_and_queued_cards_that_ran_in_it(three, command):
    await queue(three, three.ben, "Trade")
    await three.press("My orders", three.ben)
    await order_a_trade(three, three.ben)
    await queue(three, three.ben, "Mine", "Refresh")
    await others_mine(three)
    assert (await blue(three)).pick == "mine"
    actor = Actor(three.ada.id, three.channel.id, three.guild.id, three.env.now().timestamp())
    for member in (three.ben, three.cleo):
        three.query("UPDATE players SET absent = 1 WHERE user_id = ?", member.id)
    if command == "undo":
        await history.undo(three.db, actor)
    else:
        await overrule.overrule(three.db, actor, (await overrule.choices(three.db, actor))[-1].target, 0)
    match = await three.match()
    kept = [(order.card, bool(order.held)) for order in match.row.books["blue"].orders]
    assert kept[-2:] == [("mine", True), ("refresh", True)]
    if command == "undo" or ("blue" in await waiting(three) and match.scene.state.seat("blue").card == "trade"):
        assert kept[0] == ("trade", True)
        assert "Take 1 grey" in (await three.slash("game orders", by=three.ben)).text


async def test_a_control_on_a_second_device_changes_nothing_once_its_order_has_changed(three):
    await three.press("Mine", three.ben)
    phone = (await queue(three, three.ben, "Construct")).last
    await three.slash("game orders", by=three.ben)
    await three.press("Unqueue Construct", three.ben)
    await queue(three, three.ben, "Trade")
    before = three.dump()
    replies = await three.press("Unqueue Construct", three.ben, phone)
    assert ("out of date" in replies.text, "Round 2: Trade" in replies.text, three.dump()) == (True, True, before)


async def test_a_list_on_a_second_device_does_not_overwrite_a_choice_that_it_never_showed(three):
    phone = (await three.press("Trade", three.ben)).last
    await three.slash("game orders", by=three.ben)
    await give(three, three.ben, "Who gets the gift", "Red")
    assert "Take 1 grey" in (await three.choose("First trade", "Take 1 grey", by=three.ben, on=phone)).text
    await three.slash("game orders", by=three.ben)
    await give(three, three.ben, "Who gets the gift", "White")
    replies = await three.choose("Who gets the gift", "Yellow", by=three.ben, on=phone)
    assert "out of date" in replies.text
    assert (await three.match()).row.books["blue"].orders[0].details["gift"] == "white"


async def test_an_incomplete_order_says_what_it_needs(three):
    await three.press("Construct", three.ben)
    assert "It needs “Where the extractor goes”" in (await give(three, three.ben, "Ships to build", "No ships")).text
    assert "Not complete" not in (await give(three, three.ben, "Where the extractor", "No extractor")).text


@pytest.mark.parametrize("by_habit", [False, True])
async def test_an_order_that_fails_after_its_own_question_lapses_and_its_player_is_asked_as_usual(three, by_habit):
    words = "When you build a ship, gain 1 purple or 1 orange."
    await three.slash("pack set", key="factions.Glass Choir.effect", value=words)
    await three.press("Construct", three.ben)
    await give(three, three.ben, "Ships to build", "2 small ships")
    await give(three, three.ben, "Where the extractor", "No extractor")
    if by_habit:
        await three.press("Standing answers", three.ben)
        await give(three, three.ben, "Choices that", "By the automa's rules")
    await others_mine(three)
    if by_habit:
        assert (await three.match()).head.detail.ordered == []
        told = await three.slash("game status", by=three.ben)
    else:
        question = (await three.match()).calls[0].what
        told = await three.press(str(question.fields[0].options[0].label), three.ben)
    assert "You cannot pay 1 grey" in told.text
    assert "cannot pay" not in text_of(*three.history(three.cleo))
    assert (await waiting(three), len((await blue(three)).ships)) == ({"blue": "construct"}, 1)
    await three.slash("game orders", by=three.ben)
    await give(three, three.ben, "Ships to build", "No ships")
    assert await waiting(three) == ALL_PICK
