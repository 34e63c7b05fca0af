"""This package defines the `automa` command. A subcommand imports what is slow to load only when it runs."""

from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from bot.cli import backup, catalogue, decide, pack, replay, reports, serve, sheet, simulate
from bot.cli.files import fail
from bot.store.files import UnusableDatabase
from engine.core.errors import Refused


class _Automa(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        """Any subcommand that is refused ends with the reason, and with exit status 2."""
        try:
            return super().invoke(ctx)
        except (Refused, UnusableDatabase) as error:
            fail(error)


app = typer.Typer(
    cls=_Automa,
    help="Play board games against their automas.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"Automa Table {version('automa-table')}")
        raise typer.Exit


@app.callback()
def _options(
    show: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the release and stop.")
    ] = False,
) -> None:
    """Declare the options that stand before any subcommand."""


app.command()(serve.local)
app.command()(serve.bot)
app.command()(backup.backup)
app.command()(backup.restore)
app.command()(backup.split)
app.command()(decide.decide)
app.command()(simulate.simulate)
app.command()(simulate.compare)
app.command()(replay.replay)
app.command()(catalogue.catalogue)
app.add_typer(pack.app, name="pack")
app.add_typer(sheet.app, name="sheet")
app.add_typer(reports.app, name="reports")
