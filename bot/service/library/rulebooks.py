"""A sheet and a box's cards are rules that people wrote. They are parsed before a transaction begins."""

import zlib
from contextlib import suppress

from cachetools import TTLCache

from bot.service.heavy import off_the_loop
from bot.service.leash import leash
from bot.service.library import sheets
from bot.service.play.match import read_ahead
from bot.store import games, log, snapshots
from bot.store.database import Database
from engine.core.errors import Refused
from engine.core.packs import PRACTICE
from engine.games import GAMES
from engine.sheets.game import GAME

GAME.leash = leash

_READY: TTLCache[tuple[int, int], bool] = TTLCache(10_000, ttl=5)
"""These channels were made ready a moment ago, which spares a run of presses the query."""


async def get_ready(db: Database, channel_id: int) -> None:
    """Parse the sheet or the cards of a channel's game, unless they are kept. Every request does this first."""
    if (key := (id(db), channel_id)) in _READY:
        return
    async with db.reading(brief=True) as tx:
        row = await games.in_channel(tx, channel_id)
        is_a_sheet = row is not None and row.game == GAME.id
        copies = await snapshots.all_packs(tx, row.id) if row and is_a_sheet else {}
    with suppress(zlib.error, ValueError, LookupError, Refused):  # Loading the game says what is wrong with its save.
        if copies:
            await off_the_loop(GAME.edition, snapshots.unpacked_copy(copies[max(copies)]))
        elif row and is_a_sheet:
            await sheets.get_ready(db, row.scope_id, row.pack)
        elif row and row.revision and row.pack != PRACTICE:
            async with db.reading(brief=True) as tx:
                snapshot = await snapshots.load(tx, (await log.entry(tx, row.id, row.revision)).snapshot_id)
            await read_ahead(GAMES[row.game], snapshot.dump)
    _READY[key] = True


async def get_ready_for(db: Database, game_id: int) -> None:
    async with db.reading() as tx:
        row = await games.by_id(tx, game_id)
    if row:
        await get_ready(db, row.channel_id)
