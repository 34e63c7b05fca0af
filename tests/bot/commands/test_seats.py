"""Lobbies, seats and roles."""

from tests.support.scripted.table import ScriptedTable
from tests.support.stand_ins import StandIns
from tests.support.table import labels_of, text_of


async def seating(table):
    """Each seat's players by name, or `automa`."""
    match = await table.match()
    names = {member.id: member.name for member in (table.ada, table.ben, table.cleo, table.dev)}
    return [
        " ".join(names[user] for user in match.row.users_at(seat.id)) if seat.human else "automa"
        for seat in match.standing.seats
    ]


async def test_a_lobby_outlives_a_restart_and_only_the_host_starts_it(table):
    lobby = await table.slash("game new", game="last-light", pack="practice", lobby=True)
    assert labels_of(lobby.last) == ["Join", "Leave", "Start"]
    await table.press("Join", table.dev)
    await table.slash("game join", by=table.ben)
    await table.restart()
    assert "Dev" not in (await table.press("Leave", table.dev)).text
    assert "already" in (await table.press("Join", table.ben)).text
    assert "has not started" in (await table.slash("game next")).text
    assert "Only the host" in (await table.press("Start", table.ben)).text
    await table.press("Start")
    assert await seating(table) == ["Ada", "Ben", "automa", "automa"]
    assert "closed" in (await table.press("Start")).text


async def test_a_lobby_admits_nobody_for_whom_there_is_no_seat(table):
    await table.slash("game new", game="last-light", pack="practice", automas=3, lobby=True)
    assert (await table.press("Join", table.ben)).private
    await table.press("Start")
    assert await seating(table) == ["Ada", "automa", "automa", "automa"]


async def test_an_automa_takes_over_a_seat_and_hands_it_back(trio):
    assert "an automa plays Blue" in (await trio.slash("game leave", by=trio.ben)).text
    assert await seating(trio) == ["Ada", "automa", "Cleo", "automa"]
    await trio.press("Mine")
    assert "Round 1" in (await trio.press("Mine", trio.cleo)).text
    assert "took Blue's seat" in (await trio.slash("game join", by=trio.ben)).text
    assert await seating(trio) == ["Ada", "Ben", "Cleo", "automa"]


async def test_a_newcomer_takes_an_automas_seat_only_if_the_host_agrees(trio):
    assert "would like to take over" in (await trio.slash("game join", by=trio.dev)).text
    await trio.press("Agree", trio.ben)
    assert await seating(trio) == ["Ada", "Ben", "Cleo", "automa"]
    await trio.press("Agree")
    assert await seating(trio) == ["Ada", "Ben", "Cleo", "Dev"]


async def test_the_host_replaces_and_swaps_players(trio):
    assert "Only the host" in (await trio.slash("game replace", player=trio.cleo, by=trio.ben)).text
    before = len(trio.pings())
    await trio.ada.slash(trio.channel, "game replace", player=trio.ben, by=trio.dev)
    assert trio.pings()[before:] == [trio.dev.id]
    assert "Only this game's players" in (await trio.press("Mine", trio.ben)).text
    await trio.ada.slash(trio.channel, "game replace", seat="White", by=trio.dev)
    assert await seating(trio) == ["Ada", "Cleo", "Dev", "automa"]
    await trio.slash("game replace", player=trio.cleo)
    assert await seating(trio) == ["Ada", "automa", "Dev", "automa"]


async def test_the_hosts_role_passes_on_when_they_leave(shared):
    await shared.slash("game leave")
    assert (await shared.match()).row.host_id == shared.ben.id
    assert "The bot" in (await shared.press("Next", shared.cleo)).text


async def test_an_import_seats_and_pings_only_those_who_ask(trio):
    file = await trio.export()
    trio.channel, before = trio.guild.create_text_channel("new"), trio.pings()
    await trio.slash("game import", file=file, seat="blue", by=trio.ben)
    assert "/game join" in text_of(*trio.history(trio.cleo))
    assert await seating(trio) == ["", "Ben", "", "automa"]
    await trio.slash("game join", seat="white", by=trio.cleo)
    assert await seating(trio) == ["", "Ben", "Cleo", "automa"]
    assert trio.pings() == before


