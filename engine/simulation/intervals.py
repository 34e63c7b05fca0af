"""This module says how far a measured figure can be trusted."""

from collections.abc import Sequence
from math import ceil, sqrt
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

RISK = 0.05
POWER = 0.8


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def proportion(hits: int, trials: int) -> Estimate:
    """Return a rate with Wilson's 95% interval, which stays sound at 0% and 100%."""
    z, rate = NormalDist().inv_cdf(1 - RISK / 2), hits / trials
    pull = z * z / trials
    centre = (rate + pull / 2) / (1 + pull)
    margin = z * sqrt(rate * (1 - rate) / trials + pull / (4 * trials)) / (1 + pull)
    return Estimate(rate, max(0.0, min(rate, centre - margin)), min(1.0, max(rate, centre + margin)))


def mean(samples: Sequence[float], risk: float = RISK) -> Estimate:
    """Return a mean with Student's interval, by a series that is close from about ten samples on."""
    z, freedom = NormalDist().inv_cdf(1 - risk / 2), len(samples) - 1
    t = z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    value, margin = fmean(samples), t * stdev(samples) / sqrt(len(samples))
    return Estimate(value, value - margin, value + margin)


def samples_needed(samples: Sequence[float], risk: float = RISK) -> int | None:
    """Return how many samples would tell this mean from zero, four times in five, or None if it is zero."""
    if not (value := fmean(samples)):
        return None
    z = NormalDist().inv_cdf(1 - risk / 2) + NormalDist().inv_cdf(POWER)
    return ceil((z * stdev(samples) / value) ** 2)
