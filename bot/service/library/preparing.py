"""A sheet and a box's cards are rules that people wrote. They are parsed before a transaction begins."""

from contextlib import suppress

from cachetools import TTLCache

from bot.service.leash import leash
from bot.service.library import sheets
from bot.service.play.match import is_shipped, read_ahead, reading_save
from bot.store import games, log, snapshots
from bot.store.database import Database
from engine.core.errors import Refused
from engine.sheets.game import GAME

GAME.leash = leash

_NOTHING_TO_READ: TTLCache[tuple[int, int, int | None], bool] = TTLCache(10_000, ttl=5)
"""These games had a shipped pack a moment ago, which spares a run of presses the query."""


async def get_ready(db: Database, channel_id: int, game_id: int | None = None) -> None:
    """Parse the rules of the game that a component names, or else of the channel's. Every request does this first."""
    if (key := (id(db), channel_id, game_id)) in _NOTHING_TO_READ:
        return
    with suppress(Refused):  # The request itself says that there is no such game, or what is wrong with its save.
        async with db.reading(brief=True) as tx:
            row = await (games.in_channel(tx, channel_id) if game_id is None else games.by_id(tx, game_id))
            if row is None or row.channel_id != channel_id:
                return
            with reading_save(row):
                head = await log.entry(tx, row.id, row.revision) if row.revision else None
                snapshot = await snapshots.load(tx, head.snapshot_id) if head else None
        if snapshot:
            with reading_save(row):
                await read_ahead(row, snapshot.dump)
            if snapshot.dump.pack.derive(is_shipped):
                _NOTHING_TO_READ[key] = True
        elif row.game == GAME.id:  # A game in its lobby has no copy of its sheet yet.
            await sheets.get_ready(db, row.scope_id, row.pack)


async def get_ready_for(db: Database, game_id: int) -> None:
    async with db.reading(brief=True) as tx:
        row = await games.by_id(tx, game_id)
    if row:
        await get_ready(db, row.channel_id, game_id)
