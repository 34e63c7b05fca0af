"""Packs, sheets and variants are named, owned and counted by the same rules, which this module holds.

Anyone may add one. Changing or removing it is for whoever added it, and for the server's managers.
"""

from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import asynccontextmanager

from msgspec import Struct

from bot.service import quota
from bot.service.actor import Actor
from bot.store.database import Database, Tx
from engine.core.errors import Illegal, Malformed
from engine.core.phrases import Phrase, _, sentences
from engine.core.words import match, quote, spelt, suggest

MOST = 20
"""A server keeps so many sheets, and so many packs and variants of each game."""


class Kind(Struct, frozen=True):
    """A kind says in its own words that `{name}` is unknown, and that a server has its `{most}`."""

    unknown: Phrase
    full: Phrase


PACK = Kind(
    _("There is no pack {name} here."),
    _("A server keeps at most {most} packs of a game. /pack remove makes room."),
)
SHEET = Kind(
    _("There is no sheet {name} here."),
    _("A server keeps at most {most} sheets. /sheet remove makes room."),
)
VARIANT = Kind(
    _("There is no variant {name} here."),
    _("A server keeps at most {most} variants of a game. /variant remove makes room."),
)


def find(kind: Kind, typed: str, names: Collection[str]) -> str:
    """Returns the name that was typed, whole or by its beginning. `ferryman` finds The Ferryman."""
    try:
        return spelt(typed, names) or spelt(f"the {typed}", names) or match(typed, names, "")
    except Malformed:
        hint = suggest(typed, names) if names else ""
        raise Malformed(sentences(kind.unknown.filled(name=quote(typed)), hint)) from None


def may_change(actor: Actor, owner: int | None) -> bool:
    """What has lost its owner is left to the managers."""
    return owner == actor.user_id or actor.manages_server


def must_own(actor: Actor, name: str, owners: Iterable[int | None]) -> None:
    if not all(may_change(actor, owner) for owner in owners):
        raise Illegal(
            _(
                "Someone else added {name}. Changing or removing it needs the Manage Server permission.",
                name=quote(name),
            )
        )


def must_have_room(kind: Kind, kept: int) -> None:
    """Refuse a new name to a server that already keeps so many."""
    if kept >= MOST:
        raise Illegal(advice=kind.full.filled(most=MOST))


def comes_with_the_bot(name: str) -> Illegal:
    return Illegal(_("{name} comes with the bot, and cannot be removed.", name=quote(name)))


@asynccontextmanager
async def storing(db: Database, actor: Actor) -> AsyncIterator[Tx]:
    """Open a write that is undone if it takes the server past its quota."""
    async with db.writing() as tx:
        yield tx
        await quota.must_fit(tx, actor.scope_id)
