"""This module limits how long a stranger's rules may hold the event loop, from outside those rules.

A sheet counts its own work, and so stops at the same place on every machine. This is for what that count misses.
It can only refuse a press, so whatever is played does not depend on it.
"""

import _thread
import asyncio
import gc
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from engine.core.errors import Illegal
from engine.core.phrases import _

SECONDS = 0.08
"""The limit is in processor time, so a busy machine does not shorten it."""
TICK = 0.01
_until: float | None = None


class _Overrun(BaseException):
    """No rule can catch this by mistake."""


def _check(*_given: object) -> None:
    """Python runs a signal's handler between any two instructions of the main thread."""
    if _until is not None and time.thread_time() > _until:
        raise _Overrun


if sys.platform == "win32":
    _SIGNAL = signal.SIGABRT

    @contextmanager
    def _ticking() -> Iterator[None]:
        """Windows has no timer signal, so a thread stands in for one."""
        done = threading.Event()

        def tick() -> None:
            while not done.wait(TICK):
                _thread.interrupt_main(_SIGNAL)

        threading.Thread(target=tick, daemon=True).start()
        try:
            yield
        finally:
            done.set()

else:
    _SIGNAL = signal.SIGVTALRM

    @contextmanager
    def _ticking() -> Iterator[None]:
        signal.setitimer(signal.ITIMER_VIRTUAL, TICK, TICK)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)


@contextmanager
def leash() -> Iterator[None]:
    """Stop the block, which must not await, if it holds the event loop for too long. Only the outermost counts."""
    global _until
    if _until or not asyncio._get_running_loop() or threading.current_thread() is not threading.main_thread():
        yield
        return
    signal.signal(_SIGNAL, _check)
    gc.disable()  # A collection is not the block's own work.
    try:
        with _ticking():
            try:
                _until = time.thread_time() + SECONDS
                yield
            finally:
                _until = None
    except _Overrun:
        raise Illegal(
            _("That takes this sheet too long to work out, so I stopped, and nothing changed."),
            advice=_("If a question is open, answer it first. Otherwise tell the sheet's author."),
        ) from None
    finally:
        _until = None
        gc.enable()
