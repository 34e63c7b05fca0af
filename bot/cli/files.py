"""This module reads and writes the files named on the command line, and exits with a message."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import NoReturn

import typer

from engine.core.errors import Malformed, Refused
from engine.core.files import MAX_BYTES
from engine.core.game import AnyGame
from engine.core.settings import Variant
from engine.core.variant_files import read_variant
from engine.core.words import spelt
from engine.games import GAMES, find_game, shipped_variants
from engine.sheets.reading.bundle import Bundle, load_bundle

_SQLITE, _PNG = b"SQLite format 3\0", b"\x89PNG"
_TRANSCRIPT = re.compile(rb"[^\n]*, game \d+ of seed -?\d+: ")


def read_file(path: Path, limit: int = MAX_BYTES) -> bytes:
    """Return a file's bytes up to one past the limit, which is enough for its parser to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Malformed(f"Cannot read the file: {error.strerror}.") from None


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put a file's name before each line of a refusal."""
    try:
        yield
    except Refused as error:
        raise Malformed("\n".join(f"{path}: {line}" for line in str(error).splitlines())) from None


@contextmanager
def writing_files() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.filename is None:
            raise
        fail(f"Cannot write {error.filename}: {error.strerror}.")


def bundle_at(path: Path) -> Bundle:
    with naming(path):
        return load_bundle(path)


def load_variant(path: Path) -> tuple[AnyGame, Variant]:
    """Return the variant in a file, or else the one of that name that ships with a game."""
    shipped = {one.name: (game, one) for game in GAMES.listed() for one in shipped_variants(game)}
    if not path.exists() and (name := spelt(str(path), shipped)):
        return shipped[name]
    with naming(path):
        return read_variant(read_file(path.expanduser()), find_game)


def _start(path: Path) -> bytes:
    return read_file(path, 1000) if path.is_file() else b""


def is_beside_a_database(path: Path) -> bool:
    """Return whether SQLite has a use for that name, now or when the database is next opened."""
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
