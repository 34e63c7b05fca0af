import pytest

from engine import api
from engine.sheets.game import GAME
from tests.support.sheets import Sitting

ABC = 'cards = { a = "A.", b = "B.", c = "C." }\npiles.deck.shuffle = false\n'


def says(formula, more=""):
    return Sitting(f'{ABC}{more}\nsteps.turn = "{{{formula}}}"').next().said[0]


def test_a_plain_deck_plays_each_card_once_and_is_then_reshuffled():
    game = Sitting('cards = ["One.", "Two.", { text = "Three.", count = 2 }]')
    for _ in range(2):
        assert sorted(game.next().said[0] for _ in range(4)) == ["One.", "Three.", "Three.", "Two."]
    assert game.press("End the game", "I did").state.winners == ["player"]


def test_a_deck_is_built_by_tag_count_and_module():
    sheet = """
        options = { level = ["easy", "hard"], boats = {} }
        tables.many = { easy = 1, hard = 3 }
        [cards]
        base = { count = 2 }
        mean = { count = 4, tags = "extra" }
        boat = { if = "boats" }
        [piles]
        deck.cards = ["base", "boat", { tag = "extra", count = "many[level]" }]
    """
    assert sorted(Sitting(sheet, "easy", "No").pile("deck")) == ["base", "base", "mean"]
    hard = Sitting(sheet, difficulty="HARD", boats=True)
    assert (len(hard.pile("deck")), hard.pile("box")) == (6, ["mean"])


def test_a_deck_may_be_stacked_in_shuffled_parts():
    sheet = (
        'cards = { early.count = 3, late.count = 3 }\npiles.deck = { cards = ["early", "late"], shuffle = "each part" }'
    )
    assert Sitting(sheet).pile("deck") == ["early"] * 3 + ["late"] * 3


def test_a_reshuffle_leaves_out_the_card_that_is_being_read():
    sheet = ABC + 'steps.turn = [{ draw = "deck" }, { draw = "deck", as = "support" }, "{card} {support}"]'
    for seed in range(20):
        assert Sitting(sheet, seed=seed).next().next().said in (["C A"], ["C B"])


def test_a_row_reorders():
    turn = """[
        { roll = "d3" },
        { find = "deck", at = "roll", say = "{card} at {position(card)}" },
        { move = "card", to = "deck" },
    ]"""
    game = Sitting(f"{ABC}dice.d3 = [3]\nsteps.turn = {turn}")
    assert (game.next().said, game.pile("deck")) == (["C at 3"], ["c", "a", "b"])


@pytest.mark.parametrize(
    ("step", "deck", "other"),
    [
        ('move = "deck", count = 2, to = "other"', "c", "ab"),
        ('move = "deck", count = 1, under = "deck"', "bca", ""),
        ('move = "deck", count = 1, to = "deck", at = 2', "bac", ""),
        ("move = 'deck', where = \"it != 'b'\", into = 'other'", "b", "ac"),
        ("remove = 'deck', where = \"it == 'a'\"", "bc", ""),
        ('draw = "deck", at = "count(deck)", to = "other"', "ab", "c"),
        ('sort = "deck", most = "position(it)"', "cba", ""),
        ('each = "deck", do = { move = "card", to = "other" }', "", "abc"),
    ],
)
def test_cards_move(step, deck, other):
    game = Sitting(f"{ABC}piles.other = {{}}\nsteps.turn = {{ {step} }}").next()
    assert ("".join(game.pile("deck")), "".join(sorted(game.pile("other")))) == (deck, other)


@pytest.mark.parametrize(("empty", "told"), [("pass", "Bot passes."), ("nothing", "Empty."), ("end game", "You win.")])
def test_an_empty_deck_follows_its_rule(empty, told):
    game = Sitting(
        f'cards.a = "A."\npiles.deck.empty = "{empty}"\nsteps.turn = {{ play = "deck", else.note = "Empty." }}'
    )
    assert game.next().next(lambda _: "I did").notes[-1] == told


def test_first_does_the_first_possible_step_and_else_compensates():
    game = Sitting("""
        counters.coins = 1
        [steps]
        turn.first = [{ if = "coins > 1", say = "Buy." }, { if_yes = "Open?", say = "Cross." }]
        turn.else = { add.coins = 1 }
    """)
    assert game.next("yes").said == ["Cross."]
    assert ("SHEET", "The condition “coins > 1” is not met. Coins: 1.") in game.why
    assert game.next("no").said == []
    assert game.next().said == ["Buy."]


def test_a_redraw_goes_back_to_the_draw_and_no_further():
    turn = '[{ add.coins = 1 }, { draw = "deck" }, { do = { if_no = "Can it?", redraw = true } }, "{card}"]'
    game = Sitting(f"{ABC}counters.coins = 0\nsteps.turn = {turn}").next("no", "no", "yes")
    assert (game.said, game.value("coins")) == (["C"], 1)


def test_a_card_may_redraw_from_its_own_steps():
    sheet = 'cards = { a.do.redraw = true, b = "B." }\npiles.deck.shuffle = false'
    assert Sitting(sheet).next().said == ["B."]


def test_a_field_may_name_the_list_to_run():
    sheet = 'cards.a.actions = ["dig", "sell"]\n[steps]\ndig = "Dig."\nsell = "Sell."\n'
    assert Sitting(sheet + 'turn = { draw = "deck", run = "{card.actions[2]}" }').next().said == ["Sell."]


def test_counters_keep_to_their_caps_and_set_off_thresholds():
    game = Sitting("""
        counters.track = { max = 5, reach = { 2 = "Two.", 4 = "Four.", 6 = "Six." } }
        counters.side = { choices = ["north", "south"], wrap = true }
        steps.turn = { add = { track = 4, side = 1 } }
    """)
    assert (game.next().said, game.value("side")) == (["Two.", "Four."], "south")
    assert (game.next().said, game.value("track"), game.value("side")) == ([], 5, "north")


