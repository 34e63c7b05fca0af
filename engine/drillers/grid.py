"""This module reads a board's whole action grid, typed a row a line: `2: 2 move, 3, 3`."""

import re
from collections.abc import Iterator, Sequence

from engine.api import Malformed, _, all_of, figures, fold, means_nothing, n_, quote, read_number, sentences, split
from engine.drillers.board import COLUMN_NUMBERS, FUEL, read_cell
from engine.drillers.wording import in_any_language

UNKNOWN = "?"
Rows = dict[int, list[str]]
"""It holds the cells from the left, by fuel cost."""

_LABEL = re.compile(r"(?:row |fuel )?(?<!\d)(\d{1,9})(?: ?- ?(\d{1,9})|(\+))?(?: fuel)? ?[:=]")
_CELLS = re.compile(r"(?:[\d?][\w ,|/?]*)?")
_EXAMPLE = _("Write each row as its fuel cost, a colon and its cells from the left: “2: 2 move, 3, 3”.")
_LEAVING_OUT = _("Write “?” for a cell that you want to leave out.")


def _cells(text: str, line: str) -> list[str]:
    text = re.sub(r"\+ ?(?=m)", " ", text).strip(" ,.|")
    if not _CELLS.fullmatch(text):
        raise Malformed(sentences(_("I cannot read {typed}.", typed=quote(line)), _EXAMPLE, _LEAVING_OUT))
    return [cell if cell == UNKNOWN else str(read_cell(cell)) for cell in re.findall(r"\?|\d+[^\d?]*", text)]


def _rows(line: str) -> Iterator[tuple[int, list[str]]]:
    """Return a line's rows. `0-1:` and `4+:` each stand for several."""
    before, *parts = _LABEL.split(" ".join(figures(line).split()))
    if fold(before) or not parts:
        raise Malformed(sentences(_("{typed} does not begin with a fuel cost.", typed=quote(line)), _EXAMPLE))
    for first, last, onwards, text in zip(*(parts[start::4] for start in range(4)), strict=True):
        low = read_number(first, _("A fuel cost"), FUEL[0], FUEL[-1])
        high = FUEL[-1] if onwards else read_number(last or first, _("A fuel cost"), low, FUEL[-1])
        if cells := _cells(text, line):
            yield from ((fuel, cells) for fuel in range(low, high + 1))


@in_any_language
def read_rows(typed: object) -> Rows:
    """A row that is left empty is not known."""
    rows: Rows = {}
    for line in split(typed, ";\n") if fold(str(typed)) == "0" or not means_nothing(typed) else []:
        for fuel, cells in _rows(line):
            if fuel in rows:
                raise Malformed(_("The row for {fuel} fuel is given twice.", fuel=fuel))
            rows[fuel] = cells
    if len({len(cells) for cells in rows.values()}) > 1:
        lengths = all_of(
            n_("{count} cell in row {fuel}", "{count} cells in row {fuel}", len(cells), fuel=fuel)
            for fuel, cells in rows.items()
        )
        raise Malformed(
            sentences(_("Every row needs a cell for each column, but you gave {cells}.", cells=lengths), _LEAVING_OUT)
        )
    if width(rows) > len(COLUMN_NUMBERS):
        raise Malformed(_("A board has at most {most} columns.", most=len(COLUMN_NUMBERS)))
    return dict(sorted(rows.items()))


def width(rows: Rows) -> int:
    return max(map(len, rows.values()), default=0)


def write_row(fuel: int, cells: Sequence[str]) -> str:
    return f"{fuel}: {', '.join(cells)}"


def read_grid(typed: object) -> list[str]:
    """Return the grid's stored form, which has a line for each row."""
    return [write_row(fuel, cells) for fuel, cells in read_rows(typed).items()]
