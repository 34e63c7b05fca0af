"""A limit on how long a stranger's rules may hold the event loop, enforced from outside them.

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
from functools import cache

from engine.core.errors import Illegal
from engine.core.phrases import _

SECONDS = 0.08
"""The limit is in processor time, so a busy machine does not shorten it."""
TICK = 0.01
if sys.platform == "win32":
    _SIGNAL = signal.SIGABRT
else:
    _SIGNAL = signal.SIGVTALRM

_held = threading.Event()
_until = float("inf")


class _Overrun(BaseException):
    """No rule can catch this by mistake."""


def _check(*_given: object) -> None:
    if time.thread_time() > _until:
        raise _Overrun


def _tick() -> None:
    while _held.wait():
        time.sleep(TICK)
        if _held.is_set():
            _thread.interrupt_main(_SIGNAL)


@cache
def _start_ticking() -> None:
    """Python runs a signal's handler between any two instructions of the main thread, on every system."""
    signal.signal(_SIGNAL, _check)
    threading.Thread(target=_tick, name="leash", daemon=True).start()


@contextmanager
def leash() -> Iterator[None]:
    """Stop the block, which must not await, if it holds the event loop for too long. Only the outermost counts."""
    global _until
    if _held.is_set() or not asyncio._get_running_loop() or threading.current_thread() is not threading.main_thread():
        yield
        return
    _start_ticking()
    gc.disable()  # A collection is not the block's own work.
    _held.set()
    try:
        _until = time.thread_time() + SECONDS
        yield
    except _Overrun:
        _until = float("inf")
        raise Illegal(
            _("That takes this sheet too long to work out, so I stopped, and nothing changed."),
            advice=_("If a question is open, answer it first. Otherwise tell the sheet's author."),
        ) from None
    finally:
        _until = float("inf")
        _held.clear()
        gc.enable()
