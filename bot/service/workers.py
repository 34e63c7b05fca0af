"""Worker processes do one job at a time, within limits on processor time and memory.

The limits are enforced from outside, so they hold whatever the job does.
"""

import faulthandler
import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import psutil

from engine.core.errors import Malformed, Refused
from engine.core.game import Game
from engine.core.languages import in_force, speaking
from engine.core.phrases import _

T = TypeVar("T")

SECONDS = 10
"""A job has so much processor time, unless its caller gives it more."""
MEMORY = 600_000_000
PATIENCE = 12
"""A worker ends itself after so many times its seconds by the clock, in case it is blocked or the bot has died."""
_idle: deque["Worker"] = deque()
"""One worker is kept for the next job, since a new one takes a second to start."""


def _rebuilt(kind: type[Refused], arguments: tuple[object, ...]) -> Refused:
    return kind.__new__(kind, *arguments)


def _game(id: str) -> object:
    from engine.games import GAMES  # Most jobs need no game, and start sooner without them.

    return GAMES[id]


class _Pickler(pickle.Pickler):
    """A game travels by its id. A refusal travels without its `__init__`, whose parameters differ from kind to kind."""

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, Refused):
            return _rebuilt, (type(thing), thing.args), vars(thing)
        return (_game, (thing.id,)) if isinstance(thing, Game) else NotImplemented


def _send(pipe: Any, thing: object) -> None:
    _Pickler(pipe, pickle.HIGHEST_PROTOCOL).dump(thing)
    pipe.flush()


class Worker:
    def __init__(self) -> None:
        # A worker gets none of the bot's secrets, and no Ctrl+C that is meant for the bot.
        environment = {name: value for name, value in os.environ.items() if "TOKEN" not in name}
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment | {"PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,
        )
        # On Windows a virtual environment's Python is only a launcher, so the worker says which process it is.
        self.watched = psutil.Process(self._receive())

    def _receive(self) -> Any:
        assert self.process.stdout
        return pickle.load(self.process.stdout)

    def do(self, work: Callable[..., Any], arguments: tuple[object, ...], seconds: float) -> tuple[Any, Any]:
        """Return the job's result and its error. A worker that has been killed raises EOFError or the like."""
        done = threading.Event()
        watch = threading.Thread(target=self._watch, args=(self._seconds_used() + seconds, done), daemon=True)
        watch.start()
        try:
            _send(self.process.stdin, (work, arguments, seconds, in_force()))
            return cast(tuple[Any, Any], self._receive())
        finally:
            done.set()
            watch.join()

    def _seconds_used(self) -> float:
        used = self.watched.cpu_times()
        return used.user + used.system

    def _watch(self, until: float, done: threading.Event) -> None:
        with suppress(psutil.NoSuchProcess):
            while not done.wait(0.02):
                if self._seconds_used() > until or self.watched.memory_info().rss > MEMORY:
                    self.watched.kill()

    def close(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()


def _free_worker() -> Worker:
    with suppress(IndexError):
        while (worker := _idle.pop()).process.poll() is not None:
            worker.close()
        return worker
    return Worker()


def run(work: Callable[..., T], arguments: tuple[object, ...], seconds: float) -> T:
    """Return what `work` returns in a worker, or raise what it raises. This blocks, so call it in a thread."""
    worker = _free_worker()
    try:
        result, error = worker.do(work, arguments, seconds)
    except (EOFError, OSError, pickle.UnpicklingError, psutil.NoSuchProcess):
        worker.close()
        raise Malformed(
            _(
                "That file takes more than {seconds} seconds or {megabytes} MB of memory to work through, so I "
                "stopped. Nothing changed. Make the file smaller or simpler.",
                seconds=round(seconds),
                megabytes=MEMORY // 1_000_000,
            )
        ) from None
    if _idle:
        worker.close()
    else:
        _idle.append(worker)
    if error:
        raise error
    return cast(T, result)


def serve() -> None:
    """Be a worker: do the jobs that arrive on standard input, until it closes."""
    jobs, results, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    if sys.platform == "linux":  # Here even one sudden allocation is refused, before the watcher could see it.
        psutil.Process().rlimit(psutil.RLIMIT_AS, (2 * MEMORY, 2 * MEMORY))
    if sys.platform != "win32":
        os.nice(5)
    _send(results, os.getpid())
    with suppress(EOFError, MemoryError, BrokenPipeError):
        while True:
            _send(results, _outcome(*pickle.load(jobs)))


def _outcome(work: Callable[..., Any], arguments: tuple[object, ...], seconds: float, language: str) -> tuple[Any, Any]:
    faulthandler.dump_traceback_later(PATIENCE * seconds, exit=True)
    try:
        with speaking(language):
            return work(*arguments), None
    except Refused as refusal:
        return None, refusal
    except MemoryError:
        raise
    except Exception:  # noqa: BLE001  The bot logs it, with the worker's traceback.
        return None, RuntimeError(traceback.format_exc())
    finally:
        faulthandler.cancel_dump_traceback_later()
