"""Stored states, and the copies of packs that they use."""

import zlib
from dataclasses import dataclass
from functools import lru_cache

from pydantic import TypeAdapter

from bot.store.database import Tx
from engine.core.game import AnyGame
from engine.core.packs import Pack
from engine.core.state import State

_PACK = TypeAdapter(Pack)


@dataclass(frozen=True)
class Snapshot:
    id: int
    pack_id: int
    state: State


@lru_cache(maxsize=64)
def _pack(blob: bytes) -> Pack:
    """Games with the same values share one Pack, and with it everything derived from them."""
    return _PACK.validate_json(zlib.decompress(blob))


async def load(tx: Tx, game: AnyGame, snapshot_id: int) -> Snapshot:
    ((pack_id, pack, state),) = await tx.execute_fetchall(
        "SELECT pack_id, pack, state FROM snapshots JOIN pack_copies ON pack_copies.id = pack_id"
        " WHERE snapshots.id = ?",
        (snapshot_id,),
    )
    return Snapshot(snapshot_id, pack_id, game.load(zlib.decompress(state), _pack(pack)))


async def save(tx: Tx, game: AnyGame, game_id: int, state: State, previous: Snapshot | None) -> Snapshot:
    """Store a state. Its pack is stored again only if it differs from that of the previous snapshot."""
    if previous is not None and (previous.state.pack is state.pack or previous.state.pack == state.pack):
        pack_id = previous.pack_id
    else:
        blob = zlib.compress(_PACK.dump_json(state.pack))
        cursor = await tx.execute("INSERT INTO pack_copies (game_id, pack) VALUES (?, ?)", (game_id, blob))
        pack_id = cursor.lastrowid or 0
    cursor = await tx.execute(
        "INSERT INTO snapshots (game_id, pack_id, state) VALUES (?, ?, ?)",
        (game_id, pack_id, zlib.compress(game.dump(state))),
    )
    return Snapshot(cursor.lastrowid or 0, pack_id, state)
