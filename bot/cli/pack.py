"""This module defines `automa pack`."""

from pathlib import Path
from textwrap import indent
from typing import Annotated

import typer

from bot.cli.files import must_be_replaceable, naming, read_file, writing_files
from engine.core.errors import Illegal
from engine.core.packs import BOX, Pack
from engine.core.values import Slot
from engine.core.words import plural
from engine.games import GAMES, load_pack

app = typer.Typer(help="Work with pack files.", no_args_is_help=True)


@app.command()
def check(
    file: Annotated[Path, typer.Argument(help="A pack file.")],
    draw: Annotated[Path | None, typer.Option(metavar="FILE.png", help="Draw its map there.")] = None,
    seats: Annotated[int | None, typer.Option(min=2, help="Which map to draw. Default: that for most seats.")] = None,
    rotations: Annotated[int, typer.Option(min=0, max=999, help="Draw it after this many rotations.")] = 0,
) -> None:
    """List every problem in a pack, with its place in the file, and how each card is read."""
    if draw:
        must_be_replaceable(draw, picture=True)
    with naming(file):
        pack = load_pack(read_file(file))
        picture = _draw_map(pack, seats, rotations) if draw else b""
    game = GAMES[pack.game]
    known = game.packs[BOX].with_values(pack.values)
    missing = game.printed.missing(game.specs, known)
    counts = f"{plural(len(pack.values), 'value')}; {len(missing)} left to ask"
    typer.echo(f"{game.title} pack “{pack.name}”: no problems. {counts}.")
    for key in pack.values:
        if (slot := Slot.at(game.specs, key)) and slot.spec.words_in_pack:
            typer.echo(f"{key}:\n{indent(str(slot.said(known.values)), '    ')}")
    if draw:
        with writing_files():
            draw.write_bytes(picture)
        typer.echo(f"Its map is drawn in {draw}.")


def _draw_map(pack: Pack, seats: int | None, rotations: int) -> bytes:
    from bot.views.faces import face_of

    if (draw := face_of(GAMES[pack.game]).draw_map) is None:
        raise Illegal("This pack holds no map to draw.")
    return draw(pack, seats, rotations)
