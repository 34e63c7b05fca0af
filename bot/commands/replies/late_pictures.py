"""A picture that was not ready when its message was sent is edited in, unless that message has changed since."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import aiohttp
import discord

from bot.commands.replies.attachments import Send, afresh, keeping
from bot.commands.replies.payloads import MessagePage, illustrated

logger = logging.getLogger(__name__)

TASK = "late picture"
_awaited: dict[int, asyncio.Task[None]] = {}
"""By message id, these tasks wait for a drawing."""
_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


@asynccontextmanager
async def changing(message: discord.Message | None) -> AsyncIterator[None]:
    """Have a message to oneself. A picture of what it said before is no longer drawn, and cannot undo the change."""
    if message is None:
        yield
        return
    async with _locks.setdefault(message.id, asyncio.Lock()):
        if task := _awaited.pop(message.id, None):
            task.cancel()
        yield


def follow(page: MessagePage, sent: discord.Message | None) -> None:
    """Have a page's late pictures follow it."""
    drawings = [card.late for card in page.cards if card.late]
    if not drawings or sent is None:
        return

    def finished(task: asyncio.Task[None]) -> None:
        if _awaited.get(sent.id) is task:
            del _awaited[sent.id]
        for drawing in drawings:
            drawing.cancel()

    _awaited[sent.id] = asyncio.create_task(_add(page, sent), name=TASK)
    _awaited[sent.id].add_done_callback(finished)


async def _add(page: MessagePage, sent: discord.Message) -> None:
    async def edit(send: Send) -> None:
        await sent.edit(embeds=send["embeds"], attachments=send["files"])

    try:
        if drawn := {card.image: png for card in page.cards if card.late and (png := await card.late)}:
            async with _locks.setdefault(sent.id, asyncio.Lock()):
                await keeping(sent, afresh(illustrated(page, drawn)), edit)
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        logger.warning("channel %s: a picture was not delivered: %s", sent.channel.id, error)
    except Exception:
        logger.exception("channel %s: a picture could not be drawn", sent.channel.id)
