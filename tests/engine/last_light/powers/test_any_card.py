"""Games in which every tech, faction and token is a random mix of parts."""

from contextlib import suppress
from random import Random as Dice

import pytest

from engine.core.decisions import decisions
from engine.core.errors import Refused
from engine.core.events import blocks, visible
from engine.core.questions import Several, options_of
from engine.core.random import Random
from engine.core.telling import instructions
from engine.last_light.game import GAME
from engine.last_light.players import stand_in
from engine.last_light.rules.powers import at_table, panel
from tests.support import random_cards
from tests.support.scripted.table import ScriptedTable, learnt_pack

PRACTICE = GAME.packs["practice"]
ROUNDS = 10
THINGS = ["", "", "1 light", "2 grey, 1 small ship", "1 extractor", "1 tech", "-1 grey, +1 purple"]


def any_booking(question, dice):
    """Return what a table might enter in the panel. It tries again whenever it is refused."""
    while True:
        given = {}
        for field in question.fields:
            ids = [option.id for option in options_of(field)]
            if isinstance(field, Several):
                given[field.id] = dice.sample(ids, min(len(ids), dice.randint(field.least, 2)))
            else:
                given[field.id] = dice.choice(ids or ([0, 1, 2] if field.id.endswith("hits") else THINGS))
        with suppress(Refused):
            question.read(given)
            return given


def play(state, answer, seed):
    """Play some rounds. Every state must pass the audit, and every step must come out the same when it is run again."""
    random, dice = Random(seed), Dice(seed)

    def table(question):
        if question.topic in (at_table.TOPIC, panel.TOPIC):
            return any_booking(question, dice)
        return answer(turn.state, question, random)

    while state.round <= ROUNDS and not state.winners:
        command = GAME.follow_up(state) or stand_in.act(state, random)
        before, light = GAME.saves.copy(state), {seat.id: seat.light for seat in state.seats}
        GAME.run(turn := GAME.turn_type(state, answerer=table), command)
        assert not turn.happenings
        assert GAME.saves.audit(state) == []
        if turn.used:
            GAME.run(again := GAME.turn_type(before, turn.used, explain=False), command)
            assert GAME.saves.dump(again.state) == GAME.saves.dump(state)
        for block in blocks(visible(turn.events)):
            assert "{" not in "".join(instructions(block))
        if any(seat.light != light.get(seat.id, 0) for seat in state.seats):
            assert any("light" in str(one.text) for one in decisions(turn.events))
    return state


def play_practice(seed):
    values = random_cards.rewritten(PRACTICE, seed, wild=seed % 4 == 0, at_table=0.15 * (seed % 2))
    humans, difficulty = seed % 3, "expert" if seed % 5 == 0 else "normal"
    options = {"humans": humans, "automas": 2 + seed % 7 % 3 - humans, "difficulty": difficulty}
    return play(GAME.new(PRACTICE.with_values(values), seed, options), stand_in.answer, seed)


def play_box(seed):
    values = random_cards.rewritten(PRACTICE, seed, wild=seed % 4 == 0, at_table=0.15 * (seed % 2))
    mapped, table = seed % 3 == 0, ScriptedTable(seed)
    table.real.pack = table.real.pack.with_values(values)
    pack = learnt_pack(mapped=mapped).with_values({key: one for key, one in values.items() if "tokens." not in key})
    options = {
        "humans": 0,
        "automas": 4,
        "moves": "exact" if mapped else "eye",
        "dice": "table" if seed % 5 < 2 else "bot",
    }
    return play(GAME.new(pack, seed, options), lambda state, question, _: table.answer(state, question), seed)


@pytest.mark.parametrize("seed", range(12))
def test_a_practice_game_plays_any_card_for_automas_experts_and_humans(seed):
    assert play_practice(seed).round > 0


@pytest.mark.parametrize("seed", range(6))
def test_a_box_game_plays_any_card_with_a_map_and_without(seed):
    assert play_box(seed).round > 0
