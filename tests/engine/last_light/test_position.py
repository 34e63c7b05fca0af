"""Reading and writing positions. What the automa does in them is tested by tests/test_positions.py."""

import tomllib
from pathlib import Path

import pytest
import tomli_w

from engine.core.errors import Refused
from engine.core.positions import read_position
from engine.games import find_game
from engine.last_light.game import GAME
from engine.last_light.model import values
from tests.support.last_light_games import Played, Session

FILES = sorted((Path(__file__).parents[2] / "positions" / "last-light").glob("*.toml"))


def read(text, step="powers"):
    return read_position(f'game = "last-light"\nstep = "{step}"\n{text}'.encode(), find_game).state


def written(text, step="powers"):
    return GAME.write_position(read(text, step))


def test_what_is_left_out_has_the_formats_defaults():
    after = written('links = ["red-home A"]\nseats.red.discard = ["trade"]\nsectors.P.planet = "jade"', "mine")
    assert {name: sector["depth"] for name, sector in after["sectors"].items()} == {
        "A": 2, "P": 2, "red-home": 3, "blue-home": 3,
    }  # fmt: skip
    assert after["sectors"]["P"]["yields"] == "grey"
    red, blue = after["seats"].values()
    assert (red["card"], red["deck"]) == ("mine", ["research", "construct", "refresh", "command"])
    assert (blue["colony"], blue["ships"], len(blue["deck"])) == ("grey", {}, 6)


def test_an_undescribed_tech_is_free_and_plain_even_if_the_practice_pack_has_its_name():
    name = next(name for name in GAME.packs["practice"].names(values.TECH_KIND) if " " in name and name != "Link Warp")
    techs = written(f'[seats.red]\nhand = ["{name}", "hangar bay"]\ntechs = {{ X = "small", Y = "small" }}')["techs"]
    assert techs[name] == {"kind": "civilization", "cost": "", "move": 0, "effect": "none"}
    assert [techs[name]["kind"] for name in ("Hangar Bay", "X", "Y")] == ["ability", "mod", "ability"]


def test_damage_is_a_bag_until_two_of_a_size_are_damaged():
    ships = '[seats.red]\nships = { A = "large large medium" }\n'
    assert written(ships + 'damage.A = "large medium large"')["seats"]["red"]["damage"] == {"A": "medium large large"}
    two = written(ships + 'damage.A = ["large large", "large"]')["seats"]["red"]["damage"]
    assert two == {"A": ["large large", "large"]}


def test_it_is_read_as_people_type_it():
    clean = """
        links = ["red-home A"]
        sectors.A = { depth = 1, planet = "jade", yields = "grey light" }
        techs.Lens = { kind = "civilization", cost = "grey" }
        seats.red = { resources = "grey grey purple", planets = "A", ships = { A = "small small" }, hand = ["Lens"] }
    """
    typed = """
        Links = ["Red-Home,  a"]
        Sectors.A = { Depth = 1, planet = " Jade", yields = ["Light", "gray"] }
        techs.Lens = { kind = "Civilisation", cost = "1 Gray" }
        seats.RED = { resources = "2 gray, 1 purple", planets = ["a"], ships = { a = "2 Small" }, hand = "lens" }
    """
    assert written(typed.replace("\n", "\r\n")) == written(clean)


def test_names_with_spaces_go_in_lists_and_a_tech_may_have_any_effect():
    played = Played(
        "mine",
        """
        sectors."Planet 1" = { planet = "jade", yields = "orange" }
        techs.Sifter.effect = "mine: gain 1 light"
        seats.red = { planets = ["Planet 1"], techs = { Sifter = "civilization" } }
        """,
    )
    assert (played.red.resources, played.red.light) == (["grey", "orange"], 1)
    assert GAME.write_position(played.state)["seats"]["red"]["planets"] == ["Planet 1"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('seats.red.ships.A = "3 large"', "line 3, seats.red.ships: Red owns 2 large ships"),
        ('seats.red.ships.A = "2 large"\nseats.blue.graveyard.red = "large"', "2 on the board and 1 in graveyards"),
        ('seats.red.ships.A = "huge"', "is no ship size"),
        ('seats.red.ship.A = "small"', "Did you mean ships?"),
        ('sectors.A.asteroid = true\nseats.red.ships.A = "small"', "A is an asteroid"),
        ('sectors.A = { asteroid = true, planet = "jade" }', "An asteroid has no planet"),
        ("sectors.A.depth = 4", "sectors.A.depth"),
        ("sectors.A.depth = 1\nsectors.a.depth = 2", "given twice"),
        ('seats.red.planets = "A"', "A has no planet"),
        ('sectors.A.planet = "jade"\nseats.red.planets = "A"\nseats.blue.planets = "A"', "holds one extractor"),
        ('seats.red.colony = "purple purple"', "do not fit"),
        ('seats.red.damage.A = "large"', "A has no large ship"),
        ('seats.red = { ships.A = "medium", damage.A = "medium medium" }', "destroyed by 2 hits"),
        ('seats.red.discard = ["mine"]', "one Mine card"),
        ('seats.blue = { deck = ["trade"], discard = ["trade"] }', "one Trade card"),
        ('seats.red.card = "trade"', "does not go with trade"),
        ('seats.red.graveyard.green = "small"', "is no seat here"),
        ('seats.red.graveyard.red = "small"', "its own units"),
        ('techs.X.kind = "mod"\nseats.red.techs.X = "civilization"', "goes on a ship size"),
        ('seats.red.techs = { X = "small", Y = "small", Z = "small" }', "one ability and 1 mod"),
        ('seats.red.exhausted = ["Lens"]', "has not built Lens"),
        ("seats.red.light = -1", "seats.red.light"),
        ("\n".join(f"seats.s{number}.light = 1" for number in range(7)), "at most 8 seats"),
    ],
)
def test_an_impossible_position_names_its_fault(text, said):
    with pytest.raises(Refused) as refusal:
        read(text, "mine")
    assert said in str(refusal.value)


def test_an_unknown_step_names_the_nearest():
    with pytest.raises(Refused, match="Did you mean construct"):
        read("", "constuct")


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_a_written_position_reads_back_the_same(file):
    step = tomllib.loads(file.read_text())["step"]
    state = read_position(file.read_bytes(), find_game).state
    if step != "recorded":
        tables = GAME.write_position(state)
        assert written(tomli_w.dumps(tables), step) == tables


@pytest.mark.parametrize("automas", [1, 3])
def test_any_moment_of_a_game_can_be_written_and_read(automas):
    game = Session(seed=4, automas=automas)
    while game.state.round < 14 or not any(seat.planets for seat in game.state.seats):
        game.act()
    tables = GAME.write_position(game.state)
    assert any(seat["planets"] for seat in tables["seats"].values())
    assert written(tomli_w.dumps(tables))["seats"] == tables["seats"]
