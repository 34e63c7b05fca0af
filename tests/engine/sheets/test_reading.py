import json
import tomllib
from pathlib import Path

import jsonschema_rs
import pytest

from engine import api
from engine.sheets.checking.trial import try_out
from engine.sheets.game import GAME, Stuck, sheets_in
from engine.sheets.reading.source import json_schema, read_sheet
from tests.support.sheets import Sitting, problems, read

ROOT = Path(__file__).parents[3]
SHEETS = sheets_in("examples") | sheets_in("shipped")


def test_every_problem_is_listed_with_its_line_and_the_nearest_name():
    assert problems('''
        name = "Bot"
        options.level = ["easy", "hard"]
        [counters]
        coins = { start = 1, maxx = 3 }
        [cards.bake]
        text = """Bake
        for {coims}."""
        cuont = 2
        [steps]
        turn = [
            "Go.",  # { draw = "here" }
            { draw = "dekc" },
            { first = [
                { if = "level == 'hrad'", say = "A." },
                { if = "coins = 2", sya = "B." },
                { if = "level == hard", add = { coin = 1 } },
            ] },
        ]
    ''') == [
        "line 4, counters.coins.maxx: Unknown key. Did you mean max?",
        "line 6, cards.bake.text: “coims” is no name in this sheet. Did you mean coins?",
        "line 8, cards.bake.cuont: Nothing reads this field. Did you mean count?",
        "line 12, steps.turn.2.draw: “dekc” is no pile. Did you mean deck?",
        "line 14, steps.turn.3.first.1.if: “hrad” is no word for level. Did you mean hard?",
        "line 15, steps.turn.3.first.2.sya: Unknown key. Did you mean say?",
        "line 16, steps.turn.3.first.3.if: “hard” is no name. As a word, it goes in single quotes: 'hard'.",
        "line 16, steps.turn.3.first.3.add.coin: “coin” is no counter. Did you mean coins?",
    ]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "nothing to play"),
        ('turn = "Go."', "go under a line that reads [steps]"),
        ('steps.trun = "Go."', "Did you mean turn?"),
        ('steps.turn = { if = "round = 2", say = "A" }', "To compare, write =="),
        ('steps.turn = { if = "yes && no", say = "A" }', "as words"),
        ('steps.turn = "Take {2"', "has no partner"),
        ('steps.turn = { draw = "deck", roll = 6 }', "cannot have draw and roll"),
        ('steps.turn = { say = "A", to = "deck" }', "goes with draw or move"),
        ('steps.turn = { end = "rond" }', "Did you mean round?"),
        ('counters.round = 1\nsteps.turn = "A"', "a built-in name already"),
        ('counters.in = 1\nsteps.turn = "A"', "cannot be used in a formula"),
        ('cards = { A = "x", a = "y" }', "the same name"),
        (
            'options.level = ["a", "b"]\ntables.t.a = 1\nsteps.turn = "{t[level]}"',
            "line 3, tables.t: This table has no row",
        ),
        ("format = 2", "Upgrade the bot"),
        ("cards = { a.count = 300, b.count = 300 }", "at most 500 cards"),
        (f"# {'x' * 100_000}", "at most 100 kB"),
        (f"steps.turn = [{'1,' * 1001}]", "at most 1,000 steps"),
        (f"tables.t = [{'1,' * 10_001}]", "at most 10,000 values"),
        (f'steps.turn = "{{{"(" * 9}1{")" * 9}}}"', "at most 8 brackets"),
        (f'steps.turn = "{{{"-" * 200}1}}"', "too many parts"),
        (f"steps.turn = {'{ do = ' * 25}1{' }' * 25}", "nests deeper"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named(text, problem):
    assert problem in "".join(problems(text))


@pytest.mark.parametrize(
    "formula",
    [
        "9 ** 9",
        "1 << 9",
        "open('f')",
        "'a'.upper()",
        "[x for x in deck]",
        "lambda: 1",
        "f'a'",
        "1.5",
        "1) + (2; 3",
        "(x := 1)",
    ],
)
def test_a_formula_has_only_what_the_manual_lists(formula):
    assert problems(f'steps.turn = {{ if = "{formula}", say = "A" }}')


@pytest.mark.parametrize("formula", ["'a'.__class__", "'a' * 999", "'%9s' % 1", "999999 * 999999", "1 / 0", "round[1]"])
def test_a_formula_reaches_nothing_of_python_and_builds_nothing_large(formula):
    with pytest.raises(Stuck, match=r"line 2, steps.turn.1"):
        Sitting(f'steps.turn = {{ if = "{formula}", say = "A" }}').next()


@pytest.mark.parametrize(
    "loop",
    [
        'steps.turn = { while = "yes", add.x = 1 }',
        'steps.turn = { run = "turn" }',
        'steps.turn = [{ repeat = 900, add.x = 1 }, { ask = "Still there?" }]',
        "steps.turn = { again = true }",
        'steps.turn = { draw = "deck", redraw = true }',
        'steps.turn = { repeat = 999, say = "Go." }',
        'steps.turn = { roll = 6, reroll = "yes" }',
        'steps.turn = "{f}"\nformulas.f = "f + f"',
        'steps.turn = "{t[1]}"\ntables.t = ["{t[1]}{t[1]}"]',
        'steps.turn = { draw = "deck", do = { draw = "deck" } }\npiles.deck.when_empty.draw = "deck"',
    ],
)
def test_a_loop_stops_with_its_step_and_loses_nothing(loop):
    game = Sitting(f'cards.a = "A."\ncounters.x = 0\n{loop}')
    before = GAME.saves.dump(game.state)
    with pytest.raises(Stuck, match=r"Bot stops at line [45], (steps.turn|piles.deck)"):
        game.next()
    assert GAME.saves.dump(game.state) == before


def test_however_it_was_saved_it_plays_the_same():
    source = SHEETS["The Ferryman"].source
    recased = source.replace("[steps]", "[Steps]").replace("draw =", "DRAW =").replace('"oars >= 2"', '"Oars >= 2"')
    saved = (source.encode(), source.replace("\n", "\r\n").encode("utf-8-sig"), recased.encode())
    logs = [Sitting(read_sheet(content)).next("yes").next("yes").log for content in saved]
    assert logs[0] == logs[1] == logs[2]
    with pytest.raises(api.Refused, match="UTF-8"):
        read_sheet(source.encode("utf-16"))


def test_a_trial_finds_dead_ends_endless_games_and_cards_that_never_come_up():
    sheet = 'options.level = ["a", "b"]\ncards = { a = "A.", b.if = "no" }\n'
    assert try_out(read(sheet), 3).unseen == ["b"]
    found = try_out(read(sheet + """steps.turn = { while = "level == 'b'", why = "Again." }"""), 9).dead_ends
    assert "with level b" in found["line 4, steps.turn.1"]
    assert "not over after" in try_out(read('rounds.count = 1\nsteps.turn = "Go."'), 1).dead_ends["the end"]


def test_the_published_schema_is_current():
    """To renew it: automa sheet schema > docs/reference/sheet.schema.json"""
    assert json.loads((ROOT / "docs/reference/sheet.schema.json").read_text(encoding="utf-8")) == json_schema()


@pytest.mark.parametrize("name", SHEETS)
def test_a_shipped_sheet_is_sound_and_fits_the_schema(name):
    trial = try_out(SHEETS[name], 4)
    assert (trial.finished, trial.dead_ends) == (4, {})
    jsonschema_rs.validate(json_schema(), tomllib.loads(SHEETS[name].text))


def test_the_schema_refuses_a_misspelt_key():
    with pytest.raises(jsonschema_rs.ValidationError):
        jsonschema_rs.validate(json_schema(), {"name": "Bot", "steps": {"turn": [{"sya": "Go."}]}})
