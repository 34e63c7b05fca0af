"""This module says what things are worth to an automa (CARD-2)."""

from collections.abc import Iterable

from msgspec import Struct

from engine.last_light.model.pieces import WORTH


class Worth(Struct, frozen=True, order=True):
    """Of two that are worth as much, the one in the dearer colour is the greater."""

    total: int = 0
    dearest: int = 0

    def times(self, number: int) -> "Worth":
        return Worth(self.total * number, self.dearest if number > 0 else 0)


NOTHING = Worth()
EXTRACTOR = Worth(3)
TECH_IN_HAND = Worth(1)
SOMETHING = Worth(2)


def of_pieces(pieces: Iterable[str]) -> Worth:
    worths = [WORTH[piece] for piece in pieces]
    return Worth(sum(worths), max(worths, default=0))


def together(worths: Iterable[Worth]) -> Worth:
    total = dearest = 0
    for one in worths:
        total, dearest = total + one.total, max(dearest, one.dearest)
    return Worth(total, dearest)


def something_if(it_acts: object) -> Worth:
    return SOMETHING if it_acts else NOTHING
