"""This module reads and writes the files named on the command line, and exits with a message."""

import re
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import NoReturn, TypeVar

import typer

from engine.core.errors import Malformed, Refused
from engine.core.files import MAX_BYTES
from engine.core.game import AnyGame
from engine.core.settings import Variant
from engine.core.variant_files import read_variant
from engine.core.words import spelt
from engine.games import GAMES, find_game, shipped_variants

T = TypeVar("T")
_SQLITE, _PNG = b"SQLite format 3\0", b"\x89PNG"
_TRANSCRIPT = re.compile(rb"[^\n]*, game \d+ of seed -?\d+: ")


def read_file(path: Path, limit: int = MAX_BYTES) -> bytes:
    """A file's bytes, up to one past the limit: enough for its parser to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Malformed(f"Cannot read the file: {error.strerror}.") from None


def read_with(read: Callable[[bytes], T], path: Path) -> T:
    """What a reader makes of a file. Each line of a refusal names the file."""
    try:
        return read(read_file(path))
    except Refused as error:
        raise Malformed("\n".join(f"{path}: {line}" for line in str(error).splitlines())) from None


def load_variant(path: Path) -> tuple[AnyGame, Variant]:
    """Returns the variant in a file, or else the one of that name that ships with a game."""
    shipped = {one.name: (game, one) for game in GAMES.listed() for one in shipped_variants(game)}
    if not path.exists() and (name := spelt(str(path), shipped)):
        return shipped[name]
    return read_with(partial(read_variant, find_game=find_game), path.expanduser())


def _start(path: Path) -> bytes:
    return read_file(path, 1000) if path.is_file() else b""


def is_beside_a_database(path: Path) -> bool:
    """Whether SQLite has a use for that name, now or when the database is next opened."""
    stem, _, ending = path.resolve().name.rpartition("-")
    return ending in ("wal", "shm", "journal") and _start(path.resolve().parent / stem).startswith(_SQLITE)


def must_not_be_a_database(path: Path) -> None:
    if _start(path).startswith(_SQLITE) or is_beside_a_database(path):
        fail(f"{path} is a database, or part of one. Choose another name.")


def must_be_replaceable(path: Path, *, picture: bool = False) -> None:
    """An output may take the place of an earlier one of its kind. Anything else there means a slip of the hand."""
    must_not_be_a_database(path)
    start, name = _start(path), path.resolve().name.lower()
    same_kind = start.startswith(_PNG) or name.endswith(".png") if picture else bool(_TRANSCRIPT.match(start))
    if start and not same_kind:
        fail(f"{path} exists, and is not an earlier {'picture' if picture else 'transcript'}. Choose another name.")


def write_beside(path: Path, content: bytes) -> None:
    """Write a file that people go on to edit. If another has its name, it gets a number."""
    for number in count(1):
        free = path.with_stem(f"{path.stem}-{number}") if number > 1 else path
        if not free.exists() or (free.is_file() and read_file(free, len(content)) == content):
            free.write_bytes(content)
            return


def fail(message: object, status: int = 2) -> NoReturn:
    typer.echo(str(message), err=True)
    raise typer.Exit(status)
