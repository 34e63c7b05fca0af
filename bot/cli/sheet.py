"""This module defines `automa sheet`."""

import json
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.files import bundle_at, fail, writing_files
from engine.core.words import plural
from engine.sheets.checking.check import check as check_sheet
from engine.sheets.reading.source import json_schema

app = typer.Typer(help="Write an automa as one TOML file.", no_args_is_help=True)
File = Annotated[Path, typer.Argument(metavar="FILE")]


@app.command()
def new(file: File) -> None:
    """Write a commented starter."""
    with writing_files(), file.open("xb") as out:
        out.write((files("engine.sheets") / "starter.toml").read_bytes())
    typer.echo(f"Wrote {file}. Edit it, and then run: automa sheet check {file}")


@app.command()
def check(
    file: File,
    games: Annotated[int, typer.Option(min=1, max=100_000, help="How many to play on random answers.")] = 50,
) -> None:
    """List every problem of a sheet (a file, a folder or a zip), run its examples, and play it to find dead ends."""
    sheet = bundle_at(file).sheet
    found = check_sheet(sheet, games)
    for warning in found.warnings:
        typer.echo(f"{file}: warning: {warning}")
    if problems := found.failed + found.dead_ends:
        fail("\n".join(f"{file}: {problem}" for problem in problems))
    verdict = plural(len(found.warnings), "warning") if found.warnings else "no problems"
    cards = plural(sum(card.count for card in sheet.written.cards.values()), "card")
    examples = f"{plural(found.examples, 'example')} passed; " * bool(found.examples)
    played = f"{plural(games, 'game')} played to the end"
    typer.echo(f"{sheet.name}, version {sheet.version}: {verdict}. {cards}; {examples}{played}.")


@app.command()
def schema() -> None:
    """Print the JSON Schema, for an editor to check a sheet as it is typed."""
    typer.echo(json.dumps(json_schema(), indent=1))
