"""This module stores states, and the copies of packs that they use."""

import zlib
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from pydantic import TypeAdapter

from bot.store import packing
from bot.store.database import Tx
from engine.core.game import AnyGame
from engine.core.packs import Pack
from engine.core.state import State

_PACK = TypeAdapter(Pack)
_ADD_PACK = "INSERT INTO pack_copies (game_id, pack) VALUES (?, ?)"
_ADD_STATE = "INSERT INTO snapshots (game_id, pack_id, base_id, state) VALUES (?, ?, ?, ?)"
LEAST_SAVING = 12
"""A step changes little, so a state is compressed against an earlier one, its base. A state that does not shrink so
many times that way is stored on its own, and becomes the next base."""


class Base(Struct, frozen=True):
    id: int
    json: bytes


class Dump(Struct, frozen=True):
    """A Dump is a state that can no longer change."""

    json: bytes
    pack: Pack

    @classmethod
    def of(cls, game: AnyGame, state: State) -> "Dump":
        return cls(game.saves.dump(state), state.pack)

    def loaded(self, game: AnyGame) -> State:
        state: State = game.saves.load(self.json, self.pack)
        return state


class Snapshot(Struct, frozen=True):
    id: int
    pack_id: int
    dump: Dump
    base: Base


@lru_cache(maxsize=64)
def _pack(blob: bytes) -> Pack:
    """Games with the same values share one Pack, and with it everything derived from them."""
    return unpacked_copy(blob)


async def load(tx: Tx, snapshot_id: int) -> Snapshot:
    ((pack_id, pack, state, base_id, packed_base),) = await tx.execute_fetchall(
        """SELECT own.pack_id, pack, own.state, base.id, base.state FROM snapshots AS own
           JOIN snapshots AS base ON base.id = coalesce(own.base_id, own.id)
           JOIN pack_copies ON pack_copies.id = own.pack_id WHERE own.id = ?""",
        (snapshot_id,),
    )
    base = Base(base_id, zlib.decompress(packed_base))
    return Snapshot(snapshot_id, pack_id, Dump(packing.unpack(state, base.json), _pack(pack)), base)


async def save(tx: Tx, game_id: int, dump: Dump, previous: Snapshot | None) -> Snapshot:
    """Store a state. Its pack is stored again only if it differs from that of the previous snapshot."""
    json, pack = dump.json, dump.pack
    if previous is not None and (previous.dump.pack is pack or previous.dump.pack == pack):
        pack_id = previous.pack_id
    else:
        pack_id = await add_copy(tx, game_id, packed_copy(pack))
    if previous is not None and len(packed := packing.pack(json, previous.base.json)) * LEAST_SAVING <= len(json):
        cursor = await tx.execute(_ADD_STATE, (game_id, pack_id, previous.base.id, packed))
        return Snapshot(cursor.lastrowid or 0, pack_id, dump, previous.base)
    new_id = (await tx.execute(_ADD_STATE, (game_id, pack_id, None, packing.pack(json)))).lastrowid or 0
    return Snapshot(new_id, pack_id, dump, Base(new_id, json))


async def add_copy(tx: Tx, game_id: int, packed: bytes) -> int:
    cursor = await tx.execute(_ADD_PACK, (game_id, packed))
    return cursor.lastrowid or 0


def packed_copy(pack: Pack) -> bytes:
    return packing.pack(_PACK.dump_json(pack))


def unpacked_copy(blob: bytes) -> Pack:
    return _PACK.validate_json(zlib.decompress(blob))


async def all_packs(tx: Tx, game_id: int) -> dict[int, bytes]:
    rows = await tx.execute_fetchall("SELECT id, pack FROM pack_copies WHERE game_id = ? ORDER BY id", (game_id,))
    return {row[0]: row[1] for row in rows}


class SavedState(Struct, frozen=True):
    """A SavedState is a state that is unpacked only when it is needed."""

    pack: int
    """This is its pack's id or, in an export, the pack's place among the packs."""
    packed: bytes
    base: bytes | None = None
    """This is the packed state that it was compressed against."""

    def json(self) -> bytes:
        return packing.unpack(self.packed, zlib.decompress(self.base) if self.base else b"")

    @classmethod
    def following(cls, previous: "SavedState | None", pack: int, json: bytes) -> "SavedState":
        """Return a state compressed as `save` would do it."""
        if previous is not None:
            base = previous.base or previous.packed
            if len(packed := packing.pack(json, zlib.decompress(base))) * LEAST_SAVING <= len(json):
                return cls(pack, packed, base)
        return cls(pack, packing.pack(json))


async def read_states(tx: Tx, game_id: int, saved: dict[int, SavedState], count: int) -> bool:
    """Add a game's next states to those that have been read, by their ids. Return whether there were any."""
    rows = await tx.execute_fetchall(
        "SELECT id, pack_id, base_id, state FROM snapshots WHERE game_id = ? AND id > ? ORDER BY id LIMIT ?",
        (game_id, next(reversed(saved), 0), count),
    )
    for snapshot_id, pack_id, base_id, packed in rows:
        saved[snapshot_id] = SavedState(pack_id, packed, saved[base_id].packed if base_id else None)
    return bool(rows)


async def add_states(
    tx: Tx, game_id: int, pack_ids: Sequence[int], states: Sequence[SavedState], bases: dict[bytes, int]
) -> range:
    """Store some of an export's states, and return their ids. `bases` carries the bases' ids from call to call."""
    ((first,),) = await tx.execute_fetchall("SELECT coalesce(max(id), 0) + 1 FROM snapshots")
    rows = []
    for new_id, one in enumerate(states, first):
        rows.append((new_id, game_id, pack_ids[one.pack], bases[one.base] if one.base else None, one.packed))
        if one.base is None:
            bases[one.packed] = new_id
    await tx.executemany("INSERT INTO snapshots (id, game_id, pack_id, base_id, state) VALUES (?, ?, ?, ?, ?)", rows)
    return range(first, first + len(states))
