"""MOV-1 to MOV-12 and DECK-3's reach, each on a small position."""

import pytest

from engine.core.decisions import decisions
from engine.last_light.rules.movement import fleet
from engine.last_light.rules.places import places
from engine.last_light.rules.turn import Turn
from tests.support.last_light_games import Played

SECTORS = """
C = { depth = 0 }
I = { depth = 1 }
J = { depth = 2, planet = "jade" }
K = { depth = 2, planet = "jade" }
P = { depth = 2, planet = "rust" }
Q = { depth = 1, planet = "rust" }
D = { depth = 3, planet = "rust" }
T = { depth = 2, token = 1 }
U = { depth = 2, planet = "rust", token = 1 }
V = { depth = 2, planet = "rust", token = 2 }
"""
FAST = 'techs = { Thrusters = "small" }'
NO_GOOD_SLOT = 'colony = "grey purple"'


def position(links, red, blue="", step="move"):
    """Sectors not in SECTORS are empty outer space. `links` is chains with commas between; a seat, lines with `;`."""
    described = [line for line in SECTORS.splitlines() if line[:1] in links.replace(",", " ").split()]
    lines = [
        f"links = {links.split(',')!r}",
        'techs.Thrusters = { kind = "mod", move = 1 }',
        "[sectors]",
        *described,
        "[seats.red]",
        *red.split(";"),
        "[seats.blue]",
        *blue.split(";"),
    ]
    return Played(step, "\n".join(lines))


def ships(**by_sector):
    return "ships = { " + ", ".join(f'{name.replace("_", "-")} = "{sizes}"' for name, sizes in by_sector.items()) + " }"


def ends(played):
    return sorted(f"{ship.size} {ship.sector}" for ship in played.red.ships)


def moves(played):
    return [f"{move.size} {move.origin} {move.destination}" for move in played.state.moves]


@pytest.mark.parametrize(
    ("links", "red", "blue", "expected"),
    [
        ("A I C", ships(A="small"), "", True),
        ("I C", ships(C="small"), "", False),
        ("I C", ships(I="small"), ships(C="large large"), False),
        ("P I C", f"{ships(P='small')};{NO_GOOD_SLOT}", "", False),
        ("J I C", f"{ships(J='small')};achievement = 'jade'", "", False),
        ("A X C, A Y C", ships(A="small"), "", True),
        ("A X, I C", ships(A="small"), "", False),
        ("C B", ships(C="small"), ships(B="small"), True),
    ],
)
def test_mov_1_knows_whether_a_ship_would_move_and_changes_nothing(links, red, blue, expected):
    state = position(links, red, blue, "powers").state
    before, turn = repr(state), Turn(state)
    assert fleet.would_move(turn, state.seat("red")) is expected
    assert (repr(state), turn.events) == (before, [])


@pytest.mark.parametrize(
    ("red", "blue", "expected"),
    [
        (ships(A="small"), ships(A="small"), True),
        (ships(A="small"), ships(P="large large"), True),
        (ships(A="small"), ships(B="small"), False),
        (f"{ships(A='small')};{FAST}", ships(B="small"), True),
        (ships(A="small"), "planets = 'P'", False),
        (ships(A="large"), "planets = 'P'", True),
    ],
)
def test_deck_3_target_in_reach(red, blue, expected):
    state = position("A P B", red, blue, "powers").state
    assert places(Turn(state)).has_target_in_reach(state.seat("red")) is expected


def test_mov_2_takes_the_earliest_goal_then_the_biggest_then_the_nearest_then_by_name():
    red = ships(A="small", B="small", X="small", Y="large", Z="small")
    played = position("A I C, B I, X C, Y I, Z E", red, ships(E="small"))
    assert moves(played) == ["small Z E", "large Y I", "small X C"]
    assert moves(position("B I C, A I", ships(B="small", A="small"))) == ["small A I", "small B I"]


