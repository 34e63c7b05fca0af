from engine.core.telling import transcript
from engine.core.turn import OVERRULE_PREFIX
from engine.sheets.game import GAME
from tests.support.sheets import Sitting

ACTIONS = """
    cards.a.actions = ["dig", "sell"]
    counters.coins = 0
    steps.turn = [{ draw = "deck" }, { first = [{ run = "{card.actions}" }, "Take {coins} coins."] }, "Rest."]
    steps.dig = { if = "coins == 0", say = "Dig." }
    steps.sell = [{ if = "coins > 5", if_yes = "Can it sell?", say = "Sell." }, { if = "coins > 5", say = "Boast." }]
"""
ROW = """
    cards = { a.size = 1, b.size = 3, c.size = 2 }
    piles.row = { cards = ["a", "b", "c"], shuffle = false, open = true }
    steps.turn = { find = "row", most = "it.size", say = "Take {card}." }
"""


def choices(sheet):
    return [event.sieve for event in Sitting(sheet).next().events if event.sieve]


def overruled(sheet, number, option):
    state = Sitting(sheet).state
    answers = {OVERRULE_PREFIX + choices(sheet)[number].id: option}
    return transcript(GAME.step(state, GAME.prompts(state)[0].offers[0].command, answers).events)[1:]


def test_the_steps_of_first_and_a_cards_actions_are_offered_as_they_are_written():
    assert [(sieve.options, sieve.chosen) for sieve in choices(ACTIONS)] == [
        (["1. {card.actions}", "2. Take {coins} coins"], "1. {card.actions}"),
        (["1. dig", "2. sell"], "1. dig"),
    ]


def test_the_tables_step_is_done_in_place_of_the_automas_whatever_its_conditions():
    assert overruled(ACTIONS, 0, "2. Take {coins} coins")[1:] == ["  1. Take 0 coins.", "  2. Rest."]
    assert overruled(ACTIONS, 1, "2. sell") == [
        "  The players overruled the rules, and chose 2. sell.",
        "  1. Sell.",
        "  2. Rest.",
    ]


def test_a_card_that_was_found_is_overruled_only_in_an_open_pile():
    assert [sieve.chosen for sieve in choices(ROW)] == ["B"]
    assert overruled(ROW, 0, "C")[1:] == ["  1. Take C."]
    assert choices(ROW.replace("open = true", "open = false")) == []


def test_choices_past_the_limit_are_made_without_a_record():
    sheet = 'steps.turn = { repeat = 40, first = [{ if = "no", say = "Wait." }, "Go."] }'
    assert (len(choices(sheet)), len(Sitting(sheet).next().said)) == (25, 40)
