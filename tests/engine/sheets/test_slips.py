"""What a designer who does not program writes at the first try: it works, or the message says what to write."""

import pytest

from engine.sheets.checking import trial
from tests.support.sheets import Sitting, problems, read

CARDS = 'counters.coins = 2\ncards = { a.kind = "red", b.kind = "blue" }\n'


@pytest.mark.parametrize(
    ("step", "advice"),
    [
        ('if = "Is it open?"', "goes under if_yes"),
        ('if = "coins is 2"', "To compare, write =="),
        ('if = "coins <> 2"', "To compare, write ==, !="),
        ('if = "(coins > 2"', "Check its brackets"),
        ('if = "coins == 1 or 2"', "write coins in [1, 2]"),
        ("if = \"card.kind == 'bleu'\"", "Did you mean blue?"),
        ('add.coins = "2 x coins"', "To multiply, write *"),
        ('add.coins = "coins * 1.5"', "write * 3 / 2"),
        ('say = "{if coins then 1 else 2}"', "a if condition else b"),
        ('if = "coins", then = "Go."', "stands beside it"),
        ("subtract.coins = 1", "negative number"),
        ('roll = "2d6"', "roll = 6, count = 2"),
        ('draw = "deck", count = 2', "write `repeat`"),
        ('ask = "How many ships?"', "give it a `max`"),
        ('first = ["Build.", "Trade."]', "the rest are never tried"),
        ('first = [{ if = "coins", else = "Wait." }, "Trade."]', "Take its `else` away"),
    ],
)
def test_a_slip_in_a_step_is_told_with_what_to_write(step, advice):
    (problem,) = problems(f"{CARDS}steps.turn = [{{ {step} }}]")
    assert problem.startswith("line 4, steps.turn.1")
    assert advice in problem


def test_a_draft_may_ask_for_a_word_that_no_card_has_yet():
    assert problems(CARDS + """steps.turn = { if = "card.kind == 'yellow'", say = "A." }""") == []


def test_a_second_deck_does_not_take_the_firsts_discards_unnoticed():
    sheet = CARDS + 'steps.turn = [{ draw = "deck" }, { draw = "events" }]\npiles.events.cards = "b"\n'
    assert "it would take the deck's discards" in "".join(problems(sheet))
    assert problems(sheet + 'piles.events.discard = "past"') == problems(sheet + 'piles.events.empty = "nothing"') == []


def test_printed_signs_and_pythons_own_words_are_read():
    game = Sitting('counters = { yield = 6, Break = 2 }\nsteps.turn = "{yield ÷ break} {yield ≥ 6} {break ≠ 2}"')
    assert game.next().said == ["3 yes no"]


def test_a_field_that_is_a_list_may_be_one_item_or_left_out():
    game = Sitting("""
        cards = { a.gain = [1, 2], b.gain = 5, c.pay.hard = 1 }
        piles.deck.shuffle = false
        steps.turn = { repeat = 3, draw = "deck", say = "{card.gain[2] + card.pay['hard']}" }
    """)
    assert game.next().said == ["2", "5", "1"]


def test_a_cards_list_of_actions_is_run_in_order_however_long_it_is():
    game = Sitting("""
        cards = { a.actions = ["dig", "sell all"], b.actions = "dig", c = {} }
        piles.deck.shuffle = false
        steps = { turn = { draw = "deck", run = "{card.actions}" }, dig = "Dig.", sell_all = "Sell." }
    """)
    assert [game.next().said for _ in range(3)] == [["Dig.", "Sell."], ["Dig."], []]


