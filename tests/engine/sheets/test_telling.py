"""What a turn tells, in each language, and what a correction or an empty search leaves true."""

import pytest

from engine import api
from engine.core.asides import Standstill, with_asides
from engine.core.languages import speaking
from engine.core.telling import transcript
from engine.sheets.game import GAME, Stuck
from tests.support.sheets import Sitting

NEXT = api.Command(api.NEXT)


def corrected_at_the_question(game, reply, command="counter", **args):
    """The step, with a counter corrected while its first question is open."""
    aside = Standstill(GAME, game.state, NEXT, {}).place(correction := api.Command(command, args=args), {})
    state = game.state if aside else GAME.step(game.state, correction).state
    answers = with_asides({}, [aside]) if aside else {}
    return GAME.step(state, NEXT, answers, lambda question: {question.id: reply(question)})


def test_a_counter_that_is_corrected_at_the_players_score_decides_the_winner():
    game = Sitting("""
        counters.fares = 9
        rounds = { count = 1, turns = 1 }
        steps.turn = { add.fares = 1, say = "It has {fares}." }
        score.automa = "fares"
    """)
    done = corrected_at_the_question(game, lambda _: 5, name="fares", value="1")
    assert (done.state.scores, done.state.winners) == ({"automa1": 1, "player": 5}, ["player"])
    assert "After the correction:\nBot: 1 point." in "".join(transcript(done.events))


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ('{ if = "coins > 2", if_yes = "Is it for sale?", say = "Buy.", else = "Save." }', "Save."),
        ('{ ask = "How many?", max = "coins", say = "Pay {answer}." }', "Pay 1."),
        (
            '{ ask = "Which?", choices = ["Nod", "Wave", { label = "Buy", if = "coins > 2" }], say = "{answer}." }',
            "Wave.",
        ),
    ],
)
def test_what_led_up_to_a_question_is_worked_out_again_after_a_correction(step, said):
    game = Sitting(f'counters.coins = 2\nsteps.turn = ["It has {{coins}}.", {{ add.coins = 3 }}, {step}]')

    def most(question):
        field = question.fields[0]
        return field.high if isinstance(field, api.Number) else "yes" if "sale" in field.id else field.options[-1].id

    done = corrected_at_the_question(game, most, name="coins", value="1")
    assert [str(event.text) for event in done.events if event.kind == "do"] == ["It has 2.", said]


@pytest.mark.parametrize(("coins", "times"), [("1", 2), ("2", 3), ("4", 5), ("0", 1)])
def test_a_repeat_follows_a_correction_and_not_its_own_steps(coins, times):
    loop = '{ repeat = "coins", add.coins = -1, say = "Pay.", do = { ask = "Sold?" } }'
    game = Sitting(f"counters.coins = 0\nsteps.turn = [{{ set.coins = 4 }}, {loop}]")
    done = corrected_at_the_question(game, lambda _: "yes", name="coins", value=coins)
    assert [str(event.text) for event in done.events if event.kind == "do"] == ["Pay."] * times


@pytest.mark.parametrize(("coins", "said"), [("1", ["A"]), ("3", ["A", "B", "C"])])
def test_each_card_follows_a_correction(coins, said):
    game = Sitting("""
        counters.coins = 0
        cards = { a.n = 1, b.n = 2, c.n = 3 }
        piles.deck.shuffle = false
        steps.turn = [{ set.coins = 2 }, { each = "deck", where = "it.n <= coins", do = ["{card}", { ask = "Sold?" }] }]
    """)
    done = corrected_at_the_question(game, lambda _: "yes", name="coins", value=coins)
    assert [str(event.text) for event in done.events if event.kind == "do"] == said


def test_a_correction_that_passes_a_reach_carries_it_out():
    game = Sitting('counters.ore = { reach = { 3 = "Give it a hammer.", 8.end = "game" } }\nsteps.turn = "Dig."')
    assert game.correct("counter", name="ore", value="4").said == ["Give it a hammer."]
    assert "below" in game.correct("counter", name="ore", value="2").notes[-1]
    game.correct("counter", name="ore", value="+9000")
    assert (game.next("Nobody").state.stage, game.said) == ("over", [])


def test_a_search_that_finds_nothing_keeps_this_turns_card_and_forgets_its_own_last_find():
    cards = 'cards = { a.n = 1, b.n = 2 }\npiles.aliens.cards = "b"\n'
    game = Sitting(cards + 'steps.turn = [{ draw = "deck" }, { find = "aliens", where = "it.n == 0" }, "{card}"]')
    assert game.next().said == ["A"]
    game = Sitting(cards + 'steps.turn = [{ find = "aliens", where = "turn == 1", as = "foe" }, "{foe}"]')
    assert (game.next().said, game.next().said) == (["B"], ["no card"])


