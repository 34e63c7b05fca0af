"""Reading the files named on the command line, and leaving with a message."""

from pathlib import Path
from typing import NoReturn

import typer

from engine.core.errors import Malformed
from engine.core.files import MAX_BYTES


def read_file(path: Path, limit: int = MAX_BYTES) -> bytes:
    """A file's bytes, up to one past the limit: enough for its parser to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Malformed(f"Cannot read the file: {error.strerror}.") from None


def fail(message: object, status: int = 2) -> NoReturn:
    typer.echo(str(message), err=True)
    raise typer.Exit(status)