def test_mov_2_moves_the_least_damaged_first_and_says_which():
    played = position("B A I C", f"{ships(A='medium medium')};damage = {{ A = 'medium' }}", ships(B="small"))
    assert {ship.sector: ship.damage for ship in played.red.ships} == {"B": 0, "I": 1}
    assert "Red moves 1 medium ship without damage from A to B. It attacks Blue there." in played.text


def test_mov_2_destinations_that_give_the_same_move_are_no_tie():
    played = position("A X J, X K", ships(A="small"))
    assert (played.tie, ends(played)) == ([], ["small X"])
    assert position("J X A Y K", ships(A="small")).tie == ["J", "K"]


def test_mov_2_a_planet_it_controls_or_cannot_reach_is_no_destination():
    assert ends(position("Q A P", f"{ships(A='small')};planets = 'Q'")) == ["small P"]
    played = position("A X, I C", ships(A="small"))
    assert ends(played) == ["small A"]
    assert "nowhere to go" in played.text


def test_mov_3_defends_only_while_an_enemy_is_there():
    red = f"{ships(P='small')};planets = 'P'"
    played = position("P B, P I C", red, ships(P="large large", B="small"))
    assert ends(played) == ["small P"]
    assert "MOV-3" in played.cites
    assert ends(position("P I C", red)) == ["small I"]


@pytest.mark.parametrize(
    ("red", "blue", "expected"),
    [
        (f"{ships(A='medium')};planets = 'P'", ships(P="large", Q="small"), "P"),
        (ships(A="medium"), ships(Q="large", B="small"), "B"),
        (ships(A="medium"), ships(P="small", I="small"), "P"),
        (ships(A="large"), f"{ships(P='small', Q='small')};planets = 'P'", "P"),
        (ships(A="medium"), f"{ships(P='small', Q='small')};planets = 'P'", "Q"),
        (ships(A="medium"), ships(B="small", I="small"), "I"),
    ],
)
def test_mov_4_priorities(red, blue, expected):
    played = position("P A Q, B A I", red, blue)
    assert played.red.ships[0].sector == expected


def test_mov_4_tells_the_move_and_its_reason():
    played = position("A P", f"{ships(A='medium')};planets = 'P'", ships(P="small"))
    assert "Red moves 1 medium ship from A to P. It defends its extractor there." in played.text


def test_mov_4_counts_undecided_ships_in_reach_but_not_defenders():
    assert ends(position("A B X, A I C", ships(A="small", X="small"), ships(B="large"))) == ["small B"] * 2
    red = f"{ships(A='small', P='small')};planets = 'P'"
    played = position("P B A I C", red, ships(B="large", P="small"))
    assert ends(played) == ["small I", "small P"]
    assert "keeps away from B, where the enemy is too strong" in played.text


def test_mov_4_stops_at_twice_the_firepower_and_at_one_bombarder():
    assert ends(position("B A I C", ships(A="small small small"), ships(B="small"))) == [*["small B"] * 2, "small I"]
    assert ends(position("P A I C", ships(A="large large"), "planets = 'P'")) == ["large I", "large P"]


def test_mov_5_seeks_the_nearest_planet_it_can_take_until_it_has_a_site():
    red = f"{ships(A='small small')};{NO_GOOD_SLOT}"
    assert ends(position("P A I C", red)) == ["small I", "small P"]
    assert ends(position("P A X J, A I C", f"{ships(A='small')};{NO_GOOD_SLOT}", "planets = 'P'")) == ["small X"]
    played = position("P X A Y Z J", f"{ships(A='large')};{NO_GOOD_SLOT}", "planets = 'P'")
    assert ends(played) == ["large X"]
    assert "MOV-5" in played.cites


def test_mov_5_needs_an_extractor_left_to_place():
    blue = f"graveyard = {{ red = '{'extractor ' * 6}' }}"
    assert ends(position("P A I C", f"{ships(A='small')};{NO_GOOD_SLOT}", blue)) == ["small I"]


def test_mov_6_one_ship_is_enough_for_a_planet_of_its_colour():
    red = f"{ships(J='small medium')};achievement = 'jade'"
    assert ends(position("K X J I C", red)) == ["medium X", "small J"]
    assert ends(position("J A I C", f"{ships(A='small')};achievement = 'jade';achieved = true")) == ["small I"]


