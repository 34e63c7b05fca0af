"""Sectors sort by name, with numbers in their natural order."""

import re
from collections.abc import Iterable
from functools import lru_cache


@lru_cache(maxsize=1024)
def name_order(sector: str) -> str:
    """Return the key that sorts sectors by name, Planet 2 before Planet 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(6), sector)


def by_name(sectors: Iterable[str]) -> list[str]:
    return sorted(sectors, key=name_order)
