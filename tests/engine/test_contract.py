"""What every registered game promises, checked over whole seeded games."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from functools import cache

import pytest
from msgspec.structs import replace

from engine.core.errors import Refused
from engine.core.events import reasons
from engine.core.game import Ask
from engine.core.positions import Position, decide, read_position, write_position
from engine.core.questions import MAX_FIELDS
from engine.core.random import Random
from engine.core.state import Command
from engine.games import GAMES, find_game
from engine.simulation.play import advance, commands, run
from engine.simulation.setting import Setting
from engine.simulation.tables import open_table
from tests.support.secrets import WITH_OTHER_SECRETS

OTHER_TABLES = {
    "drillers": ["shop=yes deck=table ties=table difficulty=4"],
    "last-light": ["seats=random,hard", "seats=greedy,random,easy team=yes ties=table"],
}
CASES = [f"{id} {changes}".strip() for id in GAMES for changes in ["", *OTHER_TABLES.get(id, [])]]


@dataclass
class Step:
    before: object
    command: Command
    answers: dict
    events: list
    after: object


def setting_of(case):
    id, *changes = case.split()
    setting = Setting.usual(GAMES[id], seed=1)
    for change in changes:
        setting = setting.changed(*change.split("="))
    return setting


@cache
def played(case):
    """Every step of one game, played in place, with copies of its states."""
    table = open_table(setting_of(case), 1)
    game, steps = table.game, []
    before = game.load(game.dump(table.state), table.state.pack)
    for command in commands(table):
        turn = run(table, command, explain=True)
        steps.append(Step(before, command, turn.used, turn.events, game.load(game.dump(table.state), table.state.pack)))
        before = steps[-1].after
    return steps


@pytest.fixture(params=CASES)
def case(request):
    return request.param


@pytest.fixture
def game(case):
    return setting_of(case).game


@pytest.fixture
def steps(case):
    return played(case)


def some(steps, count=12):
    return steps[:: max(1, len(steps) // count)]


def test_games_end_with_a_winner_who_has_the_best_score(case, game):
    for number in range(1, 6):
        state = advance(open_table(setting_of(case), number)).state
        standing = game.standing(state)
        scores = {seat.id: seat.score for seat in standing.seats}
        assert standing.over
        assert max(scores[winner] for winner in standing.winners) == max(scores.values())
        assert (game.follow_up(state), game.prompts(state)) == (None, [])


def test_a_saved_game_plays_on_identically(game, steps):
    for step in steps:
        result = game.step(step.before, step.command, json.loads(json.dumps(step.answers)))
        assert not isinstance(result, Ask)
        assert (game.dump(result.state), result.events) == (game.dump(step.after), step.events)


def test_answering_one_question_at_a_time_comes_to_the_same(game, steps):
    for step in some([step for step in steps if step.answers], 30):
        answers = {}
        while isinstance(result := game.step(step.before, step.command, answers), Ask):
            fields = result.question.fields
            assert 1 <= len(fields) <= MAX_FIELDS
            assert all(field.forced() is None and field.id not in answers for field in fields)
            answers = result.answers | {field.id: step.answers[field.id] for field in fields}
        assert game.dump(result.state) == game.dump(step.after)


def test_a_recorded_position_holds_the_whole_state(game, steps):
    for step in some(steps, 6):
        text = write_position(Position(game, step.before, step.command, step.answers, "", {}), {})
        position = read_position(text.encode(), find_game)
        assert json.loads(game.dump(position.state)) == json.loads(game.dump(step.before))
        assert position.state.pack.values == step.before.pack.values
        assert decide(position).events == step.events
        assert json.loads(game.dump(position.state)) == json.loads(game.dump(step.after))


def test_there_is_always_a_way_forward_and_it_fits_a_message(game, steps):
    for step in steps:
        if game.follow_up(step.before):
            continue
        prompts = game.prompts(step.before)
        humans = {seat.id for seat in game.standing(step.before).seats if seat.human}
        assert any(prompt.offers or prompt.menus for prompt in prompts)
        assert len({prompt.id for prompt in prompts}) == len(prompts)
        for prompt in prompts:
            assert set(prompt.done) <= set(prompt.seats) <= humans
            assert len(prompt.menus) + (len(prompt.offers) + 4) // 5 <= 4
            assert all(0 < len(offer.label) <= 80 for offer in prompt.offers)
            for menu in prompt.menus:
                assert 1 <= menu.most <= len({option.label for option in menu.options}) == len(menu.options) <= 25
                assert all(0 < len(option.label) <= 100 for option in menu.options)


def test_every_offer_is_legal_for_one_of_its_seats(game, steps):
    def legal(state, command):
        try:
            return game.step(state, command)
        except Refused:
            return None

    for step in some([step for step in steps if not game.follow_up(step.before)]):
        for prompt in game.prompts(step.before):
            for command in prompt.commands():
                assert any(legal(step.before, replace(command, seat=seat)) for seat in prompt.seats or [""]), command


def test_an_unknown_command_is_refused(game, steps):
    for step in some(steps, 3):
        with pytest.raises(Refused):
            game.step(step.before, Command("no such command"))


def test_an_unknown_option_is_refused(game):
    with pytest.raises(Refused, match="flavour"):
        game.new(game.packs["practice"], 1, {"flavour": 1})


def test_explaining_changes_no_decision(case, game, steps):
    assert game.dump(advance(open_table(setting_of(case), 1)).state) == game.dump(steps[-1].after)


def test_what_is_public_does_not_depend_on_any_secret(game, steps):
    def public(state):
        return game.view(state), game.standing(state), [prompt for prompt in game.prompts(state) if not prompt.secret]

    for step in steps[:-1]:
        other = game.load(game.dump(step.after), step.after.pack)
        other.random = Random(99)
        WITH_OTHER_SECRETS[game.id](other)
        assert public(other) == public(step.after)


def test_every_rule_that_is_cited_can_be_looked_up(game, steps):
    cited = {rule for step in steps for rule, _ in reasons(step.events)}
    assert cited
    assert cited <= {rule.id for rule in game.rules}


@pytest.mark.parametrize("id", GAMES)
def test_a_seed_gives_the_same_games_in_every_process(id):
    def digest(hash_seed):
        command = [sys.executable, "-c", "from bot.cli import app; app()", "simulate", id, "--games=4", "--jobs=1"]
        output = subprocess.check_output([*command, "--json"], env=os.environ | {"PYTHONHASHSEED": hash_seed})
        return json.loads(output)["digest"]

    assert digest("1") == digest("2")
