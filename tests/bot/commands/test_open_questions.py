"""Reports, Cancel and Undo while a question is open."""

import pytest
from typer.testing import CliRunner

from bot.cli import app
from engine.core.values import show
from engine.drillers.game import DRILLERS
from tests.support.stand_ins import StandIns


async def state_of(table):
    return (await table.match()).scene.state


async def asked(table):
    return (await table.match()).calls[0].what


@pytest.fixture
async def box(table):
    """A box game at its first turn. The bot breaks barriers first, and its milestones are unknown."""
    await table.slash("game new", game="drillers", deck="table", seed=1)
    await table.reply({"value:deck": "0 0 1 1 2 2 4 6"})
    columns = DRILLERS.packs["practice"].values["boards.1.columns"]
    for key, value in {"priorities": "barrier, silver", "columns": columns, "fuel.6.column.1": "6 drills"}.items():
        await table.slash("pack set", key=f"boards.1.{key}", value=show(value))
    return table


@pytest.fixture
async def floor_opened(box):
    """The bot has opened floor 3, and asks about its milestones."""
    await box.slash("game next")
    shown = await box.press("6 fuel")
    assert "Turn up floor 3's card" in shown.text
    assert (await asked(box)).topic == "value"
    return box


async def finish_turn(table):
    return await StandIns(table).until(lambda match: not match.scene.asking)


@pytest.mark.parametrize("given", [{"floor": 3}, {}])
async def test_a_jackpot_lands_on_the_floor_that_the_bot_has_just_opened(floor_opened, given, tmp_path):
    table = floor_opened
    text = (await table.slash("drillers jackpot", **given)).text
    assert text.index("Turn up floor 3's card") < text.index("Jackpot: floor 3")
    assert "No longer holds" not in text
    await table.restart()
    await finish_turn(table)
    assert [floor.number for floor in (await state_of(table)).floors if floor.jackpot] == [3]
    file = tmp_path / "game.jsonl.gz"
    file.write_bytes(table.download((await table.slash("game export")).last))
    assert "the same" in CliRunner().invoke(app, ["replay", str(file)]).output


async def test_a_corrected_value_leaves_standing_what_was_shown(floor_opened):
    table = floor_opened
    text = (await table.slash("pack set", key="boards.1.priorities", value="silver, barrier")).text
    assert "3 drills on floor 3's barrier" in text
    assert "No longer holds" not in text
    await table.restart()
    await finish_turn(table)
    state = await state_of(table)
    assert [floor.number for floor in state.floors][:2] == [2, 3]
    assert state.pack.values["boards.1.priorities"] == ["silver", "barrier"]
    assert "out of date" in (await table.press("Decide the turn again")).text


async def test_a_turn_decided_again_says_what_to_take_back_before_its_new_instructions(floor_opened):
    table = floor_opened
    shown = table.history()[-1]
    await table.slash("pack set", key="boards.1.priorities", value="gold, barrier")
    await table.slash("pack set", key="boards.1.priorities", value="silver, barrier")
    text = (await table.press("Decide the turn again")).text
    assert text.index("No longer holds: The bot spends 3 drills on floor 3's barrier") < text.rindex(
        "silver from floor 2"
    )
    assert [one.embeds for one in table.history() if one.id == shown.id] == [shown.embeds]


async def test_undo_takes_back_the_report_and_leaves_the_question(floor_opened):
    before = (await floor_opened.match()).scene.pending
    await floor_opened.slash("drillers jackpot")
    await floor_opened.slash("game undo")
    assert (await floor_opened.match()).scene.pending == before


async def test_the_board_and_suggestions_show_the_unfinished_turn(floor_opened):
    await floor_opened.slash("game board")
    assert "Floor 3" in (await floor_opened.press("Details")).text
    assert [floor.number for floor in (await floor_opened.match()).scene.shown_state.floors] == [2, 3]


async def test_a_report_that_the_shown_turn_rules_out_is_refused(floor_opened):
    before = floor_opened.dump()
    assert "floor 4's" in (await floor_opened.slash("drillers turn", entries="barrier 3")).text
    assert floor_opened.dump() == before


