"""Boards and charts are drawn one at a time in a thread, and a turn's text does not queue with them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, TypeVar

from bot.views.message import Card, Message
from engine.core.phrases import Words

T = TypeVar("T")

MOST_WAITING = 500
"""A turn that finds so many pictures before its own goes without. Board still draws it."""
# One thread: several would take the interpreter from the event loop, and make presses late.
_EASEL = ThreadPoolExecutor(1, "easel")
_unfinished: set[Future[Any]] = set()


def off_loop(draw: Callable[..., T], *arguments: Any) -> asyncio.Future[T]:
    """Draw in the language in force. A drawing that is cancelled before its turn is never made."""
    _unfinished.add(job := _EASEL.submit(copy_context().run, draw, *arguments))
    job.add_done_callback(_unfinished.discard)
    return asyncio.wrap_future(job)


async def illustrate(
    message: Message,
    card: Card,
    name: str,
    alt: Words,
    draw: Callable[..., bytes | None],
    *arguments: Any,
    patient: bool = False,
) -> None:
    """Put a picture on one of a message's cards. Unless `patient`, it follows later if others are being drawn."""
    if patient or not _unfinished:
        if (picture := await off_loop(draw, *arguments)) is not None:
            card.image, card.alt, card.late, message.files[name] = name, alt, None, picture
    elif len(_unfinished) < MOST_WAITING:
        card.image, card.alt, card.late = name, alt, off_loop(draw, *arguments)


def take_finished(message: Message) -> None:
    """Put in the late pictures that are ready after all, which spares an edit. One that failed stays late."""
    for card in message.cards:
        if card.late and card.late.done() and not card.late.exception() and (picture := card.late.result()):
            card.late, message.files[card.image] = None, picture
