"""This module works out what a pack knows of a board's cells, from its whole grid and from cells given singly."""

from engine.api import Pack, Words, n_
from engine.drillers import grid
from engine.drillers.board import STARS
from engine.drillers.values import CELL, COLUMNS, DECK, GRID


def _grids(pack: Pack) -> dict[int, grid.Rows]:
    return {stars: grid.read_rows(pack.get(GRID, stars) or []) for stars in STARS}


def known(pack: Pack, stars: int, fuel: int, column: int) -> str | None:
    """A cell that was given singly corrects the grid."""
    if single := pack.get(CELL, stars, fuel, column):
        return single
    row = pack.derive(_grids)[stars].get(fuel, [])
    return row[column - 1] if column <= len(row) and row[column - 1] != grid.UNKNOWN else None


def missing(pack: Pack) -> list[tuple[str, Words]]:
    """List (key, label) of each cell that the deck can call for, on the boards whose columns are known."""
    slots = [
        CELL(stars, fuel, column)
        for stars in STARS
        for fuel in sorted(set(pack.get(DECK) or []))
        for column in range(1, len(pack.get(COLUMNS, stars) or []) + 1)
        if known(pack, stars, fuel, column) is None
    ]
    return [(slot.key, slot.label) for slot in slots]


def problems(pack: Pack) -> list[tuple[str, Words]]:
    return [
        (
            GRID.key(stars),
            n_(
                "Its rows have {cells} cells, but the board has {count} column.",
                "Its rows have {cells} cells, but the board has {count} columns.",
                len(slots),
                cells=grid.width(rows),
            ),
        )
        for stars, rows in pack.derive(_grids).items()
        if (slots := pack.get(COLUMNS, stars)) and grid.width(rows) > len(slots)
    ]
