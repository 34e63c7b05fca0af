"""This module defines `automa decide`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.files import read_file
from engine.core import positions
from engine.core.errors import Refused
from engine.core.telling import transcript
from engine.core.words import listed
from engine.games import find_game


def decide(
    files: Annotated[list[Path], typer.Argument(help="Position files.")],
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object per file, on a line each.")] = False,
) -> None:
    """Show what the automa does in a position, and why."""
    failed = False
    for path in files:
        try:
            position = positions.read_position(read_file(path), find_game)
            decision = positions.decide(position)
        except Refused as error:
            failed = True
            typer.echo(json.dumps({"error": str(error)}) if as_json else f"{path}: {error}", err=not as_json)
            continue
        if as_json:
            typer.echo(json.dumps(decision.as_json()))
            continue
        lines = [f"{path}: {position.about}", *transcript(decision.events, why=True)]
        lines += [f"It stops at a tie: {listed(decision.tie, 'or')}."] * bool(decision.tie)
        typer.echo("\n".join([*lines, ""]))
    raise typer.Exit(2 if failed else 0)
