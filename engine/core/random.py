"""Chance lives in the state, so that a step run again comes out the same."""

from collections.abc import Sequence
from hashlib import shake_128
from typing import TypeVar

from msgspec import Struct

from engine.core.checked import Checked

T = TypeVar("T")


class Random(Checked, Struct):
    """This holds a seed and a counter per purpose, so rolling dice by hand does not disturb the shuffles.

    Draws are hashes, not the `random` module, whose sequences may change between Python versions.
    """

    seed: int
    counters: dict[str, int] = {}

    def _draw(self, purpose: str, size: int) -> int:
        count = self.counters.get(purpose, 0)
        self.counters[purpose] = count + 1
        return int.from_bytes(shake_128(f"{self.seed}:{purpose}:{count}".encode()).digest(size))

    def below(self, purpose: str, limit: int) -> int:
        return self._draw(purpose, 8) % limit

    def choice(self, purpose: str, options: Sequence[T]) -> T:
        return options[self.below(purpose, len(options))]

    def shuffled(self, purpose: str, items: Sequence[T]) -> list[T]:
        result = list(items)
        bits = self._draw(purpose, 8 + 2 * len(result))
        for last in range(len(result) - 1, 0, -1):
            bits, index = divmod(bits, last + 1)
            result[last], result[index] = result[index], result[last]
        return result
