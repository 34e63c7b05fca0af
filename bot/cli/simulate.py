"""This module defines `automa simulate` and `automa compare`."""

import json
import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from msgspec import to_builtins
from msgspec.structs import asdict

from bot.cli.files import (
    bundle_at,
    fail,
    load_variant,
    must_be_replaceable,
    naming,
    read_file,
    write_beside,
    writing_files,
)
from engine.core.errors import Malformed
from engine.core.files import key_of
from engine.core.words import quote
from engine.games import GAMES, find_game, load_pack
from engine.sheets.game import GAME as SHEETS
from engine.simulation import compare as paired
from engine.simulation.batch import play_many
from engine.simulation.causes import causes
from engine.simulation.moments import file_name, position_of
from engine.simulation.play import Record, tell
from engine.simulation.setting import MAX_GAMES, MAX_SEED, Setting
from engine.simulation.summary import Summary
from engine.simulation.sweep import Sweep, read_sweep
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
        help="A game option, a setting of the rules, seats=PLAYER,PLAYER, pack=FILE, variant=FILE "
        "or values.KEY=VALUE. May be repeated.",
    ),
]


@writing_files()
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
    variant: Annotated[Path | None, typer.Option(metavar="FILE", help="The automas play this variant.")] = None,
) -> None:
    """Play many games on practice values, and report who wins and how."""
    from bot.cli.lab_tables import print_summary
    from bot.views.lab_plot import lab_plot

    setting = _setting(game, seed, [*_as_change(variant), *(changes or [])])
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
        plot.write_bytes(lab_plot(setting.game.edition(setting.pack).title, summary))
    if transcript:
        transcript.write_text(tell(setting, transcript_game, why=why), encoding="utf-8")
    if suspicious:
        moments = [moment for kept in summary.moments.values() for moment in kept]
        for moment in moments:
            write_beside(suspicious / file_name(moment), position_of(setting, moment).encode())
        typer.echo(f"Positions saved in {suspicious}: {len(moments)}. Open one with automa decide.", err=True)
    if as_json:
        typer.echo(json.dumps({"game": setting.game.id, "seed": seed} | _variant_json(setting) | summary.as_json()))
    else:
        print_summary(setting, summary)


@writing_files()
def compare(
    game: GameName,
    other: Annotated[
        Path | None, typer.Argument(metavar="[SHEET]", help="Another version of the sheet, for B.")
    ] = None,
    a: Annotated[list[str] | None, typer.Option("-a", metavar=CHANGE, help="As --set, for setting A alone.")] = None,
    b: Annotated[list[str] | None, typer.Option("-b", metavar=CHANGE, help="As --set, for setting B alone.")] = None,
    games: Annotated[int, typer.Option(min=paired.MIN_GAMES, max=MAX_GAMES, help="How many pairs to play.")] = 200,
    seed: Seed = 0,
    jobs: Jobs = None,
    as_json: AsJson = False,
    changes: Changes = None,
    variant: Annotated[Path | None, typer.Option(metavar="FILE", help="Setting B plays this variant.")] = None,
    sweep: Annotated[
        str | None,
        typer.Option(metavar="KEY[=VALUES]", help="Play B with each value: 1..4, 0..1:0.25, a,b or the whole range."),
    ] = None,
    plot: Annotated[Path | None, typer.Option(help="Draw the sweep in this PNG file.")] = None,
) -> None:
    """Play two settings on the same seeds, and say whether they differ by more than noise."""
    from bot.cli.lab_tables import print_comparison

    a, b = a or [], [*_as_change(variant), *(b or [])]
    if not (a or b or sweep or other):
        fail("Say what differs, as in: automa compare GAME -b difficulty=hard, or automa compare OLD.toml NEW.toml")
    if plot and not sweep:
        fail("A plot shows a sweep, so give --sweep too.")
    first = _setting(game, seed, [*(changes or []), *a])
    second = _setting(str(other or game), seed, [*(changes or []), *b])
    if other and (first.game.start.listed or second.game.start.listed):
        fail("Only two versions of a sheet are compared as files. For a game, say what differs with -b.")
    if sweep:
        _sweep(first, second, sweep, partial(_play, games=games, jobs=jobs), plot, as_json=as_json)
        return
    comparison = paired.compare(_play(first, games, jobs, "Setting A"), _play(second, games, jobs, "Setting B"))
    found = causes(first, second, comparison)
    if as_json:
        typer.echo(json.dumps({"game": first.game.id, "seed": seed} | comparison.as_json() | to_builtins(found)))
    else:
        print_comparison((first, second), ([game, *a], [str(other), *b]) if other else (a, b), comparison, found)


def _sweep(
    first: Setting,
    second: Setting,
    typed: str,
    play: Callable[..., Iterable[Record]],
    plot: Path | None,
    *,
    as_json: bool,
) -> None:
    from bot.cli.lab_tables import print_sweep
    from bot.views.message import clip
    from bot.views.sweep_plot import sweep_plot

    key, values = read_sweep(second, typed)
    settings = {value: second.changed(key, value) for value in values}
    for setting in settings.values():
        open_table(setting, 1)
    if plot:
        must_be_replaceable(plot, picture=True)
        plot.touch()
    baseline = list(play(first, label="Setting A"))
    compared = {value: paired.compare(baseline, play(one, label=value)) for value, one in settings.items()}
    sweep = Sweep(key, compared, {value: causes(first, one, compared[value]) for value, one in settings.items()})
    if plot:
        followed = next(iter(baseline[0].players.values()))
        plot.write_bytes(sweep_plot(f"{clip(first.title, 50)}. Followed seat: {followed}", sweep))
    if as_json:
        typer.echo(json.dumps({"game": first.game.id, "seed": first.seed} | sweep.as_json()))
    else:
        print_sweep(first, second, sweep)


def _as_change(variant: Path | None) -> list[str]:
    return [f"variant={variant}"] if variant else []


def _variant_json(setting: Setting) -> dict[str, object]:
    return {"variant": asdict(setting.variant)} if setting.variant else {}


def _setting(game: str, seed: int, changes: list[str]) -> Setting:
    is_file = game.lower().endswith((".toml", ".zip")) or (game not in GAMES and Path(game).exists())
    setting = (
        Setting(SHEETS.pack_of(bundle_at(Path(game)).sheet), seed) if is_file else Setting.usual(find_game(game), seed)
    )
    for change in changes:
        key, _, typed = (part.strip() for part in change.partition("="))
        if not key or not typed:
            raise Malformed(f"Write a setting as {CHANGE}, not {quote(change)}.")
        if key_of(key) == "pack":
            with naming(path := Path(typed).expanduser()):
                pack = load_pack(read_file(path))
            setting = setting.with_pack(pack)
        elif key_of(key) == "variant":
            setting = setting.with_variant(*load_variant(Path(typed)))
        else:
            setting = setting.changed(key, typed)
    open_table(setting, 1)  # Refuses an option or a seat that the game does not have.
    return setting


def _play(setting: Setting, games: int, jobs: int | None, label: str) -> Iterable[Record]:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    records = play_many(setting, games, jobs or os.cpu_count() or 1)
    # With no thread to refresh the bar, the workers are forked from a process that holds no lock.
    return track(
        records, label, games, auto_refresh=False, console=console, transient=True, disable=not console.is_terminal
    )
