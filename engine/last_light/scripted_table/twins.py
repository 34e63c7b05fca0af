"""A practice game and a box game played side by side, to show that they are one automa and to count the questions."""

import re
from collections import Counter

from msgspec import Struct, field
from msgspec.structs import replace

from engine.core.events import Event
from engine.core.packs import PRACTICE, Pack
from engine.core.questions import Answers, Question
from engine.core.random import Random
from engine.core.settings import Variant
from engine.last_light.game import GAME
from engine.last_light.model.state import LastLight, Seat
from engine.last_light.players import stand_in
from engine.last_light.scripted_table.table import ScriptedTable


class DivergenceError(Exception):
    """The box game decided something that the practice game did not."""


class AutomaTurn(Struct):
    """One automa's round, from its reveal to its last shot."""

    card: str = ""
    asked: Counter[str] = field(default_factory=Counter)
    """Form fields by topic."""
    geometry: Counter[str] = field(default_factory=Counter)
    """Those about geometry, by kind."""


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
            if question.topic == "geometry":
                counts.geometry[question.about["ask"]] += len(question.fields)
        table.flip_planets(box, command.seat)
        return table.answer(box, question)

    while not practice.winners:
        command = GAME.follow_up(practice) or stand_in.act(practice, Random(seed))
        turn, box_turn = GAME.turn_type(practice, explain=False), GAME.turn_type(box, answerer=answer)
        GAME.run(turn, command)
        GAME.run(box_turn, command)
        table.flip_planets(box, command.seat)
        for one, other in zip(
            decisions(practice, turn.events, table), decisions(box, box_turn.events, table), strict=True
        ):
            if one != other:
                raise DivergenceError(f"Seed {seed}, round {practice.round}, {command}:\n{one}\n{other}")
        for seat in box.seats:
            if box.round:
                counts = turns.setdefault((box.round, seat.id), AutomaTurn())
                counts.card = seat.card or counts.card
    return list(turns.values())


def decisions(state: LastLight, events: list[Event], table: ScriptedTable) -> list[object]:
    """Every move with its reason, and all that the seats hold, in the map's names."""
    name = table.ruler.on_the_map

    def told(event: Event) -> tuple[str, str]:
        return event.rule, re.sub(r"(Inner|Outer) near Planet \d+", lambda words: name(words[0]), str(event.text))

    def held(seat: Seat) -> Seat:
        ships = [replace(ship, sector=name(ship.sector)) for ship in seat.ships]
        came_from = {name(ship.sector): seat.came_from.get(ship.sector, []) for ship in seat.ships}
        return replace(seat, ships=ships, came_from=came_from)

    moves = [told(event) for event in events if event.kind == "do" and event.rule.startswith(("MOV", "RES-7"))]
    seats = [repr(held(seat)) for seat in [*state.seats, state.lumos] if seat]
    return [moves, *seats, state.round, state.rotations, state.first, state.winners]
