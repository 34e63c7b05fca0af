"""A practice game and a box game played side by side, to show that they are one automa and to count the questions."""

from collections import Counter

from msgspec import Struct, field

from engine.core.events import Event
from engine.core.packs import PRACTICE, Pack
from engine.core.questions import Answers, Question
from engine.core.random import Random
from engine.core.settings import Variant
from engine.last_light.game import GAME
from engine.last_light.model.state import LastLight
from engine.last_light.players import stand_in
from tests.support.scripted.table import ScriptedTable


class DivergenceError(Exception):
    """The box game decided something that the practice game did not."""


class AutomaTurn(Struct):
    """One automa's round, from its reveal to its last shot."""

    card: str = ""
    asked: Counter[str] = field(default_factory=Counter)
    """Form fields by topic."""


def play_twins(
    pack: Pack, seed: int, seats: int = 4, variant: Variant | None = None, **options: object
) -> list[AutomaTurn]:
    """Play both games to the end, comparing them after every step. The turns returned are the box game's."""
    options |= {"humans": 0, "automas": seats, "detail": "full"}
    practice = GAME.new(GAME.packs[PRACTICE], seed, options)
    box = GAME.new(pack, seed, options)
    practice.variant = box.variant = variant
    table = ScriptedTable(seed, seats)
    turns: dict[tuple[int, str], AutomaTurn] = {}

    def answer(question: Question) -> Answers:
        if box.round:
            counts = turns.setdefault((box.round, box_turn.acting or box.first), AutomaTurn())
            counts.asked[question.topic] += len(question.fields)
        table.flip_planets(box, command.seat)
        return table.answer(box, question)

    while not practice.winners:
        command = GAME.follow_up(practice) or stand_in.act(practice, Random(seed))
        turn, box_turn = GAME.turn_type(practice), GAME.turn_type(box, answerer=answer)
        GAME.run(turn, command)
        GAME.run(box_turn, command)
        table.flip_planets(box, command.seat)
        for one, other in zip(decisions(practice, turn.events), decisions(box, box_turn.events), strict=True):
            if one != other:
                raise DivergenceError(f"Seed {seed}, round {practice.round}, {command}:\n{one}\n{other}")
        for seat in box.seats:
            if box.round:
                counts = turns.setdefault((box.round, seat.id), AutomaTurn())
                counts.card = seat.card or counts.card
    return list(turns.values())


def decisions(state: LastLight, events: list[Event]) -> list[object]:
    """Return every move with its reason, and all that the seats hold."""
    moves = [(one.rule, str(one.text)) for one in events if one.kind == "do" and one.rule.startswith(("MOV", "RES-7"))]
    seats = [repr(seat) for seat in state.fleets]
    return [moves, *seats, state.round, state.rotations, state.first, state.winners]
