import pytest

from tests.support.last_light_games import Played, Session

ENEMY_NEXT_DOOR = (
    'links = ["A B"]\nseats.blue.ships = { B = "small" }\n[seats.red]\nships = { A = "small small small" }\n'
)


def test_deck_1_automas_reveal_only_once_every_human_has_chosen():
    game = Session(humans=2).plain()
    game.pick("mine")
    assert (game.state.round, [seat.card for seat in game.state.seats]) == (0, [None] * 4)
    game.pick("mine", "blue")
    assert [len(seat.discard) for seat in game.state.seats] == [1] * 4


def test_deck_1_a_card_that_lost_its_effect_still_resolves():
    played = Played("construct", '[seats.red]\ncolony = "grey grey purple"')
    assert played.red.discard == ["construct"]
    assert "DECK-1" in played.cites


def test_deck_2_skipped_cards_go_under_in_order():
    played = Played("reveal", '[seats.red]\ndeck = ["mine", "command", "trade", "research", "construct", "refresh"]')
    assert (played.red.card, played.red.deck) == ("trade", ["research", "construct", "refresh", "mine", "command"])
    assert {"DECK-2", "MINE-1", "MOV-1"} <= played.cites


def test_deck_3_two_ships_are_not_aggressive():
    text = ENEMY_NEXT_DOOR.replace("small small small", "small large")
    played = Played("reveal", text + 'deck = ["construct", "command", "mine", "research", "trade", "refresh"]')
    assert played.red.card == "construct"
    assert "DECK-3" not in played.cites


def test_deck_3_wants_nothing_when_command_and_refresh_are_spent():
    cards = (
        'resources = "grey grey"\ndiscard = ["refresh", "command"]\ndeck = ["trade", "construct", "mine", "research"]'
    )
    assert Played("reveal", ENEMY_NEXT_DOOR + cards).red.deck == ["construct", "mine", "research"]


def test_ref_2_refresh_goes_under_as_the_spare_card():
    cards = 'deck = ["refresh", "command", "construct", "mine", "research", "trade"]'
    played = Played("reveal", ENEMY_NEXT_DOOR + cards)
    assert (played.red.card, played.red.deck) == ("command", ["construct", "mine", "research", "trade", "refresh"])


def test_ref_2_a_skipped_refresh_is_shuffled_in():
    played = Played("reveal", '[seats.red]\ndeck = ["refresh", "mine", "command", "research", "trade", "construct"]')
    assert {"REF-1", "REF-2"} <= played.cites
    assert "refresh" in played.red.deck
    assert "would do nothing" in played.text


def test_ref_1_names_the_most_specific_reason():
    planet = 'sectors.A = { depth = 2, planet = "jade" }\n[seats.red]\nplanets = "A"\n'
    deck = 'deck = ["refresh", "mine", "command", "research", "trade", "construct"]'
    assert "only 1 light" in Played("reveal", planet + deck).text


def test_deck_4_a_tie_is_shown_and_drawn_or_put_to_the_table():
    assert sorted(Played("trade", "[seats.red]\n[seats.blue]\n[seats.white]").tie) == ["blue", "white"]
    drawn, asked = Session(humans=0), Session(humans=0, ties="table")
    for game in (drawn, asked):
        while "There was a tie between" not in game.text:
            game.act()
    assert "a random draw gave" in drawn.text
    assert "the players chose" in asked.text


def test_deck_7_plays_the_first_card_drawn_when_refresh_is_out():
    played = Played(
        "reveal", '[seats.red]\ndiscard = ["refresh", "trade", "construct"]\ndeck = ["command", "mine", "research"]'
    )
    assert (played.red.card, played.red.deck) == ("command", ["mine", "research"])


def test_deck_7_passes_with_no_deck():
    played = Played("reveal", '[seats.red]\ndiscard = ["refresh", "trade", "construct", "command", "mine", "research"]')
    assert played.red.card is None
    assert "passes" in played.text


def test_set_7_refresh_is_never_a_first_card_with_two_seats():
    for seed in range(12):
        game = Session(humans=0, automas=2, seed=seed).plain()
        for seat in game.state.seats:
            seat.colony, seat.resources, seat.ships, seat.deck = (
                ["grey", "grey", "purple"],
                [],
                [],
                ["refresh", "command"],
            )
        game.act()
        assert [seat.discard for seat in game.state.seats] == [["command"]] * 2
        assert "SET-7" in game.text


@pytest.mark.parametrize(
    ("card", "facts", "acceptable"),
    [
        ("research", 'resources = "grey purple"', True),
        (
            "research",
            'techs = { A = "civilization", B = "civilization", C = "civilization", D = "civilization" }',
            True,
        ),
        ("research", 'hand = ["A"]\ntechs = { A = "civilization" }', False),
        ("mine", 'colony = "grey grey"', True),
        ("construct", 'colony = "grey grey purple"\nresources = "grey purple"', False),
        ("construct", 'colony = "grey grey purple"\nresources = "grey grey"', True),
        ("construct", 'colony = "grey grey purple"\nresources = "orange"', True),
        ("construct", 'colony = "grey grey purple"\nresources = "orange"\nships = { A = "large large" }', False),
        ("trade", 'discard = ["construct"]', False),
        ("trade", 'discard = ["construct"]\nresources = "grey grey"', True),
        ("trade", 'colony = "grey purple"', False),
        ("trade", 'colony = "grey grey"', True),
        ("trade", 'colony = "grey purple"\ndiscard = ["mine"]', True),
    ],
)
def test_res_1_mine_1_con_1_trd_1_skip_rules(card, facts, acceptable):
    played = Played("reveal", f'[seats.red]\ndeck = ["{card}"]\n{facts}')
    assert ("DECK-7" not in played.cites) == acceptable
