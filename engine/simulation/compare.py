"""This module compares two settings on the same seeds. Pairing cancels the luck of the deal, so less of a difference is
noise.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from engine.simulation.intervals import RISK, Estimate, mean, samples_needed
from engine.simulation.play import Record

MIN_GAMES = 20
WINS = "followed seat's wins"


@dataclass(frozen=True)
class Difference:
    measure: str
    a: float
    b: float
    change: Estimate
    """This is B less A, per game."""
    games_needed: int | None = None
    """So many pairs would settle a difference of this size. There is no such number for a difference of zero."""

    @property
    def beyond_noise(self) -> bool:
        return not self.change.low <= 0 <= self.change.high


@dataclass(frozen=True)
class Comparison:
    games: int
    differing: list[int]
    """In the pairs with these numbers, some count or score was not the same."""
    differences: list[Difference]
    blind: bool = False
    """The stand-in played at random, so wins are not compared."""

    @property
    def identical(self) -> int:
        return self.games - len(self.differing)

    def as_json(self) -> dict[str, Any]:
        measures = {
            one.measure: {
                "a": one.a,
                "b": one.b,
                "difference": one.change.value,
                "interval": [one.change.low, one.change.high],
                "beyond_noise": one.beyond_noise,
                "games_needed": one.games_needed,
            }
            for one in self.differences
        }
        beyond = any(one.beyond_noise for one in self.differences)
        return {"games": self.games, "identical": self.identical, "beyond_noise": beyond, "measures": measures}


def measures(record: Record) -> dict[str, float]:
    standing, followed = record.standing, next(iter(record.players))
    scores = {seat.id: seat.score or 0 for seat in standing.seats}
    return {
        WINS: followed in standing.winners,
        f"followed seat's {standing.unit}": scores[followed],
        "rounds": standing.round,
        "battles": record.tags["battle:"],
        "suspicious moments": len(record.moments),
        "unfinished": not standing.over,
    }


class _Sketch(NamedTuple):
    measures: dict[str, float]
    course: int
    blind: bool


def _sketch(record: Record) -> _Sketch:
    # Final states cannot be compared: they hold the very option that was changed.
    counts = frozenset(record.tags.items()), frozenset(record.decided.items())
    course = tuple(seat.score for seat in record.standing.seats), record.standing.round, counts, record.lines
    return _Sketch(measures(record), hash(course), record.blind)


def compare(first: Iterable[Record], second: Iterable[Record]) -> Comparison:
    """The intervals hold together at 95% (Bonferroni): six measures are not six chances of a false alarm."""
    a, b = list(map(_sketch, first)), list(map(_sketch, second))
    blind, risk = any(one.blind for one in a + b), RISK / len(a[0].measures)
    differences = []
    for name, name_in_b in zip(a[0].measures, b[0].measures, strict=True):
        left, right = [one.measures[name] for one in a], [one.measures[name_in_b] for one in b]
        if (any(left) or any(right)) and not (blind and name == WINS):
            changes = [after - before for before, after in zip(left, right, strict=True)]
            needed = samples_needed(changes, risk)
            differences.append(Difference(name, fmean(left), fmean(right), mean(changes, risk), needed))
    pairs = enumerate(zip(a, b, strict=True), 1)
    return Comparison(
        len(a), [number for number, (one, other) in pairs if one.course != other.course], differences, blind
    )
