from collections import Counter

import pytest

from engine.core.errors import Refused
from engine.core.state import HAND_BACK, TAKE_OVER
from engine.last_light.game import GAME
from engine.last_light.model.pieces import CARDS
from engine.last_light.model.state import Ship
from tests.support.last_light_games import Session, fleet


def humans(count=3, **options):
    return Session(humans=count, automas=0, **options).plain()


def everyone_picks(game, *cards):
    for seat, card in zip([seat.id for seat in game.state.seats], cards, strict=True):
        game.pick(card, seat)


def headings(game):
    return [str(event.text) for event in game.events if event.kind in ("heading", "automa")]


def test_set_1_solo_defaults_to_three_automas_and_other_counts_are_checked():
    assert [seat.human for seat in Session().state.seats] == [True, False, False, False]
    for options in ({"automas": 0}, {"automas": 4}, {"shop": True}, {"difficulty": "brutal"}):
        with pytest.raises(Refused):
            Session(**options)


def test_set_2_set_5_set_6_automas_get_a_free_faction_a_tech_and_a_shuffled_deck():
    games = [Session(seed=seed).to_first_pick() for seed in range(6)]
    for game in games:
        assert len({seat.faction for seat in game.state.seats}) == 4
        assert all(len(seat.hand) == 1 and sorted(seat.deck) == sorted(CARDS) for seat in game.state.seats)
    assert len({tuple(game.seat("blue").deck) for game in games}) > 3


def test_set_3_an_automas_achievement_is_secret_until_its_first_command():
    game = Session().to_first_pick()
    while not game.seat("blue").shown:
        assert "Blue plays Command" not in headings(game)
        game.act()
    assert "Blue plays Command" in headings(game)


def test_set_4_only_the_humans_colour_can_go_to_every_automa():
    for seed in range(25):
        red, *automas = Session(seed=seed, automas=2).to_first_pick().state.seats
        assert all(
            colour == red.achievement or count == 1 for colour, count in Counter(a.achievement for a in automas).items()
        )


def test_cards_resolve_by_number_then_clockwise_from_the_first_player():
    game = humans()
    game.state.first = "white"
    everyone_picks(game, "refresh", "mine", "refresh")
    assert headings(game)[-3:] == ["Blue plays Mine", "White plays Refresh", "Red plays Refresh"]
    assert game.state.first == "red"


def test_a_pick_can_change_until_the_last_is_in_and_must_be_in_hand():
    game = humans()
    game.pick("trade")
    everyone_picks(game, "mine", "mine", "refresh")
    assert game.seat().discard == ["mine"]
    with pytest.raises(Refused, match="cannot play Mine"):
        game.pick("mine")


def test_the_rings_turn_once_every_refresh_is_out():
    game = humans()
    game.seat().ships = [Ship("small", "Centre"), Ship("large", "Centre")]
    everyone_picks(game, "refresh", "refresh", "mine")
    assert game.state.rotations == 0
    everyone_picks(game, "mine", "mine", "refresh")
    assert (game.state.rotations, game.seat().light, game.seat().discard) == (1, 2, ["mine"])


@pytest.mark.parametrize(("team", "winners"), [(False, ["red"]), (True, ["red", "blue"])])
def test_the_game_ends_after_the_round_with_20_light(team, winners):
    game = Session(humans=2, automas=1, team=team).plain()
    game.seat().light = 20
    game.pick("mine")
    game.pick("mine", "blue")
    assert (GAME.standing(game.state).over, game.state.winners) == (True, winners)


def test_a_tie_at_the_end_is_shared():
    game = humans()
    game.seat().light = game.seat("white").light = 21
    everyone_picks(game, "mine", "mine", "mine")
    assert game.state.winners == ["red", "white"]


