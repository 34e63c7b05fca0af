"""All that the automa's rules may ask about the shape of the board. A map answers, or the table does."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from engine.last_light.board.state import Trip
from engine.last_light.model.settings import USUAL

T = TypeVar("T")
Reach = tuple[str, int, Sequence[str]]
"""Where a ship is, its speed, and some sectors."""


@lru_cache(maxsize=1024)
def name_order(sector: str) -> str:
    """The key that sorts sectors by name, Planet 2 before Planet 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(6), sector)


def by_name(sectors: Iterable[str]) -> list[str]:
    return sorted(sectors, key=name_order)


class Crowd(NamedTuple):
    """MOV-10: a sector is crowded for a ship when enough of its seat's other ships are strictly nearer to it."""

    others: tuple[str, ...] = ()
    """Where those ships stand, sorted. Ships in its own sector are never nearer, and are left out."""
    by_home: tuple[str, ...] = ()
    """The distant planets that touch its home and have no enemy ship."""
    limit: int = USUAL.crowd
    limit_by_home: int = USUAL.crowd_by_home

    def enough(self, sector: str) -> int:
        return self.limit_by_home if sector in self.by_home else self.limit

    def as_data(self) -> dict[str, object]:
        """For a question, whose id it is part of. The usual limits are left out, so that posted buttons still fit."""
        return {
            key: value
            for key, value in self._asdict().items()
            if key in ("others", "by_home") or value != getattr(NOBODY, key)
        }


NOBODY = Crowd()


class NoRouteError(Exception):
    """The table says that no route leads to a destination, which is therefore none. It is not offered again."""


class Geometry(ABC):
    """Lists keep the order in which they were given, and never hold a sector to which no route leads.

    Any call may cost the table a question, so the rules pass only the sectors that can still change their decision.
    """

    def if_free(self, work_out: Callable[[], T]) -> T | None:
        """The result of some reasoning about this geometry, or None where that would cost a question."""
        return work_out()

    @abstractmethod
    def in_reach(
        self, origin: str, speed: int, sectors: Sequence[str], matters: Callable[[str], bool] | None = None
    ) -> list[str]:
        """Those at most this many moves away. One that does not matter is worth no question, and may be left out."""

    def any_in_reach(self, ships: Sequence[Reach]) -> bool:
        return any(self.in_reach(*ship) for ship in ships)

    @abstractmethod
    def beside(self, sectors: Sequence[str], others: Sequence[str]) -> list[str]:
        """Those that touch one of the others."""

    @abstractmethod
    def nearest(self, origin: str, sectors: Sequence[str], crowd: Crowd = NOBODY) -> list[str]:
        """The nearest of those that are not crowded."""

    @abstractmethod
    def first_uncrowded(self, origin: str, groups: Sequence[Sequence[str]], crowd: Crowd) -> list[str]:
        """The sectors that are not crowded, from the first group that has any."""

    @abstractmethod
    def not_known_crowded(self, origin: str, sectors: Sequence[str], crowd: Crowd) -> list[str]:
        """All but those that can be told to be crowded without a question."""

    @abstractmethod
    def shortest(self, trips: Sequence[Trip]) -> list[Trip]:
        """Those that take the fewest moves."""

    @abstractmethod
    def stops(self, origin: str, destination: str, moves: int) -> list[str]:
        """Where this many moves along a shortest route can end, by name: the destination, if that is no further."""

    @abstractmethod
    def nearest_tokens(self, origin: str, crowd: Crowd) -> list[str]:
        """The nearest sectors with a deep space token that are not crowded, by name."""

    @abstractmethod
    def with_tokens(self, sectors: Sequence[str]) -> list[str]:
        """Those in which a token lies face down."""

    @abstractmethod
    def open_to(self, origin: str, speed: int) -> dict[str, str]:
        """Where the table may put a ship when it overrules a move, by the name shown. `sector` reads the choice."""

    def sector(self, chosen: str) -> str:
        return chosen
