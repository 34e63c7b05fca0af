"""A server's packs: what ships with a game, under what the server has entered."""

from dataclasses import replace

from msgspec import Struct, structs

from bot.service import quota
from bot.service.actor import Actor
from bot.service.play.commit import Act, commit
from bot.service.play.flow import advance
from bot.service.play.history import without_value
from bot.service.play.match import Outcome, Stale, load, load_live, shelf_of
from bot.service.play.moves import run_command
from bot.store import games, pack_values
from bot.store.database import Database, Tx
from bot.store.log import Pending, ValueChange
from bot.store.pack_values import Entered, Shelf
from engine.core.asides import Aside, asides_in, with_asides
from engine.core.errors import Illegal, Malformed
from engine.core.game import AnyGame
from engine.core.pack_files import MAX_VALUES
from engine.core.packs import BOX, PRACTICE, Pack
from engine.core.state import SET_VALUE, Command
from engine.core.values import Slot
from engine.core.words import listed, match
from engine.games import GAMES

MAX_PACKS = 20


async def pack_names(tx: Tx, actor: Actor, game: AnyGame) -> list[str]:
    return list(dict.fromkeys([BOX, PRACTICE, *await pack_values.names(tx, actor.scope_id, game.id)]))


async def find_shelf(tx: Tx, actor: Actor, game: AnyGame | None, name: str | None) -> Shelf:
    """The pack that is named. Whatever is not named is that of the channel's game."""
    row = await games.in_channel(tx, actor.channel_id)
    if game is None:
        if row is None or not GAMES[row.game].listed:
            raise Malformed(f"Say which game: {listed((one.id for one in GAMES.listed()), 'or')}.")
        game = GAMES[row.game]
    if name is None:
        name = row.pack if row and row.open and row.game == game.id else BOX
    return Shelf(actor.scope_id, game.id, match(name, await pack_names(tx, actor, game), "pack here"))


async def load_pack(tx: Tx, shelf: Shelf) -> Pack:
    game = GAMES[shelf.game]
    if shelf.pack == PRACTICE:
        return game.packs[PRACTICE]
    return pack_of(game, shelf.pack, await pack_values.load(tx, shelf))


def pack_of(game: AnyGame, name: str, entered: dict[str, Entered]) -> Pack:
    return replace(game.packs[BOX], name=name).with_values({key: one.value for key, one in entered.items()})


async def show(db: Database, actor: Actor, game: AnyGame | None, name: str | None) -> Pack:
    async with db.reading() as tx:
        return await load_pack(tx, await find_shelf(tx, actor, game, name))


async def names(db: Database, actor: Actor, game: AnyGame | None) -> list[str]:
    async with db.reading() as tx:
        found = [name for one in ([game] if game else GAMES.listed()) for name in await pack_names(tx, actor, one)]
    return list(dict.fromkeys(found))


def may_replace(actor: Actor, entered: Entered | None) -> bool:
    return entered is None or entered.user_id == actor.user_id or actor.manages_server


def must_hold_together(game: AnyGame, old: Pack, new: Pack) -> None:
    if len(new.values) > MAX_VALUES:
        raise Illegal(f"A pack holds at most {MAX_VALUES:,} values.")
    game.must_fit(old, new)


class Correction(Struct, frozen=True):
    slot: Slot
    value: object
    for_server: bool
    outcome: Outcome | None
    """The channel's game, if it was corrected too."""

    @property
    def spared_the_turn(self) -> bool:
        """It would have changed what an unfinished turn has shown, so it holds only from that turn's question on."""
        return self.outcome is not None and self.slot.key in _corrected_within(self.outcome.match.scene.pending)


def _corrected_within(pending: list[Pending]) -> dict[str, Aside]:
    """By key, the corrections that run inside unfinished commands."""
    asides = (aside for one in pending for aside in asides_in(one.answers))
    return {str(aside.command.args["key"]): aside for aside in asides if aside.command.name == SET_VALUE}


async def set_value(
    db: Database, actor: Actor, game: AnyGame | None, name: str | None, key: str, typed: str | None
) -> Correction:
    """Correct a value for the server and in the channel's game, as far as the actor may. With no value, forget it."""
    async with db.writing() as tx:
        shelf = await find_shelf(tx, actor, game, name)
        game, pack = GAMES[shelf.game], await load_pack(tx, shelf)
        slot = pack.find(game.specs, key)
        value = (
            game.packs[PRACTICE if pack.practice else BOX].values.get(slot.key)
            if typed is None
            else slot.spec.read_typed(typed)
        )
        row = await games.in_channel(tx, actor.channel_id)
        row = row if row and row.status == "live" and shelf_of(row) == shelf else None
        entered = (await pack_values.load(tx, shelf)).get(slot.key)
        for_server = not pack.practice and may_replace(actor, entered)
        if row and not actor.takes_part(row):
            if entered is None and not actor.manages_server:
                actor.must_take_part(row)
            row = None
        if not row and not for_server:
            raise Illegal(
                "The practice pack is fixed; only the players of a practice game can change its copy."
                if pack.practice
                else "Someone else entered that value. Replacing it needs the Manage Server permission."
            )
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
            return Correction(slot, value, for_server, None)
        if changes and entered and entered.user_id:
            await pack_values.note_former_owner(tx, row.id, row.revision + 1, entered.user_id)
        live = await load(tx, row)
        if value is None:
            kept = without_value(live.scene.pending, slot.key)
            live.scene.asking = [one._replace(pending=new) for one, new in zip(live.scene.asking, kept, strict=True)]
        command = Command(SET_VALUE, "", {"key": slot.key} | ({} if value is None else {"value": value}))
        act = Act("command", f"corrected the pack value {slot.key}", values=changes)
        return Correction(slot, value, for_server, await run_command(tx, live, actor, command, act, report=True))


async def decide_again(db: Database, actor: Actor, game_id: int, revision: int) -> Outcome:
    """Move the values corrected during an unfinished turn to before it."""
    async with db.writing() as tx:
        live = await load_live(tx, actor, game_id)
        corrected = _corrected_within(live.scene.pending)
        if revision != live.row.revision or not corrected:
            raise Stale(live)
        first, *waiting = (Pending(one.command, revision + 1, one.answers) for one in corrected.values())
        for one in live.scene.pending:
            reports = [aside for aside in asides_in(one.answers) if aside.command.name != SET_VALUE]
            waiting.append(structs.replace(one, answers=with_asides(one.answers, reports)))
        scene = await advance(tx, live.row, live.scene, waiting, first)
        return await commit(tx, live, actor, Act("command", "had the turn decided again"), scene)


async def remove(db: Database, actor: Actor, game: AnyGame, name: str) -> tuple[str, int]:
    """Forget all that was entered in a pack. Returns its name, and how many values went. Games keep their copies."""
    async with db.writing() as tx:
        shelf = await find_shelf(tx, actor, game, name)
        if shelf.pack in (BOX, PRACTICE):
            raise Illegal(
                f"The {shelf.pack} pack cannot be removed.", advice="/pack set with no value forgets a value."
            )
        entered = await pack_values.load(tx, shelf)
        if not all(may_replace(actor, one) for one in entered.values()):
            raise Illegal("Others entered some of that pack's values. Removing it needs the Manage Server permission.")
        await pack_values.put(tx, shelf, dict.fromkeys(entered), None)
        return shelf.pack, len(entered)
