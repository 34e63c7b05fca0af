"""What a player of Last Light is shown of their position."""

from io import BytesIO

from PIL import Image, ImageColor

from bot.games.last_light import choice_picture, marks, picture, text
from bot.games.last_light.areas import Rectangle
from bot.games.last_light.sectors import arrange
from bot.views.collage import Collage
from engine.last_light.game import GAME
from engine.last_light.model.state import Ship
from tests.support.last_light_games import Session


def shows(drawn, colour):
    wanted = ImageColor.getrgb(colour)
    colours = drawn.convert("RGB").getcolors()
    return any(count > 1000 and all(abs(a - b) < 9 for a, b in zip(one, wanted, strict=True)) for count, one in colours)


def test_a_move_is_drawn_close_up_with_the_ship_and_its_reach_marked():
    game = Session(humans=3, automas=0).plain()
    whole = Image.open(BytesIO(choice_picture.draw(GAME.view(game.state))))
    for seat in game.state.seats:
        game.pick("command", seat.id)
    close = Image.open(BytesIO(choice_picture.draw(GAME.view(game.state))))
    assert close.width < picture.WIDTH * 0.7
    assert shows(close, choice_picture.IN_REACH)
    assert shows(close, choice_picture.ORIGIN)
    assert not shows(whole, choice_picture.IN_REACH)


def test_a_damaged_ship_is_not_stacked_with_whole_ones():
    game = Session().plain()
    game.seat().ships = [Ship("medium", "Centre", damage) for damage in (0, 0, 1)] + [Ship("small", "Centre")] * 5
    placed = arrange(GAME.view(game.state).sectors["Centre"], Rectangle((0, 0, 150, 60)), named=False)
    assert {("red", "medium", 1, 1), ("red", "medium", 2, 0)} <= {stack for stack, _ in placed.stacks}


def test_the_board_gives_ships_figures_techs_effects_and_the_achievements_terms():
    game = Session().plain()
    game.seat().techs = {"Hangar Bay": "small", "Slag Armour": "medium"}
    said = "\n".join(str(words) for _, words in text.describe(GAME.view(game.state)))
    assert "medium ships: health 3 (+1 from Slag Armour), 2 dice, speed 1" in said
    assert "Hangar Bay (on its small ships): It acts for each ability symbol" in said
    assert "3 light for extractors on 3 planets of one colour" in said


def test_the_board_names_the_round_that_has_been_played_and_not_the_one_being_picked():
    game = Session().plain()
    assert GAME.view(game.state).round == 0
    game.pick("mine")
    view = GAME.view(game.state)
    assert (view.round, view.round_is_over) == (1, True)


def test_every_ship_that_a_move_asks_about_is_ringed_and_no_other(monkeypatch):
    game = Session(humans=3, automas=0).plain()
    for seat in game.state.seats:
        seat.ships = [Ship(size, seat.home) for size in ("medium", "medium", "small")]
        game.pick("command", seat.id)
    game.state.agenda[0].count = 1  # One medium ship has been told to stay.
    view, marked = GAME.view(game.state), []
    monkeypatch.setattr(Collage, "mark", lambda _collage, at, _radius, draw, *shown: marked.append((at, draw, shown)))
    choice_picture.draw(view)
    ringed = {at for at, draw, _shown in marked if draw is choice_picture._draw_ring}
    sizes = [shown[1] for at, draw, shown in marked if draw is marks.ship and at in ringed]
    assert sizes == ["medium", "small"]
