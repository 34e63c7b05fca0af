"""Last Light's four automas are timed beside Catanatron's four random players, on one core each."""

import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure
from engine.games import GAMES
from engine.simulation.play import play
from engine.simulation.setting import Setting

BATCH = 30
CATANATRON = """
import sys, time
from catanatron import Color, Game, RandomPlayer
Game([RandomPlayer(colour) for colour in Color], seed=1).play()
start = time.process_time()
for seed in range(int(sys.argv[1]), int(sys.argv[2])):
    Game([RandomPlayer(colour) for colour in Color], seed=seed + 1).play()
print(time.process_time() - start)
"""


def _ours(numbers: range) -> float:
    """Time games as `automa simulate` plays them, statistics included."""
    setting, start = Setting.usual(GAMES["last-light"]), time.process_time()
    for number in numbers:
        assert play(setting, number).standing.over
    return len(numbers) / (time.process_time() - start)


def _theirs(python: Path, numbers: range) -> float:
    command = [python, "-c", CATANATRON, str(numbers.start), str(numbers.stop)]
    return len(numbers) / float(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def self_play(catanatron: Path | None, scale: float) -> Iterator[Figure]:
    batches = [range(number * BATCH, (number + 1) * BATCH) for number in range(max(1, round(5 * scale)))]
    _ours(range(1))
    if catanatron is None:
        about = "no --catanatron to compare with"
        yield Figure("self_play.games", "Last Light games a second", median(map(_ours, batches)), detail=about)
        return
    rates = [(_ours(batch), _theirs(catanatron, batch)) for batch in batches]
    ours, theirs = map(median, zip(*rates, strict=True))
    detail = f"{ours:.1f} and {theirs:.1f}, by CPU time over {len(batches) * BATCH} games each"
    yield Figure(
        "self_play.ratio",
        "Last Light games a second, over Catanatron's",
        median(a / b for a, b in rates),
        least=1,
        detail=detail,
    )
