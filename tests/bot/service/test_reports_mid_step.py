"""Corrections at the open questions of a box game of Last Light. MID_STEP_SEEDS=20 tries more games."""

import os
from random import Random

import pytest

from bot.service.play import moves
from engine.core.errors import Refused
from engine.core.events import TOLD, visible
from engine.core.game import Ask
from engine.core.state import Command
from engine.core.telling import transcript
from engine.last_light.game import GAME
from tests.support.solo import Solo


def lines(events):
    return transcript(event for event in visible(events) if event.kind in TOLD)


def unfinished(match):
    return [event for asking in match.scene.asking for event in asking.ask.events]


def correction(state, random):
    """Another score, or a ship taken off the board or found somewhere else."""
    seat = random.choice([seat for seat in state.seats if seat.ships] or state.seats)
    kind = random.choice(["light", "ships", "move"] if seat.ships else ["light"])
    if kind == "light":
        return Command("fix_light", "red", {"seat": seat.id, "light": str(random.randrange(8))})
    ship = random.choice(seat.ships)
    if kind == "ships":
        return Command("fix_ships", "red", {"seat": seat.id, "sector": ship.sector, "ships": "none"})
    given = {"seat": seat.id, "origin": ship.sector, "destination": seat.home, "ships": ship.size}
    return Command("fix_move", "red", given)


def facts(state):
    return [(seat.light, sorted((ship.sector, ship.size) for ship in seat.ships)) for seat in state.seats]


@pytest.mark.parametrize("seed", range(int(os.environ.get("MID_STEP_SEEDS", "1"))))
async def test_a_correction_holds_and_changes_nothing_that_was_shown(db, seed):
    solo, random, made = await Solo(db, 1, seed).new("last-light", "box"), Random(seed), 0
    for _ in range(120):
        match = solo.match
        if solo.over:
            break
        shown, state = lines(unfinished(match)), match.scene.shown_state
        corrects = match.standing.round and match.scene.asking and random.random() < 0.3
        if corrects:
            command = correction(state, random)
            try:
                wanted = GAME.step(state, command)
            except Refused:
                continue
            if isinstance(wanted, Ask):
                continue
            outcome = await moves.send(db, solo.actor, GAME.id, command, "corrected")
            made += 1
        else:
            outcome = await solo.decide()
        solo.match = after = outcome.match
        assert after.scene.notes == []
        told = "\n".join(lines(outcome.fresh + unfinished(after)))
        assert "\n".join(shown) in told
        if corrects and after.calls[0].what.id == match.calls[0].what.id and after.scene.asking:
            assert (
                facts(after.scene.shown_state) == facts(wanted.state) or len(lines(unfinished(after))) > len(shown) + 1
            )
        assert not after.standing.round or GAME.saves.audit(after.scene.state) == []
    assert made > 5


async def test_a_correction_of_light_reaches_the_default_of_an_open_form(db):
    solo = await Solo(db, 1, 1).new("last-light", "box")
    while not (solo.match.scene.asking and solo.match.calls[0].what.fields[-1].id == "light"):
        assert not solo.over
        await solo.play(1)
    match = (await moves.send(db, solo.actor, GAME.id, Command("fix_light", args={"light": "11"}), "")).match
    assert match.calls[0].what.fields[-1].default == 11


async def test_light_corrected_at_a_question_of_ones_own_report_stands(db):
    solo = await Solo(db, 1, 1).new("last-light", "box")
    while not any("light" in one.answers for one in solo.match.scene.pending):
        assert not solo.over
        await solo.play(1)
    solo.match = (await moves.send(db, solo.actor, GAME.id, Command("fix_light", args={"light": "11"}), "")).match
    while any(not one.automatic for one in solo.match.scene.pending):
        await solo.play(1)
    assert solo.match.scene.state.seat("red").light >= 11
