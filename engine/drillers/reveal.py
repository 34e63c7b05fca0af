"""This module describes the bot's card, as a front end may draw it."""

from typing import NamedTuple

from engine.api import Revealed, _
from engine.drillers.board import Cell


class CardAndCell(NamedTuple):
    """This is a card's fuel cost, and the cell that it selects in a row of so many columns."""

    fuel: int
    column: int
    columns: int
    drills: int
    moves: int


def card(fuel: int) -> Revealed:
    return Revealed(_("{fuel} fuel", fuel=fuel))


def card_with_cell(fuel: int, column: int, columns: int, cell: Cell) -> Revealed:
    shown = CardAndCell(fuel, column, columns, cell.drills, int(cell.moves))
    text = _("Its board gives it {cell} (row {fuel}, column {column}).", cell=cell.label, fuel=fuel, column=column)
    return Revealed(card(fuel).title, text, tuple(shown))
