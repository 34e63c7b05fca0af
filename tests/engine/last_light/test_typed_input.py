"""What people type at set-up and in corrections."""

import pytest

from engine.core.errors import Ambiguous, Refused
from engine.core.questions import Number
from engine.core.state import SET_VALUE, Command
from engine.last_light.game import GAME
from engine.last_light.rules.round_end import end_round
from engine.last_light.rules.turn import Turn
from tests.engine.last_light.test_box import SET_UP
from tests.support.last_light_games import Session


@pytest.fixture
def game():
    game = Session().plain()
    game.seat().resources, game.seat().light = ["grey"] * 5, 5
    return game


def fix(game, fact, **args):
    game.run(Command(f"fix_{fact}", "red", args))


def set_up(table, values=None):
    return Session("box", automas=2, table=SET_UP | table, values=values or {})


@pytest.mark.parametrize(
    ("typed", "grey", "purple"),
    [
        ("–1 grey", 4, 0),
        ("+1 purple -2 grey", 3, 1),
        ("\uff0b\uff12 purple", 5, 2),
        ("two grey", 2, 0),
        ("minus a grey, plus two purple", 4, 2),
        ("+1 purple, 2 grey", 7, 1),
    ],
)
def test_resources_are_changed_by_every_sign(game, typed, grey, purple):
    fix(game, "resources", resources=typed)
    assert game.seat().resources == ["grey"] * grey + ["purple"] * purple


def test_a_total_with_a_sign_inside_is_not_guessed_at(game):
    with pytest.raises(Ambiguous):
        fix(game, "resources", resources="1 purple +2 grey")
    with pytest.raises(Ambiguous, match="new total"):
        Number("light", "Light", 0, 99, 5).read("+2")


@pytest.mark.parametrize(("typed", "light"), [("–2", 3), ("\uff0b\uff12", 7), ("7.", 7), ("nine", 9)])
def test_light_as_people_type_it(game, typed, light):
    fix(game, "light", light=typed)
    assert game.seat().light == light


def test_a_sign_changes_any_count_that_a_correction_sets(game):
    fix(game, "ships", sector="home", ships="2 small ships")
    fix(game, "ships", sector="home", ships="+1 large ship")
    assert sorted(ship.size for ship in game.seat().ships) == ["large", "small", "small"]
    fix(game, "rotation", count="2")
    fix(game, "rotation", count="+1")
    assert game.state.rotations == 3
    with pytest.raises(Refused, match="no sign"):
        fix(game, "damage", sector="home", size="large", damage="+1")


@pytest.mark.parametrize("known", [{}, {"achievement.colours": ["jade", "rust", "yellow"]}])
def test_a_misspelt_colour_is_put_to_the_table(known):
    table = {"planets:distant": "8 yelow", "value:achievement.colours": "jade rust yellow", "colour:yelow": "yellow"}
    game = set_up(table, known)
    assert game.state.sectors["Planet 8"].planet == "yellow"
    assert [str(question.text) for question in game.asked if question.topic == "spelling"] == [
        "No achievement asks for a planet that is “yelow”. Which colour do you mean?"
    ]


KEY = "achievement.colours"
COLOURS = {KEY: ["jade", "rust", "yellow"]}


@pytest.mark.parametrize(("typed", "meant"), [("ylw", "yellow"), ("gelb", "yellow"), ("teal", "teal")])
def test_no_unknown_colour_is_taken_without_the_tables_word(typed, meant):
    game = set_up({"planets:distant": f"8 {typed}, 9 {typed}", f"colour:{typed}": meant}, COLOURS)
    assert {game.state.sectors[name].planet for name in ("Planet 8", "Planet 9")} == {meant}
    (question,) = [question for question in game.asked if question.id == f"colour:{typed}"]
    assert {"jade", "yellow", typed} <= {option.id for option in question.fields[0].options}


@pytest.mark.parametrize(("typed", "asked"), [("gold", 0), ("jaed", 1)])
def test_once_every_achievement_has_a_planet_only_a_likely_slip_is_asked_about(typed, asked):
    game = set_up({"planets:distant": f"8 yellow, 9 {typed}"}, COLOURS)
    assert [question.topic for question in game.asked].count("spelling") == asked


def test_the_first_look_in_the_box_names_what_is_missing():
    asked = set_up({}, COLOURS).to_first_pick().asked
    (text,) = [str(one.text) for one in asked if "value:start" in [field.id for field in one.fields]]
    assert "the starting resources and the text on each new faction card" in text


def test_a_correction_knows_the_colours_in_play_and_asks_about_others():
    game = set_up({"planets:distant": "8 teal, 9 jade", "colour:teal": "teal"}, COLOURS).to_first_pick()

    def recolour(typed):
        return GAME.step(game.state, Command("fix_planet", "red", {"planet": "9", "colour": typed}))

    assert recolour("Teal").state.sectors["Planet 9"].planet == "teal"
    assert recolour("tael").question.fields[0].options[0].id == "teal"
    assert recolour("pink").question.topic == "spelling"


def test_practice_has_no_other_colours(game):
    with pytest.raises(Refused, match="Did you mean jade"):
        fix(game, "planet", planet="1", colour="jaed")


def test_corrected_achievement_colours_reach_the_planets_and_achievements():
    game = set_up(
        {"colour:teal": "teal", "planets:inner": "", "planets:outer": "", "planets:distant": "8 yelow, 9 teal"},
        {KEY: ["yelow"]},
    )
    game.to_first_pick()
    command = Command(SET_VALUE, "", {"key": KEY, "value": ["yellow"]})
    state = GAME.step(game.state, command, {"colour:yelow": "yellow"}).state
    assert state.sectors["Planet 8"].planet == state.seat("blue").achievement == "yellow"


def test_a_faction_is_known_without_its_dots():
    game = set_up({"factions": "zod, Vex"}, {"factions.Z.O.D..effect": "none"})
    assert game.seat("blue").faction == "Z.O.D."


@pytest.mark.parametrize("typed", ["Oru, oru", "zod, Z.O.D."])
def test_two_automas_cannot_share_a_faction(typed):
    with pytest.raises(Refused, match="its own faction"):
        set_up({"factions": typed})


def test_moves_are_shown_only_in_their_round_and_marked_once_the_rings_turn(game):
    fix(game, "move", origin="home", destination="centre")
    assert len(GAME.view(game.state).moves) == 1
    game.state.round += 1
    assert not GAME.view(game.state).moves
    fix(game, "move", origin="centre", destination="home")
    for seat in game.state.seats:
        seat.discard, seat.deck = ["refresh"], [card for card in seat.deck if card != "refresh"]
    end_round(Turn(game.state))
    assert game.state.rotations == 1
    assert all(move.turned for move in game.state.moves)


def test_a_question_about_one_new_faction_names_it():
    known = {"start": ["grey"], "achievement.colours": ["jade", "rust"], "factions.Oru.effect": "none"}
    (question,) = (question for question in set_up({}, known).to_first_pick().asked if question.topic == "value")
    assert "Vex" in str(question.text)


def test_an_answer_passes_the_same_check_as_a_corrected_value():
    game = set_up({"value:colony": "2 purple"}).to_first_pick()
    with pytest.raises(Refused, match="starts on a grey slot"):
        game.run(Command(SET_VALUE, "", {"key": "colony", "value": "2 purple"}))
    for seat in game.state.seats[1:]:
        seat.deck, seat.resources = ["construct"], ["grey"] * 9
    with pytest.raises(Refused, match="starts on a grey slot"):
        game.pick("construct")
