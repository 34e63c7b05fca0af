"""A value of the box pack that takes several steps to make. A server's unfinished one outlasts a restart."""

from typing import Any, NamedTuple

from bot.service import quota
from bot.service.actor import Actor
from bot.service.heavy import off_the_loop
from bot.service.kept import keeping
from bot.service.kept.shelves import base_pack, load_pack
from bot.service.library.packs import may_replace, must_hold_together
from bot.service.play.commit import Act
from bot.service.play.match import Outcome, load_live
from bot.service.play.moves import run_command
from bot.store import pack_values, results
from bot.store.database import Database, Tx
from bot.store.games import GameRow
from bot.store.pack_values import Shelf
from engine.core.errors import Illegal
from engine.core.game import AnyGame
from engine.core.packs import BOX, Pack
from engine.core.phrases import _
from engine.core.state import Command
from engine.core.values import Slot

CHANGED = _("That has changed since this message was drawn, so nothing was done.")


class Work(NamedTuple):
    """A value as it is saved and as it is being changed. Either may be None."""

    saved: Any
    draft: Any
    may_change: bool

    @property
    def latest(self) -> Any:
        return self.saved if self.draft is None else self.draft


def _shelves(actor: Actor, game: AnyGame) -> tuple[Shelf, Shelf]:
    """Drafts are counted and erased as pack values are, but lie under a name that no game's packs are read from."""
    return Shelf(actor.scope_id, game.id, BOX), Shelf(actor.scope_id, f"{game.id}:drafts", BOX)


async def _work(tx: Tx, actor: Actor, game: AnyGame, slot: Slot) -> Work:
    saved, draft = [(await pack_values.load(tx, shelf)).get(slot.key) for shelf in _shelves(actor, game)]
    usual = (await base_pack(tx, _shelves(actor, game)[0])).values.get(slot.key)
    return Work(saved.value if saved else usual, draft and draft.value, may_replace(actor, saved))


async def _must_stand(tx: Tx, actor: Actor, game: AnyGame, slot: Slot, seen: Work) -> None:
    if not seen.may_change:
        keeping.must_own(actor, slot.key, [None])
    if await _work(tx, actor, game, slot) != seen:
        raise Illegal(CHANGED)


async def look(db: Database, actor: Actor, game: AnyGame, slot: Slot) -> Work:
    async with db.reading() as tx:
        return await _work(tx, actor, game, slot)


async def keep(db: Database, actor: Actor, game: AnyGame, slot: Slot, seen: Work, draft: Any) -> Work:
    """Store a draft in place of the one that was seen, or with None give it up."""
    draft = None if draft == seen.saved else draft
    async with db.writing() as tx:
        await _must_stand(tx, actor, game, slot, seen)
        await pack_values.put(tx, _shelves(actor, game)[1], {slot.key: draft}, actor.user_id)
        if draft is not None:
            await quota.must_fit(tx, actor.scope_id)
    return seen._replace(draft=draft)


async def save(db: Database, actor: Actor, game: AnyGame, slot: Slot, seen: Work) -> Work:
    """Put the draft in the box pack, for new games."""
    value = await off_the_loop(slot.spec.read, seen.latest)
    box, drafts = _shelves(actor, game)
    async with db.writing() as tx:
        await _must_stand(tx, actor, game, slot, seen)
        pack = await load_pack(tx, box)
        must_hold_together(game, pack, pack.with_values({slot.key: value}))
        await pack_values.put(tx, drafts, {slot.key: None}, None)
        await pack_values.put(tx, box, {slot.key: value}, actor.user_id)
        await quota.must_fit(tx, actor.scope_id)
    return Work(value, None, may_change=True)


async def box_after_first_game(db: Database, row: GameRow) -> Pack | None:
    """The server's box pack, if this finished game is the first that it has played with that box."""
    async with db.reading() as tx:
        tallies = await results.of_scope(tx, row.scope_id)
        if sum(one.played for one in tallies if one.game == row.game and not one.practice) != 1:
            return None
        return await load_pack(tx, Shelf(row.scope_id, row.game, BOX))


async def hand_to_game(db: Database, actor: Actor, game: AnyGame, command: Command, text: str) -> Outcome:
    """Have the channel's game take up a value that changes too much to be slipped into a turn half shown."""
    async with db.writing() as tx:
        match = await load_live(tx, actor)
        if match.game is not game:
            raise Illegal(_("This channel is playing {game}.", game=match.game.title))
        if any(one.shows_moves or one.pending.command.name == command.name for one in match.scene.asking):
            raise Illegal(_("Answer the game's open question first, and then press this again."))
        return await run_command(tx, match, actor, command, Act("command", text))
