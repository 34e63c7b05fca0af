"""Sectors sort by name, and a crowd of ships closes a destination."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from engine.last_light.model.settings import USUAL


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


NOBODY = Crowd()


class NoRouteError(Exception):
    """A ship has dropped its destination, which is not offered to it again."""
