"""A human's panel in a box game, through Discord."""

from tests.support.table import labels_of


def picking(match):
    return match.calls[0].what.id.endswith(":pick")


async def test_light_is_reported_beside_a_shared_pick_without_disturbing_it(duo):
    for member in (duo.ada, duo.ben):
        await duo.press("Mine", member)
    await duo.players.until(picking)
    await duo.press("Trade", duo.ada)
    opened = await duo.press("Change my light", duo.ben)
    assert "Blue now has 3 light" in (await duo.submit(opened, "3", by=duo.ben)).text
    state = (await duo.match()).scene.state
    assert (state.seat("red").pick, state.seat("blue").light) == ("trade", 3)
    await duo.press("Trade", duo.ben)
    await duo.players.until(lambda match: match.standing.round == 2)


async def test_a_construct_ticked_in_the_list_can_be_undone(duo):
    await duo.press("Construct", duo.ada)
    await duo.press("Mine", duo.ben)
    await duo.players.until(lambda match: match.calls[0].what.id.endswith(":construct:red"))
    assert labels_of(duo.latest("Type it"))[:4] == ["Tick all that you built", "Nothing", "Type it", "Change my light"]
    refused = await duo.choose("Tick all that you built", "1 small ship", "2 small ships")
    assert refused.private
    assert "one number for each kind" in refused.text
    await duo.choose("Tick all that you built", "2 small ships", "Extractor on a purple slot of the colony ship")
    assert len((await duo.match()).scene.state.seat("red").ships) == 3
    await duo.slash("game undo")
    assert len((await duo.match()).scene.state.seat("red").ships) == 1


async def test_detail_and_dice_can_be_switched_in_a_game(duo):
    assert "Detail: full (was brief)" in (await duo.slash("lastlight settings", detail="full")).text
    assert "I roll" in (await duo.slash("pack set", key="die", value="3 hit, 3 blank")).text
    assert "the players (was the bot)" in (await duo.slash("lastlight settings", dice="table")).text
    assert (await duo.slash("lastlight settings")).private
