"""Adding a file's values to one of a server's packs."""

from msgspec import Struct

from bot.service import quota
from bot.service.actor import Actor
from bot.service.heavy import off_the_loop
from bot.service.library.packs import MAX_PACKS, may_replace, must_hold_together, pack_names, pack_of
from bot.store import pack_values
from bot.store.database import Database, Tx
from bot.store.pack_values import Entered, Shelf
from engine.core.errors import Illegal, Malformed
from engine.core.files import read_toml
from engine.core.game import AnyGame
from engine.core.pack_files import write_pack
from engine.core.packs import BOX, PRACTICE, Pack
from engine.core.values import read_name
from engine.core.words import fold, listed, plural
from engine.games import GAMES


class Destination(Struct, frozen=True):
    name: str
    entered: dict[str, Entered]
    """What it holds. A new pack starts with what the server has entered for its box."""
    new: bool


class Imported(Struct, frozen=True):
    into: Destination
    changed: list[str]
    """Keys."""


async def _destination(tx: Tx, actor: Actor, pack: Pack, name: str | None) -> Destination:
    """The pack that was asked for; else the server's pack with the file's name; else the one that games use."""
    known = await pack_names(tx, actor, GAMES[pack.game])
    found = next((one for one in known if fold(one) == fold(name or pack.name)), None)
    if name and not found and len(known) >= MAX_PACKS:
        raise Illegal(f"A server keeps at most {MAX_PACKS} packs of a game. Import into one of: {listed(known)}.")
    entered = await pack_values.load(tx, Shelf(actor.scope_id, pack.game, found or BOX))
    return Destination(found or name or BOX, entered, new=bool(name and not found))


def _changes(game: AnyGame, into: Destination, pack: Pack) -> tuple[dict[str, object], list[str]]:
    """The file's values, spelt as the destination spells them, and the keys of those that differ."""
    old = pack_of(game, into.name, into.entered)
    values = {key if key in old.values else old.find(game.specs, key).key: value for key, value in pack.values.items()}
    merged = old.with_values(values)
    must_hold_together(game, old, merged)
    try:
        read_toml(write_pack(game.specs, merged).encode())
    except Malformed as error:
        raise Illegal(f"With these values the pack would be too large to export and import again. {error}") from None
    return values, [key for key, value in values.items() if old.values.get(key) != value]


def _must_be_meant(actor: Actor, into: Destination, changed: list[str], other_name: str | None) -> None:
    replaced = [] if into.new else [key for key in changed if key in into.entered]
    if taken := [key for key in replaced if not may_replace(actor, into.entered[key])]:
        raise Illegal(
            f"This would replace {plural(len(taken), 'value')} that others entered ({listed(taken[:5])}), which "
            "needs the Manage Server permission. Import it under another name instead."
        )
    if replaced and other_name:
        raise Illegal(
            f"This file differs from your box in {plural(len(replaced), 'value')} ({listed(replaced[:5])}), so nothing "
            f"changed. Is it the same box? If so, import it with name:{BOX}. To keep both, use name:{other_name}"
        )


async def import_pack(db: Database, actor: Actor, pack: Pack, name: str | None) -> Imported:
    game, name = GAMES[pack.game], name and read_name(name)
    if PRACTICE in (fold(name or ""), fold(pack.name)) or "made up" in pack.sources.values():
        raise Illegal("That pack holds made-up practice values, which must not reach a game with a real box.")
    async with db.reading() as tx:
        into = await _destination(tx, actor, pack, name)
    values, changed = await off_the_loop(_changes, game, into, pack)
    _must_be_meant(actor, into, changed, None if name or fold(into.name) == fold(pack.name) else pack.name)
    async with db.writing() as tx:
        if await _destination(tx, actor, pack, name) != into:
            raise Illegal("That pack changed while I was reading the file, so nothing was imported. Try again.")
        stored = {key: values[key] for key in changed}
        if into.new:  # A pack exists through its values, so a new one keeps even those that change nothing.
            stored = {key: one.value for key, one in into.entered.items()} | values
        await pack_values.put(tx, Shelf(actor.scope_id, game.id, into.name), stored, actor.user_id)
        await quota.must_fit(tx, actor.scope_id)
    return Imported(into, changed)
