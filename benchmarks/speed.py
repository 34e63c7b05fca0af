"""`python -m benchmarks.speed` measures every figure of this folder's README."""

import asyncio
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks import growth, worst
from benchmarks.figures import HEAD, Figure, as_json
from benchmarks.load import load
from benchmarks.self_play import self_play
from benchmarks.throughput import throughput

MEASURES = {
    "throughput": throughput,
    "load": load,
    "stored": growth.stored_games,
    "long": growth.long_games,
    "disk": growth.disk,
    "worst": worst.worst_requests,
}
Part = StrEnum("Part", {name: name for name in [*MEASURES, "self-play"]})


def main(
    parts: Annotated[list[Part] | None, typer.Argument(help="What to measure. Default: everything.")] = None,
    catanatron: Annotated[Path | None, typer.Option(help="A Python that has catanatron 3.2.1.", exists=True)] = None,
    scale: Annotated[float, typer.Option(min=0.02, help="Below 1 for a short, rough run.")] = 1,
    json: Annotated[bool, typer.Option("--json", help="Print JSON. The table goes to standard error.")] = False,
) -> None:
    """Print the figures as a Markdown table. The exit status is 1 if any misses its target."""
    figures = []

    def report(figure: Figure) -> None:
        figures.append(figure)
        typer.echo(figure.row(), err=json)

    async def measure(part: str, folder: Path) -> None:
        async for figure in MEASURES[part](folder, scale):
            report(figure)

    typer.echo(HEAD, err=json)
    for part in parts or Part:
        if part in MEASURES:
            with TemporaryDirectory() as folder:
                asyncio.run(measure(part, Path(folder)))
        else:
            for figure in self_play(catanatron, scale):
                report(figure)
    if json:
        typer.echo(as_json(figures))
    raise typer.Exit(0 if all(figure.met for figure in figures) else 1)


if __name__ == "__main__":
    typer.run(main)
