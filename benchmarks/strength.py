"""This measures the expert's wins in each made-up box, its CPU time a turn, and its questions in a box game.

python -m benchmarks.strength --games 100
"""

import time
from collections import Counter
from statistics import quantiles

import typer

from benchmarks.boxes import HELD_OUT, TUNED_ON, setting_for
from engine.core.questions import Answers, Question
from engine.core.random import Random
from engine.last_light.game import GAME
from engine.last_light.players import stand_in
from engine.simulation.intervals import proportion
from engine.simulation.play import advance, commands, run
from engine.simulation.tables import open_table
from tests.support.scripted.table import ScriptedTable

SEED = 1
"""`benchmarks.tune` plays other seeds."""


def wins(box: str, seats: str, games: int) -> str:
    """Return the first player's wins."""
    setting = setting_for(box, seats, SEED)
    tables = (advance(open_table(setting, number)) for number in range(1, games + 1))
    won = sum(next(iter(table.players())) in table.state.winners for table in tables)
    return "{:.1%} ({:.1%} to {:.1%})".format(*proportion(won, games))


def milliseconds(games: int) -> float:
    """Return the 99th percentile of a turn with its explanations. Each turn is charged the reveal of all four seats."""
    turns = []
    for number in range(1, games + 1):
        table = open_table(setting_for("practice", "expert,expert,expert,expert", SEED), number)
        spent: Counter[tuple[int, str]] = Counter()
        for command in commands(table):
            start = time.process_time()
            run(table, command, explain=True)
            spent[table.state.round, command.seat] += time.process_time() - start
        turns += [1000 * (cpu + spent[round, ""]) for (round, seat), cpu in spent.items() if seat]
    return quantiles(turns, n=100)[-1]


def questions(difficulty: str, seed: int) -> tuple[int, int]:
    """Return the questions of a first game of four automas with an empty box pack, and its rounds."""
    state = GAME.new(GAME.packs["box"], seed, {"humans": 0, "difficulty": difficulty, "moves": "eye"})
    table, asked = ScriptedTable(seed), []

    def answer(question: Question) -> Answers:
        asked.append(question)
        return table.answer(state, question)

    while not state.winners:
        command = GAME.follow_up(state) or stand_in.act(state, Random(seed))
        GAME.run(GAME.turn_type(state, answerer=answer, explain=False), command)
    return len(asked), state.round


def main(games: int = 100) -> None:
    for box in TUNED_ON | HELD_OUT:
        rates = (wins(box, seats, games) for seats in ("greedy,expert,expert,expert", "expert,normal,normal,normal"))
        typer.echo(f"| `{box}` | {'yes' if box in TUNED_ON else 'no'} | {' | '.join(rates)} |")
    few = max(1, games // 10)
    typer.echo(f"CPU a turn, 99th percentile: {milliseconds(few):.1f} ms")
    for difficulty in ("normal", "expert"):
        asked, rounds = map(sum, zip(*(questions(difficulty, seed) for seed in range(few)), strict=True))
        typer.echo(f"Questions without a map, {difficulty}: {asked / few:.0f} a game, {asked / rounds:.1f} a round")


if __name__ == "__main__":
    typer.run(main)
