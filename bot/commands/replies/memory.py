"""The bot holds these things about people for a while, and never writes them down."""

from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

import discord
from cachetools import TTLCache

T = TypeVar("T")
Key = tuple[object, ...]
"""Whom or what an entry is about comes first."""

KEPT_SECONDS = 3600
MAX_KEPT = 10_000


class Recent(Generic[T]):
    """It keeps each client's entries of the last hour."""

    def __init__(self, most: int = MAX_KEPT) -> None:
        self._most = most
        _ALL.append(self)
        self._clients: WeakKeyDictionary[discord.Client, TTLCache[Key, T]] = WeakKeyDictionary()

    def _entries(self, client: discord.Client) -> TTLCache[Key, T]:
        if client not in self._clients:
            self._clients[client] = TTLCache(self._most, KEPT_SECONDS, lambda: discord.utils.utcnow().timestamp())
        self._clients[client].expire()
        return self._clients[client]

    def get(self, client: discord.Client, key: Key) -> T | None:
        return self._entries(client).get(key)

    def put(self, client: discord.Client, key: Key, value: T) -> T:
        self._entries(client)[key] = value
        return value

    def drop(self, client: discord.Client, *start: object) -> None:
        """Forget every entry whose key starts so."""
        entries = self._entries(client)
        for key in [key for key in entries if key[: len(start)] == start]:
            del entries[key]


_ALL: list[Recent[Any]] = []


def forget_all(client: discord.Client, user_id: int) -> None:
    for memory in _ALL:
        memory.drop(client, user_id)
