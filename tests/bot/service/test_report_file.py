"""Over whole games: any automa turn freezes to a file that reproduces it, and any overruling can be played."""

import pytest

from bot.service.reports.logged_turns import turns_of
from bot.service.reports.report_file import freeze, recheck
from bot.store.log import LoggedStep, StepDetail
from bot.store.reports import Report
from engine.core.random import Random
from engine.core.turn import OVERRULE_PREFIX
from engine.games import GAMES
from tests.support.positions import faults
from tests.support.scripted.table import ScriptedTable

SETTINGS = [
    ("drillers", "practice", {"shop": True}),
    ("drillers", "box", {"deck": "table"}),
    ("last-light", "practice", {"ties": "table"}),
    ("last-light", "box", {"humans": 0}),
]


def steps(game, pack, options, seed):
    """(state before, step, state after) for the first rounds of a game."""
    state, random, stand_in = game.new(game.packs[pack], seed, options), Random(seed), game.stand_in
    box = ScriptedTable(seed) if (game.id, pack) == ("last-light", "box") else None

    def answer(question):
        return box.answer(state, question) if box else stand_in.answer(state, question, random)

    while (standing := game.standing(state)).round < 10 and not standing.over:
        command = game.follow_up(state) or stand_in.act(state, random)
        done = game.step(state, command, answerer=answer)
        yield state, LoggedStep(1, 0, 0, StepDetail(command, done.answers, done.events)), done.state
        state = done.state


@pytest.mark.parametrize(("game", "pack", "options"), SETTINGS)
def test_a_frozen_turn_replays_the_same_and_passes_as_a_test(game, pack, options):
    played = steps(GAMES[game], pack, options, seed=2)
    turns = [(before, one, after) for before, step, after in played for one in turns_of(step) if one.decided]
    assert len(turns) > 8
    for before, moment, after in turns[:: 1 + len(turns) // 8]:
        report = Report(1, 1, 1, 1, 0, 1, game, pack, 1, "1.0.0", "bad move", moment.title, "No.", [])
        content = freeze(report, moment, before, after)
        assert (recheck(content)[1].kind, faults(content)) == ("same", []), moment.title


@pytest.mark.parametrize(("game", "pack", "options"), SETTINGS)
def test_every_choice_takes_an_alternative(game, pack, options):
    random, tried = Random(2), 0
    for before, step, _ in steps(GAMES[game], pack, options, seed=2):
        for sieve in (sieve for moment in turns_of(step) for sieve in moment.choices):
            wanted = random.choice("", [option for option in sieve.options if option != sieve.chosen])
            answers = step.detail.answers | {OVERRULE_PREFIX + sieve.id: wanted}
            result = GAMES[game].step(before, step.detail.command, answers)
            again = next(event.sieve for event in result.events if event.sieve and event.sieve.id == sieve.id)
            assert (again.chosen, again.settled) == (wanted, "overruled")
            tried += 1
    assert tried > 8
