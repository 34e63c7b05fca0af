"""Examples as tests, reports as examples, and the warnings of a check."""

from functools import partial

import pytest

from engine import api
from engine.sheets import stand_in
from engine.sheets.checking.check import check
from engine.sheets.checking.examiner import failures
from engine.sheets.checking.recording import as_example
from engine.sheets.game import GAME, sheets_in
from engine.sheets.reading.source import read_sheet
from tests.support.sheets import problems, read

SHEETS = sheets_in("examples") | sheets_in("shipped")
DIGGER = """
    options.level = ["easy", "hard"]
    counters.ore = 0
    rules.DIG = "It digs."
    cards = { deep.yield = 3, flat.yield = 1 }
    steps.turn = [
        { draw = "deck" },
        { roll = 6 },
        { rule = "DIG", if_yes = "Can it dig?", add.ore = "card.yield * roll", say = "Dig {ore} on {level}." },
    ]
    [[examples]]
    name = "Deep"
    options.level = "hard"
    piles.deck = ["Deep", "flat"]
    counters.ore = 1
    rolls = 4
"""


@pytest.mark.parametrize(
    ("rest", "failure"),
    [
        (
            'answers = true\nexpect = { says = ["can it dig", "Dig 13 on hard"], piles.deck = "flat", cites = "dig" }',
            "",
        ),
        ('expect.says = "Can it dig?"', ""),
        ('answers = "yes"\nexpect.counters.ore = 12', "ore is 13, not 12."),
        ('answers = "yes"\nexpect.says = "Dig 1"', "It does not say “Dig 1”. It says: Can it dig? Dig 13 on hard."),
        ('answers = "yes"\nexpect.never_says = "dig 13"', "It says “dig 13”."),
        ('answers = "no"\nexpect.cites = "DIG"\nexpect.piles.deck = []', "deck holds flat, not nothing."),
        ("expect.counters.ore = 13", "It has no answer to “Can it dig?”."),
        ('answers = ["yes", 3]\nexpect.counters.ore = 13', "Nothing asks for the answer “3”."),
        ('answers = "yes"\nexpect.counters.oer = 13', "Did you mean ore?"),
        ('press = "Nope"\nexpect.says = "Dig"', "Nope"),
        ('moment.up = 9\nexpect.says = "Dig"', "It is at no turn of the sheet."),
        ("expect = {}", "It expects nothing."),
    ],
)
def test_an_example_passes_or_says_how_it_fails(rest, failure):
    found = check(read(DIGGER + rest), 1, 1).failed
    assert len(found) == bool(failure)
    assert all(line.startswith("line 11, examples.1: “Deep” fails.") and failure in line for line in found)


@pytest.mark.parametrize("name", SHEETS)
def test_any_press_is_exported_as_an_example_that_passes(name):
    sheet, random, examples = SHEETS[name], api.Random(3), []
    state = GAME.new(GAME.pack_of(sheet), 3, {})
    while state.stage != "over" and len(examples) < 14:
        command = GAME.follow_up(state) or stand_in.act(state, random)
        done = GAME.step(state, command, answerer=partial(stand_in.answer, state, random=random))
        examples += [as_example(state, command, done.answers, 'It "erred".')] if state.offers else []
        state = done.state
    tested = read_sheet("\n".join([sheet.text, *examples]).encode(), sheet.attached)
    assert (len(tested.written.examples) - len(sheet.written.examples), failures(tested)) == (len(examples), [])


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        (
            'cards.a = { text = "Go.", copies = 3 }',
            ["line 2, cards.a.copies: Nothing reads the field “copies”. Did you mean count?"],
        ),
        (
            'cards.a.n = 1\ncards.b.n = 2\nsteps.turn = [{ draw = "deck" }, { if = "card.n == 1", say = "Go." }]',
            ["line 3, cards.b: A turn on B told the player nothing."],
        ),
        ('cards.a = "Go."\ncards.b = {}', ["line 3, cards.b: A turn on B told the player nothing."]),
        (
            'cards.a = { text = "{t[card.way]}", way = "north" }\ntables.t = { nroth = 1, else = 2 }',
            ["line 3, tables.t.nroth: card.way is never “nroth”. Did you mean north?"],
        ),
        (
            'cards.a = "Go north."\nlanguages.de."Go nroth." = "Geh."',
            ["“Go north.” has no translation into de.", "never shown. Did you mean “Go north.”?"],
        ),
        ('options.level = ["easy", "hard"]\ncards.a = { text = "{card[level]}", easy = 1, hard = 2 }', []),
        ('cards.a = "Go."\npiles.deck.empty = "nothing"', []),
    ],
)
def test_a_likely_slip_is_a_warning(text, warnings):
    found = check(read(text), 2).warnings
    assert len(found) == len(warnings)
    assert all(wanted in line for wanted, line in zip(warnings, found, strict=True))


def test_a_wrong_key_is_reported_at_its_table():
    assert problems(
        'options.level = ["easy", "hard"]\ntables.t = { easy = 1, hrad = 2 }\nsteps.turn = "{t[level]}"'
    ) == ["line 3, tables.t.hrad: level is never “hrad”. Did you mean hard?"]


@pytest.mark.parametrize("name", sheets_in("examples"))
def test_a_shipped_example_has_no_finding(name):
    found = check(SHEETS[name], 3, 200)
    assert found.failed + found.dead_ends + found.warnings == []
