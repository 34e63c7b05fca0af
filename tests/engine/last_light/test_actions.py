import pytest

from tests.support.last_light_games import Played, fleet


def techs(**described):
    lines = [f'techs.{name} = {{ kind = "{kind}", cost = "{cost}" }}' for name, (kind, cost) in described.items()]
    return "\n".join([*lines, ""])


def test_res_2_a_cost_that_runs_out_first_is_cheaper():
    cards = techs(A=("mod", "grey purple purple"), B=("mod", "grey purple"), C=("mod", "purple purple"))
    assert Played("research", f'draw = ["A", "B", "C"]\n{cards}').red.hand == ["A", "C"]


def test_res_3_builds_dearest_colours_then_mod_civilization_ability_then_newest():
    cards = techs(
        A=("ability", "grey"), B=("civilization", "grey"), C=("civilization", "grey"), D=("mod", "grey"),
        E=("ability", "purple"),
    )  # fmt: skip
    played = Played("research", f'{cards}[seats.red]\nhand = ["D", "B", "C", "E", "A"]\nresources = "4 grey purple"')
    assert [str(event.text).split()[2].rstrip(",") for event in played.events if event.kind == "do"] == list("EDCBA")


def test_res_1_never_replaces_an_ability_and_res_4_takes_a_free_slot():
    cards = techs(A=("ability", "grey"), B=("ability", "grey"), C=("ability", "grey"), D=("ability", "grey"))
    seat = '[seats.red]\nhand = ["D", "C", "B"]\nresources = "3 grey"\ntechs = { A = "small" }\n'
    seat += 'ships = { X = "small large" }'
    played = Played("research", cards + seat)
    assert (played.red.techs, played.red.hand) == ({"A": "small", "B": "large", "C": "medium"}, ["D"])


def test_res_5_hangar_bay_takes_the_largest_size_with_a_free_slot():
    cards = techs(A=("ability", "grey")) + 'techs."Hangar Bay" = { kind = "ability", cost = "" }\n'
    played = Played("research", cards + '[seats.red]\nhand = ["Hangar Bay"]\ntechs = { A = "large" }')
    assert played.red.techs["Hangar Bay"] == "medium"


def test_research_pays_one_light_per_four_techs_exhausted_or_not():
    built = ", ".join(f'{name} = "civilization"' for name in "ABCDEFGHI")
    assert Played("research", f'[seats.red]\ntechs = {{ {built} }}\nexhausted = ["A", "B"]').red.light == 2


def test_con_2_stops_at_the_stock_of_ships():
    played = Played("construct", '[seats.red]\nresources = "7 grey, 3 orange"')
    assert [size for _, size, _ in fleet(played.red)] == ["large"] * 2 + ["small"] * 5
    assert played.red.resources == ["grey", "grey", "orange"]


def test_con_3_size_comes_before_source():
    played = Played(
        "construct", 'seats.red.resources = "grey purple"\nseats.blue.graveyard = { red = "medium medium medium" }'
    )
    assert fleet(played.red) == [("red-home", "medium", 0)]
    assert played.blue.resources == ["grey", "purple"]


def test_con_4_takes_worth_after_depth_and_no_planet_with_an_enemy_ship():
    sectors = """[sectors]
    A = { depth = 1, planet = "jade", yields = "grey grey" }
    B = { depth = 1, planet = "jade" }
    C = { depth = 1, planet = "jade", yields = "orange" }
    D = { depth = 2, planet = "jade", yields = "3 grey" }
    [seats]
    red.ships = { A = "small", B = "small", C = "small", D = "small" }
    blue.ships = { C = "small" }"""
    assert Played("construct", sectors).red.planets == ["A"]


def test_an_achievement_is_paid_the_moment_it_is_met():
    planets = "".join(f'sectors.{name} = {{ depth = 2, planet = "jade" }}\n' for name in "ABC")
    played = Played(
        "construct", planets + '[seats.red]\nachievement = "jade"\nplanets = "A B"\nships = { C = "small" }'
    )
    assert (played.red.achieved, played.red.light) == (True, 3)


@pytest.mark.parametrize(
    ("facts", "after"),
    [
        ('resources = "purple purple"', "grey orange"),
        ('resources = "3 grey, 2 purple"', "grey purple orange"),
        ('resources = "orange orange"', "grey grey purple orange"),
        ('resources = "grey grey"', "grey purple"),
        ('colony = "grey purple"\nresources = "grey grey"', "grey purple"),
    ],
)
def test_trd_2(facts, after):
    assert Played("trade", f"[seats.red]\n{facts}").red.resources == after.split()


def test_trd_2_two_trades_that_end_on_one_colour_are_a_tie():
    played = Played("trade", '[seats.red]\ncolony = "grey purple"\nresources = "3 grey, 2 orange"')
    assert sorted(played.tie) == ["grey for purple", "orange for purple"]


@pytest.mark.parametrize("richer", ['resources = "grey"', 'ships = { A = "small" }', 'colony = "grey grey"'])
def test_trd_3_breaks_ties_by_resources_ships_and_extractors(richer):
    assert Played("trade", f"[seats.white]\n{richer}").blue.resources == ["grey"]


def test_ref_3_refresh_follows_the_pack_on_planet_light_and_graveyards():
    text = """sectors.A = { depth = 1, planet = "jade" }
    [seats.red]
    planets = "A"
    graveyard = { blue = "small large" }"""
    values = {"graveyard__when": "refresh", "graveyard__light": 2, "graveyard__release": "refresh"}
    played = Played("refresh", text, planet_light__rings__inner=3, **values)
    assert (played.red.light, played.red.graveyard) == (7, {})
    assert Played("refresh", text, planet_light__when="rotation").red.light == 0
