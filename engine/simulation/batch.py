"""This module plays many games on many cores. Records come back in order, so the number of cores changes no result."""

import signal
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from engine.core.errors import Refused
from engine.core.questions import Unanswered
from engine.simulation.play import Record, play
from engine.simulation.setting import Setting

CHUNK = 4
QUEUED = 10_000
"""So many games are handed to the workers at a time, which bounds the memory of a long run."""
_settings: list[Setting] = []
"""This is a worker's setting. It is sent once, so that what is derived from its pack is worked out once."""


def _start(setting: Setting) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    _settings[:] = [setting]


def _play(setting: Setting, number: int) -> Record:
    try:
        return play(setting, number)
    # These leave as the plain class: a pool cannot rebuild an exception that takes other arguments.
    except Unanswered as error:
        raise Refused(f"Self-play has no table to ask, so the setting must settle this: {error}") from None
    except Refused as error:
        raise Refused(f"Game {number}: {error}") from None
    except Exception as error:
        error.add_note(f"In game {number} of seed {setting.seed}.")
        raise


def _work(numbers: range) -> list[Record]:
    return [_play(_settings[0], number) for number in numbers]


def play_many(setting: Setting, games: int, jobs: int = 1) -> Iterator[Record]:
    """Play games 1 to `games`, and yield their records."""
    numbers = range(1, games + 1)
    if jobs == 1:
        yield from (_play(setting, number) for number in numbers)
        return
    pool = ProcessPoolExecutor(min(jobs, games), initializer=_start, initargs=(setting,))
    try:
        for first in range(0, games, QUEUED):
            queued = numbers[first : first + QUEUED]
            # `pool.map` cancels its work while a broken pool is being cleared up, which leaves workers running.
            for chunk in [pool.submit(_work, queued[at : at + CHUNK]) for at in range(0, len(queued), CHUNK)]:
                yield from chunk.result()
    except BrokenProcessPool:
        raise Refused(
            "A process that was playing games was killed, perhaps for lack of memory. Run it again with fewer --jobs."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)
