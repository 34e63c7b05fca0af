"""Work that is too long for the event loop."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from bot.service.actor import Actor
from engine.core.errors import Illegal

T = TypeVar("T")

_THREADS = ThreadPoolExecutor(2, "heavy")
"""Each busy thread takes turns with the event loop, and holds a file in memory. With two, no server has them all."""
_busy: set[int] = set()


async def off_the_loop(work: Callable[..., T], *arguments: object) -> T:
    """Never call this while holding the database, for which every server waits."""
    return await asyncio.get_running_loop().run_in_executor(_THREADS, work, *arguments)


@contextmanager
def one_file_at_a_time(actor: Actor) -> Iterator[None]:
    """Around the reading or writing of a file, so that one server cannot queue work ahead of all others."""
    if actor.scope_id in _busy:
        raise Illegal("I am still working on another file for this server. Try again in a moment.")
    _busy.add(actor.scope_id)
    try:
        yield
    finally:
        _busy.remove(actor.scope_id)
