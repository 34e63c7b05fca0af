"""The operator's library offers these packs and variants in every server. Nothing done in Discord changes them."""

from typing import Generic, NamedTuple, TypeVar

from engine.core.packs import Pack
from engine.core.settings import Variant

T = TypeVar("T")


class Offered(NamedTuple, Generic[T]):
    game: str
    name: str
    author: str
    content: T


PACKS: list[Offered[Pack]] = []
VARIANTS: list[Offered[Variant]] = []


def packs_of(game: str) -> dict[str, Offered[Pack]]:
    return {one.name: one for one in PACKS if one.game == game}
