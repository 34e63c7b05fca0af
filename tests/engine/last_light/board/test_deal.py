"""Set-up with a box: the map's shape is kept, and what lies on it may be dealt afresh."""

import pytest

from engine.core import languages
from engine.core.errors import Refused
from engine.last_light.board.board import MAPS
from engine.last_light.board.deal import with_homes_renumbered
from engine.last_light.board.sketch import change_band
from engine.last_light.board.touch_checks import corrected, touch
from engine.last_light.game import GAME
from engine.last_light.rules.laying_out import DESCRIBE, MAP, OFFER, SEATS
from tests.support import made_up_language
from tests.support.maps import PRACTICE_BANDS, as_played, sketch_of

SAVED = MAPS.read(sketch_of().stored())
PLANETS = {"planets:inner": "1 jade", "planets:outer": "", "planets:distant": ""}


def laid_out(answers=None, maps=None, **options):
    """The state after the board's set-up, and the questions asked. What is not answered is left as it is filled in."""
    state, asked = GAME.new(GAME.packs["box"].with_values({"maps.4": SAVED} if maps is None else maps), 1, options), []

    def answer(question):
        asked.append(question)
        return {field.id: (PLANETS | (answers or {})).get(field.id, str(field.default)) for field in question.fields}

    done = GAME.step(state, command := GAME.follow_up(state), answerer=answer)
    assert GAME.step(state, command, done.answers).state.sectors == done.state.sectors
    assert GAME.saves.audit(done.state) == []
    return done.state, asked


def moved(places, **more):
    return laid_out({"board:4:places": places}, **more)[0].pack.get(MAPS, 4)


def spans(layout, name):
    return [(arc.band, arc.start, arc.width) for arc in layout.arcs(0) if arc.name == name]


def test_a_saved_map_is_confirmed_in_one_form_that_is_filled_in():
    state, (question,) = laid_out()
    assert question.usual
    assert question.fields[2].default.startswith("1 jade, 2 rust, 3 amber,")
    assert (state.has_map, state.pack.values["maps.4"]) == (True, SAVED)


@pytest.mark.parametrize("typed", ["2 Gray, 10 pink", "planet 2 grey;\r\npink 10,", "2: grey, Planet 10: Pink"])
def test_colours_are_changed_and_those_left_out_stay(typed):
    sectors = laid_out({"board:4:colours": typed})[0].sectors
    assert [sectors[f"Planet {number}"].planet for number in (1, 2, 10)] == ["jade", "grey", "pink"]


def test_a_colour_that_the_map_leaves_open_must_be_given():
    maps = {"maps.4": SAVED | {"planets": SAVED["planets"] | {"Planet 2": "ask"}}}
    with pytest.raises(Refused, match="Give a colour for Planet 2"):
        laid_out(maps=maps)
    state, (question,) = laid_out({"board:4:colours": "2 teal"}, maps)
    assert (state.sectors["Planet 2"].planet, question.usual, "2 ?" in question.fields[2].default) == ("teal", "", True)


@pytest.mark.parametrize("typed", ["Planet 1 to Outer 2", "1 -> outer 2.", "PLANET 1 is in Outer 2"])
def test_a_planet_takes_an_empty_sector_and_leaves_one_with_a_token(typed):
    before, after = sketch_of(), moved(typed)
    assert spans(after, "Planet 1") == spans(before, "Outer 2")
    assert spans(after, "Inner 5") == spans(before, "Planet 1")
    assert ("Inner 5" in after.deep_space_tokens, "Outer 2" in after.depths) == (True, False)


def test_a_piece_swaps_with_the_one_in_its_place_unless_that_moves_too():
    before, swapped = sketch_of(), moved("Asteroid 1 to Planet 1")
    assert (spans(swapped, "asteroid")[0], spans(swapped, "Planet 1")) == (
        spans(before, "Planet 1")[0],
        spans(before, "asteroid")[:1],
    )
    chain = moved("Planet 1 to Planet 2, Planet 2 to Planet 3, Planet 3 to Planet 1")
    assert [spans(chain, f"Planet {n}") for n in (1, 2, 3)] == [spans(before, f"Planet {n}") for n in (2, 3, 1)]


