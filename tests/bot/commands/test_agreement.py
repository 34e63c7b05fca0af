"""Undoing another player's action, and ending a shared game."""

import pytest

from tests.support.reporting import file_report


async def test_undoing_anothers_action_needs_their_agreement(shared):
    await shared.press("Next", by=shared.ben)
    request = await shared.press("Undo", by=shared.cleo)
    assert "would like to undo" in request.text
    assert shared.pings() == [shared.ben.id]
    assert "your own request" in (await shared.press("Agree", by=shared.cleo)).text
    assert "Only this game's players" in (await shared.press("Agree", by=shared.dev)).text
    assert (await shared.match()).row.revision == 2
    assert f"{shared.cleo.mention} undid #2" in (await shared.press("Agree", by=shared.ben)).text
    assert (await shared.press("Agree", by=shared.ben, on=request.last)).private
    assert (await shared.match()).row.revision == 3


async def test_the_host_undoes_anything_and_a_player_their_own(shared):
    for actor in (shared.ada, shared.ben):
        await shared.press("Next", by=shared.ben)
        assert "undid" in (await shared.press("Undo", by=actor)).text


async def test_ending_needs_everyone(shared):
    await shared.slash("game host", user=shared.dev)
    await shared.slash("game end", by=shared.ben)
    assert "Still to agree" in (await shared.press("Agree", by=shared.cleo)).text
    assert (await shared.match()).row.status == "live"
    await shared.press("Agree")
    assert (await shared.match()).row.status == "ended"


async def test_the_host_agrees_for_everyone_but_not_to_a_lapsed_request(shared):
    await shared.slash("game end", by=shared.ben)
    await shared.press("Next")
    assert "has gone on" in (await shared.press("Agree")).text
    await shared.slash("game end", by=shared.ben)
    await shared.press("Agree")
    assert (await shared.match()).row.status == "ended"


async def test_a_player_takes_back_their_own_answer_though_another_has_acted_since(duo):
    await duo.slash("lastlight discard", seat="white", cards="research mine construct trade refresh")
    for member in (duo.ada, duo.ben):
        await duo.press("Research", member)
    await duo.players.until(lambda match: [call.seats for call in match.calls] == [("red",), ("blue",)])
    for member in (duo.ben, duo.ada):
        await duo.press("Your move", member)
    await duo.press("Yes", duo.ben)
    await duo.reply({"ship techs": "Wrong Name on small", "light": 0}, duo.ben)
    await duo.press("No")

    assert "Which ship techs" in (await duo.slash("game undo", by=duo.ben)).text
    match = await duo.match()
    assert [(one.command.seat, one.answers) for one in match.scene.pending] == [("blue", {})]
    assert duo.query("SELECT * FROM entries WHERE undone") == []


async def reveal(trio, last):
    """Everyone picks Mine, and `last` after the others."""
    for member in sorted((trio.ada, trio.ben, trio.cleo), key=lambda member: member is last):
        await trio.press("Mine", member)
    return (await trio.match()).row.revision


@pytest.mark.parametrize("who", ["ada", "cleo"])
async def test_the_last_to_pick_needs_each_other_player_to_undo_even_as_the_host(trio, who):
    last = getattr(trio, who)
    first, second = (member for member in (trio.ada, trio.ben, trio.cleo) if member is not last)
    revision = await reveal(trio, last)
    request = await trio.slash("game undo", by=last)
    assert f"would like to undo #{revision}: “" in request.text
    assert request.text.count("Red plays Mine") == 1
    assert "or of the host" not in request.text
    assert "Still to agree" in (await trio.press("Agree", first)).text
    assert (await trio.match()).row.revision == revision
    assert "undid" in (await trio.press("Agree", second)).text


async def test_a_pick_that_showed_nothing_is_undone_alone(trio):
    await trio.press("Mine")
    await trio.press("Mine", trio.ben)
    assert "undid" in (await trio.slash("game undo", by=trio.ben)).text


async def test_redoing_anothers_pick_needs_their_agreement(trio):
    await trio.press("Mine", trio.ben)
    await trio.slash("game undo", by=trio.ben)
    assert "would like to redo #" in (await trio.slash("game redo", by=trio.cleo)).text
    assert (await trio.match()).scene.state.seat("blue").pick is None
    await trio.press("Agree", trio.ben)
    assert (await trio.match()).scene.state.seat("blue").pick == "mine"


async def test_redoing_the_end_of_a_shared_game_needs_everyone(shared):
    await shared.slash("game end", by=shared.ben)
    await shared.press("Agree")
    await shared.slash("game undo", by=shared.ben)
    assert "would like to redo" in (await shared.slash("game redo", by=shared.ben)).text
    assert (await shared.match()).row.status == "live"
    await shared.press("Agree")
    assert (await shared.match()).row.status == "ended"


async def test_undoing_a_correction_gives_the_value_back_to_whoever_had_entered_it(table):
    await table.slash("game new", game="drillers")
    await table.slash("game join", by=table.ben)
    await table.reply({"value:deck": "0 0 1 1 2 2 4 6"}, table.ben)
    manager = table.moderator()
    await table.slash("pack set", key="deck", value="0 0 1 1 2 2 4 4", by=manager)
    for command, owner in [("undo", table.ben), ("redo", manager), ("undo", table.ben)]:
        await table.slash(f"game {command}", by=manager)
        assert table.query("SELECT user_id FROM pack_values") == [(owner.id,)]


@pytest.mark.parametrize("how", ["another game", "deleted"])
async def test_a_manager_exports_a_report_once_its_game_cannot_go_on(drillers, how):
    await drillers.press("Next")
    await file_report(drillers)
    await drillers.slash("game end")
    asking = {"by": drillers.moderator(), "channel": drillers.guild.create_text_channel("staff"), "number": 1}
    assert "holds the secrets" in (await drillers.slash("report export", **asking)).text
    if how == "deleted":
        drillers.env.backend.delete_channel(drillers.channel.id)
        await drillers.env.settle()
    else:
        await drillers.slash("game new", game="drillers", pack="practice")
    assert (await drillers.slash("report export", **asking)).last.attachments
    assert "holds the secrets" in (await drillers.slash("report export", **asking | {"by": drillers.ada})).text
