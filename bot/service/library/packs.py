"""This module shows, corrects and removes a server's packs."""

from typing import Any

from msgspec import Struct, structs

from bot.service import quota
from bot.service.actor import Actor
from bot.service.heavy import off_the_loop
from bot.service.kept import keeping, shelves
from bot.service.kept.keeping import PACK
from bot.service.kept.shelves import find_shelf, load_pack
from bot.service.play.commit import Act, commit
from bot.service.play.flow import advance
from bot.service.play.history import without_value
from bot.service.play.match import Outcome, Stale, load, load_live, shelf_of
from bot.service.play.moves import run_command
from bot.store import games, pack_values
from bot.store.database import Database
from bot.store.kept import Kept
from bot.store.log import Pending, ValueChange
from bot.store.pack_values import Entered, Shelf
from engine.core.asides import Aside, asides_in, with_asides
from engine.core.errors import Illegal
from engine.core.game import AnyGame
from engine.core.pack_files import MAX_VALUES
from engine.core.packs import BOX, PRACTICE, Pack
from engine.core.phrases import Words, _
from engine.core.state import SET_VALUE, Command
from engine.core.values import Slot
from engine.games import GAMES


async def show(db: Database, actor: Actor, game: AnyGame | None, name: str | None) -> Pack:
    async with db.reading() as tx:
        return await load_pack(tx, await find_shelf(tx, actor, game, name))


async def origins(db: Database, actor: Actor, pack: Pack) -> tuple[Kept[Pack] | None, set[str]]:
    """Return the library's pack that lies under one of the server's, and the keys that were entered over it."""
    async with db.reading() as tx:
        shelf = Shelf(actor.scope_id, pack.game, pack.name)
        return await shelves.library_pack(tx, shelf), set(await pack_values.load(tx, shelf))


async def names(db: Database, actor: Actor, game: AnyGame | None) -> list[str]:
    async with db.reading() as tx:
        found = [await shelves.pack_names(tx, actor.scope_id, one.id) for one in ([game] if game else GAMES.listed())]
    return list(dict.fromkeys(name for names in found for name in names))


async def on_offer(db: Database, actor: Actor, game: AnyGame, name: str) -> list[Kept[Pack]]:
    """Return the library's packs, if a game is to be played with a box that the server has said nothing about."""
    if not (library := PACK.offered(game.id)):
        return []
    async with db.reading() as tx:
        shelf = await find_shelf(tx, actor, game, name)
        is_known = shelf.pack != BOX or await shelves.library_pack(tx, shelf) or await pack_values.load(tx, shelf)
    return [] if is_known else list(library.values())


async def adopt(db: Database, actor: Actor, game: AnyGame, name: str) -> None:
    """Lay a pack of the library under the server's box, unless somebody has just begun to fill that in."""
    if name in (one.name for one in await on_offer(db, actor, game, BOX)):
        async with keeping.storing(db, actor) as tx:
            await shelves.adopt(tx, actor, game.id, name)


def may_replace(actor: Actor, entered: Entered | None) -> bool:
    return entered is None or keeping.may_change(actor, entered.user_id)


def must_hold_together(game: AnyGame, old: Pack, new: Pack) -> None:
    if len(new.values) > MAX_VALUES:
        raise Illegal(_("A pack holds at most {most} values.", most=MAX_VALUES))
    game.printed.must_fit(old, new)


class ValueSet(Struct, frozen=True):
    """This is what came of /pack set."""

    slot: Slot
    said: Words
    """This is the new value as players are shown it, and is empty if it was forgotten."""
    held_back: bool
    """The server keeps another value, which somebody else entered."""
    outcome: Outcome | None
    """This is the outcome for the channel's game, if that was corrected too."""

    @property
    def spared_the_turn(self) -> bool:
        """It would have changed what an unfinished turn has shown, so it holds only from that turn's question on."""
        return self.outcome is not None and self.slot.key in _corrected_within(self.outcome.match.scene.pending)


def _corrected_within(pending: list[Pending]) -> dict[str, Aside]:
    """Return, by key, the corrections that run inside unfinished commands."""
    asides = (aside for one in pending for aside in asides_in(one.answers))
    return {str(aside.command.args["key"]): aside for aside in asides if aside.command.name == SET_VALUE}


def _read_correction(pack: Pack, base: Pack, key: str, typed: str | None) -> tuple[Slot, Any, Words]:
    """Return a value's slot, its stored form and its words. Cards and maps take too long to read on the loop."""
    GAMES[pack.game].printed.problems(pack)  # The maps that it reads are kept for the checks that follow.
    slot = pack.find(GAMES[pack.game].specs, key)
    value = base.values.get(slot.key) if typed is None else slot.spec.read_typed(typed)
    return slot, value, "" if value is None else slot.said({**pack.values, slot.key: value})


