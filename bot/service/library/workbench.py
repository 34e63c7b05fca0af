"""Some values of the box pack take several steps to make. A server's unfinished value outlasts a restart."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.service import quota
from bot.service.actor import Actor
from bot.service.heavy import off_the_loop
from bot.service.kept import keeping
from bot.service.kept.shelves import base_pack, load_pack
from bot.service.library.packs import may_replace, must_hold_together
from bot.service.play.commit import Act, commit
from bot.service.play.flow import advance
from bot.service.play.match import Outcome, Stale, load_live
from bot.service.play.moves import Ticket, call_of, run_command
from bot.store import pack_values
from bot.store.database import Database, Tx
from bot.store.pack_values import Shelf
from engine.core.errors import Illegal
from engine.core.game import AnyGame
from engine.core.packs import BOX, Pack
from engine.core.phrases import Words, _
from engine.core.questions import Answers
from engine.core.state import Command
from engine.core.values import Slot

CHANGED = _("That has changed since this message was drawn, so nothing was done.")


class Work(NamedTuple):
    """A Work holds a value as it is saved and as it is being changed. Either may be None."""

    saved: Any
    draft: Any
    may_change: bool

    @property
    def latest(self) -> Any:
        return self.saved if self.draft is None else self.draft


def _shelves(scope_id: int, game: AnyGame) -> tuple[Shelf, Shelf]:
    """Drafts are counted and erased as pack values are, but lie under a name that no game's packs are read from."""
    return Shelf(scope_id, game.id, BOX), Shelf(scope_id, f"{game.id}:drafts", BOX)


async def _work(tx: Tx, actor: Actor, game: AnyGame, slot: Slot) -> Work:
    saved, draft = [(await pack_values.load(tx, shelf)).get(slot.key) for shelf in _shelves(actor.scope_id, game)]
    usual = (await base_pack(tx, _shelves(actor.scope_id, game)[0])).values.get(slot.key)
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
        await pack_values.put(tx, _shelves(actor.scope_id, game)[1], {slot.key: draft}, actor.user_id)
        if draft is not None:
            await quota.must_fit(tx, actor.scope_id)
    return seen._replace(draft=draft)


async def save(db: Database, actor: Actor, game: AnyGame, slot: Slot, seen: Work, new: Any) -> Work:
    """Put a value in the box pack, for new games. If it is the draft, that is then finished."""
    value, draft = await off_the_loop(slot.spec.read, new), None if new == seen.draft else seen.draft
    saved, drafts = _shelves(actor.scope_id, game)
    await off_the_loop(game.printed.problems, await box(db, actor.scope_id, game))  # It keeps the maps that it reads.
    async with db.writing() as tx:
        await _must_stand(tx, actor, game, slot, seen)
        pack = await load_pack(tx, saved)
        must_hold_together(game, pack, pack.with_values({slot.key: value}))
        if draft is None:
            await pack_values.put(tx, drafts, {slot.key: None}, None)
        await pack_values.put(tx, saved, {slot.key: value}, actor.user_id)
        await quota.must_fit(tx, actor.scope_id)
    return Work(value, draft, may_change=True)


async def box(db: Database, scope_id: int, game: AnyGame) -> Pack:
    async with db.reading() as tx:
        return await load_pack(tx, Shelf(scope_id, game.id, BOX))


async def answer_with(db: Database, actor: Actor, given: Answers, text: Words, *, public: bool) -> Outcome:
    """Answer the open question of the channel's game with a value that no form could hold."""
    async with db.writing() as tx:
        match = await load_live(tx, actor)
        call = next((call for call in match.calls if call.what.id in given), None)
        if call is None or call.asking is None:
            raise Stale(match)
        _call, seat = call_of(match, actor, Ticket(match.row.id, match.row.revision, call.key))
        pending = call.asking.pending
        others = [one for one in match.scene.pending if one is not pending]
        scene = await advance(tx, match.row, match.scene, others, replace(pending, answers=pending.answers | given))
        act = Act("answer", text, seat, call, match.row.revision if public else None)
        return await commit(tx, match, actor, act, scene)


async def hand_to_game(db: Database, actor: Actor, game: AnyGame, command: Command, text: Words) -> Outcome:
    """Have the channel's game take up a value that changes too much to be slipped into a turn half shown."""
    async with db.writing() as tx:
        match = await load_live(tx, actor)
        if match.game is not game:
            raise Illegal(_("This channel is playing {game}.", game=match.game.title))
        if any(one.shows_moves or one.pending.command.name == command.name for one in match.scene.asking):
            raise Illegal(_("Answer the game's open question first, and then press this again."))
        return await run_command(tx, match, actor, command, Act("command", text))
