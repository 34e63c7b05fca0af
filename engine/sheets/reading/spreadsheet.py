"""This module reads cards from a spreadsheet, which has a row for each card and a column for each field."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import Any

from babel import localedata
from python_calamine import CalamineError, CalamineWorkbook

from engine import api
from engine.sheets import limits
from engine.sheets.model.attached import Attached
from engine.sheets.values import key

Grid = list[list[Any]]
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
PLAIN = (".csv", ".tsv", ".txt")
_WORDS = ("id", "name", "text", "alt", "image", "if", "tags", "do")
"""A cell of these columns is a text, even if it is written in figures."""
_KNOWN = (*_WORDS, "count", "card")
_TRANSLATED = re.compile(r"(.+?)\s*[(\[]\s*([A-Za-z]{2,3})(?:[-_]\w{2,4})?\s*[)\]]")
_WHOLE = re.compile(r"([-+]?[0-9]{1,9})(?:[.,]0{1,2})?")
_OTHER_NUMBER = re.compile(r"[-+]?[0-9]*(?:[.,'\s][0-9]+)+")
_TRUTHS = {"yes": True, "true": True, "ja": True, "wahr": True, "no": False, "false": False}
_TRUTHS |= {"nein": False, "falsch": False}


def read_spreadsheet(name: str, content: bytes) -> Attached:
    """Return the cards of a spreadsheet, or raise Refused with the row and column of each problem."""
    if not name.lower().endswith(WORKBOOKS + PLAIN):
        raise api.Malformed(f"{name}: Save the spreadsheet as .xlsx or .csv.")
    grid = _workbook(name, content) if name.lower().endswith(WORKBOOKS) else _separated(name, content)
    return _Reader(name, grid).read()


def _too_large(name: str) -> api.Malformed:
    return api.Malformed(f"{name}: A spreadsheet has at most {limits.ROWS:,} rows and {limits.COLUMNS} columns.")


def _workbook(name: str, content: bytes) -> Grid:
    """The cards are on the tab named Cards, or else on the first with the best row of headings."""
    grids = []
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for title in [title for title in book.sheet_names if key(title) == "cards"] or book.sheet_names:
            if end := (tab := book.get_sheet_by_name(title)).end:
                if end[0] >= limits.ROWS or end[1] >= limits.COLUMNS:
                    raise _too_large(name)
                grids.append([list(map(_tidy, row)) for row in tab.to_python(skip_empty_area=False)])
    except CalamineError:
        raise api.Malformed(f"{name}: This cannot be opened as a workbook. Save it again, with no password.") from None
    return max(grids, key=lambda grid: min(2, _known_in(grid[_header_of(grid)])), default=[])


def _separated(name: str, content: bytes) -> Grid:
    """The separator is the one that gives the best row of headings."""
    try:
        if "\0" in (text := content.decode("utf-8-sig")):
            raise csv.Error
        grids = [
            [
                list(map(_tidy, row))
                for row in islice(csv.reader(io.StringIO(text, None), delimiter=sign), limits.ROWS + 1)
            ]
            for sign in "\t,;|"
        ]
    except (UnicodeDecodeError, csv.Error):
        raise api.Malformed(f'{name}: This is not a CSV file in UTF-8. Save it as "CSV UTF-8", or as .xlsx.') from None

    def fit(grid: Grid) -> tuple[int, int]:
        header = grid[_header_of(grid)] if grid else []
        return _known_in(header), sum(len(row) == len(header) > 1 for row in grid)

    grid = max(grids, key=fit)
    if len(grid) > limits.ROWS or any(any(row[limits.COLUMNS :]) for row in grid):
        raise _too_large(name)
    return grid


def _tidy(cell: Any) -> Any:
    """A cell becomes a text, as in a CSV file, unless it is a date or a time."""
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return str(cell).replace("\r\n", "\n").replace("\xa0", " ").strip() if isinstance(cell, str | int | float) else cell


def _known_in(row: list[Any]) -> int:
    return sum(key(cell) in _KNOWN for cell in row if isinstance(cell, str) and len(cell) < 10)


def _header_of(grid: Grid) -> int:
    """The headings are the first row that is at least as full as most. What stands above them is a title."""
    filled = [sum(cell != "" for cell in row) for row in grid]
    usual = sorted(filter(None, filled))[len(list(filter(None, filled))) // 2] if any(filled) else 0
    named = (at for at, row in enumerate(grid[:20]) if _known_in(row) >= (1 if filled[at] >= usual else 2))
    return next(named, next((at for at, count in enumerate(filled) if count >= usual), 0))


def _is_a_total(row: list[Any]) -> bool:
    first, *rest = map(str, filter(None, row))
    return key(first) in ("total", "totals", "sum", "summe", "gesamt") and all(map(_WHOLE.fullmatch, rest))


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


class _Reader:
    def __init__(self, name: str, grid: Grid) -> None:
        top = _header_of(grid)
        self.top, self.found = top + 1, Attached(spreadsheet=name)
        self.headings = [" ".join(str(cell).split()) for cell in grid[top]] if grid else []
        self.rows = {
            number: row
            for number, row in enumerate(grid[top + 1 :], top + 2)
            if any(row) and row != grid[top] and not str(row[0]).startswith("```")  # Long tables repeat their headings.
        }
        last = max(self.rows, default=0)
        if len(self.rows) > 1 and _is_a_total(self.rows[last]):
            del self.rows[last]
        self.problems: list[str] = []

    def report(self, row: int, column: int, text: str) -> None:
        self.problems.append(f"{self.found.spreadsheet}, row {row}, column {_letters(column)}: {text}")

    def read(self) -> Attached:
        if not self.rows:
            raise api.Malformed(f"{self.found.spreadsheet}: It needs a row of headings, and then a row for each card.")
        columns = self._columns()
        cards: dict[int, dict[str, Any]] = {number: {} for number in self.rows}
        for name, column in columns.items():
            if (other := _TRANSLATED.fullmatch(self.headings[column])) and self._translates(other, column, columns):
                continue
            self.found.columns[name] = _letters(column)
            for number, value in self._values(name, column):
                cards[number][self.headings[column]] = value
        for number, card in cards.items():
            if card:
                self._add(number, card, columns)
        if self.problems:
            raise api.Malformed("\n".join(self.problems[:30]))
        return self.found

    def _cells(self, column: int) -> dict[int, Any]:
        return {number: row[column] for number, row in self.rows.items() if row[column : column + 1] not in ([], [""])}

    def _columns(self) -> dict[str, int]:
        columns: dict[str, int] = {}
        for column in range(max(len(self.headings), *map(len, self.rows.values()))):
            heading = self.headings[column] if column < len(self.headings) else ""
            name = "id" if heading == "#" else key(heading)
            if name == "card" and (free := {"id", "name"} - set(map(key, self.headings))):
                name = max(free)
            if not name and (cells := self._cells(column)):
                self.report(min(cells), column, f"This cell's column has no heading in row {self.top}.")
            elif name and columns.setdefault(name, column) != column:
                self.report(self.top, column, f"Column {_letters(columns[name])} is named {api.quote(heading)} too.")
            elif name != key(heading):
                self.headings[column] = name
        return columns

    def _translates(self, heading: re.Match[str], column: int, columns: dict[str, int]) -> bool:
        """A column such as `text (de)` gives another column in that language."""
        if key(heading[1]) not in columns or not localedata.exists(language := heading[2].lower()):
            return False
        originals, said = self._cells(columns[key(heading[1])]), self.found.languages.setdefault(language, {})
        for number, cell in self._cells(column).items():
            if number not in originals:
                self.report(number, column, f"This translates nothing, since the card has no {heading[1]}.")
            elif said.setdefault(str(originals[number]), str(cell)) != str(cell):
                self.report(number, column, f"An earlier row translates {api.quote(originals[number])} differently.")
            elif {"{", "}"} & set(str(cell)):
                self.found.cells[str(originals[number])] = f"row {number}, column {_letters(column)}"
        return True

    def _values(self, name: str, column: int) -> Iterator[tuple[int, Any]]:
        cells = self._cells(column)
        is_switch = name not in _WORDS and all(str(cell).lower() in _TRUTHS for cell in cells.values())
        for number, cell in cells.items():
            figures = (
                unicodedata.normalize("NFKC", str(cell)).replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
            )
            if not isinstance(cell, str):
                self.report(number, column, "This is a date or a time. Format the cell as text, and type it again.")
            elif re.fullmatch(r"#[A-Z/0]+[!?]|#N/A", cell):
                self.report(number, column, f"The spreadsheet's own formula has failed here, with {cell}")
            elif name in ("tags", "do"):
                names = [part.strip() for part in re.split("[,;\n]", cell) if part.strip()]
                yield number, names if name == "tags" else {"run": names}
            elif name in _WORDS or is_switch:
                yield number, _TRUTHS[cell.lower()] if is_switch else cell
            elif whole := _WHOLE.fullmatch(figures):
                yield number, int(whole[1])
            elif _OTHER_NUMBER.fullmatch(figures) and " " not in cell:
                self.report(number, column, f"Write {api.quote(cell)} as a whole number, with no point or comma.")
            elif figures not in ("-", "\N{EM DASH}"):
                yield number, cell

    def _add(self, number: int, card: dict[str, Any], columns: dict[str, int]) -> None:
        """A card's id is its `id`, or else its name. Cards of one name are numbered."""
        given = {key(heading): heading for heading in card}
        if "id" in given:
            id = card.pop(given["id"])
            if key(id) in self.found.rows:
                self.report(number, columns["id"], f"Row {self.found.rows[key(id)]} has the id {api.quote(id)} too.")
        else:
            name = card.get(given.get("name", ""), "")
            id = stem = name if 0 < len(key(name)) <= 36 else f"Card {len(self.found.cards) + 1}"
            for copy in range(2, len(self.rows) + 2):
                id = f"{stem} {copy}" if key(id) in self.found.rows else id
        self.found.cards[id], self.found.rows[key(id)] = card, number
