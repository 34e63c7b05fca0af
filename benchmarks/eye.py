"""How often moves by eye are the mapped engine's moves.

    python -m benchmarks.eye --games 20

Every automa Command of some practice games is played twice from the same position: on the map, and by a script that
has only the hints and the true board. On both sides a tie goes to the first name.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, NamedTuple

import typer

from engine.core.questions import Answers, Question, options_of
from engine.core.random import Random
from engine.last_light.board import empties
from engine.last_light.board.geometry import name_order
from engine.last_light.board.state import Space
from engine.last_light.game import GAME
from engine.last_light.model.state import LastLight, Seat
from engine.last_light.players import stand_in
from engine.last_light.rules.movement import fleet
from engine.last_light.rules.movement.eye import moves as by_eye
from engine.last_light.rules.turn import Turn
from engine.last_light.scripted_table.ruler import Ruler
from engine.last_light.scripted_table.table import ScriptedTable

Moves = Counter[tuple[str, str, str]]
"""Size, origin and destination."""


class Trial(NamedTuple):
    mapped: Moves
    by_eye: Moves
    asked: list[Question]
    ships: int


def commands(seed: int, difficulty: str = "normal") -> Iterator[tuple[LastLight, str]]:
    """The position before each automa's Command, in a game with one human who plays at random."""
    state, random = GAME.new(GAME.packs["practice"], seed, {"humans": 1, "difficulty": difficulty}), Random(seed)
    while not state.winners:
        command = GAME.follow_up(state) or stand_in.act(state, random)
        if command.args.get("task") == "move" and not state.seat(command.seat).human:
            yield state, command.seat
        GAME.run(
            GAME.turn_type(state, answerer=lambda asked: stand_in.answer(state, asked, random), explain=False), command
        )


def _without_the_map(real: LastLight, ruler: Ruler) -> LastLight:
    """The position as a game by eye knows it: planets, homes, the centre, and empty sectors that hold ships."""
    state = GAME.copy(real)
    empty = set(ruler.sectors.values())
    state.space = Space("eye")
    state.sectors = {name: sector for name, sector in state.sectors.items() if name not in empty}
    ships = [ship for seat in state.seats for ship in seat.ships]
    for name in dict.fromkeys(ship.sector for ship in ships if ship.sector in empty):
        option = ruler.point_out([one.id for one in empties.by_ring(state, tokens=True)], name)
        known_as = empties.add_by_ring(state, option)
        for ship in (ship for ship in ships if ship.sector == name):
            ship.sector = known_as
        for seat in (seat for seat in state.seats if name in seat.came_from):
            seat.came_from[known_as] = seat.came_from.pop(name)
    return state


def trial(real: LastLight, seat: str, ruler: Ruler) -> Trial:
    ruler.real, ruler.pointed_out = real, {}
    asked: list[Question] = []

    def answer(question: Question) -> Answers:
        if question.topic == "tie":
            names = [option.id for option in options_of(question.fields[0])]
            return {question.id: min(names, key=lambda name: name_order(ruler.on_the_map(name)))}
        asked.append(question)
        return ruler.answer(question)

    def play(state: LastLight, move_fleet: Callable[[Turn, Seat], None]) -> Moves:
        state.ties, ships = "table", state.seat(seat).ships
        origins = [ruler.on_the_map(ship.sector) for ship in ships]
        move_fleet(GAME.turn_type(state, answerer=answer, explain=False), state.seat(seat))
        return Counter((ship.size, at, ruler.on_the_map(ship.sector)) for ship, at in zip(ships, origins, strict=True))

    mapped = play(GAME.copy(real), fleet.move_fleet)
    return Trial(mapped, play(_without_the_map(real, ruler), by_eye.move_fleet), asked, len(real.seat(seat).ships))


def trials(seeds: Iterable[int], difficulty: str = "normal") -> Iterator[Trial]:
    for seed in seeds:
        ruler = ScriptedTable(seed).ruler
        for state, seat in commands(seed, difficulty):
            yield trial(state, seat, ruler)


def agreement(seeds: Iterable[int]) -> float:
    """The share of Commands in which following the hints leaves every ship where the map does."""
    agreed = [one.mapped == one.by_eye for one in trials(seeds)]
    return round(sum(agreed) / len(agreed), 3)


def main(games: Annotated[int, typer.Option(min=1)] = 20, difficulty: str = "normal") -> None:
    found = list(trials(range(games), difficulty))
    per_command = {
        "agreement": sum(one.mapped == one.by_eye for one in found),
        "ships": sum(one.ships for one in found),
        "answers": sum(len(one.asked) for one in found),
        "more_answers_than_ships": sum(len(one.asked) > one.ships for one in found),
    }
    typer.echo(json.dumps({"commands": len(found)} | {key: round(n / len(found), 3) for key, n in per_command.items()}))


if __name__ == "__main__":
    typer.run(main)