async def set_value(
    db: Database, actor: Actor, game: AnyGame | None, name: str | None, key: str, typed: str | None
) -> ValueSet:
    """Correct a value for the server and in the channel's game, as far as the actor may. With no value, forget it."""
    async with db.reading() as tx:
        shelf = await find_shelf(tx, actor, game, name)
        game, pack, base = GAMES[shelf.game], await load_pack(tx, shelf), await shelves.base_pack(tx, shelf)
    slot, value, said = await off_the_loop(_read_correction, pack, base, key, typed)
    async with db.writing() as tx:
        pack = await load_pack(tx, shelf)
        row = await games.in_channel(tx, actor.channel_id)
        row = row if row and row.status == "live" and shelf_of(row) == shelf else None
        entered = (await pack_values.load(tx, shelf)).get(slot.key)
        is_kept = await shelves.takes_values(tx, shelf)
        for_server = is_kept and may_replace(actor, entered)
        if row and not actor.takes_part(row):
            if entered is None and not actor.manages_server:
                actor.must_take_part(row)
            row = None
        if not row and not is_kept:
            raise Illegal(_("That pack is fixed. Only the players of a game with it can change their own copy."))
        if not row and entered:
            keeping.must_own(actor, slot.key, [entered.user_id])
        changes = []
        if for_server:
            must_hold_together(
                game, pack, pack.without(slot.key) if value is None else pack.with_values({slot.key: value})
            )
            changes = [ValueChange(slot.key, entered.value if entered else None, None if typed is None else value)]
            await pack_values.put(tx, shelf, {slot.key: changes[0].new}, actor.user_id)
        if row is None:
            if typed is not None:
                await quota.must_fit(tx, actor.scope_id)
            return ValueSet(slot, said, is_kept and not for_server, None)
        if changes and entered and entered.user_id:
            await pack_values.note_former_owner(tx, row.id, row.revision + 1, entered.user_id)
        live = await load(tx, row)
        if value is None:
            kept = without_value(live.scene.pending, slot.key)
            live.scene.asking = [one._replace(pending=new) for one, new in zip(live.scene.asking, kept, strict=True)]
        command = Command(SET_VALUE, "", {"key": slot.key} | ({} if value is None else {"value": value}))
        act = Act("command", _("{player} corrected the pack value {key}.", key=slot.key), values=changes)
        return ValueSet(
            slot, said, is_kept and not for_server, await run_command(tx, live, actor, command, act, correction=True)
        )


async def decide_again(db: Database, actor: Actor, game_id: int, revision: int) -> Outcome:
    """Move the values corrected during an unfinished turn to before it."""
    async with db.writing() as tx:
        live = await load_live(tx, actor, game_id)
        corrected = _corrected_within(live.scene.pending)
        if revision != live.row.revision or not corrected:
            raise Stale(live)
        first, *waiting = (Pending(one.command, revision + 1, one.answers) for one in corrected.values())
        for one in live.scene.pending:
            corrections = [aside for aside in asides_in(one.answers) if aside.command.name != SET_VALUE]
            waiting.append(structs.replace(one, answers=with_asides(one.answers, corrections)))
        scene = await advance(tx, live.row, live.scene, waiting, first)
        return await commit(tx, live, actor, Act("command", _("{player} had the turn decided again.")), scene)


async def remove(db: Database, actor: Actor, game: AnyGame, typed: str) -> tuple[str, int]:
    """Forget all that was entered in a pack, and return its name and how many values went. Games keep their copies.

    A pack of the library stays on offer, but no longer lies under the server's box.
    """
    async with db.writing() as tx:
        name = PACK.find(typed, await shelves.pack_names(tx, actor.scope_id, game.id))
        if name in (BOX, PRACTICE):
            raise Illegal(
                _("The {name} pack cannot be removed.", name=name), advice=_("/pack set with no value forgets a value.")
            )
        shelf = Shelf(actor.scope_id, game.id, name)
        entered, adopted = await pack_values.load(tx, shelf), await shelves.adopted(tx, actor.scope_id, game.id)
        keeping.must_own(actor, name, (one.user_id for one in entered.values()))
        count = len(entered)
        if adopted and adopted.value == name:
            keeping.must_own(actor, name, [adopted.user_id])
            await shelves.adopt(tx, actor, game.id, None)
            count += len(PACK.offered(game.id)[name].content.values)
        elif not entered:
            keeping.must_be_removable(actor, PACK.offered(game.id)[name])
        await pack_values.put(tx, shelf, dict.fromkeys(entered), None)
        return name, count
