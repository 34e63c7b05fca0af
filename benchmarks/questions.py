"""Prove that a box game decides as the practice game does, and count what it asks: `python -m benchmarks.questions`."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean, median, quantiles
from typing import Annotated

import typer

from engine.last_light.scripted_table.table import learnt_pack
from engine.last_light.scripted_table.twins import AutomaTurn, play_twins

MAPLESS_MEAN, MAPPED_MEAN, COMMAND_MEDIAN = 2.5, 0.8, 6


def _turns(games: int, seats: int, jobs: int, *, mapped: bool) -> list[AutomaTurn]:
    with ProcessPoolExecutor(jobs) as pool:
        played = pool.map(partial(play_twins, learnt_pack(mapped=mapped), seats=seats), range(games), chunksize=10)
        return [turn for game in played for turn in game]


def _report(title: str, counts: list[Counter[str]]) -> list[int]:
    totals = [count.total() for count in counts]
    p95 = quantiles(totals, n=20, method="inclusive")[-1]
    figures = f"mean {mean(totals):.2f}, median {median(totals):g}, 95th percentile {p95:g}, most {max(totals)}"
    kinds = ", ".join(f"{kind} {total / len(counts):.2f}" for kind, total in sum(counts, Counter()).most_common())
    typer.echo(f"{title} ({len(counts):,} turns): {figures}\n    {kinds}")
    return totals


def main(
    games: Annotated[int, typer.Option(min=1)] = 200,
    seats: Annotated[int, typer.Option(min=2, max=4)] = 4,
    jobs: Annotated[int, typer.Option(min=1)] = 1,
) -> None:
    """Each form field counts as a question. A game that departs from its twin stops the run."""
    mapless, mapped = (_turns(games, seats, jobs, mapped=mapped) for mapped in (False, True))
    typer.echo(f"In {games} games of {seats} automas, with a map and without, every decision was the practice game's.")
    commands = [turn.geometry for turn in mapless if turn.card == "command"]
    met = [
        mean(_report("Questions per turn, no map", [turn.asked for turn in mapless])) <= MAPLESS_MEAN,
        mean(_report("Questions per turn, with a map", [turn.asked for turn in mapped])) <= MAPPED_MEAN,
        median(_report("Geometry questions per Command turn, no map", commands)) <= COMMAND_MEDIAN,
    ]
    typer.echo(f"{sum(met)} of {len(met)} targets met.")
    raise typer.Exit(not all(met))


if __name__ == "__main__":
    typer.run(main)
