"""A picture is named after its content, so an edit can keep those that its message already has."""

import io
import re
from collections.abc import Awaitable, Callable
from hashlib import sha1
from http import HTTPStatus
from typing import Any, TypeVar

import discord
from msgspec import Struct

T = TypeVar("T")
Send = dict[str, Any]
"""These are the keyword arguments of one message."""

_STAMPED = re.compile(r"attachments/\d+/(\d+)/([^/?]+-[0-9a-f]{12}\.\w+)(\?|$)")


def stamped(name: str, content: bytes) -> str:
    stem, _dot, suffix = name.rpartition(".")
    return f"{stem}-{sha1(content, usedforsecurity=False).hexdigest()[:12]}.{suffix}"


class FileInMemory(discord.File):
    def __init__(self, content: bytes, name: str, description: str | None = None) -> None:
        super().__init__(io.BytesIO(content), name, description=description)

    def close(self) -> None:
        """Leave the buffer as it is. discord.py would tie it in a cycle, where it could stay for minutes."""


class KeptAttachment(Struct):
    """It stands in an edit for a file that Discord has already."""

    id: str
    file: discord.File

    def to_dict(self) -> dict[str, str | None]:
        return {"id": self.id, "filename": self.file.filename, "description": self.file.description}


def _pictures_of(message: discord.Message) -> dict[str, str]:
    """Return their ids by name. Discord lists a picture that an embed shows only there, as an address."""
    addresses = [attachment.url for attachment in message.attachments]
    addresses += [picture.url or "" for embed in message.embeds for picture in (embed.image, embed.thumbnail)]
    return {found[2]: found[1] for address in addresses if (found := _STAMPED.search(address))}


def uploads(send: Send) -> list[discord.File]:
    return [file for file in send["files"] if isinstance(file, discord.File)]


def afresh(send: Send) -> Send:
    """Return the same message with every file to be uploaded, from its start."""
    files = [file.file if isinstance(file, KeptAttachment) else file for file in send["files"]]
    for file in files:
        file.reset()
    return send | {"files": files}


async def keeping(message: discord.Message | None, send: Send, edit: Callable[[Send], Awaitable[T]]) -> T:
    """Edit a message, and upload only the files that it lacks."""
    ids = _pictures_of(message) if message else {}
    if not any(file.filename in ids for file in send["files"]):
        return await edit(send)
    files = [KeptAttachment(ids[file.filename], file) if file.filename in ids else file for file in send["files"]]
    try:
        return await edit(send | {"files": files})
    except discord.HTTPException as error:
        if error.status != HTTPStatus.BAD_REQUEST:
            raise
    return await edit(afresh(send))  # Another edit has taken a picture away since this copy of the message was made.
