"""Packs, sheets and variants are named, owned and counted by the same rules, which this module holds.

Anyone may add one. Changing or removing it is for whoever added it, and for the server's managers. What a server has
added hides what the operator's library has of that name, which in turn hides what ships with the bot.
"""

from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import asynccontextmanager
from typing import Any, Generic, TypeVar

from msgspec import Struct

from bot.service import quota
from bot.service.actor import Actor
from bot.store.database import Database, Tx
from bot.store.kept import Kept
from engine.core.errors import Illegal, Malformed
from engine.core.packs import Pack
from engine.core.phrases import Phrase, _, sentences
from engine.core.settings import Variant
from engine.core.words import match, quote, spelt, suggest
from engine.sheets.synopsis import Synopsis

T = TypeVar("T")

MOST = 20
"""A server keeps so many sheets, and so many packs and variants of each game."""


class Kind(Struct, Generic[T]):
    """A kind says in its own words that `{name}` is unknown, and that a server has its `{most}`."""

    unknown: Phrase
    full: Phrase
    library: list[Kept[T]] = []
    """The operator offers these in every server. Nothing done in Discord changes them."""

    def offer(self, new: Kept[T]) -> None:
        if spelt(new.name, self.offered(new.game)):
            raise Malformed(f"The library already has one called {new.name}.")
        self.library.append(new)

    def offered(self, game: str) -> dict[str, Kept[T]]:
        return {one.name: one for one in self.library if one.game == game}

    def known(self, own: Iterable[Kept[T]], shipped: Iterable[Kept[T]]) -> dict[str, Kept[T]]:
        """Return by name all that can be used in a server that has these of its own."""
        found = {one.name: one for one in own}
        for one in (*self.library, *shipped):
            if not spelt(one.name, found):
                found[one.name] = one
        return found

    def find(self, typed: str, names: Collection[str]) -> str:
        """Return the name that was typed, whole or by its beginning. `ferryman` finds The Ferryman."""
        try:
            return spelt(typed, names) or spelt(f"the {typed}", names) or match(typed, names, "")
        except Malformed:
            hint = suggest(typed, names) if names else ""
            raise Malformed(sentences(self.unknown.filled(name=quote(typed)), hint)) from None

    def must_have_room(self, kept: int) -> None:
        """Refuse a new name to a server that already keeps so many."""
        if kept >= MOST:
            raise Illegal(advice=self.full.filled(most=MOST))

    def replaced(self, actor: Actor, own: Collection[Kept[T]], game: str, name: str) -> Kept[T] | None:
        """Return what a new one of this name would replace. Refuse if that is another's, or if there is no room."""
        if old := named(name, own):
            must_own(actor, old.name, [old.user_id])
        else:
            self.must_have_room(sum(one.game == game for one in own))
        return old


PACK = Kind[Pack](
    _("There is no pack {name} here."),
    _("A server keeps at most {most} packs of a game. /pack remove makes room."),
)
SHEET = Kind[Synopsis](
    _("There is no sheet {name} here."),
    _("A server keeps at most {most} sheets. /sheet remove makes room."),
)
VARIANT = Kind[Variant](
    _("There is no variant {name} here."),
    _("A server keeps at most {most} variants of a game. /variant remove makes room."),
)


def named(name: str, kept: Iterable[Kept[T]]) -> Kept[T] | None:
    """Return the one that has this name, however it is spelt."""
    by_name = {one.name: one for one in kept}
    return by_name.get(spelt(name, by_name) or "")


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


def must_be_removable(actor: Actor, kept: Kept[Any]) -> None:
    if kept.origin != "server":
        raise Illegal(_("{name} comes with the bot, and cannot be removed.", name=quote(kept.name)))
    must_own(actor, kept.name, [kept.user_id])


@asynccontextmanager
async def storing(db: Database, actor: Actor) -> AsyncIterator[Tx]:
    """Open a write that is undone if it takes the server past its quota."""
    async with db.writing() as tx:
        yield tx
        await quota.must_fit(tx, actor.scope_id)
