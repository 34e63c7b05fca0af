"""Pictures are pasted from kept parts, and show only what their font can write."""

from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageColor, ImageFilter, ImageStat

from bot.games.drillers import picture as mine
from bot.games.last_light import choice_picture
from bot.games.last_light import picture as whole_board
from bot.views import collage
from bot.views.canvas import PANEL, Canvas
from bot.views.card_art import PlayedCard, plain_card
from bot.views.collage import Collage
from bot.views.lettering import legible
from engine.core import languages
from engine.core.events import Revealed
from engine.core.phrases import _
from engine.drillers.game import DRILLERS
from engine.last_light.game import GAME
from engine.last_light.model.state import Ship
from tests.support import made_up_language
from tests.support.drillers import Sitting
from tests.support.last_light_games import Session


def opened(png):
    return Image.open(BytesIO(png)).convert("RGB")


def badge(canvas, at, radius, colour):
    canvas.circle(at, radius, colour, PANEL, 4)
    canvas.text(at, _("Round {number}", number=8), 30, bold=True)


def pasted(*marks, draw=badge):
    picture = Collage((100, 0, 400, 200), frozenset(colour for _at, colour in marks))
    for at, colour in marks:
        picture.mark(at, 70, draw, colour)
    return picture.png()


def test_a_collage_looks_like_the_same_drawing_made_in_one_go():
    marks, whole = [((200, 100), "#e5484d"), ((300, 90), "#3e8bff")], Canvas(300, 200, corner=(100, 0))
    for at, colour in marks:
        badge(whole, at, 70, colour)
    picture = opened(pasted(*marks))
    assert max(ImageStat.Stat(ImageChops.difference(picture, whole.image())).rms) < 4
    assert {picture.getpixel(at) for at in ((70, 130), (32, 100))} == set(map(ImageColor.getrgb, ("#e5484d", PANEL)))


def test_a_part_is_drawn_once_for_each_language_and_an_unchanged_picture_is_kept(monkeypatch):
    drawn = []

    def counted(canvas, *arguments):
        drawn.append(languages.in_force())
        badge(canvas, *arguments)

    first = pasted(((200, 100), "red"), ((300, 100), "red"), draw=counted)
    assert pasted(((200, 100), "red"), ((300, 100), "red"), draw=counted) is first
    pasted(((250, 100), "red"), draw=counted)
    monkeypatch.setitem(languages.CATALOGUES, made_up_language.CODE, made_up_language.catalogue_file())
    with languages.speaking(made_up_language.CODE):
        assert pasted(((200, 100), "red"), ((300, 100), "red"), draw=counted) != first
    assert drawn == ["en", made_up_language.CODE]


def test_the_kept_parts_stay_within_their_bound():
    for side in range(700, 725):
        picture = Collage((0, 0, 9, 9), frozenset({"red"}))
        picture.add((0, 0), (0, 0, side, side), Canvas.box, (0, 0, side, side), "red")
        picture.png()
    held = sum(
        one.width * one.height for part in collage._kept.cache.values() for one in (part.image, part.mask) if one
    )
    assert collage.PART_BYTES * 0.9 < held <= collage.PART_BYTES


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Stärke → Ελλάδα, Москва", "Stärke → Ελλάδα, Москва"),
        ("Sta\N{COMBINING DIAERESIS}rke", "Stärke"),
        ("Pig🐖 👨‍👩‍👧 2", "Pig 2"),
        ("嵐 2", "2"),
        ("عاصفة", ""),
        ("พายุ storm", "storm"),
    ],
)
def test_only_what_the_font_has_is_written(text, shown):
    assert legible(text) == shown


def test_a_card_in_another_script_shows_no_boxes():
    one, other, none = (plain_card(PlayedCard(Revealed(title), title, 0x3E8BFF)).png for title in ("嵐", "พายุ 🐖", ""))
    assert one == other == none


def last_light_view(*, commanding):
    game = Session(humans=3, automas=1).plain()
    game.seat().ships.append(Ship("large", "Centre", 1))
    for seat in game.state.seats[:3] if commanding else ():
        game.pick("command", seat.id)
    view = GAME.view(game.state)
    return replace(view, sectors=view.sectors | {"Planet 1": replace(view.sectors["Planet 1"], planet="ice")})


@pytest.mark.parametrize(
    "draw",
    [
        lambda: whole_board.draw(last_light_view(commanding=False)),
        lambda: choice_picture.draw(last_light_view(commanding=False)),
        lambda: choice_picture.draw(last_light_view(commanding=True)),
        lambda: mine.draw(DRILLERS.view(Sitting.new().report("barrier; jackpot; milestone 1; add ruby").state)),
    ],
    ids=["board", "pick", "move", "mine"],
)
def test_a_games_picture_has_all_its_colours_and_soft_edges(draw, monkeypatch):
    shown = opened(draw())
    monkeypatch.setattr(Collage, "png", Collage.in_full_colour)
    full = draw()
    error = ImageChops.difference(shown, full)
    assert max(ImageStat.Stat(error).rms) < 4
    away_from_edges = error.filter(ImageFilter.MinFilter(3))
    assert max(most for _least, most in away_from_edges.getextrema()) < 10
