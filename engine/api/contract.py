"""This module checks what every registered game promises, over whole seeded games.

class TestMyGame(Contract):
    setting = Setting.usual(GAME)
"""

import atexit
import json
import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import product
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from engine.core.decisions import reasons
from engine.core.errors import Refused
from engine.core.events import Event
from engine.core.game import AnyGame, Ask, Done
from engine.core.orders import CardOrder, Details, Move
from engine.core.positions import Position, decide, read_position, write_position
from engine.core.prompts import Prompt
from engine.core.questions import MAX_FIELDS, Answers, Choice, Question, Several
from engine.core.random import Random
from engine.core.state import PICK, Command, State
from engine.games import find_game
from engine.simulation.play import advance, commands, play, run
from engine.simulation.setting import Setting
from engine.simulation.tables import open_table

__all__ = ["Contract", "Setting"]

_ELSEWHERE = """
import pickle, sys
from engine.simulation.play import play
while sys.stdin.buffer.peek():
    print(play(pickle.load(sys.stdin.buffer), 1).digest.hex(), flush=True)
"""


@cache
def _other_process() -> subprocess.Popen[bytes]:
    """It hashes differently from this one. Starting it takes longer than a game, so one serves all settings."""
    process = subprocess.Popen(
        [sys.executable, "-c", _ELSEWHERE],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONHASHSEED": "1", "PYTHONPATH": os.pathsep.join(sys.path)},
    )
    atexit.register(process.kill)
    return process


def _digest_elsewhere(setting: Setting) -> str:
    process = _other_process()
    assert process.stdin
    assert process.stdout
    process.stdin.write(pickle.dumps(setting))
    process.stdin.flush()
    return process.stdout.readline().decode().strip()


class Step(Struct):
    before: State
    command: Command
    answers: Answers
    events: list[Event]
    after: State


