"""`automa reports` gives the operator every server's reports. It is safe while the bot runs."""

import asyncio
import sqlite3
from collections import Counter
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar, get_args

import typer

from bot.cli.backup import DatabaseOption, database_path
from bot.cli.files import fail, load_variant, must_not_be_a_database, writing_files
from bot.cli.replay import difference, echo
from bot.store import files
from engine.core.errors import Illegal, Refused
from engine.core.words import match, plural
from engine.games import find_game

if TYPE_CHECKING:
    from bot.store.database import Tx
    from bot.store.reports import Report

T = TypeVar("T")

app = typer.Typer(help="List, export and recheck the testers' reports.", no_args_is_help=True)


def _read(database: Path | None, work: Callable[["Tx"], Awaitable[T]]) -> T:
    """The database is opened read-only, and never migrated under a bot that may be running."""
    from bot.store.database import Tx

    path = database_path(database)

    async def run() -> T:
        tx = Tx(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, check_same_thread=False), path)
        async with tx:
            return await work(tx)

    if not path.is_file():
        fail(f"There is no database at {path}. Name it with --database.")
    if files.schema_version(path) < len(files.migrations()):
        fail(f"{path} is from an earlier release. Start this release's bot on it once, then try again.")
    with files.explained(f"read {path}"):
        return asyncio.run(run())


def _line(report: "Report") -> str:
    day = datetime.fromtimestamp(report.at, UTC).date()
    return f"{report.id:>4}  {day}  {report.game}  {report.status}  {report.kind}  {report.title}"


@app.command("list")
def list_reports(
    game: Annotated[str | None, typer.Option(help="Only this game's.")] = None,
    rule: Annotated[str | None, typer.Option(help="Only those under this rule id.")] = None,
    status: Annotated[str | None, typer.Option(help="open, fixed, as designed or duplicate.")] = None,
    database: DatabaseOption = None,
) -> None:
    """List the reports, oldest first, with counts by deciding rule."""
    from bot.service.reports.reading import read_rule
    from bot.store import reports

    async def work(tx: "Tx") -> None:
        game_id = find_game(game).id if game else None
        known = match(status, get_args(reports.Status), "status") if status else None
        wanted = reports.Filter(game=game_id, status=known)
        if rule:  # A sheet's rules are known only from the reports that cite them.
            wanted.rule = read_rule(rule, game_id, await reports.count_by_rule(tx, reports.Filter()))
        found = await reports.matching(tx, wanted)
        for report in reversed(found):
            echo(
                f"{_line(report)}  [{' '.join(report.rules)}]",
                *(f"      > {line}" for line in report.text.splitlines()),
            )
        counts = ", ".join(f"{name} {count}" for name, count in (await reports.count_by_rule(tx, wanted)).items())
        echo(f"{plural(len(found), 'report')}." + f" By deciding rule: {counts}." * bool(counts))

    _read(database, work)


@app.command()
def export(
    numbers: Annotated[list[int], typer.Argument(help="The reports' numbers.", min=1, max=2**31)],
    to: Annotated[Path, typer.Option(help="The folder to write to.")] = Path(),
    force: Annotated[bool, typer.Option("--force", help="Replace files that exist.")] = False,
    database: DatabaseOption = None,
) -> None:
    """Write reports as position files, each with its photo. A live game's secrets are in them."""
    from bot.service.reports.photos import fit_to_show
    from bot.service.reports.report_file import example_of, file_stem, has_example
    from bot.store import reports

    async def work(tx: "Tx") -> dict[Path, bytes]:
        found = {}
        for number in numbers:
            if (report := await reports.by_id(tx, number)) is None:
                raise Illegal(f"There is no report {number}. automa reports list shows them.")
            found[to / f"{file_stem(report)}.toml"] = await reports.position(tx, number)
            if has_example(report):
                found[to / f"{file_stem(report)}.example.txt"] = example_of(await reports.position(tx, number))
            if photo := fit_to_show(await reports.photo(tx, number)):
                found[to / f"{file_stem(report)}.{photo.ending}"] = photo.content
        return found

    contents = _read(database, work)
    for path in contents:
        must_not_be_a_database(path)
    if not force and (taken := next((path for path in contents if path.exists()), None)):
        fail(f"{taken} exists, and may have been edited. Add --force to replace it.")
    with writing_files():
        to.mkdir(parents=True, exist_ok=True)
        for path, content in contents.items():
            path.write_bytes(content)
            typer.echo(path)


@app.command()
def recheck(
    database: DatabaseOption = None,
    variant: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Say instead which reported moves this variant would change.")
    ] = None,
) -> None:
    """Run every open report on today's rules. Exit status 1 means that some now differ, or cannot be run."""
    from bot.service.reports import report_file
    from bot.store import reports

    game, rules = load_variant(variant) if variant else (None, None)

    async def work(tx: "Tx") -> Counter[str]:
        tally: Counter[str] = Counter()
        for report in reversed(
            await reports.matching(tx, reports.Filter(game=game.id if game else None, status="open"))
        ):
            try:
                _, verdict = report_file.recheck(await reports.position(tx, report.id), rules)
                result, details = ("differs", difference(verdict)) if verdict.kind == "differs" else ("same", [])
            except Refused as error:
                result, details = "cannot be run", [f"  {error}"]
            tally[result] += 1
            echo(f"{_line(report)}: {result}", *(f"    {line}" for line in details))
        return tally

    if game and rules:
        echo(f"{game.title} on today's rules (then), and with the variant {rules.summary()} (now):")
    tally = _read(database, work)
    echo(
        f"{plural(tally.total(), 'open report')}: {tally['same']} played the same, {tally['differs']} differently, "
        f"{tally['cannot be run']} could not be run."
    )
    raise typer.Exit(0 if tally["same"] == tally.total() else 1)
