"""Each server's share of the disk. Reaching it refuses what is new, and deletes nothing."""

from msgspec import Struct

from bot.service.actor import Actor
from bot.store import storage
from bot.store.database import Database, Tx
from bot.store.storage import SPARE
from engine.core.errors import Illegal, Malformed

PLAY_ON = 1.1
"""Games under way may go on to this much of the quota, so that a full server can finish them."""
BATCH = 5
"""So many things are deleted at a time, with other servers' moves in between."""


def megabytes(count: float) -> str:
    return f"{count / 1e6:,.{0 if count >= 1e7 else 1}f} MB"


async def must_fit(tx: Tx, scope_id: int, *, under_way: bool = False) -> None:
    """Call this in a write, once it has stored something. If that went past the quota, the whole write is undone."""
    if sum((await storage.used(tx, scope_id)).values()) > tx.quota * (PLAY_ON if under_way else 1):
        raise Illegal(
            f"That does not fit in the {megabytes(tx.quota)} that I keep for this server, so nothing changed.",
            advice="Nothing is deleted by itself: /storage shows what is kept, and lets a manager make room.",
        )


class Usage(Struct, frozen=True):
    quota: int
    used: dict[str, int]
    """Bytes by kind."""
    spare: dict[str, int]
    """How many things of each kind in SPARE could be deleted, for the kinds that have any."""


async def usage(db: Database, actor: Actor) -> Usage:
    async with db.reading() as tx:
        found = {name: await storage.spare(tx, kind, actor.scope_id, actor.now) for name, kind in SPARE.items()}
        return Usage(
            tx.quota, await storage.used(tx, actor.scope_id), {name: len(ids) for name, ids in found.items() if ids}
        )


def spare_kind(actor: Actor, name: str) -> storage.Spare:
    """For someone who may delete it."""
    if not actor.manages_server:
        raise Illegal("Making room needs the Manage Server permission.")
    if name not in SPARE:
        raise Malformed("I do not know that button.", advice="/storage shows the current ones.")
    return SPARE[name]


async def make_room(db: Database, actor: Actor, name: str, before: float) -> int:
    """Delete the things of one kind that were spare when the actor was asked. Returns how many."""
    kind, deleted = spare_kind(actor, name), 0
    while True:
        async with db.writing() as tx:
            ids = await storage.spare(tx, kind, actor.scope_id, min(before, actor.now), BATCH)
            for one in ids:
                await kind.delete(tx, one)
        deleted += len(ids)
        if len(ids) < BATCH:
            return deleted