def _some(steps: Sequence[Step], count: int = 12) -> Sequence[Step]:
    return steps[:: max(1, len(steps) // count)]


class Asked(Struct):
    """An Asked is what one human seat is asked. A question belongs to a command, with the answers so far."""

    state: State
    seat: str
    asked: Prompt | Question
    command: Command | None = None
    answers: Answers = {}


def _filled_in(fields: Sequence[Choice | Several], place: int) -> Details:
    """Choose the option at this place in each list."""
    return {one.id: [id] if isinstance(one, Several) else id for one in fields for id in [one.options[place].id]}


class Contract:
    """This class holds tests for pytest to collect from a subclass."""

    setting: ClassVar[Setting]

    @property
    def game(self) -> AnyGame:
        return self.setting.game

    @classmethod
    @cache
    def steps(cls) -> list[Step]:
        """Return every step of one game, played in place, with copies of its states."""
        table, steps = open_table(cls.setting, 1), []
        before = table.game.saves.copy(table.state)
        for command in commands(table):
            turn = run(table, command, explain=True)
            steps.append(Step(before, command, turn.used, turn.events, before := table.game.saves.copy(table.state)))
        return steps

    def waits(self) -> list[State]:
        return [step.before for step in self.steps() if not self.game.follow_up(step.before)]

    def is_legal(self, state: State, command: Command) -> bool:
        try:
            self.game.step(state, command)
        except Refused:
            return False
        return True

    # Determinism

    def test_a_seed_gives_the_same_game_in_every_process(self) -> None:
        assert _digest_elsewhere(self.setting) == play(self.setting, 1).digest.hex()

    def test_explaining_changes_no_decision(self) -> None:
        assert self.game.saves.dump(advance(open_table(self.setting, 1)).state) == self.game.saves.dump(
            self.steps()[-1].after
        )

    def test_answering_one_question_at_a_time_comes_to_the_same(self) -> None:
        for step in _some([step for step in self.steps() if step.answers], 30):
            answers: Answers = {}
            while isinstance(result := self.game.step(step.before, step.command, answers), Ask):
                fields = result.question.fields
                assert 1 <= len(fields) <= MAX_FIELDS
                assert all(field.forced() is None and field.id not in answers for field in fields)
                answers = result.answers | {field.id: step.answers[field.id] for field in fields}
            assert self.game.saves.dump(result.state) == self.game.saves.dump(step.after)

    # Round trips

    def test_a_saved_game_plays_on_identically(self) -> None:
        for step in self.steps():
            result = self.game.step(step.before, step.command, json.loads(json.dumps(step.answers)))
            assert isinstance(result, Done)
            assert (self.game.saves.dump(result.state), result.events) == (
                self.game.saves.dump(step.after),
                step.events,
            )

    def test_a_recorded_position_holds_the_whole_state(self) -> None:
        game = self.game
        for step in _some(self.steps(), 6):
            text = write_position(Position(game, step.before, step.command, step.answers, "", {}), {})
            position = read_position(text.encode(), find_game)
            assert json.loads(game.saves.dump(position.state)) == json.loads(game.saves.dump(step.before))
            assert position.state.pack.values == step.before.pack.values
            assert decide(position).events == step.events
            assert json.loads(game.saves.dump(position.state)) == json.loads(game.saves.dump(step.after))

    # No dead end

    def test_games_end_with_a_winner_who_has_the_best_score(self) -> None:
        for number in range(1, 6):
            state = advance(open_table(self.setting, number)).state
            standing = self.game.standing(state)
            scores = {seat.id: seat.score for seat in standing.seats if seat.score is not None}
            assert standing.over
            assert (self.game.follow_up(state), self.game.prompts(state)) == (None, [])
            if len(scores) == len(standing.seats):
                assert max(scores[winner] for winner in standing.winners) == max(scores.values())

    def test_there_is_always_a_way_forward_and_it_fits_a_message(self) -> None:
        for state in self.waits():
            prompts = self.game.prompts(state)
            humans = {seat.id for seat in self.game.standing(state).seats if seat.human}
            assert any(prompt.offers or prompt.menus for prompt in prompts)
            assert len({prompt.id for prompt in prompts}) == len(prompts)
            for prompt in prompts:
                assert set(prompt.done) <= set(prompt.seats) <= humans
                assert len(prompt.menus) + (len(prompt.offers) + 4) // 5 <= 4
                assert all(0 < len(str(offer.label)) <= 80 for offer in prompt.offers)
                for menu in prompt.menus:
                    assert 1 <= menu.most <= len({option.label for option in menu.options}) == len(menu.options) <= 25
                    assert all(0 < len(str(option.label)) <= 100 for option in menu.options)

    def test_every_offer_is_legal_for_one_of_its_seats(self) -> None:
        for state in (waits := self.waits())[:: max(1, len(waits) // 12)]:
            for prompt in self.game.prompts(state):
                for command in prompt.commands():
                    assert any(self.is_legal(state, replace(command, seat=seat)) for seat in prompt.seats or [""])

    def test_an_unknown_command_or_option_is_refused(self) -> None:
        assert not any(self.is_legal(step.before, Command("no such command")) for step in _some(self.steps(), 3))
        refusal = ""
        try:
            self.game.new(self.setting.pack, 1, {**self.setting.options, "flavour": 1})
        except Refused as error:
            refusal = str(error)
        assert "flavour" in refusal

    # Deciding ahead

    @classmethod
    @cache
    def decisions(cls) -> list[Asked]:
        game, found = cls.setting.game, []
        for step in cls.steps():
            prompts = [] if game.follow_up(step.before) else game.prompts(step.before)
            found += [Asked(step.before, seat, prompt) for prompt in prompts for seat in prompt.waiting]
            result = game.step(step.before, step.command) if step.answers else None
            if isinstance(result, Ask) and result.question.seat:
                found.append(Asked(step.before, result.question.seat, result.question, step.command, result.answers))
        return found[:: max(1, len(found) // 60)]

    def make(self, decision: Asked, move: Move) -> Done[Any] | Ask:
        """A prompt takes a command for its seat, and a question takes answers that get past it."""
        if decision.command is None:
            assert isinstance(move, Command)
            assert move.seat == decision.seat
            return self.game.step(decision.state, move)
        assert not isinstance(move, Command)
        result = self.game.step(decision.state, decision.command, decision.answers | json.loads(json.dumps(move)))
        assert isinstance(result, Done) or result.question.id != decision.asked.id
        return result

    def ahead(self, state: State, seat: str) -> list[Choice | Several]:
        """Return every list from which the seat may choose ahead."""
        hooks = self.game.orders
        cards = tuple(hooks.cards(state, seat, []))
        names = dict.fromkeys(filter(None, [hooks.picked(state, seat)[1], *(card.id for card in cards)]))
        lists = [hooks.habits(state, seat), *(hooks.details(state, seat, name) for name in names)]
        lists.append([Choice("", "Cards", cards)] * bool(cards))
        for fields in lists:
            assert len({field.id for field in fields}) == len(fields)
        return [field for fields in lists for field in fields]

    def test_what_may_be_said_ahead_fits_a_list_and_needs_no_other_secret(self) -> None:
        for one in self.decisions():
            other = self.game.saves.copy(one.state)
            fields = self.ahead(other, one.seat)
            for field in fields:
                assert 1 <= len({option.id for option in field.options}) == len(field.options) <= 25
            assert self.game.saves.dump(other) == self.game.saves.dump(one.state)
            other.random = Random(99)
            assert self.ahead(other, one.seat) == fields
            self.game.change_secrets(other)
            if self.game.secrets(other, one.seat) == self.game.secrets(one.state, one.seat):
                assert self.ahead(other, one.seat) == fields

    def test_a_card_that_is_picked_can_be_queued_and_is_the_next_rounds(self) -> None:
        hooks = self.game.orders
        for one in (one for one in self.decisions() if isinstance(one.asked, Prompt)):
            assert isinstance(one.asked, Prompt)
            picks = [replace(command, seat=one.seat) for command in one.asked.commands() if command.name == PICK]
            cards = [card.id for card in hooks.cards(one.state, one.seat, [])]
            for command in (command for command in picks if cards and self.is_legal(one.state, command)):
                assert command.args["card"] in cards
                if isinstance(result := self.make(one, command), Done):
                    round, card = hooks.picked(result.state, one.seat)
                    assert round == hooks.picked(one.state, one.seat)[0] + 1
                    assert card in (command.args["card"], "")

    def test_an_order_is_carried_out_or_refused(self) -> None:
        hooks = self.game.orders
        for one, place in product(self.decisions(), (0, -1)):
            state = self.game.saves.copy(one.state)
            round, card = hooks.picked(state, one.seat)
            details = _filled_in(hooks.details(state, one.seat, card), place) if card else {}
            order = CardOrder(round, card, details, hooks.watch(state, one.seat))
            move = hooks.carry_out(state, one.seat, one.asked, order) if card else None
            assert self.game.saves.dump(state) == self.game.saves.dump(one.state)
            with suppress(Refused):
                result = self.make(one, move) if move else None
                assert not isinstance(result, Done) or self.game.saves.audit(result.state) == []

    def test_standing_answers_and_the_rules_give_legal_moves(self) -> None:
        """Nobody is there to be told of a refusal. With no table to ask, a game that stands in always has a move."""
        hooks = self.game.orders
        for one in self.decisions():
            state, asked = self.game.saves.copy(one.state), one.asked
            moves = [hooks.by_rules(state, one.seat, asked)]
            assert moves[0] or state.has_table or not hooks.stands_in
            for habits in ({}, *(_filled_in(hooks.habits(state, one.seat), place) for place in (0, -1))):
                moves.append(hooks.by_habit(state, one.seat, asked, habits))
                if isinstance(asked, Question):
                    moves.append(hooks.if_unanswered(state, one.seat, asked, habits))
            assert self.game.saves.dump(state) == self.game.saves.dump(one.state)
            for move in filter(None, moves):
                self.make(one, move)

    # Secrets and explanations

    def test_what_is_public_does_not_depend_on_any_secret(self) -> None:
        def public(state: State) -> tuple[Any, ...]:
            prompts = [prompt for prompt in self.game.prompts(state) if not prompt.secret]
            advice = [self.game.advice(state, prompt) for prompt in prompts]
            return self.game.view(state), self.game.standing(state), prompts, advice

        for step in self.steps()[:-1]:
            other = self.game.saves.copy(step.after)
            other.random = Random(99)
            self.game.change_secrets(other)
            assert public(other) == public(step.after)

    def test_every_rule_that_is_cited_can_be_looked_up(self) -> None:
        cited = {rule for step in self.steps() for rule, _ in reasons(step.events) if rule}
        assert cited
        assert cited <= {rule.id for rule in self.game.edition(self.setting.pack).rules}
