"""This module works out distances over a set of touching sectors."""

from collections.abc import Iterable

NO_ROUTE = 999


class Distances(dict[str, int]):
    """This holds the fewest moves from one sector to each other sector."""

    def __missing__(self, sector: str) -> int:
        return NO_ROUTE


class Chart(dict[str, Distances]):
    """`chart[a][b]` is the distance between two sectors, searched for when first needed."""

    def __init__(self, touching: Iterable[tuple[str, str]]) -> None:
        self.neighbours: dict[str, list[str]] = {}
        for one, other in touching:
            if one != other and other not in self.neighbours.setdefault(one, []):
                self.neighbours[one].append(other)
                self.neighbours.setdefault(other, []).append(one)

    def __missing__(self, origin: str) -> Distances:
        found = self[origin] = Distances({origin: 0})
        queue = [origin]
        for sector in queue:
            for neighbour in self.neighbours.get(sector, ()):
                if neighbour not in found:
                    found[neighbour] = found[sector] + 1
                    queue.append(neighbour)
        return found
