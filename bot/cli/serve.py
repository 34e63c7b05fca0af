"""This module defines `automa bot` and `automa local`."""

import asyncio
import threading
import webbrowser
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.files import bundle_at, fail
from engine.core.languages import ENGLISH, languages
from engine.sheets.reading.bundle import zipped


def bot(
    sync: Annotated[bool, typer.Option("--sync", help="Send the slash commands even if they are unchanged.")] = False,
) -> None:
    """Connect to Discord, with the settings in the environment or .env."""
    from bot import live
    from bot.process import start_logging
    from bot.service.library.folder import load_library
    from bot.settings import load_settings
    from bot.store.database import migrate
    from bot.store.files import UnusableDatabase, claimed

    try:
        settings = load_settings()
        start_logging(settings.automa_log_level, settings.token)
        if settings.automa_library:
            load_library(settings.automa_library)
        with claimed(settings.automa_database):
            migrate(settings.automa_database)  # An unusable file is found before Discord is called.
            asyncio.run(live.serve(settings, sync=sync))
    except UnusableDatabase as error:
        fail(error, status=1 if error.passing else 2)
    except live.Unreachable as error:
        fail(error, status=1)


def local(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The page's port. 0 takes the last one used, or any that is free.")
    ] = 0,
    database: Annotated[Path, typer.Option(help="Where games are saved.")] = Path("automa-local.db"),
    players: Annotated[int, typer.Option(min=2, max=8, help="How many players there are to switch between.")] = 4,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    language: Annotated[str, typer.Option(help="The players' language, by its code, such as de.")] = ENGLISH,
    sheet: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A sheet (a file, a folder or a zip) to open on.")
    ] = None,
) -> None:
    """Play in your browser on a Discord-like page, with no token."""
    if find_spec("simcord") is None:
        fail("automa local needs the `local` extra. In the project's folder, run: pip install '.[local]'")
    if language not in languages():
        fail(f"There is no language {language}. Choose from: {', '.join(languages())}.")
    from bot.local import serve
    from bot.process import start_logging
    from bot.service.library.folder import load_library
    from bot.settings import load_settings
    from bot.store.files import claimed

    def opened(address: str) -> None:
        typer.echo(f"Play at {address}\nGames are saved in {database}. Press Ctrl+C to stop.")
        if browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    start_logging("WARNING")
    if library := load_settings().automa_library:
        load_library(library)
    bundle = bundle_at(sheet) if sheet else None
    source = zipped("sheet", bundle.sheet.text, bundle.files) if bundle else None
    with claimed(database):
        asyncio.run(serve(database, players, port, opened, source, language))
