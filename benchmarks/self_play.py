"""Last Light's four automas are timed beside Catanatron's four random players, on one core each."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import harmonic_mean
from subprocess import PIPE, Popen

from benchmarks.figures import Figure
from engine.games import GAMES
from engine.simulation.play import play
from engine.simulation.setting import Setting

BATCH, BATCHES = 5, 40
"""The two take short turns, since a shared machine can lose a third of its speed from one second to the next."""
CATANATRON = """
import sys, time
from catanatron import Color, Game, RandomPlayer
Game([RandomPlayer(colour) for colour in Color], seed=1).play()
for seeds in sys.stdin:
    start = time.process_time()
    for seed in seeds.split():
        Game([RandomPlayer(colour) for colour in Color], seed=int(seed) + 1).play()
    print(time.process_time() - start, flush=True)
"""


def _ours(numbers: range) -> float:
    """Time games as `automa simulate` plays them, statistics included."""
    setting, start = Setting.usual(GAMES["last-light"]), time.process_time()
    for number in numbers:
        assert play(setting, number).standing.over
    return len(numbers) / (time.process_time() - start)


def _theirs(process: Popen[str], numbers: range) -> float:
    print(*numbers, file=process.stdin, flush=True)
    return len(numbers) / float(process.stdout.readline())


def self_play(catanatron: Path | None, scale: float) -> Iterator[Figure]:
    batches = [range(number * BATCH, (number + 1) * BATCH) for number in range(max(1, round(BATCHES * scale)))]
    _ours(range(1))
    if catanatron is None:
        about = "no --catanatron to compare with"
        yield Figure("self_play.games", "Last Light games a second", harmonic_mean(map(_ours, batches)), detail=about)
        return
    with Popen([catanatron, "-c", CATANATRON], stdin=PIPE, stdout=PIPE, text=True) as process:
        rates = [(_ours(batch), _theirs(process, batch)) for batch in batches]
    ours, theirs = map(harmonic_mean, zip(*rates, strict=True))
    detail = f"{ours:.1f} and {theirs:.1f}, by CPU time over {len(batches) * BATCH} games each"
    yield Figure(
        "self_play.ratio",
        "Last Light games a second, over Catanatron's",
        ours / theirs,
        least=1,
        detail=detail,
    )
