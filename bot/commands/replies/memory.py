"""What the bot holds about people for a while, and never writes down."""

from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

import discord

T = TypeVar("T")
Key = tuple[object, ...]
"""Whom or what an entry is about comes first."""

KEPT_SECONDS = 3600
MAX_KEPT = 10_000


class Recent(Generic[T]):
    """Each client's entries of the last hour."""

    def __init__(self, most: int = MAX_KEPT) -> None:
        self._most = most
        _ALL.append(self)
        self._clients: WeakKeyDictionary[discord.Client, dict[Key, tuple[float, T]]] = WeakKeyDictionary()

    def _entries(self, client: discord.Client) -> dict[Key, tuple[float, T]]:
        """Oldest first."""
        entries, cutoff = self._clients.setdefault(client, {}), discord.utils.utcnow().timestamp() - KEPT_SECONDS
        while entries and (len(entries) > self._most or next(iter(entries.values()))[0] < cutoff):
            del entries[next(iter(entries))]
        return entries

    def get(self, client: discord.Client, key: Key) -> T | None:
        entry = self._entries(client).get(key)
        return entry[1] if entry else None

    def put(self, client: discord.Client, key: Key, value: T) -> T:
        entries = self._entries(client)
        entries.pop(key, None)
        entries[key] = discord.utils.utcnow().timestamp(), value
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
