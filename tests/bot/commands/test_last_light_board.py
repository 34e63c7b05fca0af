"""Board opens with the picture and the scores."""

from tests.support.table import labels_of


async def test_the_details_and_the_map_in_words_are_one_press_away(table):
    await table.slash("game new", game="last-light", pack="practice", quick=True, seed=1)
    await table.slash("lastlight light", light="4")
    for board in (await table.press("Board"), await table.slash("game board")):
        assert ("Red: 4" in board.text, "Faction" in board.text, len(board.last.attachments)) == (True, False, 1)
        assert labels_of(board.last)[:2] == ["Details", "The map in words"]
    before = table.dump()
    details, words = await table.press("Details", table.ben), await table.press("The map in words", table.ben)
    assert (details.private, words.private, table.dump()) == (True, True, before)
    assert "Red (human, first player): 4 light\nFaction" in details.text.replace("*", "")
    assert "Centre. It touches Inner 1, Inner 2" in words.text
