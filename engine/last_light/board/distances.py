"""This module works out distances over a set of touching sectors."""

from collections.abc import Iterable

NO_ROUTE = 999


class Distances(dict[str, int]):
    """This holds the fewest moves from one sector to each other sector."""

    def __init__(self, origin: str) -> None:
        self[origin] = 0
        self._within: dict[int, set[str]] = {}

    def __missing__(self, sector: str) -> int:
        return NO_ROUTE

    def within(self, moves: int) -> set[str]:
        """Return the sectors that are no further than so many moves. Treat the result as read-only."""
        if moves not in self._within:
            self._within[moves] = {sector for sector, away in self.items() if away <= moves}
        return self._within[moves]


class Chart(dict[str, Distances]):
    """`chart[a][b]` is the distance between two sectors, searched for when first needed."""

    def __init__(self, touching: Iterable[tuple[str, str]]) -> None:
        self.neighbours: dict[str, list[str]] = {}
        for one, other in touching:
            if one != other and other not in self.neighbours.setdefault(one, []):
                self.neighbours[one].append(other)
                self.neighbours.setdefault(other, []).append(one)

    def __missing__(self, origin: str) -> Distances:
        found = Distances(origin)
        queue = [origin]
        for sector in queue:
            for neighbour in self.neighbours.get(sector, ()):
                if neighbour not in found:
                    found[neighbour] = found[sector] + 1
                    queue.append(neighbour)
        self[origin] = found
        return found