async def test_a_report_may_ask_a_question_of_its_own_and_be_corrected_there(floor_opened):
    table = floor_opened
    await table.slash("drillers turn", entries="barrier; corridor 4")
    assert (await asked(table)).topic == "tile"
    await table.slash("drillers fix stack", floor=4, tiles="3 emerald; 4 emerald")
    await table.press("4 emeralds")
    assert (await asked(table)).topic == "value"
    assert (await table.match()).scene.shown_state.floors[2].corridors == [["emerald"] * 3]


async def test_a_report_that_changes_nothing_shown_is_a_step_of_its_own(floor_opened):
    await floor_opened.slash("drillers fix haul", minerals="ruby")
    assert (await state_of(floor_opened)).human.minerals == ["ruby"]


async def test_the_tile_questions_own_advice_changes_its_options(box):
    await box.slash("drillers barrier")
    await box.slash("drillers turn", entries="barrier; corridor 4")
    await box.slash("drillers fix stack", floor=4, tiles="3 emerald; 4 emerald")
    assert [str(option.label) for option in (await asked(box)).fields[0].options] == ["3 emeralds", "4 emeralds"]
    await box.press("4 emeralds")
    assert (await state_of(box)).floors[-1].corridors == [["emerald"] * 3]


async def test_a_correction_that_settles_the_question_ends_the_step(box):
    await box.slash("drillers turn", entries="barrier; corridor 3")
    assert "adds 4 emerald" in (await box.slash("drillers fix stack", floor=3, tiles="4 emerald")).text
    assert (await box.match()).scene.pending == []


async def test_cancel_keeps_what_was_shown_as_done(box):
    await box.slash("drillers turn", entries="take silver; barrier; corridor 3")
    await box.slash("drillers jackpot")
    assert "corridor 3”: Cancelled." in (await box.press("Cancel")).text
    state = await state_of(box)
    assert (state.human.minerals, [tile.kind for tile in state.human.tiles]) == (["silver"], ["barrier"])
    assert state.floors[1].jackpot


async def test_undoing_a_turn_keeps_the_printed_values_typed_during_it(floor_opened):
    table = floor_opened
    await finish_turn(table)
    values = table.query("SELECT key FROM pack_values ORDER BY key")
    assert ("boards.1.milestones",) in values
    await table.slash("game undo", whole_turn=True)
    assert table.query("SELECT key FROM pack_values ORDER BY key") == values
    await table.slash("game next")
    await table.press("6 fuel")
    assert (await table.match()).scene.pending == []


async def test_undoing_that_very_answer_withdraws_a_printed_value(floor_opened):
    before = floor_opened.query("SELECT key FROM pack_values")
    await StandIns(floor_opened).move()
    await floor_opened.slash("game undo")
    assert floor_opened.query("SELECT key FROM pack_values") == before


async def test_a_line_on_the_panel_is_not_edited_when_it_is_repeated(drillers):
    await drillers.choose("I took…", "Floor 2: 1 silver")
    text = (await drillers.choose("I took…", "Floor 2: 1 silver")).text
    assert text.count("You take 1 silver from floor 2.\n") == 2


async def test_the_board_omits_a_ship_that_the_unfinished_turn_has_destroyed(table):
    await table.slash("game new", game="last-light", pack="practice", humans=0, automas=3, dice="table", seed=1)
    for planet in ("1", "2"):
        for seat, ships in (("red", "1 large"), ("blue", "1 medium")):
            await table.slash("lastlight ships", seat=seat, sector=planet, ships=ships)
    await StandIns(table).until(lambda match: match.scene.asking and match.calls[0].what.topic == "dice")
    await table.press("Board")
    before = (await table.press("Details")).text
    assert "destroys Red's large ship" in (await table.reply({(await asked(table)).id: 4})).text
    assert (await asked(table)).topic == "dice"
    assert [ship.size for ship in (await state_of(table)).seat("red").ships].count("large") == 2
    await table.press("Board")
    after = (await table.press("Details")).text
    assert (before.count("1 large"), after.count("1 large")) == (2, 2)
    assert [sum("raveyard" in line and "large" in line for line in text.splitlines()) for text in (before, after)] == [
        0,
        1,
    ]
