"""Seeded whole games, checked after every step. tests/engine/test_contract.py checks reloading and digests."""

from collections import Counter

import pytest

from engine.core.random import Random
from engine.last_light import audit
from engine.last_light.board import board
from engine.last_light.game import GAME
from engine.last_light.model import values
from engine.last_light.model.pieces import CARDS, WINNING_LIGHT
from engine.last_light.players import stand_in

PACK = GAME.packs["practice"]
TECHS = Counter({name: PACK.get(values.TECH_COPIES, name) or 1 for name in PACK.names(values.TECH_KIND)})
TABLES = [(0, 4), (0, 3), (0, 2), (1, 3), (1, 1), (2, 2), (3, 0)]


def check_conserved(state):
    assert audit.problems(state) == []
    held = [name for seat in state.seats for name in (*seat.hand, *seat.drawn, *seat.techs)]
    assert Counter(held + state.tech_deck + state.tech_discard) == TECHS
    for seat in state.seats:
        assert sorted([*seat.deck, *seat.discard, *filter(None, [seat.card])]) == sorted(CARDS)
        assert seat.light >= 0


def check_legal(before, turn, command):
    """An automa's step, against the state that it began from."""
    state, seat = turn.state, before.seat(command.seat)
    now, task = state.seat(seat.id), command.args["task"]
    jumps = any(event.rule in ("RES-7", "EXP-2") for event in turn.events)
    moves = state.moves[len(before.moves) :] if before.moves_round == state.moves_round else state.moves
    for move in () if jumps else moves:
        assert task == "move"
        assert 0 < board.chart_of(before)[move.origin][move.destination] <= turn.speed(now, move.size)
    arrived = Counter((ship.size, ship.sector) for ship in now.ships) - Counter(
        (one.size, one.sector) for one in seat.ships
    )
    assert all(sector == seat.home or sector in {move.destination for move in moves} for _, sector in arrived)
    for planet in set(now.planets) - set(seat.planets):
        assert before.controller(planet) is None
        assert now.ships_at(planet)
        assert not any(rival.ships_at(planet) for rival in before.opponents(seat))
    if task != "attack":
        assert all(len(state.seat(rival.id).ships) == len(rival.ships) for rival in before.opponents(seat))
    if task in CARDS:
        assert seat.card == task


@pytest.mark.parametrize(("humans", "automas"), TABLES)
def test_pieces_are_conserved_actions_are_legal_and_the_game_ends(humans, automas):
    state, random = GAME.new(PACK, 0, {"humans": humans, "automas": automas}), Random(0)
    while not state.winners:
        assert state.round < 300
        command = GAME.follow_up(state) or stand_in.act(state, random)
        before = GAME.saves.load(GAME.saves.dump(state), PACK)
        turn = GAME.turn_type(state, answerer=lambda question: stand_in.answer(state, question, random))
        GAME.run(turn, command)
        if state.round:
            check_conserved(state)
            if command.seat and not state.seat(command.seat).human:
                check_legal(before, turn, command)
    assert max(seat.light for seat in state.seats) >= WINNING_LIGHT
