"""A box game's first step is its map, in the game's own channel."""

from engine.last_light.board.board import MAPS
from tests.bot.commands.test_pack_map import REAL, box, save_map, type_bands
from tests.support.maps import PRACTICE_BANDS, as_played
from tests.support.scripted.table import ScriptedTable
from tests.support.stand_ins import StandIns
from tests.support.table import labels_of


async def new_game(table, **options):
    return await table.slash("game new", game="last-light", seed=2, **{"automas": 3} | options)


def pictures(replies):
    return [file.filename.partition("-")[0] for message in replies.messages for file in message.attachments]


async def test_a_first_game_describes_its_board_in_the_channel_and_goes_straight_on(table):
    assert labels_of((await new_game(table)).last)[:2] == ["Describe my board", "Not now"]
    steps = [await table.press("Describe my board"), *await type_bands(table, PRACTICE_BANDS[:2])]
    await table.restart()
    steps += [*await type_bands(table, PRACTICE_BANDS[2:]), await table.press("Save and play")]
    assert [(step.private, pictures(step)) for step in steps] == [(False, ["map"])] * len(steps)
    assert len(table.history()) == 1
    await table.press("Yes, all as shown")
    state = (await table.match()).scene.state
    assert state.has_map
    assert as_played(state.pack.get(MAPS, 4)) == as_played((await box(table)).get(MAPS, 4)) == as_played(REAL)


async def test_exact_moves_open_the_steps_which_can_be_left_and_come_back_with_status(table):
    assert "Add inner band" in labels_of((await new_game(table, moves="exact")).last)
    await type_bands(table, PRACTICE_BANDS[:1])
    assert "Change a band" in labels_of((await table.slash("game status")).last)
    await table.press("Play without a map")
    assert "Which planets are in play?" in (await table.press("Yes, all as shown")).text


async def test_an_onlooker_neither_replaces_the_steps_nor_answers_for_the_table(table):
    await new_game(table, moves="exact")
    before = table.dump()
    assert (await table.press("Play without a map", table.ben)).private
    assert (await type_bands(table, [("inner", "12 nonsense")], table.ben))[0].private
    assert table.dump() == before


async def test_changes_hold_for_one_game_until_they_are_saved_apart(table):
    await save_map(table)
    assert pictures(await new_game(table)) == ["map"]
    form = await table.press(labels_of(table.latest())[1])
    colours = form.form_items["Each planet's number and colour"]["value"]
    changed = await table.submit(
        form, "red, blue, white, yellow", "red", colours.replace("1 jade", "1 rust", 1), "2 to Inner 1"
    )
    assert pictures(changed) == ["map"]
    played = (await table.match()).scene.state.pack.get(MAPS, 4)
    assert (played.planets["Planet 1"], "Inner 1" in played.depths) == ("rust", False)
    assert as_played((await box(table)).get(MAPS, 4)) == as_played(REAL)
    assert "Only this game's players" in (await table.press("Save this board", table.ben)).text
    await table.press("Save this board")
    assert as_played((await box(table)).get(MAPS, 4)) == as_played(played)


async def test_another_number_of_seats_needs_only_the_homes(table):
    await save_map(table)
    assert "started from your map for 4 seats" in (await new_game(table, automas=1)).text
    form = await table.press("Change the homes")
    line = form.form_items["Sectors, clockwise"]["value"]
    await table.submit(form, line.replace("home 2", "empty").replace("home 4", "gap"))
    await table.press("Save and play")
    two = (await box(table)).get(MAPS, 2)
    assert (two.homes, two.planets) == (["Home 1", "Home 2"], REAL.planets)


async def test_every_move_comes_with_the_picture_and_so_does_the_owners_command(table):
    await save_map(table)
    await new_game(table)
    players, seen = StandIns(table, 2, ScriptedTable(2, 4).answer), set()

    def looked(match):
        state, files = match.scene.shown_state, [file.filename for file in table.latest().attachments]
        moved = {move.seat for move in state.moves if state.moves_round == state.round} - {"red"}
        own = [(task.kind, task.seat) for task in state.agenda[:1]] == [("move", "red")]
        if moved or own:
            assert any(name.startswith("turn-") for name in files)
            seen.add("own" if own else "automa")
        return len(seen) == 2

    await players.until(looked)
    assert seen == {"own", "automa"}


async def test_a_lobby_with_a_box_recommends_a_map(table):
    assert "Play with a map" in (await new_game(table, humans=2, automas=2)).text


async def test_asking_for_exact_moves_in_a_game_without_a_map_opens_the_steps(table):
    await new_game(table, moves="eye")
    await StandIns(table, 2, ScriptedTable(2, 4).answer).until(lambda match: match.standing.round)
    assert "Add inner band" in labels_of((await table.slash("lastlight settings", moves="exact")).last)