def test_mov_7_prefers_the_centre_and_then_the_inner_ring():
    assert ends(position("Q A X Y C", ships(A="small"))) == ["small X"]
    assert ends(position("P A X Q", ships(A="small"))) == ["small X"]


def test_mov_8_takes_the_best_token_however_far():
    played = position("U A X V", ships(A="small"))
    assert ends(played) == ["small X"]
    assert "MOV-8" in played.cites


def test_mov_9_goes_for_a_deep_space_token_last():
    assert ends(position("T A X P", ships(A="small"))) == ["small X"]
    played = position("T A X P", f"{ships(A='small')};planets = 'P'")
    assert ends(played) == ["small T"]
    assert "MOV-9" in played.cites


def test_mov_10_needs_two_strictly_nearer_ships():
    assert ends(position("P A I C", ships(A="small", I="small"))) == ["small C", "small I"]
    played = position("P A I C", ships(A="small", I="small small"))
    assert ends(played) == ["small C", "small C", "small P"]
    assert "MOV-10" in played.cites


def test_mov_10_one_ship_is_enough_for_the_planet_by_its_home_unless_an_enemy_is_there():
    links, red = "T A X red-home D", ships(A="small", D="large")
    assert ends(position(links, red)) == ["large D", "small T"]
    assert ends(position(links, red, ships(D="small"))) == ["large D", "small X"]
    assert ends(position("T A X blue-home D", red)) == ["large D", "small X"]


def test_mov_10_limits_attacks_only_with_the_option():
    state = position("B A I C", ships(B="small small", A="small"), ships(B="medium"), "powers").state
    state.crowding_limits_attacks = True
    fleet.move_fleet(Turn(state), state.seat("red"))
    assert sorted(ship.sector for ship in state.seat("red").ships) == ["B", "B", "I"]
    assert ends(position("B A I C", ships(B="small small", A="small"), ships(B="medium"))) == ["small B"] * 3


def test_mov_10_only_a_ship_at_home_ignores_crowding():
    assert ends(position("red-home A C", ships(C="small small", red_home="large")))[0] == "large A"
    assert ends(position("B A C", ships(C="small small", B="large")))[0] == "large B"


def test_why_names_the_ruling_of_mov_10_for_a_ship_at_home():
    played = position("red-home A C", ships(C="small small", red_home="large"))
    (ruled,) = [one for one in decisions(played.events) if one.rulings]
    assert ruled.rulings == ("MOV-10",)
    assert "never keeps a ship at home" in str(ruled.text)


def test_mov_11_holds_the_last_site_unless_it_attacks_or_lands_on_another():
    red = f"{ships(P='small')};{NO_GOOD_SLOT}"
    assert ends(position("P Q C", red)) == ["small Q"]
    assert ends(position("P I C", red, ships(I="small"))) == ["small I"]
    played = position("J P I C", red)
    assert ends(played) == ["small P"]
    assert "MOV-11" in played.cites
    assert ends(position("P I C", f"{ships(P='small large')};{NO_GOOD_SLOT}")) == ["large I", "small P"]


@pytest.mark.parametrize(
    ("links", "expected"),
    [("A U C, A V C, A Q C", "V"), ("A P C, A I C", "P"), ("A X C, A I C", "I"), ("A T X C, A I C", "I")],
)
def test_mov_12_priorities(links, expected):
    assert ends(position(links, ships(A="small"))) == [f"small {expected}"]


def test_mov_12_never_stops_where_it_is_outgunned():
    fast = f"{ships(A='small')};{FAST}"
    assert ends(position("A X Y C", fast)) == ["small Y"]
    assert ends(position("A X Y C", fast, ships(X="large"))) == ["small Y"]
    assert ends(position("A X Y C", fast, ships(Y="large"))) == ["small X"]
    assert ends(position("A X I C, X Y C", fast, ships(I="large"))) == ["small Y"]
    assert position("A X C, A Y C", ships(A="small")).tie == ["X", "Y"]
