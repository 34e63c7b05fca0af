from io import BytesIO
from itertools import combinations
from math import dist

import pytest
from msgspec.structs import replace
from PIL import Image, ImageColor

from bot.games.last_light import choice_picture, marks
from bot.games.last_light.areas import Wedge
from bot.games.last_light.picture import draw
from bot.games.last_light.sectors import PLANET_RADIUS, arrange
from bot.games.last_light.text import describe, describe_map
from bot.views.canvas import rgb
from engine.core.state import Command
from engine.last_light.game import GAME
from engine.last_light.model.pieces import SEAT_COLOURS, SIZES, UNKNOWN
from engine.last_light.view import SectorView, ShipView
from tests.support.last_light_games import Played, Session


def picture(view):
    return Image.open(BytesIO(draw(view)))


def area(view, colour):
    """How many pixels of the board, above the scoreboard, have a colour."""
    wanted = ImageColor.getrgb(colour)
    colours = picture(view).crop((0, 0, 1000, 1000)).convert("RGB").getcolors()
    return sum(count for count, found in colours if all(abs(a - b) < 12 for a, b in zip(found, wanted, strict=True)))


def worded(sections):
    return {str(title): str(text) for title, text in sections}


def fixed(game, fact, **args):
    game.run(Command(f"fix_{fact}", "red", args))
    return GAME.view(game.state)


def test_ships_arrows_and_extractors_each_add_their_seats_colour():
    game, red = Session().plain(), rgb(SEAT_COLOURS["red"])
    start = area(GAME.view(game.state), red)
    fixed(game, "ships", sector="home", ships="small large")
    moved = fixed(game, "move", origin="home", destination="Planet 3")
    fixed(game, "planet", planet="1", yields="grey")
    built = fixed(game, "extractor", planet="1")
    assert start < area(replace(moved, moves=()), red) < area(moved, red) < area(built, red)


def test_the_rings_turn_and_the_homes_stay():
    game = Session().plain()
    before, after = picture(GAME.view(game.state)), picture(fixed(game, "rotation", count=1))
    home, ring = (470, 15, 530, 85), (300, 300, 700, 700)
    assert before.convert("1", dither=0).crop(home).tobytes() == after.convert("1", dither=0).crop(home).tobytes()
    assert before.convert("1", dither=0).crop(ring).tobytes() != after.convert("1", dither=0).crop(ring).tobytes()


def test_every_seat_has_a_letter_of_its_own():
    seat = GAME.view(Session().state).seats[0]
    letters = {marks.badge(replace(seat, id=id)).letter for id in [*SEAT_COLOURS, "lumos"]}
    assert len(letters) == len(SEAT_COLOURS) + 1


@pytest.mark.parametrize(("seats", "each"), [(1, 1), (1, 10), (2, 4), (4, 10), (8, 10)])
def test_a_crowded_sector_shows_every_ship_and_hides_none(seats, each):
    ships = tuple(ShipView(seat, SIZES[n % 3], "P") for seat in list(SEAT_COLOURS)[:seats] for n in range(each))
    placed = arrange(SectorView("P", 2, "jade", ships=ships), Wedge((0, 0), 210, 315, 0, 30))
    assert sum(stack.ships for stack, _ in placed.stacks) == len(ships)
    points = [at for _, at in placed.stacks]
    assert all(dist(one, other) > placed.pitch * 0.9 for one, other in combinations(points, 2))
    assert all(dist(at, placed.head) > PLANET_RADIUS for at in points)


def test_a_game_that_is_not_laid_out_has_no_picture():
    view = GAME.view(GAME.new(GAME.packs["box"], 1, {}))
    assert draw(view) is None
    assert worded(describe(view)) == {"Setting up": "The seats are Red, Blue, White and Yellow."}


def test_without_a_map_the_picture_grows_with_the_sectors_and_the_seats():
    few = GAME.view(Played("powers", 'sectors.A.planet = "Émeraude foncé"').state)
    planets = "\n".join(f'sectors."Planet {number}".planet = "hue {number}"' for number in range(40))
    seats = "\n".join(f"seats.{seat}.ships.A = '5 small'" for seat in list(SEAT_COLOURS)[:8])
    many = GAME.view(Played("powers", f"{planets}\n{seats}").state)
    assert picture(few).width == picture(many).width
    assert picture(few).height < picture(many).height


def test_ships_whose_place_is_not_known_are_drawn_apart():
    state, red = Played("powers", "seats.red.ships.A = '2 small'").state, rgb(SEAT_COLOURS["red"])
    known = GAME.view(state)
    for ship in state.seat("red").ships:
        ship.sector = UNKNOWN
    assert picture(GAME.view(state)).height > picture(known).height
    assert area(GAME.view(state), red) > area(known, red) * 0.95


def test_the_text_has_the_same_facts():
    game = Session(automas=1).plain()
    fixed(game, "ships", sector="7", ships="2 large", seat="blue")
    fixed(game, "damage", sector="7", size="large", damage="2", seat="blue")
    fixed(game, "planet", planet="7", yields="light grey")
    fixed(game, "extractor", planet="7")
    fixed(game, "graveyard", owner="blue", units="2 extractors")
    fixed(game, "light", light="4")
    view = fixed(game, "move", origin="home", destination="Outer 1")
    sections = worded(describe(view)) | worded(describe_map(view))
    assert "Planet 7: 1 large ship with 2 damage and 1 large ship" in sections["Blue (automa): 0 light"]
    red = sections["Red (human, first player): 4 light"]
    assert "Extractors on: Planet 7 and its colony ship (1 grey)" in red
    assert "In its graveyard: 2 extractors of Blue" in red
    assert "yields 1 grey and 1 light, Red's extractor, blockaded" in sections["Outer ring"]
    assert "Centre: 2 small ships" in sections["Lumos, the neutral ships"]
    assert (
        next(text for title, text in sections.items() if title.startswith("Moves of round"))
        == "Red moved 1 small ship from Red's home to Outer 1."
    )


def test_the_map_in_words_says_what_touches_as_the_rings_stand():
    game = Session().plain()
    views = GAME.view(game.state), fixed(game, "rotation", count=1)
    before, after = (worded(describe_map(view))["Outside the rings"] for view in views)
    home = "Red's home: Red's 1 small ship. It touches "
    assert f"{home}Outer 1, Planet 12 and Planet 13." in before
    assert home in after
    assert f"{home}Outer 1, Planet 12" not in after


def test_a_table_sees_the_moves_on_the_rings_as_they_stood_before_they_turned():
    game = Session().plain()
    before = fixed(game, "move", origin="home", destination="Outer 1")
    game.state.rotations, game.state.moves[0].turned = 1, True
    after = replace(GAME.view(game.state), practice=False)
    assert after.arcs_before == before.arcs != after.arcs
    assert area(after, rgb(SEAT_COLOURS["red"])) < area(before, rgb(SEAT_COLOURS["red"]))
    beside = [Image.open(BytesIO(choice_picture.draw(one))) for one in (replace(before, practice=False), after)]
    assert len({one.convert("RGB").crop((150, 0, 700, 700)).tobytes() for one in beside}) == 1