def test_two_seats_lumos_arrives_and_sides_with_whoever_trails():
    game = humans(2)
    state = game.state
    assert fleet(state.lumos) == [("Centre", "small", 0)] * 2
    assert "Refresh" not in game.labels()
    assert state.lumos not in state.enemies(state.seats[0]) + state.enemies(state.seats[1])
    game.seat("blue").light = 1
    assert state.lumos in state.enemies(game.seat("blue"))
    everyone_picks(game, "command", "mine")
    game.press("It stays")
    assert "Lumos" in str(game.prompt().text)
    game.press("All the rest")
    everyone_picks(game, "refresh", "refresh")
    assert len(game.state.lumos.ships) == 4


def test_an_automa_fires_with_lumos_and_keeps_the_kills():
    game = Session(automas=1, values={"die": ["hit", "hit"]}).plain()
    game.seat().light, game.seat().ships = 5, [Ship("medium", "Centre")]
    game.seat("blue").deck, game.seat("blue").ships = ["command"], []
    game.pick("mine")
    assert game.seat("blue").graveyard == {"red": ["medium"]}
    assert fleet(game.state.lumos) == [("Centre", "small", 0)] * 2


@pytest.mark.parametrize(("difficulty", "light"), [("easy", 4), ("normal", 5), ("hard", 6)])
def test_a_handicap_moves_an_automas_light_at_the_rotation(difficulty, light):
    game = Session(automas=2, difficulty=difficulty).plain()
    for seat in game.state.seats:
        seat.deck, seat.light = ["refresh"], 5
    game.pick("refresh")
    assert [seat.light for seat in game.state.seats] == [5, light, light]


def test_humans_on_one_card_wait_only_where_order_can_matter():
    game = humans()
    everyone_picks(game, "research", "research", "mine")
    assert [(prompt.seats, prompt.secret) for prompt in GAME.prompts(game.state)] == [
        (("red",), True),
        (("blue",), True),
    ]
    for cards, graveyard, waiting in (("construct", {}, 2), ("construct", {"blue": ["small"]}, 1), ("command", {}, 1)):
        game = humans()
        game.seat().graveyard = graveyard
        everyone_picks(game, cards, cards, "mine")
        assert len(GAME.prompts(game.state)) == waiting


def test_a_human_is_offered_only_what_is_legal():
    game = Session().plain()
    game.pick("construct")
    assert game.labels() == [
        "Build a small ship: 1 grey",
        "No extractor",
        "Extractor on a grey slot of the colony ship",
        "Extractor on a purple slot of the colony ship",
    ]
    with pytest.raises(Refused):
        game.send("build_ship", size="large")
    with pytest.raises(Refused):
        game.send("build_ship", "blue", size="small")
    game.press("Build a small ship")
    game.press("Extractor on a purple")
    assert (len(game.seat().ships), game.seat().colony) == (2, ["grey", "purple"])


def test_a_humans_draw_is_in_the_state_before_it_is_shown_and_stays_out_of_public_events():
    game = Session().plain()
    game.pick("research")
    drawn = list(game.seat().drawn)
    assert all(name in str(game.prompt().text) for name in drawn)
    assert "Red draws 3 techs" in game.text
    game.press(drawn[0])
    assert game.seat().hand[1:] == drawn[1:]


@pytest.mark.parametrize("card", ["research", "construct", "trade", "command"])
def test_an_automa_takes_over_in_the_middle_of_an_action_and_hands_back(card):
    game = Session().plain()
    game.pick(card)
    game.send(TAKE_OVER)
    assert (game.state.agenda[0].kind, game.seat().drawn, game.seat().discard) == ("pick", [], [card])
    game.send(HAND_BACK)
    assert game.labels() == [other.capitalize() for other in CARDS if other != card]


def test_an_action_with_nothing_left_to_choose_needs_no_press():
    game = Session().plain()
    game.seat().ships = []
    game.pick("command")
    assert game.state.agenda[0].kind == "pick"
    assert "Red's ships stay where they are." in game.text
