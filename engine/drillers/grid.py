"""A board's whole action grid, typed a row a line: `2: 2 move, 3, 3`."""

import re
from collections.abc import Iterator, Sequence

from engine.core.errors import Malformed
from engine.core.words import NOTHING, figures, fold, listed, plural, quote, read_number, split
from engine.drillers.board import COLUMNS, FUEL, read_cell

UNKNOWN = "?"
Rows = dict[int, list[str]]
"""By fuel cost, the cells from the left."""

_LABEL = re.compile(r"(?:row |fuel )?(?<!\d)(\d{1,9})(?: ?- ?(\d{1,9})|(\+))?(?: fuel)? ?[:=]")
_CELLS = re.compile(r"(?:[\d?][\w ,|/?]*)?")
_EXAMPLE = "Write each row as its fuel cost, a colon and its cells from the left: “2: 2 move, 3, 3”."


def _cells(text: str, line: str) -> list[str]:
    text = re.sub(r"\+ ?(?=m)", " ", text).strip(" ,.|")
    if not _CELLS.fullmatch(text):
        raise Malformed(f"I cannot read {quote(line)}. {_EXAMPLE} A cell that you cannot read is “{UNKNOWN}”.")
    return [cell if cell == UNKNOWN else str(read_cell(cell)) for cell in re.findall(r"\?|\d+[^\d?]*", text)]


def _rows(line: str) -> Iterator[tuple[int, list[str]]]:
    """A line's rows. `0-1:` and `4+:` each stand for several."""
    before, *parts = _LABEL.split(" ".join(figures(line).split()))
    if fold(before) or not parts:
        raise Malformed(f"{quote(line)} does not begin with a fuel cost. {_EXAMPLE}")
    for first, last, onwards, text in zip(*(parts[start::4] for start in range(4)), strict=True):
        low = read_number(first, "A fuel cost", FUEL[0], FUEL[-1])
        high = FUEL[-1] if onwards else read_number(last or first, "A fuel cost", low, FUEL[-1])
        if cells := _cells(text, line):
            yield from ((fuel, cells) for fuel in range(low, high + 1))


def read_rows(typed: object) -> Rows:
    """A row that is left empty is not known."""
    rows: Rows = {}
    for line in split(typed, ";\n") if fold(str(typed)) not in NOTHING - {"0"} else []:
        for fuel, cells in _rows(line):
            if fuel in rows:
                raise Malformed(f"The row for {fuel} fuel is given twice.")
            rows[fuel] = cells
    if len({len(cells) for cells in rows.values()}) > 1:
        lengths = listed(f"row {fuel} has {plural(len(cells), 'cell')}" for fuel, cells in rows.items())
        raise Malformed(f"Every row needs a cell for each column, but {lengths}. Write “{UNKNOWN}” to leave one out.")
    if width(rows) > len(COLUMNS):
        raise Malformed(f"A board has at most {len(COLUMNS)} columns.")
    return dict(sorted(rows.items()))


def width(rows: Rows) -> int:
    return max(map(len, rows.values()), default=0)


def write_row(fuel: int, cells: Sequence[str]) -> str:
    return f"{fuel}: {', '.join(cells)}"


def read_grid(typed: object) -> list[str]:
    """The stored form: a line for each row."""
    return [write_row(fuel, cells) for fuel, cells in read_rows(typed).items()]
