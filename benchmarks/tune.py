"""Tune the expert's weights and settings with CMA-ES. The file is rewritten after each generation.

    python -m benchmarks.tune engine/last_light/model/tuned.toml

The search starts from today's numbers. A generation's candidates all play the same games, and no two generations share
one. `benchmarks.strength` judges the result, on other seeds and on boxes that were not tuned on.
"""

import json
from collections.abc import Sequence
from itertools import product
from math import exp
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

import cma
import typer
from msgspec import structs

from benchmarks.boxes import TUNED_ON, setting_for
from engine.last_light.model import tuning
from engine.last_light.model.settings import Settings
from engine.last_light.model.tuning import Tuning, Weights
from engine.simulation.play import play

SEED = 100
TABLES = ("expert,greedy,greedy,normal", "expert,expert,greedy,normal")
SETTINGS = ("enough_firepower", "raid_lead", "sites_wanted")
"""`least_firepower` is left out. The search lowers it, and the expert would then make hopeless attacks."""
STEP = 0.5
"""Each number is searched by its logarithm, so this is a factor of about 1.6 either way."""
GAMES = [setting_for(box, seats, SEED) for box, seats in product(TUNED_ON, TABLES)]


def candidate(start: Tuning, point: Sequence[float]) -> Tuning:
    factors = iter(map(exp, point))
    weights = Weights(*(round(weight * next(factors), 2) for weight in structs.astuple(start.weights)))
    settings = dict(start.settings)
    for name, factor in zip(SETTINGS, factors, strict=True):
        one = Settings.find(name)
        value = min(max(float(settings[name]) * factor, one.about.low), one.about.high)
        settings[name] = round(value) if isinstance(one.default, int) else round(value, 2)
    return Tuning(weights, settings)


def lead(trying: Tuning, numbers: range) -> float:
    """Return the experts' mean light, less that of the best other player. It is far less noisy than a win."""
    leads = []
    with patch.object(tuning, "TUNED", trying):
        for index, setting in enumerate(GAMES):
            for record in (play(setting, number * (len(GAMES) + 1) + index) for number in numbers):
                light = [(record.players[seat.id] == "expert", seat.score or 0) for seat in record.standing.seats]
                leads.append(fmean(n for own, n in light if own) - max(n for own, n in light if not own))
    return fmean(leads)


def as_toml(found: Tuning) -> str:
    tables = {"weights": structs.asdict(found.weights), "settings": found.settings}
    return "\n".join(
        f"[{title}]\n" + "".join(f"{name} = {json.dumps(value)}\n" for name, value in table.items())
        for title, table in tables.items()
    )


def main(out: Path, generations: int = 15, candidates: int = 12, games_a_table: int = 2) -> None:
    start = tuning.TUNED
    size = len(structs.astuple(start.weights)) + len(SETTINGS)
    search = cma.CMAEvolutionStrategy([0] * size, STEP, {"popsize": candidates, "seed": SEED, "verbose": -9})
    for generation in range(generations):
        numbers = range(generation * games_a_table + 1, (generation + 1) * games_a_table + 1)
        points = search.ask()
        leads = [lead(candidate(start, point), numbers) for point in points]
        search.tell(points, [-one for one in leads])
        typer.echo(f"Generation {generation + 1}: a lead of {fmean(leads):.2f} light")
        out.write_text(as_toml(candidate(start, search.result.xfavorite)))


if __name__ == "__main__":
    typer.run(main)
