"""This module defines `automa backup`, `automa restore` and `automa split`."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.files import fail, is_beside_a_database
from bot.store import files

DatabaseOption = Annotated[Path | None, typer.Option(help="The bot's database. Default: AUTOMA_DATABASE.")]
SERVICE_FOLDER = Path("/var/lib/automa")
"""deploy/automa.service runs the bot here, with settings that a command in a shell does not get."""


def database_path(given: Path | None) -> Path:
    from bot.settings import load_settings

    path = given or load_settings().automa_database
    if not given and not path.is_absolute() and SERVICE_FOLDER.is_dir() and Path.cwd() != SERVICE_FOLDER.resolve():
        fail(
            f"This machine's bot runs in {SERVICE_FOLDER}, so {path.resolve()} may be left over from a trial. "
            f"Say which database you mean, such as --database {SERVICE_FOLDER / path}"
        )
    return path


def _contents(path: Path) -> str:
    """Describe a file so that the operator notices if it is the wrong one."""
    from bot.store.backups import latest_move

    games, at = latest_move(path)
    latest = f" The latest move was at {datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M} UTC." if at else ""
    return f"Games in it: {games:,}.{latest}"


def backup(
    file: Annotated[Path, typer.Argument(help="The copy to write.")],
    database: DatabaseOption = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Copy the database safely, even while the bot runs."""
    from bot.store.backups import back_up

    source = database_path(database)
    endings = (*files.ENDINGS, files.LOCK, files.FORGOTTEN, files.LOGINS)
    if file.resolve() in [files.beside(source.resolve(), ending) for ending in endings]:
        fail(f"{file} is part of the live database. Choose another name.")
    if is_beside_a_database(file):
        fail(f"{file} is part of a database. Choose another name.")
    if file.is_dir():
        fail(f"{file} is a folder. Name a file, such as {file / 'backup.db'}.")
    if file.exists() and not force:
        fail(f"{file} exists. Choose another name, or add --force to replace it.")
    back_up(source, file)
    typer.echo(f"Copied {source.resolve()} to {file} ({file.stat().st_size:,} bytes). {_contents(file)}")


def restore(file: Annotated[Path, typer.Argument(help="A backup.")], database: DatabaseOption = None) -> None:
    """Put a backup in the database's place. Stop the bot first."""
    from bot.store import backups, copies

    target = database_path(database)
    restored = backups.restore(file, target)
    typer.echo(f"Restored {target.resolve()} from {file}. {_contents(target)}")
    if restored.deleted_again:
        typer.echo(f"People who had deleted their data since, and were deleted again: {restored.deleted_again}.")
    if restored.kept:
        typer.echo(f"The database that it replaces is in {restored.kept}, for {copies.KEPT_DAYS} days.")


def _read_parts(typed: list[str], count: int) -> list[list[int]]:
    try:
        parts = [[int(number) for number in part.split(",")] for part in typed]
    except ValueError:
        fail("Give each process's shards as numbers with commas between them, such as: automa split 4 0,1 2,3")
    named = [shard for part in parts for shard in part]
    if len(set(named)) < len(named) or not all(0 <= shard < count for shard in named):
        fail(f"The shards must be different numbers from 0 to {count - 1}.")
    return parts or [[shard] for shard in range(count)]


def split(
    count: Annotated[int, typer.Argument(min=1, max=4096, help="The new number of shards over all processes.")],
    parts: Annotated[
        list[str] | None, typer.Argument(help="Each process's shards, such as 0,1 2,3. Default: one shard each.")
    ] = None,
    to: Annotated[Path | None, typer.Option(help="The folder to write to. Default: the database's.")] = None,
    database: DatabaseOption = None,
) -> None:
    """Divide the database among processes that each run some shards. Stop the bot first."""
    from bot.store import splitting

    source = database_path(database)
    targets = {
        (to or source.parent) / f"{source.stem}-shard-{min(part)}-of-{count}{source.suffix}": part
        for part in _read_parts(parts or [], count)
    }
    splitting.split(source, count, targets)
    for target, part in targets.items():
        typer.echo(f"# {_contents(target)}\nAUTOMA_DATABASE={target.resolve()}")
        typer.echo(f"AUTOMA_SHARD_COUNT={count}\nAUTOMA_SHARD_IDS={','.join(map(str, part))}\n")
    typer.echo(f"Start a process with each group of settings. {source} is unchanged: it is now a backup.")
