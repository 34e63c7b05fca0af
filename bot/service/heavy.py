"""This module runs work that is too long for the event loop. Never wait for any of it while holding the database."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from typing import TypeVar

from bot.service import workers
from bot.service.actor import Actor
from engine.core.errors import Illegal
from engine.core.phrases import _

T = TypeVar("T")

MAX_WORKERS = 12
"""Each may take `workers.MEMORY`. A file that finds them all busy is turned away at once, and never queues."""
FILES_A_PERSON = 4
_THREADS = ThreadPoolExecutor(256, "heavy")
"""Threads are made as they are needed, so no job waits for another server's."""
_places = threading.BoundedSemaphore(MAX_WORKERS)
_busy: dict[int, int] = {}
"""For each server that has a file in hand, this says who sent it."""


async def off_the_loop(work: Callable[..., T], *arguments: object) -> T:
    """Do short work in a thread. Nothing can stop a thread, so this is only for what has been checked before."""
    return await asyncio.get_running_loop().run_in_executor(_THREADS, copy_context().run, work, *arguments)


async def in_a_worker(work: Callable[..., T], *arguments: object, seconds: float = workers.SECONDS) -> T:
    """Do work on a stranger's file in another process, which is killed if it takes too much time or memory.

    `work` is a function at the top of its module. Its arguments and its result are pickled.
    """
    return await off_the_loop(_in_a_free_place, work, arguments, seconds)


def _in_a_free_place(work: Callable[..., T], arguments: tuple[object, ...], seconds: float) -> T:
    if not _places.acquire(blocking=False):
        raise Illegal(_("I am working on too many files at once. Try again in a moment."))
    try:
        return workers.run(work, arguments, seconds)
    finally:
        _places.release()


@contextmanager
def one_file_at_a_time(actor: Actor) -> Iterator[None]:
    """Guard the reading or writing of a file, so that neither one server nor one person can take every worker."""
    if actor.scope_id in _busy or list(_busy.values()).count(actor.user_id) >= FILES_A_PERSON:
        raise Illegal(_("I am still working on another file for you or this server. Try again in a moment."))
    _busy[actor.scope_id] = actor.user_id
    try:
        yield
    finally:
        del _busy[actor.scope_id]
