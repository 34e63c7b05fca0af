import pytest

from engine.sheets.game import GAME, Stuck
from tests.support.sheets import Sitting

THREE = 'automas = ["Red", "Blue", "Green"]\n'


def test_rounds_have_their_turns_and_the_game_its_score():
    game = Sitting("""
        rounds = { count = 2, turns = 2 }
        counters.points = 0
        steps = { turn.add.points = 1, round_end = "Tidy up." }
        score = { automa = "points", ties = "automa" }
    """)
    assert game.next().next().heads == ["Bot's turn", "End of round 1", "Round 2"]
    standing = GAME.standing(game.next().next(4).state)
    assert (standing.over, standing.winners, [seat.score for seat in standing.seats]) == (True, ("automa1",), [4, 4])


def test_an_automa_plays_on_a_press_at_a_time_after_the_player_has_passed():
    game = Sitting('steps = { turn = { if = "turn == 3", pass = true }, round_end.starts = "{first_to_pass}" }')
    assert game.press("I pass").offers == ["Next", "End the game"]
    assert game.next().next().heads == ["Bot's turn", "Round 2"]
    assert game.next().next().next().offers[0] == "I pass"
    assert (game.next().state.lap, "Bot takes" in str(game.state.prompt)) == (["automa1", "player"], True)


def test_several_automas_play_in_one_press_with_their_own_things():
    game = Sitting(THREE + 'options.automas = { min = 1, max = 3 }\ncards.a = "A."\ncounters.x = 0', 2)
    assert game.next().heads == ["Red's turn", "Blue's turn"]
    assert game.pile("discard", 0) == game.pile("discard", 1) == ["a"]


def test_a_shared_deck_is_drawn_by_all():
    game = Sitting(THREE + 'cards = ["A.", "B.", "C."]\npiles.deck.shared = true')
    assert sorted(game.next().said) == ["A.", "B.", "C."]


def test_each_automa_may_have_its_own_level():
    sheet = 'automas = ["Red", "Blue"]\noptions.level = { choices = ["easy", "hard"], per_automa = true }\n'
    assert Sitting(sheet + 'steps.turn = "{level}"', "hard", "easy").next().said == ["hard", "easy"]


def test_an_automas_things_need_each_outside_its_turn():
    with pytest.raises(Stuck, match=r'line 4, steps.setup.1: Each automa has its own x.*each = "automa"'):
        Sitting(THREE + "counters.x = 0\nsteps.setup.add.x = 1")
    game = Sitting(THREE + 'counters.x = 0\nsteps.setup = [{ each = "automa", add.x = 2 }, "{sum(x)}"]')
    assert game.said == ["6"]


@pytest.mark.parametrize(
    ("step", "order"),
    [
        ('starts = "next"', "123p"),
        ('starts = "blue"', "23p1"),
        ('order = "reverse"', "321p"),
        ('order = ["Green", "player"]', "3p12"),
        ("each = 'automa', where = \"automa == 'Red'\", place = 4", "p231"),
    ],
)
def test_the_order_changes_for_the_next_round(step, order):
    game = Sitting(THREE + f'rounds.turns = 1\nsteps = {{ turn = "Go.", round_end = {{ {step} }} }}').next()
    assert "".join(seat.removeprefix("automa")[0] for seat in game.state.lap) == order


def test_phases_run_in_order_and_wait_where_they_have_a_prompt():
    game = Sitting("""
        phases = [
            { name = "Income", start = "Pay it." },
            { name = "Draft", prompt = "Draft a card." },
            { name = "Winter", if = "round == 2", start = "Snow." },
            { name = "Work", turn = "Work in {phase}.", until = "turn > 2" },
        ]
    """)
    assert (game.said, game.state.prompt) == (["Pay it."], "Draft a card.")
    assert game.next().next().said == ["Work in Work."]
    assert game.next().said == ["Work in Work.", "Pay it."]
    assert game.next().said == ["Snow."]


def test_a_round_that_needs_nobody_still_waits_for_a_press():
    game = Sitting('rounds.count = 3\nphases = [{ name = "All", start = "Go." }]')
    assert (str(game.state.prompt), game.next().state.round) == ("Press Next to begin round 2.", 2)


def test_last_turns_give_every_other_seat_one_more():
    game = Sitting(THREE + """steps.turn = { if = "automa == 'Blue'", end = "game after last turns" }""").next()
    assert game.next("Nobody").heads == ["Red's turn", "The end"]


def test_the_players_buttons_do_their_steps_and_may_end_the_turn():
    game = Sitting("""
        counters.x = 0
        steps.turn = { say = "{x}", again = true, if = "x > 1", add.x = -1 }
        buttons.give = { label = "Give", add.x = 1, if = "x < 1" }
        buttons.go = { label = "Go", add.x = 2, ends_turn = true }
        buttons.win = { label = "Win", winner = "player" }
    """)
    assert game.press("Give").offers == ["Next", "Go", "Win"]
    assert game.press("Go").said == ["2", "1"]
    assert GAME.standing(game.press("Win").state).winners == ("player",)


def test_who_passed_still_gets_a_later_prompt_and_is_remembered_at_the_next_start():
    game = Sitting("""
        phases = [{ name = "Work", turn.pass = true }, { name = "Feed", prompt = "Feed your people." }]
        steps.round_start = "First: {first_to_pass}."
    """)
    assert game.press("I pass").state.prompt == "Feed your people."
    assert game.next().said == ["First: player."]


@pytest.mark.parametrize(
    ("by", "order"),
    [
        ('{ automa = "spent[automa]", player = 5 }', ["Green", "player", "Red", "Blue"]),
        ('"-spent[automa]"', ["player", "Blue", "Red", "Green"]),
    ],
)
def test_the_order_may_go_by_a_number_and_ties_keep_their_places(by, order):
    state = Sitting(f"""
        automas = ["Red", "Blue", "Green"]
        tables.spent = {{ red = 5, blue = 9, green = 2 }}
        steps = {{ setup.order_by = {by}, turn = "Go." }}
    """).state
    assert list(map(state.name_of, state.order)) == order


def test_an_order_may_be_a_table_of_numbers():
    game = Sitting('steps.round_start.order = { automa = 1, player = 2 }\nsteps.turn = "Go."')
    assert game.state.lap == ["automa1", "player"]
