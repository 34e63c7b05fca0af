from typing import Literal

from bot.commands.starting.game_options import slash_options
from bot.views import faces
from engine.api import Field, Model
from engine.games import GAMES


async def test_the_game_of_a_missing_plug_in_is_kept_and_says_so(table, monkeypatch):
    await table.slash("game new", game="drillers", pack="practice")
    await table.restart()
    before = table.dump()
    with monkeypatch.context() as missing:
        missing.delitem(GAMES, "drillers")
        for replies in (await table.press("Next"), await table.slash("game status"), await table.slash("game undo")):
            assert replies.private
        assert "“drillers” is not installed" in (await table.slash("game status")).text
        assert "drillers (not installed)" in (await table.slash("game list")).text
        assert table.dump() == before
    await table.press("Next")
    assert (await table.match()).standing.round == 2


async def test_the_game_of_a_missing_plug_in_can_be_ended(table):
    await table.slash("game new", game="drillers", pack="practice")
    del GAMES["drillers"]
    await table.slash("game end")
    assert table.query("SELECT status FROM games") == [("ended",)]


async def test_options_may_be_typed(table):
    await table.slash("game new", game="drillers", pack="practice", options="Difficulty: 3, shop = no")
    assert (await table.match()).standing.difficulty == "3 stars"


async def test_a_typed_option_without_a_value_is_refused(table):
    replies = await table.slash("game new", game="drillers", options="hard")
    assert replies.private
    assert "name: value" in replies.text


def test_a_face_that_fails_leaves_plain_text(monkeypatch, caplog):
    game = GAMES["drillers"]
    monkeypatch.setattr(faces, "FACES", {})
    monkeypatch.setattr(type(game), "face", "no_such_module:FACE")
    sections = faces.face_of(game).describe(game.view(game.new(game.packs["practice"], 1, {})))
    assert ("Round", "1") in sections
    assert "the face of drillers" in caplog.text


def test_a_plug_in_neither_changes_our_options_nor_overfills_the_command():
    class Options(Model):
        humans: bool = False
        deck: Literal["short", "long"] = "short"
        tiles: int = Field(3, ge=1, le=5)
        moons: int = 1

    ours = slash_options(GAMES.values(), 25, [])
    plug_in = type("PlugIn", (), {"options": Options, "title": "Plug-in"})
    both = slash_options([*GAMES.values(), plug_in], len(ours) + 1, [])
    assert list(both) == [*ours, "tiles"]
    assert both["humans"].type.type == ours["humans"].type.type
    assert both["deck"].choices == ["bot", "table", "short", "long"]
