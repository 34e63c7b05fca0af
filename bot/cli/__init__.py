"""The `automa` command. A subcommand imports what is slow to load only when it runs."""

import typer

from bot.cli import backup, catalogue, decide, pack, replay, reports, serve, sheet, simulate

app = typer.Typer(
    help="Play board games against their automas.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve.local)
app.command()(serve.bot)
app.command()(backup.backup)
app.command()(backup.restore)
app.command()(decide.decide)
app.command()(simulate.simulate)
app.command()(simulate.compare)
app.command()(replay.replay)
app.command()(catalogue.catalogue)
app.add_typer(pack.app, name="pack")
app.add_typer(sheet.app, name="sheet")
app.add_typer(reports.app, name="reports")
