"""`automa backup` and `automa restore`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.files import fail, is_beside_a_database
from engine.core.errors import Refused

DatabaseOption = Annotated[Path | None, typer.Option(help="The bot's database. Default: AUTOMA_DATABASE.")]


def database_path(given: Path | None) -> Path:
    from bot.settings import load_settings

    try:
        return given or load_settings().automa_database
    except Refused as error:
        fail(error)


def backup(
    file: Annotated[Path, typer.Argument(help="The copy to write.")],
    database: DatabaseOption = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Copy the database safely, even while the bot runs."""
    from bot.store import backups

    source = database_path(database)
    if file.resolve() in [
        backups.beside(source.resolve(), ending) for ending in (*backups.ENDINGS, ".lock", ".wiping")
    ]:
        fail(f"{file} is part of the live database. Choose another name.")
    if is_beside_a_database(file):
        fail(f"{file} is part of a database. Choose another name.")
    if file.is_dir():
        fail(f"{file} is a folder. Name a file, such as {file / 'backup.db'}.")
    if file.exists() and not force:
        fail(f"{file} exists. Choose another name, or add --force to replace it.")
    try:
        backups.back_up(source, file)
    except backups.UnusableDatabase as error:
        fail(error)
    typer.echo(f"Copied {source} to {file} ({file.stat().st_size:,} bytes).")


def restore(file: Annotated[Path, typer.Argument(help="A backup.")], database: DatabaseOption = None) -> None:
    """Put a backup in the database's place. Stop the bot first."""
    from bot.store import backups

    target = database_path(database)
    try:
        kept = backups.restore(file, target)
    except backups.UnusableDatabase as error:
        fail(error)
    typer.echo(f"Restored {target} from {file}." + (f" The database that it replaces is in {kept}." if kept else ""))