def test_questions_take_numbers_choices_cards_and_forms():
    game = Sitting(ABC + """
        [steps]
        turn = [
            { ask = "How many?", max = 9, as = "n" },
            { ask = "Where?", choices = ["Hill", { label = "Sea", say = "Sail." }, { label = "Sky", if = "n > 5" }] },
            { ask = "Which?", from = "deck" },
            { ask = "Count.", form = { x = "X", y = "Y", z = { label = "Z", if = "no" } } },
            "{n} {answer} {card} {x + y + z}",
        ]
    """)  # fmt: skip
    assert game.next(3, "sea", "B", [1, 2]).said == ["Sail.", "3 Sea B 3"]
    assert [option.label for option in game.asked[1].fields[0].options] == ["Hill", "Sea"]


def test_dice_are_rerolled_no_more_than_allowed():
    game = Sitting(
        'dice.dud = [1]\nsteps.turn = { roll = "dud", count = 2, reroll = "roll < 3", rerolls = 2, say = "{roll}" }'
    )
    assert (game.next().said, len(game.why)) == (["2"], 3)
    game = Sitting('steps.turn = { roll = 6, reroll = "roll > 2", say = "{roll}" }')
    assert {game.next().said[0] for _ in range(30)} == {"1", "2"}


@pytest.mark.parametrize(
    ("formula", "shown"),
    [
        ("7 / 2 + max(1, 2) * -1", "1"),
        ("'X' == 'x' AND NOT False", "yes"),
        ("\u2018a’ in deck and 'a' not in discard", "yes"),
        ("t[0], t[4], t[99], t['word'], t.word", "low, mid, high, other, other"),
        ("l[1], l[9]", "5, 6"),
        ("count(deck), top(deck), bottom(deck), deck[2], deck[7]", "3, A, C, B, no card"),
        ("plural(1, 'ox', 'oxen'), plural(2, 'ox', 'oxen'), plural(0, 'cow')", "1 ox, 2 oxen, 0 cows"),
        ("twice", "2"),
        ("nested[1]", "Round 1"),
    ],
)
def test_formulas(formula, shown):
    tables = """
        tables.t = { 0 = "low", 1-4 = "mid", "5+" = "high", else = "other" }
        tables.l = [5, 6]
        tables.nested = ["Round {round}"]
    """
    assert says(formula, f'{tables}\nformulas.twice = "2 * round"') == shown


def test_a_card_that_lacks_a_field_has_nothing_in_it():
    sheet = 'cards = { a = {}, b = { n = 2, pass = "w" } }\npiles.deck.shuffle = false\n'
    sheet += """steps.turn = { draw = "deck", say = "{card.n + total(deck, 'n')}{card.pass}!" }"""
    assert Sitting(sheet).next().said == ["2!"]


def test_why_cites_the_sheets_own_rule_and_card():
    game = Sitting(ABC + 'rules.PAY-1 = "It pays."\nsteps.turn = [{ play = "deck" }, { rule = "pay 1", say = "Pay." }]')
    assert [rule for rule, _ in game.next().why] == ["card:a", "card:a", "card:a", "PAY-1"]
    assert {"card:a", "PAY-1"} <= {rule.id for rule in GAME.edition(game.state.pack).rules}
    assert game.events[2].card == api.Revealed("A", "A.")


def test_a_hidden_draw_is_told_nowhere():
    game = Sitting(
        'cards.treasure = {}\npiles.goal = {}\nsteps.turn = { draw = "deck", to = "goal", hidden = true }'
    ).next()
    assert not game.why
    assert "Treasure" not in str(GAME.view(game.state).areas)


def test_counters_and_piles_are_corrected():
    game = Sitting(ABC + 'counters.coins = { start = 2, max = 9 }\nautomas = ["Red", "Blue"]')
    game.correct("counter", name="COINS", value="+3", automa="blue").correct("card", card="c", to="deck", automa="Red")
    assert ([game.value("coins", one) for one in (0, 1)], game.pile("deck")) == ([2, 5], ["c", "a", "b"])
    assert game.next().correct("shuffle", pile="deck", automa="red", **{"with": "discard"}).pile("discard") == []
    for args, text in [
        ({"name": "coins", "value": "1"}, "option automa: Red or Blue"),
        ({"name": "coims", "value": "1", "automa": "Red"}, "Did you mean Coins"),
        ({"name": "coins", "value": "-3", "automa": "Red"}, "from 0 to 9"),
    ]:
        with pytest.raises(api.Refused, match=text):
            game.correct("counter", **args)


def test_the_sheet_is_no_part_of_the_stored_state():
    game = Sitting('about = "A long story."\n' + ABC)
    assert b"long story" not in GAME.saves.dump(game.state)


def test_braces_may_name_a_pile_or_a_counter_and_brackets_a_field():
    game = Sitting("""
        options.level = ["easy", "hard"]
        cards.a = { track = "Fire", easy = 1, hard = 2 }
        piles.age1.cards = "a"
        counters = { fire = 0, water = 0 }
        steps.turn = { draw = "age{round}", add."{card.track}" = "card[level]", say = "{counter(card.track)}" }
    """, "hard")  # fmt: skip
    assert (game.next().said, game.value("water")) == (["2"], 0)


def test_a_loop_and_an_action_share_a_step():
    assert Sitting(ABC + 'steps.turn = { repeat = 2, draw = "deck", say = "{card}" }').next().said == ["A", "B"]
    assert Sitting(ABC + 'steps.turn = { repeat = 2, play = "deck" }').next().said == ["A.", "B."]
