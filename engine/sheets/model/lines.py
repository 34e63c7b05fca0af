"""This module finds the line, or the cell of the spreadsheet, in which a part of a sheet is written."""

from engine import api
from engine.sheets.model.attached import Attached
from engine.sheets.values import key

Finding = tuple[api.Place, str]
"""This is a problem or a warning, with its place."""


class SheetLines(api.Lines):
    def __init__(self, source: str, attached: Attached) -> None:
        super().__init__(source)
        self.attached = attached

    def row_of(self, place: api.Place) -> int:
        """Return 0 if the place is on no card of the spreadsheet."""
        return self.attached.rows.get(key(place[1]), 0) if len(place) > 1 and place[0] == "cards" else 0

    def order(self, place: api.Place) -> tuple[int, int]:
        return self.row_of(place), self.of(place)

    def name(self, place: api.Place) -> str:
        """Return `line 12, steps.turn.2`, or `cards.csv, row 4, column C`."""
        if (row := self.row_of(place)) and (len(place) == 2 or key(place[2]) in self.attached.columns):
            columns = [f"column {self.attached.columns[key(field)]}" for field in place[2:3]]
            return ", ".join([self.attached.spreadsheet, f"row {row}", *columns])
        if place[:1] == ("languages",) and str(place[-1]) in self.attached.cells:
            return f"{self.attached.spreadsheet}, {self.attached.cells[str(place[-1])]}"
        return super().name(place)


class SheetProblems(api.Problems):
    """This holds all that is wrong with a sheet, in the order of its lines."""

    def __init__(self, found: list[Finding], lines: SheetLines) -> None:
        found = sorted(dict.fromkeys(found), key=lambda problem: lines.order(problem[0]))
        super().__init__([((), f"{lines.name(place)}: {text}" if place else text) for place, text in found])
