"""A measured figure stands beside its target."""

import json
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    key: str
    """This is its place in the JSON: a part, a dot and a name."""
    name: str
    value: float
    least: float | None = None
    most: float | None = None
    detail: str = ""

    @property
    def met(self) -> bool:
        return (self.least is None or self.value >= self.least) and (self.most is None or self.value <= self.most)

    def row(self) -> str:
        """Return a row of a Markdown table."""
        target = f"≥ {self.least:.3g}" if self.least else f"≤ {self.most:g}" if self.most is not None else ""
        value = f"{self.value:,.0f}" if self.value >= 20 else f"{self.value:.2f}"
        return f"| {self.name} | {value} | {target}{'' if self.met else ', missed'} | {self.detail} |"


def as_json(figures: list[Figure]) -> str:
    parts: dict[str, dict[str, float]] = {}
    for figure in figures:
        part, name = figure.key.split(".")
        parts.setdefault(part, {})[name] = round(figure.value, 3)
    return json.dumps(parts | {"missed": [figure.key for figure in figures if not figure.met]}, indent=2)


HEAD = "| Figure | Measured | Target | From |\n|---|---|---|---|"
