"""Two settings on the same seeds. Pairing cancels the luck of the deal, so less of a difference is noise."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from engine.simulation.intervals import RISK, Estimate, mean
from engine.simulation.play import Record

MIN_GAMES = 20


@dataclass(frozen=True)
class Difference:
    measure: str
    a: float
    b: float
    change: Estimate
    """B less A, per game."""

    @property
    def beyond_noise(self) -> bool:
        return not self.change.low <= 0 <= self.change.high


@dataclass(frozen=True)
class Comparison:
    games: int
    identical: int
    """Pairs in which every count and every score was the same."""
    differences: list[Difference]

    def as_json(self) -> dict[str, Any]:
        measures = {
            one.measure: {
                "a": one.a,
                "b": one.b,
                "difference": one.change.value,
                "interval": [one.change.low, one.change.high],
                "beyond_noise": one.beyond_noise,
            }
            for one in self.differences
        }
        beyond = any(one.beyond_noise for one in self.differences)
        return {"games": self.games, "identical": self.identical, "beyond_noise": beyond, "measures": measures}


def measures(record: Record) -> dict[str, float]:
    standing, followed = record.standing, next(iter(record.players))
    scores = {seat.id: seat.score or 0 for seat in standing.seats}
    return {
        "followed seat's wins": followed in standing.winners,
        f"followed seat's {standing.unit}": scores[followed],
        "rounds": standing.round,
        "battles": record.tags["battle:"],
        "suspicious moments": len(record.moments),
        "unfinished": not standing.over,
    }


def _sketch(record: Record) -> tuple[dict[str, float], int]:
    # Final states cannot be compared: they hold the very option that was changed.
    course = (tuple(seat.score for seat in record.standing.seats), frozenset(record.tags.items()))
    return measures(record), hash(course)


def compare(first: Iterable[Record], second: Iterable[Record]) -> Comparison:
    """The intervals hold together at 95% (Bonferroni): six measures are not six chances of a false alarm."""
    a, b = [_sketch(record) for record in first], [_sketch(record) for record in second]
    names = list(a[0][0])
    differences = []
    for name in names:
        left, right = [one[name] for one, _ in a], [one[name] for one, _ in b]
        if any(left) or any(right):
            change = mean([after - before for before, after in zip(left, right, strict=True)], RISK / len(names))
            differences.append(Difference(name, fmean(left), fmean(right), change))
    return Comparison(len(a), sum(one == other for one, other in zip(a, b, strict=True)), differences)
