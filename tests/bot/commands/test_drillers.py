"""Drillers through Discord."""

import pytest

from engine.core.random import Random
from engine.drillers import stand_in
from engine.drillers.game import DRILLERS
from tests.support.table import is_private, items_of, labels_of, text_of

WORKS, TOOK, ADDED = "I dug, broke or reached…", "I took…", "I added…"


async def state_of(table):
    return (await table.match()).scene.state


async def position(table):
    return DRILLERS.write_position(await state_of(table))


async def practice(table, **options):
    return await table.slash("game new", game="drillers", pack="practice", seed=3, **options)


async def choose_entry(table, entry):
    """Report one entry on the panel."""
    (prompt,) = DRILLERS.prompts(await state_of(table))
    menu, option = next((menu, one) for menu in prompt.menus for one in menu.options if one.id == entry)
    return await table.choose(str(menu.label), str(option.label))


async def play_to_scoring(table, restart_at=None):
    """Play as the stand-in does, on the panel and by command in turn. Returns the pack values that were asked."""
    random, asked = Random(1), []
    revision = None
    while (match := await table.match()).scene.state.phase != "scoring":
        assert match.row.revision != revision, text_of(*table.history()[-2:])
        revision = match.row.revision
        state = match.scene.state
        if match.scene.asking:
            question = match.calls[0].what
            asked += [field.id for field in question.fields if question.topic == "value"]
            if question.id == restart_at:
                await table.restart()
            await table.reply(stand_in.answer(state, question, random))
        elif (command := stand_in.act(state, random)).name == "next":
            await (table.press("Next") if state.round % 2 else table.slash("game next"))
        elif state.round % 2 or state.stack_keeper == "table":
            await table.slash("drillers turn", entries="; ".join(command.args["chosen"]))
        else:
            for entry in command.args["chosen"]:
                await choose_entry(table, entry)
    return asked


async def test_a_whole_practice_game(table):
    started = await practice(table, difficulty="2 stars")
    assert "made-up values" in started.text
    assert await play_to_scoring(table) == []
    await table.press("Add it up for me")
    opened = await table.press("Fill in")
    await table.restart()
    await table.submit(opened, "200", "50", "11", "2", "Floor 3, refresh tile unspent")
    match = await table.match()
    tokens = sum({1: 4, 2: 5, 3: 6, 4: 18}[number] for number in match.scene.state.human.milestones)
    assert (match.row.status, match.standing.winners) == ("finished", ("human",))
    text = text_of(*table.history()[-2:])
    for line in (f"You score {200 + 50 + 2 - 2 - 5 + 1 + tokens}", "Ending underground: -5", "The bot scores"):
        assert line in text


async def test_a_whole_box_game_and_a_second_that_asks_for_nothing_again(table):
    await table.slash("game new", game="drillers", difficulty="3", deck="table", shop=True)
    first = await play_to_scoring(table, restart_at="value:boards.3.priorities")
    assert len(table.bots) == 2
    assert first[:3] == ["value:deck", "value:boards.3.priorities", "value:boards.3.columns"]
    assert {"value:boards.3.milestones", "value:boards.3.rubies"} < set(first)
    assert len(first) == len(set(first))
    await table.press("Give my total")
    await table.submit(await table.press("Answer"), "12")
    assert (await table.match()).standing.winners == ("bot",)
    assert "boards.3.columns** 4, 4, 4" in (await table.slash("pack show", key="boards.3")).text

    await table.slash("game new", game="drillers", difficulty="3", seed=8)
    second = await play_to_scoring(table)
    assert not set(first) & set(second)
    assert all(".fuel." in key for key in second)
    assert "You win" in (await table.slash("drillers score", total=500)).text


async def test_a_turn_that_left_the_mine_alone_is_one_press_and_one_message(table):
    await practice(table)
    replies = await table.press("Next")
    assert len(replies.messages) == 1
    assert "The bot reveals a card" in replies.text
    assert {"Next", "Why?", "Board", "Undo"} <= set(labels_of(replies.last))
    assert "ACT-2" in (await table.press("Why?")).text
    assert [file.filename[:6] for file in (await table.press("Board")).last.attachments] == ["board-"]


async def test_a_whole_turn_stays_on_one_panel(table):
    await practice(table)
    await table.choose(WORKS, "Barrier: open floor 3", "Corridor on floor 2")
    await table.choose(WORKS, "Milestone 1")
    await table.choose(TOOK, "Floor 2: 2 silver", "Floor 3: 1 sapphire")
    await table.choose(ADDED, "Floor 3: 1 ruby")
    assert len(table.history()) == 1
    await table.press("Type my turn")
    await table.submit(await table.press("Answer"), "jackpot\ntake emerald from 5\ntake gold from 3")
    floors = (await position(table))["floors"]
    assert (floors["2"]["minerals"], floors["3"]["minerals"], floors["3"]["jackpot"]) == ("silver gold", "ruby", True)
    *_, panel, refusal = table.history()
    assert is_private(refusal)
    assert "Floor 5 is still closed" in text_of(refusal)
    assert "You take 1 gold from floor 3." in text_of(panel)
    assert "Milestone 1" not in [option["label"] for option in items_of(panel)[0]["options"]]
    await table.press("Type it again", on=refusal)
    assert "is choosing" not in text_of(table.latest())
    await table.submit(await table.press("Answer"), "take ruby from 3")
    assert "You take 1 ruby from floor 3." in text_of(table.latest())