@pytest.mark.parametrize(
    ("replies", "said"), [(["yes"], "Dig."), (["no", "yes"], "Sell."), (["no", "no"], "Take a coin.")]
)
@pytest.mark.parametrize("tries", ['{ run = "{card.actions}" }', '{ run = "dig" }, { run = "sell" }'])
def test_first_falls_through_lists_that_do_nothing(tries, replies, said):
    game = Sitting(f"""
        cards.a.actions = ["dig", "sell"]
        steps.turn = [{{ draw = "deck", note = "{{card.actions}}" }}, {{ first = [{tries}, "Take a coin."] }}, "Rest."]
        steps.dig = {{ if_yes = "Can it dig?", say = "Dig." }}
        steps.sell = {{ if_yes = "Can it sell?", say = "Sell." }}
    """)
    assert game.next(*replies).said == [said, "Rest."]


def test_why_has_each_change_of_a_counter_that_is_not_hidden():
    game = Sitting("""
        counters = { coins = 2, plan.hidden = true, ore = 0 }
        steps.turn.add = { coins = 3, plan = 1, ore = 0 }
    """)
    assert [text for _, text in game.next().why if "from" in text] == ["Coins: from 2 to 5."]


def test_numbered_cards_and_levels_are_found_with_or_without_quotes():
    sheet = """
        options.level = ["1", "2"]
        cards = { 7 = {} }
        tables.pay = { 1-6 = 0, 7 = 3 }
        steps.turn.draw = "deck"
        steps.turn.say = "{card == 7} {card == '7'} {level == '2'} {pay[card]} {8 in pay} {2 in pay}"
    """
    assert Sitting(sheet, "2").next().said == ["yes yes yes 3 no yes"]


def test_automas_may_have_different_decks():
    game = Sitting("""
        automas = ["Red", "Blue"]
        cards = { a = "A.", b = "B." }
        piles.deck.cards = [{ tag = "a", if = "automa == 'Red'" }, { tag = "b", if = "automa == 'Blue'" }]
    """)
    assert game.next().said == ["A.", "B."]


def test_a_trial_stops_at_the_first_endless_game_and_says_where_it_stood(monkeypatch):
    monkeypatch.setattr(trial, "PRESSES", 20)
    sheet = read('counters.era.max = 4\nsteps.turn = [{ add.era = 1 }, { if = "era == 5", end = "game" }]')
    presses, press = [], trial._press
    monkeypatch.setattr(trial, "_press", lambda *given: presses.append(1) or press(*given))
    found = trial.try_out(sheet, 50)
    assert len(presses) == 20
    assert "Bot: Era: 4" in found.dead_ends["the end"]


def test_run_takes_a_list_of_names():
    sheet = 'steps = { turn.run = ["dig", "sell"], dig = "Dig.", sell = "Sell." }'
    assert Sitting(sheet).next().said == ["Dig.", "Sell."]
    assert "Did you mean sell?" in problems(sheet.replace('"sell"]', '"sel"]'))[0]


@pytest.mark.parametrize(("picked", "said"), [("+1", "3 up yes"), ("-1", "1 down no")])
def test_a_choice_with_a_sign_is_a_number(picked, said):
    game = Sitting("""
        counters.coins = 2
        tables.way = { "+1" = "up", "-1" = "down" }
        steps.turn = { ask = "Change?", choices = ["+1", "-1"], add.coins = "answer", run = "tell" }
        steps.tell = "{coins} {way[answer]} {answer == '+1'}"
    """)
    assert game.next(picked).said == [said]


@pytest.mark.parametrize(("plus", "minus"), [("+2 VP", "-2 VP"), ("A+", "A-"), ("+2", "-2")])
def test_words_that_differ_only_by_a_sign_are_two_words(plus, minus):
    sheet = f"""
        options.level = ["{plus}", "{minus}"]
        tables.pay = {{ "{plus}" = 5, "{minus}" = 7 }}
        steps.turn = "{{pay[level]}} {{level == '{plus}'}}"
    """
    assert [Sitting(sheet, level=level).next().said for level in (plus, minus)] == [["5 yes"], ["7 no"]]


def test_a_name_like_no_other_is_taken_for_a_missing_counter():
    assert problems('cards.a = "Dig {strength} deep."')[0].endswith("needs a line under [counters].")
