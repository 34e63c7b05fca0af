"""Wiping the last traces of deleted rows from the database's files, a stretch at a time.

`secure_delete` overwrites a row where it lies. But when SQLite rearranges a page, old copies of rows stay in the gap
between its cell pointers and its cells, and only VACUUM, which shuts out every writer, clears those. SQLite never reads
that gap (https://www.sqlite.org/fileformat2.html#b_tree_pages), so it is zeroed here.
"""

import asyncio
import struct
from contextlib import suppress
from io import FileIO
from pathlib import Path

import aiosqlite

from bot.store.backups import beside

STRETCH = 4 << 20
"""Bytes between two commits. A multiple of every page size."""
_HEADER_SIZES = {2: 12, 5: 12, 10: 8, 13: 8}
"""By the first byte of a b-tree page. Any other page starts with a page number, so with 0 or 1 up to `_MOST_PAGES`."""
_MOST_PAGES = 2 << 24


class Wiper:
    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        self._mark = beside(self._path, ".wiping")
        """It outlives a process that is killed before the end."""
        self._next: int | None = 0 if self._mark.exists() else None
        self._file: FileIO | None = None
        self.held_up = False
        """The last stretch could not be wiped."""

    @property
    def done(self) -> bool:
        return self._next is None

    def start(self) -> None:
        self._next = 0
        with suppress(OSError):  # Deleting must work on a full disk.
            self._mark.touch(0o600)

    async def go_on(self, connection: aiosqlite.Connection) -> None:
        """Wipe a stretch, between transactions. While another program reads the log, it cannot be emptied."""
        assert self._next is not None
        self.held_up = True
        await connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        ((page_size,),) = await connection.execute_fetchall("PRAGMA page_size")
        await connection.execute("BEGIN IMMEDIATE")
        try:
            if beside(self._path, "-wal").stat().st_size:
                return
            # With the log empty and the write lock ours, nothing else can write to the file.
            self._next = await asyncio.to_thread(self._zero_gaps, self._next, page_size)
        finally:
            await connection.rollback()
            await connection.execute("PRAGMA shrink_memory")  # A cached page would bring its gap back.
        self.held_up = False
        if self.done:
            self._mark.unlink(missing_ok=True)

    def _zero_gaps(self, start: int, page_size: int) -> int | None:
        """Returns where the next stretch starts, if there is one."""
        file = self._file = self._file or FileIO(self._path, "r+")
        if (size := file.seek(0, 2)) >= _MOST_PAGES * page_size:
            raise OSError("the database is too large to wipe in place; restore a backup of it")
        file.seek(start)
        stretch = file.read(STRETCH)
        for page in range(0, len(stretch), page_size):
            kind, _, cells, content = struct.unpack_from(">BHHH", stretch, page)
            if kind in _HEADER_SIZES:
                gap = page + _HEADER_SIZES[kind] + 2 * cells
                if used := len(stretch[gap : page + min(content or page_size, page_size)].rstrip(b"\0")):
                    file.seek(start + gap)
                    file.write(bytes(used))
        return start + STRETCH if start + STRETCH < size else None

    def close(self) -> None:
        """Only after the connection: closing any handle on a file drops all of this process's locks on it."""
        if self._file:
            self._file.close()
            self._file = None
