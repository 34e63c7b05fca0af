"""Stored states, and the copies of packs that they use."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from pydantic import TypeAdapter

from bot.store.database import Tx
from engine.core.game import AnyGame
from engine.core.packs import Pack
from engine.core.state import State

_PACK = TypeAdapter(Pack)
_ADD_STATE = "INSERT INTO snapshots (game_id, pack_id, state) VALUES (?, ?, ?)"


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
    ((pack_id, pack, state),) = tx.direct.execute(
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
        pack_id = await _add_pack(tx, game_id, state.pack)
    cursor = tx.direct.execute(_ADD_STATE, (game_id, pack_id, zlib.compress(game.dump(state))))
    return Snapshot(cursor.lastrowid or 0, pack_id, state)


async def _add_pack(tx: Tx, game_id: int, pack: Pack) -> int:
    blob = zlib.compress(_PACK.dump_json(pack))
    cursor = await tx.execute("INSERT INTO pack_copies (game_id, pack) VALUES (?, ?)", (game_id, blob))
    return cursor.lastrowid or 0


async def all_packs(tx: Tx, game_id: int) -> dict[int, Pack]:
    rows = await tx.execute_fetchall("SELECT id, pack FROM pack_copies WHERE game_id = ? ORDER BY id", (game_id,))
    return {pack_id: _PACK.validate_json(zlib.decompress(blob)) for pack_id, blob in rows}


async def all_packed(tx: Tx, game_id: int) -> dict[int, tuple[int, bytes]]:
    """A game's states by id, still compressed, each after the id of its pack."""
    rows = await tx.execute_fetchall(
        "SELECT id, pack_id, state FROM snapshots WHERE game_id = ? ORDER BY id", (game_id,)
    )
    return {snapshot_id: (pack_id, packed) for snapshot_id, pack_id, packed in rows}


async def add_all(tx: Tx, game_id: int, packs: list[Pack], states: Sequence[tuple[int, bytes]]) -> list[int]:
    """Store a new game's compressed states, each after the place of its pack. Returns their ids."""
    pack_ids = [await _add_pack(tx, game_id, pack) for pack in packs]
    await tx.executemany(_ADD_STATE, [(game_id, pack_ids[place], packed) for place, packed in states])
    rows = await tx.execute_fetchall("SELECT id FROM snapshots WHERE game_id = ? ORDER BY id", (game_id,))
    return [snapshot_id for (snapshot_id,) in rows]
