"""`automa simulate` and `automa compare`."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.files import fail, must_be_replaceable, read_file
from bot.cli.sheet import load_sheet
from engine.core.errors import Malformed, Refused
from engine.core.files import key_of
from engine.core.packs import Pack
from engine.core.words import quote
from engine.games import GAMES, find_game, load_pack
from engine.sheets.game import GAME as SHEETS
from engine.simulation import compare as paired
from engine.simulation.batch import play_many
from engine.simulation.moments import file_name, position_of
from engine.simulation.play import Record, tell
from engine.simulation.setting import MAX_GAMES, MAX_SEED, Setting
from engine.simulation.summary import Summary
from engine.simulation.tables import open_table

CHANGE = "KEY=VALUE"
GameName = Annotated[
    str, typer.Argument(metavar="GAME", help=f"{', '.join(one.id for one in GAMES.listed())}, or a sheet's file.")
]
Seed = Annotated[int, typer.Option(min=0, max=MAX_SEED, help="The same seed gives the same games.")]
Jobs = Annotated[int | None, typer.Option(min=1, max=256, help="Processes.", show_default="one per core")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Changes = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar=CHANGE,
        help="A game option, seats=PLAYER,PLAYER, pack=FILE or values.KEY=VALUE. May be repeated.",
    ),
]


def simulate(
    game: GameName,
    games: Annotated[int, typer.Option(min=1, max=MAX_GAMES, help="How many to play.")] = 100,
    seed: Seed = 0,
    jobs: Jobs = None,
    as_json: AsJson = False,
    changes: Changes = None,
    plot: Annotated[Path | None, typer.Option(help="Draw win rates and game lengths in this PNG file.")] = None,
    transcript: Annotated[Path | None, typer.Option(help="Write one game to this text file.")] = None,
    transcript_game: Annotated[int, typer.Option(min=1, max=MAX_GAMES, help="That game's number.")] = 1,
    why: Annotated[bool, typer.Option("--why", help="Give every rule's reasons in the transcript.")] = False,
    suspicious: Annotated[Path | None, typer.Option(help="Save suspicious moments in this folder.")] = None,
) -> None:
    """Play many games on practice values, and report who wins and how."""
    from bot.cli.lab_tables import print_summary
    from bot.views.lab_plot import lab_plot

    with _plain_errors():
        setting = _setting(game, seed, changes or [])
        # A path that cannot be written should show before the games are played, and not after.
        if plot and transcript and plot.resolve() == transcript.resolve():
            fail(f"{plot} cannot be both the plot and the transcript. Choose another name.")
        for path in filter(None, (plot, transcript)):
            must_be_replaceable(path, picture=path == plot)
            path.touch()
        if suspicious:
            suspicious.mkdir(parents=True, exist_ok=True)
        summary = Summary(_play(setting, games, jobs, "Playing"))
        if plot:
            plot.write_bytes(lab_plot(setting.game.title_of(setting.pack), summary))
        if transcript:
            transcript.write_text(tell(setting, transcript_game, why=why), encoding="utf-8")
        if suspicious:
            moments = [moment for kept in summary.moments.values() for moment in kept]
            for moment in moments:
                (suspicious / file_name(moment)).write_text(position_of(setting, moment), encoding="utf-8")
            typer.echo(f"Positions saved in {suspicious}: {len(moments)}. Open one with automa decide.", err=True)
    if as_json:
        typer.echo(json.dumps({"game": setting.game.id, "seed": seed} | summary.as_json()))
    else:
        print_summary(setting, summary)


def compare(
    game: GameName,
    a: Annotated[list[str] | None, typer.Option("-a", metavar=CHANGE, help="As --set, for setting A alone.")] = None,
    b: Annotated[list[str] | None, typer.Option("-b", metavar=CHANGE, help="As --set, for setting B alone.")] = None,
    games: Annotated[int, typer.Option(min=paired.MIN_GAMES, max=MAX_GAMES, help="How many pairs to play.")] = 200,
    seed: Seed = 0,
    jobs: Jobs = None,
    as_json: AsJson = False,
    changes: Changes = None,
) -> None:
    """Play two settings on the same seeds, and say whether they differ by more than noise."""
    from bot.cli.lab_tables import print_comparison

    if not a and not b:
        fail("Say what differs, as in: automa compare GAME -b difficulty=hard")
    with _plain_errors():
        first, second = (_setting(game, seed, [*(changes or []), *(own or [])]) for own in (a, b))
        comparison = paired.compare(_play(first, games, jobs, "Setting A"), _play(second, games, jobs, "Setting B"))
    if as_json:
        typer.echo(json.dumps({"game": first.game.id, "seed": seed} | comparison.as_json()))
    else:
        print_comparison((first, second), (a or [], b or []), comparison)


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except Refused as error:
        fail(error)
    except OSError as error:
        if error.filename is None:
            raise
        fail(f"Cannot write {error.filename}: {error.strerror}.")


def _setting(game: str, seed: int, changes: list[str]) -> Setting:
    is_file = game.lower().endswith(".toml") or ("." in game and Path(game).is_file())
    setting = Setting(SHEETS.pack_of(load_sheet(Path(game))), seed) if is_file else Setting.usual(find_game(game), seed)
    for change in changes:
        key, _, typed = (part.strip() for part in change.partition("="))
        if not key or not typed:
            raise Malformed(f"Write a setting as {CHANGE}, not {quote(change)}.")
        if key_of(key) == "pack":
            setting = setting.with_pack(_pack(Path(typed).expanduser()))
        else:
            setting = setting.changed(key, typed)
    open_table(setting, 1)  # Refuses an option or a seat that the game does not have.
    return setting


def _pack(path: Path) -> Pack:
    try:
        return load_pack(read_file(path))
    except Refused as error:
        raise Malformed("\n".join(f"{path}: {line}" for line in str(error).splitlines())) from None


def _play(setting: Setting, games: int, jobs: int | None, label: str) -> Iterable[Record]:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    records = play_many(setting, games, jobs or os.cpu_count() or 1)
    # With no thread to refresh the bar, the workers are forked from a process that holds no lock.
    return track(
        records, label, games, auto_refresh=False, console=console, transient=True, disable=not console.is_terminal
    )
