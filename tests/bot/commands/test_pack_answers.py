"""Printed values that are given as answers."""

from engine.core.random import Random
from engine.drillers import stand_in


async def test_a_board_whose_parts_clash_is_refused_and_not_stored(table):
    await table.slash("game new", game="drillers", seed=1)
    await table.reply({"value:deck": "0 1"})
    await table.press("Next")
    match = await table.match()
    board = stand_in.answer(match.scene.state, match.calls[0].what, Random(1))
    refused = await table.reply(board | {"value:boards.1.columns": "4 4"})
    assert refused.private
    assert "Its rows have 3 cells, but the board has 2 columns" in refused.text
    assert table.query("SELECT key FROM pack_values") == [("deck",)]
    assert "The bot reveals a card" in (await table.reply(board)).text
    assert ("boards.1.grid",) in table.query("SELECT key FROM pack_values")