async def test_the_list_tells_which_games_wait_for_whom(trio):
    other = trio.guild.create_text_channel("other")
    await trio.slash("game new", game="drillers", pack="practice", channel=other)
    await trio.press("Mine")
    groups = {embed.title: embed.description for embed in (await trio.slash("game list")).last.embeds}
    assert "#other" in groups["Waiting for you"]
    assert "#games" in groups["Waiting for others"]
    assert "no game on" in (await trio.slash("game list", by=trio.dev)).text


async def test_a_box_game_seats_its_players_in_the_colours_that_the_table_gives(table):
    await table.slash("game new", game="last-light", humans=2, automas=1)
    await table.press("Join", table.ben)
    await table.press("Start")
    await table.press("Not now")
    await table.reply({"seats": "red, white, yellow", "humans": "white, yellow"})
    await StandIns(table, answer=ScriptedTable(1, seats=3).answer).move()
    assert await seating(table) == ["automa", "Ada", "Ben"]


async def test_coming_back_calls_off_a_takeover_that_stands_at_a_question(duo):
    await duo.slash("game leave", by=duo.ben)
    assert "Tell me what Blue holds" in (await duo.press("Your move")).text
    assert "pick the card" in (await duo.slash("game join", by=duo.ben)).text
    assert (await duo.match()).scene.pending == []


async def test_with_several_free_seats_a_newcomer_is_asked_which(trio):
    file = await trio.export()
    trio.channel = trio.guild.create_text_channel("new")
    await trio.slash("game import", file=file)
    asked = await trio.slash("game join", by=trio.ben)
    assert asked.private
    assert labels_of(asked.last) == ["Red", "Blue", "White"]
    assert await seating(trio) == ["", "", "", "automa"]
    await trio.press("Blue", trio.ben)
    assert await seating(trio) == ["", "Ben", "", "automa"]


async def test_undo_and_redo_carry_players_across_a_leave_and_a_join(trio):
    await trio.slash("game leave", by=trio.ben)
    await trio.ada.slash(trio.channel, "game replace", seat="blue", by=trio.dev)
    for command, blue in [("undo", "automa"), ("undo", "Ben"), ("redo", "automa"), ("redo", "Dev"), ("undo", "automa")]:
        await trio.slash(f"game {command}")
        assert await seating(trio) == ["Ada", blue, "Cleo", "automa"]
        assert len((await trio.match()).row.seated) == 2 + (blue != "automa")
    assert "took Blue's seat" in (await trio.slash("game join", by=trio.dev)).text


async def test_undoing_a_leave_that_stands_at_a_question_seats_the_player_again(duo):
    await duo.slash("game leave", by=duo.ben)
    assert "The player of Blue is back" in (await duo.slash("game undo")).text
    assert await seating(duo) == ["Ada", "Ben", "automa"]


async def test_a_change_of_host_names_the_new_host(shared):
    assert shared.cleo.mention in (await shared.slash("game host", user=shared.cleo)).last.content


async def test_a_lobby_that_everyone_left_frees_its_channel(table):
    await table.slash("game new", game="last-light", humans=2)
    assert "lobby is closed" in (await table.press("Leave")).text
    assert not (await table.slash("game new", game="drillers", by=table.ben)).private


async def test_status_tells_a_returning_player_what_an_automa_did_with_their_seat(trio):
    await trio.slash("game leave", by=trio.ben)
    await StandIns(trio).until(lambda match: match.standing.round == 2)
    await trio.slash("game join", by=trio.ben)
    text = (await trio.slash("game status", by=trio.ben)).text
    assert "An automa played Blue from #" in text
    assert "Round 1" in text


async def test_status_tells_an_absent_player_that_the_host_picked(trio):
    await trio.slash("game pick", card="mine", seat="blue")
    assert "For Blue: Ada chose in secret." in (await trio.slash("game status", by=trio.ben)).text
    assert "Ada chose" not in (await trio.slash("game status", by=trio.cleo)).text


async def test_the_list_drops_a_game_whose_channel_was_deleted(drillers):
    other = drillers.guild.create_text_channel("other")
    await drillers.slash("game new", game="drillers", pack="practice", channel=other)
    drillers.env.backend.delete_channel(other.id)
    await drillers.env.settle()
    assert (await drillers.slash("game list")).text.count("Drillers") == 1
