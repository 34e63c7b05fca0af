"""Each server has a share of the disk. Reaching it refuses what is new, and deletes nothing."""

from msgspec import Struct

from bot.service.actor import Actor
from bot.store import storage
from bot.store.database import Database, Tx
from bot.store.storage import SPARE
from engine.core.errors import Illegal, Malformed
from engine.core.phrases import Phrase, _

PLAY_ON = 1.1
"""Games under way may go on to this much of the quota, so that a full server can finish them."""
BATCH = 5
"""So many things are deleted at a time, with other servers' moves in between."""


def megabytes(count: float) -> Phrase:
    return _("{number} MB", number=round(count / 1e6, 0 if count >= 1e7 else 1))


async def must_fit(tx: Tx, scope_id: int, *, under_way: bool = False) -> None:
    """Call this in a write, once it has stored something. If that went past the quota, the whole write is undone."""
    if sum((await storage.used(tx, scope_id)).values()) > tx.quota * (PLAY_ON if under_way else 1):
        raise Illegal(
            _(
                "That does not fit in the {size} that I keep for this server, so nothing changed.",
                size=megabytes(tx.quota),
            ),
            advice=_("Send /storage to see what is kept and to make room. Nothing is deleted by itself."),
        )
    if not under_way and not storage.disk_has_room(tx):
        raise Illegal(
            _("My disk is nearly full, so I am keeping its room for games under way, and nothing changed."),
            advice=_("Please tell the person who runs this bot."),
        )


class Usage(Struct, frozen=True):
    quota: int
    used: dict[str, int]
    """This gives the bytes of each kind."""
    spare: dict[str, int]
    """So many things of each kind in SPARE could be deleted. A kind with none is left out."""


async def usage(db: Database, actor: Actor) -> Usage:
    async with db.reading() as tx:
        found = {kind: len(await storage.spare(tx, kind, actor.scope_id, actor.now)) for kind in SPARE}
        spare = {kind: count for kind, count in found.items() if count}
        return Usage(tx.quota, await storage.used(tx, actor.scope_id), spare)


def must_be_deletable(actor: Actor, kind: str) -> None:
    if not actor.manages_server:
        raise Illegal(_("Only someone with the Manage Server permission can make room."))
    if kind not in SPARE:
        raise Malformed(_("That button is out of date."), advice=_("Send /storage for the current ones."))


async def make_room(db: Database, actor: Actor, kind: str, before: float) -> int:
    """Delete the things of one kind that were spare when the actor was asked, and return how many."""
    must_be_deletable(actor, kind)
    deleted, batch = 0, BATCH
    while batch == BATCH:
        async with db.writing(patient=False) as tx:
            batch = await storage.delete_spare(tx, kind, actor.scope_id, min(before, actor.now), BATCH)
        deleted += batch
    await db.wipe()
    return deleted
