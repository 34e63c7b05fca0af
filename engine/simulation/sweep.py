"""This module sweeps one setting over a range: each of its values is compared with the same baseline, on the same
seeds.
"""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct, to_builtins

from engine.core.errors import Malformed
from engine.core.settings import said
from engine.core.words import quote, split
from engine.simulation.causes import Causes
from engine.simulation.compare import Comparison, Difference
from engine.simulation.intervals import Estimate
from engine.simulation.setting import Setting

MAX_VALUES = 25
_NUMBER = r"\s*([0-9]{0,6}\.?[0-9]{1,6})\s*"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?")


class Sweep(Struct, frozen=True):
    key: str
    comparisons: dict[str, Comparison]
    """It holds the comparisons by value. Setting A is the same in all."""
    causes: dict[str, Causes] = {}

    @property
    def measures(self) -> list[str]:
        found = (one.measure for comparison in self.comparisons.values() for one in comparison.differences)
        return list(dict.fromkeys(found))

    def rows(self, measure: str) -> dict[str, Difference]:
        """Return a measure's differences by value. A comparison leaves out a measure that was zero throughout."""
        nothing = Difference(measure, 0, 0, Estimate(0, 0, 0))
        return {
            value: next((one for one in comparison.differences if one.measure == measure), nothing)
            for value, comparison in self.comparisons.items()
        }

    def as_json(self) -> dict[str, Any]:
        values = {value: one.as_json() | to_builtins(self.causes[value]) for value, one in self.comparisons.items()}
        return {"sweep": self.key, "values": values}


def read_sweep(setting: Setting, typed: str) -> tuple[str, Sequence[str]]:
    """Read `crowd=1..4`, `least_firepower=0..1:0.25`, `difficulty=easy,hard`, or a setting's name for
    its whole range.
    """
    key, _, given = (part.strip() for part in typed.partition("="))
    if not given:
        one = setting.game.settings.find(key)
        return one.name, [said(value) for value in one.samples()]
    values = list(dict.fromkeys(split(given, ";" if ";" in given else ",")))
    if found := _RANGE.fullmatch(given):
        low, high, step = float(found[1]), float(found[2]), float(found[3] or 1)
        count = min(int((high - low) / step + 1e-9) + 1, MAX_VALUES + 1) if step and high >= low else 0
        values = [said(low + number * step) for number in range(count)]
    if not 2 <= len(values) <= MAX_VALUES:
        raise Malformed(f"A sweep has 2 to {MAX_VALUES} values, as in 1..4, 0..1:0.25 or a,b: not {quote(given)}.")
    return key, values
