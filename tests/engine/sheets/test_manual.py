import re
from pathlib import Path

import pytest
from pydantic import BaseModel

from engine.sheets.checking.check import check
from engine.sheets.checking.trial import try_out
from engine.sheets.formulas import BUILT_IN, FUNCTIONS
from engine.sheets.game import GAME, sheets_in
from engine.sheets.model import example, step
from engine.sheets.model import written as model
from engine.sheets.reading.bundle import read_bundle
from engine.sheets.reading.source import read_sheet
from tests.support.sheet_files import BEEKEEPER, files_of, zip_of
from tests.support.sheets import Sitting

DOCS = Path(__file__).parents[3] / "docs"
MANUAL = (DOCS / "reference" / "sheet-format.md").read_text(encoding="utf-8")
WRITTEN = {text.split('"')[1]: text for text in re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)}
EXAMPLES = sheets_in("examples")


@pytest.mark.parametrize("name", WRITTEN)
def test_every_example_plays_to_its_end_with_all_its_cards(name):
    trial = try_out(read_sheet(WRITTEN[name].encode()), 8)
    assert (trial.finished, trial.dead_ends, trial.unseen) == (8, {}, [])


def test_the_tutorial_is_a_sound_sheet_after_each_of_its_parts():
    page = (DOCS / "design" / "sheets.md").read_text(encoding="utf-8")
    parts = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    rows = [row.replace("|", ";") for row in re.search(r"\| name .*?\n\n", page, re.DOTALL)[0].splitlines()]
    files = files_of(BEEKEEPER) | {"cards.csv": "\n".join(row for row in rows if "---" not in row)}
    for count in range(1, len(parts) + 1):
        found = check(read_bundle(zip_of(files | {"sheet.toml": "\n".join(parts[:count])})).sheet, 2)
        assert (found.failed, found.dead_ends) == ([], [])
    assert (found.examples, ["no translation into de" in one for one in found.warnings]) == (1, [True])


def test_the_reference_has_every_key_name_and_function():
    named = vars(model) | vars(step) | vars(example)
    parts = [one for one in named.values() if isinstance(one, type) and issubclass(one, BaseModel)]
    keys = {field.alias or name for part in parts for name, field in part.model_fields.items()}
    documented = set(re.findall(r"`(\w+)(?:`|\(| =)", MANUAL))
    assert {*keys, *BUILT_IN, *FUNCTIONS} - documented == set()


@pytest.mark.parametrize(("level", "storms"), [("calm", 1), ("wild", 3)])
def test_the_lamplighter_has_its_storms_gains_a_card_and_lets_the_first_to_pass_start(level, storms):
    game = Sitting(EXAMPLES["The Lamplighter"], level)
    assert (game.pile("deck").count("gust"), len(game.pile("deck"))) == (storms, 6 + storms)
    while not game.state.passed:
        street = game.sheet.fields[(game.pile("discard") or game.pile("deck")[::-1])[0]]["street"]
        assert all(street in line for line in game.next().said if "lamp" in line)
    game.press("I pass")
    assert (game.pile("deck").count("torch"), len(game.pile("deck")), game.state.lap[0]) == (1, 7 + storms, "automa1")


def test_the_blocked_ferryman_takes_coins_and_stops_at_his_second_empty_deck():
    game = Sitting(EXAMPLES["The Ferryman"])
    for _ in range(7 + 6):
        game.next(lambda _: "no")
    assert (game.pile("box"), game.value("oars"), game.value("fares")) == (["flood"], 4, 0)
    scores = game.next(0).state.scores
    assert scores["automa1"] == game.value("coins") // 2 > 20


def test_the_truffle_pig_laps_its_track_and_is_scored_by_a_form():
    game = Sitting(EXAMPLES["The Truffle Pig"], "Greedy")
    while game.offers:
        game.next(lambda _: [2, 3])
    assert sum("passes the gate" in line for line in game.log) == 12 * 2 // 6
    assert GAME.standing(game.state).seats[0].score == 11
