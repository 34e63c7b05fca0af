"""`automa sheet`."""

import json
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.files import fail, read_file
from engine.core.errors import Malformed, Refused
from engine.core.words import listed, plural
from engine.sheets.reading import json_schema, read_sheet
from engine.sheets.sheet import Sheet
from engine.sheets.trial import try_out

app = typer.Typer(help="Write an automa as one TOML file.", no_args_is_help=True)
File = Annotated[Path, typer.Argument(metavar="FILE")]


def load_sheet(file: Path) -> Sheet:
    try:
        return read_sheet(read_file(file))
    except Refused as error:
        raise Malformed("\n".join(f"{file}: {line}" for line in str(error).splitlines())) from None


@app.command()
def new(file: File) -> None:
    """Write a commented starter."""
    try:
        with file.open("xb") as out:
            out.write((files("engine.sheets") / "starter.toml").read_bytes())
    except OSError as error:
        fail(f"Cannot write {file}: {error.strerror}.")
    typer.echo(f"Wrote {file}. Edit it, and then run: automa sheet check {file}")


@app.command()
def check(
    file: File,
    games: Annotated[int, typer.Option(min=1, max=100_000, help="How many to play on random answers.")] = 50,
) -> None:
    """List every problem with its line, and play some games to find dead ends and cards that never come up."""
    try:
        sheet = load_sheet(file)
    except Refused as error:
        fail(error)
    trial = try_out(sheet, games)
    if trial.dead_ends:
        fail("\n".join(f"{file}: {place}: {text}" for place, text in trial.dead_ends.items()))
    cards = plural(sum(card.count for card in sheet.written.cards.values()), "card")
    typer.echo(
        f"{sheet.name}, version {sheet.version}: no problems. {cards}; {plural(games, 'game')} played to the end."
    )
    if trial.unseen:
        unseen = (f"{sheet.cards[id].name} (line {sheet.lines.of(('cards', id))})" for id in trial.unseen)
        typer.echo(f"Never came up: {listed(unseen)}.")


@app.command()
def schema() -> None:
    """Print the JSON Schema, for an editor to check a sheet as it is typed."""
    typer.echo(json.dumps(json_schema(), indent=1))
