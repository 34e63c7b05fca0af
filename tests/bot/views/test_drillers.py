from io import BytesIO

from PIL import Image, ImageColor

from bot.games.drillers.picture import GEMS, draw
from bot.games.drillers.text import describe
from engine.core.state import SET_VALUE
from engine.drillers.game import DRILLERS
from tests.support.drillers import Sitting


def picture(game):
    return Image.open(BytesIO(draw(DRILLERS.view(game.state))))


def area(game, mineral):
    """How many pixels have a mineral's colour."""
    wanted = ImageColor.getrgb(GEMS[mineral][0])
    colours = picture(game).convert("RGB").getcolors()
    return sum(count for count, rgb in colours if all(abs(a - b) < 12 for a, b in zip(rgb, wanted, strict=True)))


def test_the_picture_shows_the_mine_and_the_track():
    game = Sitting.new()
    legend = area(game, "ruby")
    in_mine = area(game.report("add ruby"), "ruby")
    assert legend < in_mine < area(game.fix("track", slots="ruby"), "ruby")


def test_the_picture_fits_an_unknown_board_and_a_long_one():
    game = Sitting.new("box")
    unknown = picture(game)
    long = picture(game.send(SET_VALUE, key="boards.1.columns", value="20 20"))
    assert (unknown.mode, unknown.width) == ("P", long.width)
    assert unknown.height < long.height


def test_the_text_has_the_same_facts():
    game = Sitting.new().report("barrier; jackpot; corridor 2; milestone 1").fix("track", slots="ruby gold silver")
    sections = {str(title): str(text) for title, text in describe(DRILLERS.view(game.fix("mech", floor=3).state))}
    assert "Floor 3: 1 sapphire and 1 gold, and the Jackpot emerald; 6 corridor tiles" in sections["The mine, round 1"]
    assert "Floor 4: closed; its barrier costs 4 drills" in sections["The mine, round 1"]
    for fact in ("on floor 3", "Slots (2 of 12): ruby, gold + silver", "Buffer: 1 silver", "Progress: 0 of 25"):
        assert fact in sections["The 1-star bot: 13 points"]
    assert "Milestones: 1" in sections["You, as far as you have told me"]
