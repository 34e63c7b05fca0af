"""A server's pack has three layers: what ships with the game, a pack of the library, and what the server entered."""

from dataclasses import replace
from typing import Any

from bot.service.actor import Actor
from bot.service.kept.keeping import PACK
from bot.store import games, pack_values
from bot.store.database import Tx
from bot.store.kept import Kept
from bot.store.pack_values import Entered, Shelf
from engine.core.errors import Malformed
from engine.core.game import AnyGame
from engine.core.packs import BOX, PRACTICE, Pack
from engine.core.phrases import _, one_of
from engine.games import GAMES

_ADOPTED = "adopted"


def _choice_shelf(scope_id: int, game: str) -> Shelf:
    """The choice is counted and erased as pack values are, but lies under a name that no game has."""
    return Shelf(scope_id, f"{game}:library", BOX)


async def adopted(tx: Tx, scope_id: int, game: str) -> Entered | None:
    """Return the name of the library's pack that lies under a server's box, and who chose it."""
    found = (await pack_values.load(tx, _choice_shelf(scope_id, game))).get(_ADOPTED)
    return found if found and found.value in PACK.offered(game) else None


async def adopt(tx: Tx, actor: Actor, game: str, name: str | None) -> None:
    await pack_values.put(tx, _choice_shelf(actor.scope_id, game), {_ADOPTED: name}, actor.user_id)


async def pack_names(tx: Tx, scope_id: int, game: str) -> list[str]:
    return list(dict.fromkeys([BOX, PRACTICE, *await pack_values.names(tx, scope_id, game), *PACK.offered(game)]))


async def find_shelf(tx: Tx, actor: Actor, game: AnyGame | None, name: str | None) -> Shelf:
    """Return the pack that is named. Whatever is not named is that of the channel's game."""
    row = await games.in_channel(tx, actor.channel_id)
    if game is None:
        if row is None or not GAMES[row.game].start.listed:
            titles = one_of(one.title for one in GAMES.listed())
            raise Malformed(_("Say which game, with the option game: {games}.", games=titles))
        game = GAMES[row.game]
    if name is None:
        return Shelf(actor.scope_id, game.id, row.pack if row and row.open and row.game == game.id else BOX)
    name = PACK.find(name, await pack_names(tx, actor.scope_id, game.id))
    under_the_box = await adopted(tx, actor.scope_id, game.id)
    return Shelf(actor.scope_id, game.id, BOX if under_the_box and under_the_box.value == name else name)


async def library_pack(tx: Tx, shelf: Shelf) -> Kept[Pack] | None:
    """Return the library's pack that lies under what was entered on a shelf."""
    chosen = await adopted(tx, shelf.scope_id, shelf.game) if shelf.pack == BOX else None
    return PACK.offered(shelf.game).get(chosen.value if chosen else shelf.pack)


async def base_pack(tx: Tx, shelf: Shelf) -> Pack:
    """Return a pack without what the server has entered."""
    if shelf.pack == PRACTICE:
        return GAMES[shelf.game].packs[PRACTICE]
    base = replace(GAMES[shelf.game].packs[BOX], name=shelf.pack)
    if library := await library_pack(tx, shelf):
        return replace(
            base, values=base.values | library.content.values, sources=base.sources | library.content.sources
        )
    return base


async def load_pack(tx: Tx, shelf: Shelf) -> Pack:
    entered = await pack_values.load(tx, shelf)
    return (await base_pack(tx, shelf)).with_values({key: one.value for key, one in entered.items()})


async def takes_values(tx: Tx, shelf: Shelf) -> bool:
    """The practice pack is fixed, and a pack that was removed lives on only in the games that have a copy."""
    return shelf.pack != PRACTICE and shelf.pack in await pack_names(tx, shelf.scope_id, shelf.game)


async def remember(tx: Tx, shelf: Shelf, values: dict[str, Any], user_id: int | None) -> None:
    """Keep what a game has learnt for the server's later games."""
    if await takes_values(tx, shelf):
        await pack_values.put(tx, shelf, values, user_id)
