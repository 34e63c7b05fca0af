"""This module adds a file's values to one of a server's packs."""

from typing import Any

from msgspec import Struct

from bot.service.actor import Actor
from bot.service.heavy import off_the_loop
from bot.service.kept import keeping, shelves
from bot.service.library.packs import must_hold_together
from bot.store import pack_values
from bot.store.database import Database, Tx
from bot.store.pack_values import Entered, Shelf
from engine.core.errors import Illegal, Malformed
from engine.core.files import read_toml
from engine.core.pack_files import write_pack
from engine.core.packs import BOX, PRACTICE, Pack
from engine.core.phrases import _, all_of, n_, sentences
from engine.core.values import read_name, slot_of
from engine.core.words import fold, spelt
from engine.games import GAMES

MAX_NAMED = 5


class Destination(Struct, frozen=True):
    name: str
    pack: Pack
    """This is what the pack holds. A new pack starts as a copy of the server's box."""
    entered: dict[str, Entered]
    new: bool


class Imported(Struct, frozen=True):
    into: Destination
    added: list[str]
    replaced: list[str]
    """These keys had another value."""


def must_be_real(pack: Pack) -> None:
    if fold(pack.name) == PRACTICE or "made up" in pack.sources.values():
        raise Illegal(_("That pack holds made-up practice values, which must not reach a game with a real box."))


async def _destination(tx: Tx, actor: Actor, pack: Pack, name: str | None) -> Destination:
    """Return the pack that was asked for, or else the one with the file's name, or else the box."""
    found = spelt(name or pack.name, await shelves.pack_names(tx, actor.scope_id, pack.game))
    if found == PRACTICE:
        raise Illegal(_("The practice pack is fixed. Choose another name."))
    if name and not found:
        keeping.PACK.must_have_room(len({*await pack_values.names(tx, actor.scope_id, pack.game)} - {BOX}))
    shelf = await shelves.find_shelf(tx, actor, GAMES[pack.game], found or BOX)
    held, entered = await shelves.load_pack(tx, shelf), await pack_values.load(tx, shelf)
    return Destination(name if name and not found else shelf.pack, held, entered, new=bool(name and not found))


def _spelt_alike(old: Pack, pack: Pack) -> dict[str, Any]:
    """Return the file's values with their names spelt as the destination spells them, if the two fit together."""
    game = GAMES[pack.game]
    values = {key if key in old.values else old.find(game.specs, key).key: value for key, value in pack.values.items()}
    merged = old.with_values(values)
    must_hold_together(game, old, merged)
    try:
        read_toml(write_pack(game.specs, merged).encode())
    except Malformed:
        raise Illegal(_("With these values the pack would be too large to export and import again.")) from None
    return values


def _must_be_meant(actor: Actor, into: Destination, replaced: list[str], *, named: bool) -> None:
    """What a server has entered is replaced only when the importer names that very pack."""
    lost = [] if into.new else [key for key in replaced if key in into.entered]
    labels = all_of(slot_of(GAMES[into.pack.game].specs, key).label for key in lost[:MAX_NAMED])
    differs = n_(
        "Nothing was imported. The file differs from the pack {pack} in {count} value that was entered here: {labels}.",
        "Nothing was imported. The file differs from the pack {pack} in {count} values that were entered here, "
        "such as {labels}.",
        len(lost),
        pack=into.name,
        labels=labels,
    )
    apart = _("To keep both, import it again with a new name in the option name.")
    if not all(keeping.may_change(actor, into.entered[key].user_id) for key in lost):
        denied = _("Replacing what others entered needs the Manage Server permission.")
        raise Illegal(sentences(differs, denied, apart))
    if lost and not named:
        over = _("To use the file's values instead, import it again with name:{pack}.", pack=into.name)
        raise Illegal(sentences(differs, over, apart))


async def import_pack(db: Database, actor: Actor, pack: Pack, name: str | None) -> Imported:
    name = name and read_name(name)
    must_be_real(pack)
    async with db.reading() as tx:
        into = await _destination(tx, actor, pack, name)
    values, old = await off_the_loop(_spelt_alike, into.pack, pack), into.pack.values
    changed = {key: value for key, value in values.items() if old.get(key) != value}
    replaced = [key for key in changed if key in old]
    _must_be_meant(actor, into, replaced, named=bool(name))
    async with keeping.storing(db, actor) as tx:
        if await _destination(tx, actor, pack, name) != into:
            raise Illegal(_("That pack changed while I was reading the file, so nothing was imported. Try again."))
        stored = changed
        if into.new:  # A pack exists through its values, so a new one keeps even those that change nothing.
            shipped = GAMES[pack.game].packs[BOX].values
            stored = {key: value for key, value in old.items() if shipped.get(key) != value} | values
        await pack_values.put(tx, Shelf(actor.scope_id, pack.game, into.name), stored, actor.user_id)
    return Imported(into, [key for key in changed if key not in old], replaced)
