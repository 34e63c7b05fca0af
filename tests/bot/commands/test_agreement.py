"""Undoing another player's action, and ending a shared game."""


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