def test_pieces_leave_and_join_the_board():
    changes = {"board:4:places": "Planet 3 gone, Asteroid 2 gone, Planet 20 to Inner 1, a new asteroid to Inner 2"}
    sectors = laid_out(changes | {"board:4:colours": "3 amber, 20 pink"})[0].sectors
    assert ("Planet 3" in sectors, "Inner 2" in sectors, sectors["Planet 20"].planet) == (False, False, "pink")
    assert sectors["Outer 9"].token


def test_what_was_said_to_touch_belongs_to_the_place():
    walled = corrected(sketch_of(), "Inner 1", "Outer 1", 0, touching=False)
    assert not touch(
        moved("Planet 3 to Inner 1", maps={"maps.4": MAPS.read(walled.stored())}), "Planet 3", "Outer 1", 0
    )


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Planet 1", "Write it like"),
        ("Planet 1 to Outer 99", "no sector in the picture"),
        ("Inner 1 to Inner 2", "no planet or asteroid"),
        ("Planet 1 to Home 2", "can stand in Home 2"),
        ("Planet 1 to Inner 1, Planet 2 to Inner 1", "cannot both stand"),
        ("Planet 1 to Inner 1, Planet 1 to Inner 2", "more than one place"),
        ("Planet 20 to Planet 1", "Say where Planet 1 stands"),
        ("Planet 20 to Inner 1", "Give a colour for Planet 20"),
    ],
)
def test_a_change_that_cannot_be_meant_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refused, match=cause):
        moved(typed)


@pytest.mark.parametrize(
    ("moves", "offer", "topics", "has_map"),
    [
        (None, DESCRIBE, [OFFER, MAP, SEATS], True),
        (None, "Not now", [OFFER, SEATS, "planets"], False),
        ("exact", None, [MAP, SEATS], True),
        ("eye", None, [SEATS, "planets"], False),
    ],
)
def test_a_first_game_begins_with_the_map(moves, offer, topics, has_map):
    state, asked = laid_out({"map:offer": offer, "map:4": SAVED}, {}, moves=moves)
    assert ([question.topic for question in asked], state.has_map) == (topics, has_map)


def test_lines_seats_and_changes_are_read_in_any_language(monkeypatch):
    monkeypatch.setitem(languages.CATALOGUES, made_up_language.CODE, made_up_language.catalogue_file())
    with languages.speaking(made_up_language.CODE):
        lines = [(band.ring, sketch_of().line(number, 0)) for number, band in enumerate(sketch_of().bands)]
    assert "home" not in lines[-1][1]
    assert as_played(sketch_of(lines)) == as_played(sketch_of())
    typed = {"seats": "Green, Red, Blue, Teal", "board:4:places": "Asteroid 1 to Inner 2, Planet 3 gone"}
    state, _asked = laid_out({key: made_up_language.disguised(text) for key, text in typed.items()})
    assert (state.first, {"Inner 2", "Planet 3"} & state.sectors.keys()) == ("green", set())


def test_a_saved_map_is_left_aside_on_request():
    assert not laid_out(moves="eye")[0].has_map


def test_seats_that_change_in_number_get_their_own_map():
    fewer = with_homes_renumbered(change_band(sketch_of(), 3, PRACTICE_BANDS[3][1].replace("2:10 home", "2:10 empty")))
    assert fewer.homes == ["Home 1", "Home 2", "Home 3"]
    state, asked = laid_out({"seats": "red, green, black", "map:3": fewer.stored()})
    assert [question.topic for question in asked] == [SEATS, MAP]
    assert "black-home" in state.sectors