async def test_every_report_command(table):
    await practice(table)
    await table.slash("drillers barrier")
    await table.slash("drillers corridor", floor=3, tile="3 Gold")
    await table.slash("drillers take", mineral="Gold", count=4)
    await table.slash("drillers add", mineral="rubies", floor=2, count=2)
    await table.slash("drillers jackpot")
    await table.slash("drillers jackpot", taken=True)
    await table.slash("drillers milestone", number=1)
    await table.slash("drillers shop", prices="3 1 2")
    await table.press("Yes, that is right")
    await table.press("Shop changed")
    opened = await table.press("Answer")
    assert opened.form_items["Credit costs"]["value"] == "1 2 3"
    await table.submit(opened, "1 2 9 9 9 9 9 9")
    assert (await table.slash("drillers complete")).private
    await table.slash("drillers fix tiles", side="human", tiles="corridor 6, " * 4)
    assert "your last turn" in (await table.slash("drillers complete")).text
    after = await position(table)
    assert [floor["minerals"] for floor in after["floors"].values()] == ["silver silver ruby ruby", "sapphire"]
    assert (after["human"]["milestones"], after["shop"]) == ([1, 4], "1 2 9 9 9 9 9 9")
    assert (await state_of(table)).human.minerals == ["gold"] * 4 + ["emerald"]


async def test_every_correction_command(table):
    await practice(table)
    for fact, given, said in [
        ("open", {"floor": 3}, "open down to floor 3"),
        ("floor", {"floor": 3, "minerals": "none", "jackpot": True}, "only the Jackpot emerald"),
        ("stack", {"floor": 3, "tiles": "2 ruby"}, "left on floor 3: “2 rubies”"),
        ("mech", {"floor": 3}, "mech is on floor 3"),
        ("track", {"slots": "ruby", "buffer": "gold"}, "slots: ruby. Buffer: 1 gold"),
        ("haul", {"minerals": "emerald"}, "Your minerals: 1 emerald"),
        ("tiles", {"side": "bot", "tiles": "barrier 3"}, "The bot has 19 points"),
        ("milestone", {"number": 1, "holder": "bot"}, "The bot has 23 points"),
        ("deck", {"cards": "1 4"}, "and 2 cards"),
        ("difficulty", {"stars": 4}, "4-star board"),
        ("ending", {"turns": 0}, "What did you score?"),
    ]:
        assert said in (await table.slash(f"drillers fix {fact}", **given)).text


@pytest.mark.parametrize(
    "given",
    [
        {"mineral": "ruby", "floor": 2},
        {"mineral": "gold", "floor": 4},
        {"mineral": "-1 silver"},
        {"mineral": "diamond"},
        {"mineral": "silver", "floor": 2, "count": -1},
        {"mineral": "silver", "count": 2**40},
    ],
)
async def test_an_impossible_report_says_privately_what_is_there(table, given):
    await practice(table)
    before = table.dump()
    replies = await table.slash("drillers take", **given)
    assert replies.private
    assert "Floor 2 holds 2 silver." in replies.text
    assert table.dump() == before


async def test_autocomplete_offers_what_is_there(table):
    async def offered(*asked, **filled):
        return [choice["value"] for choice in await table.suggest(*asked, **filled)]

    assert await offered("drillers take", "mineral") == []
    await practice(table)
    await table.slash("drillers barrier")
    assert await offered("drillers take", "mineral") == ["sapphire", "gold", "silver"]
    assert await offered("drillers take", "mineral", floor=2) == ["silver"]
    assert await offered("drillers take", "floor") == [2, 3]
    assert await offered("drillers take", "floor", "3") == [3]
    assert await offered("drillers corridor", "tile", floor=2) == ["silver gold"]


async def test_a_mistyped_board_is_asked_again_and_can_be_corrected(table):
    await table.slash("game new", game="drillers", deck="table")
    await table.press("Eight, no TORSO: 0 0 1 1 2 2 4 6")
    await table.press("Next")
    refused = await table.submit(await table.press("Fill in"), "rubby, silver", "4 4", "", "5 10 15 25", "none")
    assert refused.private
    assert "Did you mean ruby?" in refused.text
    await table.submit(await table.press("Fill in"), "Ruby", "4, 4", "0: 1 2m", "5 10 15 25", "none")
    missing = (await table.slash("pack show", key="boards.1.fuel")).text
    assert "1 fuel, column 1" in missing
    assert "0 fuel" not in missing
    await table.press("1 fuel")
    await table.slash("pack set", key="boards.1.priorities", value="ruby, silver")
    await table.choose("1-star board: 1 fuel, column 1", "2 drills and no move")
    assert (await position(table))["bot"]["slots"] == ["silver silver"]


async def test_a_report_forgotten_until_the_bots_question_still_counts(table):
    await practice(table, deck="table")
    await table.press("Next")
    await table.slash("drillers add", mineral="ruby")
    await table.press("0 fuel")
    assert (await position(table))["bot"]["slots"] == ["ruby"]


async def test_row_18_a_mistake_noticed_five_turns_later(table):
    await practice(table)
    await table.slash("drillers fix milestone", number=3, holder="human")
    for _ in range(5):
        await table.press("Next")
    before = await position(table)
    await table.slash("drillers fix milestone", number=3, holder="nobody")
    assert await position(table) == before | {"human": {"milestones": []}}
    assert "/drillers fix milestone" in (await table.slash("game log")).text
    await table.slash("game undo")
    assert await position(table) == before


async def test_row_19_a_bot_with_nothing_to_do_ends_its_turn_and_says_why(table):
    await practice(table)
    await table.slash("pack set", key="boards.1.priorities", value="ruby")
    await table.slash("drillers take", mineral="silver", count=2)
    replies = await table.press("Next")
    assert "nothing on its priority list can be done" in replies.text
    assert "gets no free mineral" in replies.text
    await table.slash("drillers fix deck", cards="none")
    await table.slash("drillers fix mech", floor=0)
    replies = await table.press("Next")
    assert "no card left to reveal" in replies.text
    assert "your last turn" in replies.text
