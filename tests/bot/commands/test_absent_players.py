"""No game waits for somebody who is away or gone, and nobody's leaving shows a secret."""

import pytest

from tests.support.orders import waiting
from tests.support.table import text_of


async def test_after_an_undo_the_automa_covers_again_and_further_undos_still_go_back(three):
    await three.press("Mine")
    await three.slash("game away", days=3, by=three.ben)
    assert await waiting(three) == {"white": "pick"}
    await three.slash("game undo")
    assert await waiting(three) == {"white": "pick"}
    await three.slash("game undo")
    assert await waiting(three) == {"red": "pick", "white": "pick"}
    await three.slash("game redo")
    assert await waiting(three) == {"white": "pick"}
    assert three.query("SELECT count(*) FROM owed_turns") == [(0,)]


async def test_a_seat_that_is_swapped_to_an_absent_player_is_covered(three):
    await three.slash("game away", days=3, by=three.ben)
    await three.ada.slash(three.channel, "game replace", player=three.cleo, by=three.ben)
    assert await waiting(three) == {"red": "pick"}


@pytest.mark.parametrize("command", ["end", "replace"])
async def test_the_others_go_on_without_a_host_who_has_left_the_server(three, command):
    options = {"player": three.ada.user} if command == "replace" else {}
    before = three.query("SELECT host_id, status, revision FROM games")
    await three.slash(f"game {command}", by=three.ben, **options)
    assert three.query("SELECT host_id, status, revision FROM games") == before
    three.guild.remove_member(three.ada)
    await three.slash(f"game {command}", by=three.dev, **options)
    assert three.query("SELECT host_id, status, revision FROM games") == before
    assert "is the host now" in (await three.slash(f"game {command}", by=three.ben, **options)).text
    match = await three.match()
    assert match.row.host_id == three.ben.id
    assert match.row.status == "ended" if command == "end" else not match.scene.state.seat("red").human


async def test_a_lobby_can_start_after_its_host_has_left_the_server(table):
    await table.slash("game new", game="drillers", pack="practice", lobby=True)
    await table.press("Join", table.ben)
    table.guild.remove_member(table.ada)
    await table.press("Start", table.ben)
    row = (await table.match()).row
    assert (row.status, [player.user_id for player in row.seated]) == ("live", [table.ben.id])


async def test_leaving_shows_neither_the_leavers_hand_nor_the_last_players(three):
    state = (await three.match()).scene.state
    held = [name for seat in ("blue", "white") for name in state.seat(seat).hand]
    for member in (three.ben, three.cleo):
        await three.slash("game leave", by=member)
    match = await three.match()
    assert held
    assert [seat.hand for seat in match.game.view(match.scene.state).seats if seat.id in ("blue", "white")] == [(), ()]
    await three.press("Research")
    own = (await three.match()).scene.state.seat("red")
    public = "\n".join(text_of(one) + str(one.components) for one in three.history(three.ben)[-2:])
    assert own.drawn
    assert "Your move" in public
    assert "Discard" not in public


async def test_a_full_lobby_says_that_it_is_full(table):
    await table.slash("game new", game="last-light", pack="practice", humans=2)
    replies = [await table.press("Join", table.guild.add_member(table.env.create_user(f"P{n}"))) for n in range(8)]
    assert "This game is full" in replies[-1].text
    assert "map" not in replies[-1].text
