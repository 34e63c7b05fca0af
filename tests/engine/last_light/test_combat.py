from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from engine.last_light.model.pieces import BIGNESS, SIZES
from engine.last_light.model.state import Seat, Ship
from engine.last_light.rules.combat.assign import best_kills
from engine.last_light.rules.combat.damage import Target
from tests.support.last_light_games import Played, Session, fleet

GUARDED = """sectors.A = { depth = 2, planet = "jade" }
seats.red.ships = { A = "large" }
seats.blue = { planets = "A", ships = { A = "large" } }
"""


def attack(hits, seats):
    return Played("attack", f'hits = {{ large = {hits} }}\n[seats]\nred.ships = {{ A = "large" }}\n{seats}')


def test_cmb_1_each_size_assigns_its_hits_before_the_next():
    seats = 'seats.red.ships = { A = "small medium" }\nseats.blue.ships = { A = "small medium" }'
    played = Played("attack", "hits = { small = 1, medium = 1 }\n" + seats)
    assert fleet(played.blue) == [("A", "medium", 1)]


@given(st.lists(st.tuples(st.sampled_from(SIZES), st.integers(1, 4)), max_size=7), st.integers(0, 10))
def test_cmb_2_kills_equal_a_search_of_every_subset(ships, hits):
    pool = [Target(Seat("blue"), Ship(size, "A"), left) for size, left in ships]
    plans = [plan for count in range(8) for plan in combinations(ships, count) if sum(left for _, left in plan) <= hits]
    best = max((len(plan), sorted((BIGNESS[size] for size, _ in plan), reverse=True)) for plan in plans)
    assert [BIGNESS[size] for size in best_kills(pool, hits)] == best[1]


def test_cmb_2_spends_the_fewest_hits_and_puts_the_rest_on_the_largest():
    played = attack(2, 'blue = { ships = { A = "medium medium large" }, damage = { A = "medium" } }')
    assert fleet(played.blue) == [("A", "large", 1), ("A", "medium", 0)]


def test_cmb_2_bombards_a_guarded_extractor_only_if_the_pack_allows():
    text = "hits = { large = 2 }\n" + GUARDED
    assert Played("attack", text).blue.planets == ["A"]
    always = Played("attack", text, bombard__when="always")
    assert (always.blue.planets, fleet(always.blue)) == ([], [("A", "large", 1)])


def test_cmb_3_goes_by_light_ships_resources_then_extractors():
    for more in ('ships = { A = "small", B = "small" }', 'resources = "grey"', 'colony = "grey grey"'):
        ships = "" if "ships" in more else 'ships = { A = "small" }, '
        played = attack(1, f'blue.ships = {{ A = "small" }}\nwhite = {{ {ships}{more} }}')
        assert played.red.graveyard == {"white": ["small"]}


def test_cmb_3_equal_opponents_tie_only_if_the_choice_matters():
    twins = 'blue.ships = { A = "small" }\nwhite.ships = { A = "small" }'
    assert sorted(attack(1, twins).tie) == ["blue", "white"]
    assert attack(2, twins).red.graveyard == {"blue": ["small"], "white": ["small"]}


def test_mods_add_health():
    text = 'hits = { small = 1 }\nseats.red.ships = { A = "small" }\n[seats.blue]\nships = { A = "small" }\n'
    played = Played("attack", text + 'techs = { Plating = "small" }', techs__Plating__effect="health 1")
    assert fleet(played.blue) == [("A", "small", 1)]


def meeting(die, **options):
    """Red and Blue, both human, each with a small ship in the centre."""
    game = Session(humans=3, automas=0, values={"die": [die, die]}, **options).plain()
    game.seat("red").ships[0].sector = game.seat("blue").ships[0].sector = "Centre"
    return game


def fight(game, blue_card):
    for seat, card in (("red", "command"), ("blue", blue_card), ("white", "mine")):
        game.pick(card, seat)
    game.press("It stays")
    if blue_card == "command":
        assert len(game.seat("blue").ships) == 1, "nobody fires until everyone has moved"
        game.press("It stays", "blue")


def test_damage_between_command_seats_is_simultaneous():
    game = meeting("hit")
    fight(game, "command")
    assert (game.seat("red").graveyard, game.seat("blue").graveyard) == ({"blue": ["small"]}, {"red": ["small"]})


def test_only_command_seats_fire():
    game = meeting("hit")
    fight(game, "mine")
    assert (len(game.seat("red").ships), len(game.seat("blue").ships)) == (1, 0)


def test_an_ability_fires_on_a_symbol_and_a_kill_triggers_its_powers():
    game = meeting("ability")
    game.seat().techs = {"Shard Burst": "small", "Light Siphon": "large", "Scrap Yards": "civilization"}
    fight(game, "mine")
    assert (game.seat("blue").ships, game.seat().light, game.seat().resources) == ([], 0, ["grey", "grey"])


def test_the_table_may_roll_the_dice():
    game = meeting("blank", dice="table", table={"dice": 1})
    fight(game, "mine")
    assert game.seat("blue").ships == []
    assert "dice" not in game.state.random.counters
