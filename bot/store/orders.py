"""This module stores each seat's orders and standing answers. They are no part of the log, so giving them makes no
revision.
"""

from typing import Annotated

import msgspec
from msgspec import Struct
from pydantic import Field

from bot.store.database import Tx
from engine.core.checked import Checked
from engine.core.orders import CardOrder, Details

MAX_QUEUED = 8
"""A seat may queue this many cards beyond the card in play. It is more than a hand, so that a queue outlasts a visit
that comes once in each hand.
"""
MAX_SPENT = 3 * MAX_QUEUED


class Book(Checked, Struct):
    """A Book holds all that one seat has decided ahead."""

    orders: Annotated[list[CardOrder], Field(max_length=10 * MAX_QUEUED)] = []
    """It holds the orders by round."""
    habits: Details = {}
    dropped: Annotated[list[CardOrder], Field(max_length=10 * MAX_QUEUED)] = []
    """These queued cards could not be played, and are kept for a round more so that their player can be told."""
    owner: int | None = None
    """This is None after an import, until someone takes the seat."""
    spent: Annotated[list[CardOrder], Field(max_length=10 * MAX_QUEUED)] = []
    """These are the latest orders that have run or been dropped, oldest first. Taking their turn back returns them."""

    def order_for(self, round: int) -> CardOrder | None:
        return next((order for order in self.orders if order.round == round), None)


_ROWS = msgspec.json.Decoder(list[tuple[str, int | None, Book]])


def read(rows: str) -> dict[str, Book]:
    """Read the books from a JSON list of [seat, owner, book]."""
    return {seat: msgspec.structs.replace(book, owner=owner) for seat, owner, book in _ROWS.decode(rows)}


async def save(tx: Tx, game_id: int, books: dict[str, Book]) -> None:
    await tx.execute("DELETE FROM orders WHERE game_id = ?", (game_id,))
    await tx.executemany(
        "INSERT INTO orders VALUES (?, ?, ?, ?)",
        [(game_id, seat, book.owner, msgspec.json.encode(unowned(book)).decode()) for seat, book in books.items()],
    )


def unowned(book: Book) -> Book:
    return msgspec.structs.replace(book, owner=None)
