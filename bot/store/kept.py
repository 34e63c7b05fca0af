"""Packs, sheets and variants have one kind of record, wherever they come from."""

from typing import Generic, Literal, TypeVar

from msgspec import Struct

T = TypeVar("T")
Origin = Literal["server", "library", "shipped", "examples"]


class Kept(Struct, Generic[T], frozen=True):
    game: str
    name: str
    content: T
    """A sheet has only its synopsis here."""
    origin: Origin = "server"
    user_id: int | None = None
    """This user added it to the server."""
    author: str = ""