def test_a_turn_is_never_blank():
    game = Sitting('cards.a = "A."\npiles.deck.empty = "nothing"')
    assert game.next().next().notes[0] == "“Deck” is empty, so no card is drawn."
    game = Sitting('counters.coins = 0\nsteps.turn = { if_yes = "Is it rich?", add.coins = 2 }')
    assert game.next("yes").notes[:2] == ["Is it rich? You answered: Yes.", "Coins: from 0 to 2."]
    game = Sitting('steps.turn = { ask = "Which way?", choices = ["North", "South"] }')
    assert game.next("South").notes == ["Which way? You answered: South."]


def test_a_name_is_shown_as_it_was_written():
    game = Sitting("""
        options."Größe" = ["klein"]
        counters."Münzen" = 0
        piles."Rückseite" = {}
        cards."Bär" = { "Stärke" = 3, text = "{card.Stärke}" }
    """)
    board = [str(line) for area in GAME.view(game.state).areas for line in area.lines]
    assert {"Größe: klein", "Münzen: 0", "Rückseite: 0 cards"} <= set(board)
    assert (str(game.sheet.rules[0].text), game.next().said) == ("{card.Stärke}\nStärke: 3.", ["3"])


def test_a_game_is_told_in_the_language_in_force_when_it_is_shown():
    game = Sitting("""
        cards.dawn = { way = "the ford", text = "Row over {card.way}.\\nRest." }
        steps.turn = [{ play = "deck" }, { if = "card.way == 'the ford'", ask = "Wet?", choices = ["Very", "No"] }]
        [languages.de]
        "Row over {card.way}. Rest." = "Rudere über {card.way}.\\nRaste."
        "the ford" = "die Furt"
        Dawn = "Morgen"
        Very = "Sehr"
    """).next("Very")
    assert game.said == ["Row over the ford.", "Rest."]
    with speaking("de"):
        assert game.said == ["Rudere über die Furt.", "Raste."]
        assert ("Morgen" in game.notes[0], "Wet?" in game.notes[1], "Sehr" in game.notes[1]) == (True, True, True)


def test_each_copy_of_a_card_has_its_own_counter_and_tick():
    game = Sitting("""
        cards.axe = { count = 2, edge = 2 }
        counters.wear = { per_card = true, start = "it.edge", max = 9 }
        counters.seen = { per_card = true, start = false }
        piles.deck = { shuffle = false, open = true }
        steps.turn = [
            { find = "deck", as = "tool", add.tool.wear = 3, set."tool.seen" = true },
            "{tool.wear} {bottom(deck).wear} {total(deck, 'wear')} {bottom(deck).seen}",
        ]
    """)
    assert (game.next().said, game.next().said) == (["5 2 7 no"], ["8 2 10 no"])
    game.correct("counter", name="wear", value="-4", card="axe")
    assert str(GAME.view(game.state).areas[1].lines[0]) == "Deck: Axe (Seen: yes, Wear: 4), Axe"


@pytest.mark.parametrize("read", ["counter('{card.guild}_rank')", "counter(card.guild, 'rank')"])
def test_a_counter_is_read_by_the_computed_name_that_it_is_written_by(read):
    step = f"""{{ draw = "deck", add."{{card.guild}}_rank" = 2, say = "Rank {{{read}}}." }}"""
    assert Sitting(f'cards.a.guild = "smiths"\ncounters.smiths_rank = 1\nsteps.turn = {step}').next().said == [
        "Rank 3."
    ]


def test_a_score_is_shown_item_by_item():
    game = Sitting('steps.turn.end = "game"\nscore = { automa = { Fares = 4, Debt = "-3" }, player = 2 }').next()
    assert game.notes[-3:] == ["Bot: 1 point.\n• Fares: 4\n• Debt: -3", "You: 2 points.", "You win."]


def test_overrule_works_out_what_the_player_may_know_and_no_more():
    game = Sitting("""
        cards.a.site = "the mill"
        counters.plan = { start = 7, hidden = true }
        steps.turn = [{ draw = "deck" }, { first = [
            { if = "no", say = "Build at {card.site}." },
            { if = "no", say = "Take {plan}, {top(deck)} and {1 / 0}." },
            { roll = 6, say = "Move {roll}." },
        ] }]
    """).next()
    (sieve,) = [event.sieve for event in game.events if event.sieve]
    assert [str(sieve.label(one)) for one in sieve.options] == [
        "1. Build at the mill",
        "2. Take …, … and …",
        "3. Move …",
    ]


@pytest.mark.parametrize("items", ["1", "[]", '""'])
def test_lists_within_lists_are_paid_for(items):
    lists = "\n".join(f'formulas.{name} = "[{",".join(part * 100)}]"' for name, part in ("at", "ba"))
    with pytest.raises(Stuck):
        Sitting(f'tables.t = [{",".join([items] * 500)}]\n{lists}\nsteps.turn = "{{b}}"').next()
