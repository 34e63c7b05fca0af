"""This module starts a game, at once or from a lobby."""

import secrets
from typing import Any

from msgspec import Struct

from bot.service import quota
from bot.service.actor import Actor
from bot.service.kept.shelves import find_shelf, load_pack
from bot.service.library import sheets, variants
from bot.service.play.commit import Act, commit
from bot.service.play.flow import advance
from bot.service.play.match import Match, Outcome, find, find_open, shelf_of
from bot.service.play.scene import MatchScene
from bot.store import games, snapshots
from bot.store.database import Database, Tx
from bot.store.games import GameRow, PlayerRow
from bot.store.log import Detail, Entry
from engine.core.errors import Illegal, Refused
from engine.core.game import AnyGame
from engine.core.phrases import _, n_
from engine.core.state import State
from engine.games import GAMES

MAX_PLAYERS = 8


class Plan(Struct, frozen=True):
    game: AnyGame
    pack: str
    options: dict[str, Any] = {}
    lobby: bool | None = False
    """With None, a game in a server waits in a lobby if it has several human seats."""
    seed: int | None = None
    language: str = ""
    """With none, the game has that of whoever starts it."""
    offered: bool = False
    """The host has been offered the library's packs."""


async def must_be_free(tx: Tx, channel_id: int) -> None:
    row = await games.in_channel(tx, channel_id)
    if row is not None and row.open:
        title = GAMES.title(row.game, row.pack)
        raise Illegal(
            _("A game of {game} is on here.", game=title),
            advice=_("See it with /game status, stop it with /game end, or use a thread."),
        )


async def check_free(db: Database, actor: Actor) -> None:
    async with db.reading() as tx:
        await must_be_free(tx, actor.channel_id)


async def check(db: Database, actor: Actor, plan: Plan) -> None:
    """Refuse a plan that could not start, before a thread is opened for it."""
    await _get_ready(db, actor, plan)
    async with db.reading() as tx:
        await _first_state(tx, await _row_for(tx, actor, plan))


async def new(db: Database, actor: Actor, plan: Plan) -> Outcome | GameRow:
    """Return a started game, or the row of its lobby."""
    await _get_ready(db, actor, plan)
    async with db.writing() as tx:
        await must_be_free(tx, actor.channel_id)
        row = await _row_for(tx, actor, plan)
        state = await _first_state(tx, row)
        await games.insert(tx, row)
        await quota.must_fit(tx, row.scope_id)
        several = sum(seat.human for seat in plan.game.standing(state).seats) > 1 and actor.guild_id is not None
        if not (several if plan.lobby is None else plan.lobby):
            return await _begin(tx, row, actor, state)
        await games.update(tx, row)
        return row


async def start(db: Database, actor: Actor, game_id: int) -> Outcome:
    async with db.writing() as tx:
        row = await find(tx, actor, game_id)
        if row.status != "lobby":
            raise Illegal(_("That lobby is closed."), advice=_("/game status shows the game."))
        actor.must_host(row, _("Only the host may start the game."))
        return await _begin(tx, row, actor, await _first_state(tx, row))


async def admit(tx: Tx, row: GameRow, user_id: int) -> None:
    """Add someone to a lobby, if the game could still start with them."""
    await _first_state(tx, row)
    full = n_(
        "This game is full: it has room for {count} player.",
        "This game is full: it has room for {count} players.",
        len(row.seated),
    )
    if len(row.seated) >= MAX_PLAYERS:
        raise Illegal(full)
    row.players = [player for player in row.players if player.user_id != user_id] + [PlayerRow(user_id)]
    try:
        await _first_state(tx, row)
    except Refused:
        raise Illegal(full, advice=_("You can watch, or start another game in a thread.")) from None


async def set_language(db: Database, actor: Actor, language: str) -> GameRow:
    async with db.writing() as tx:
        row = await find_open(tx, actor)
        actor.must_host(row, _("Only the host may change the game's language."))
        await games.set_language(tx, row, language)
        return row


async def _get_ready(db: Database, actor: Actor, plan: Plan) -> None:
    if not plan.game.start.listed:
        await sheets.get_ready(db, actor.scope_id, plan.pack)


async def _row_for(tx: Tx, actor: Actor, plan: Plan) -> GameRow:
    """Return the row of a lobby that holds only its host."""
    if plan.game.start.listed:
        pack = (await find_shelf(tx, actor, plan.game, plan.pack)).pack
    else:
        pack = (await sheets.pack_named(tx, actor.scope_id, plan.pack)).name
    options = plan.options | ({} if plan.seed is None else {"seed": plan.seed})
    return GameRow(
        *(0, plan.game.id, pack, options, actor.channel_id, actor.guild_id, actor.scope_id),
        *(actor.user_id, None, "lobby", 0, actor.now, actor.now, [PlayerRow(actor.user_id)]),
        language=plan.language or actor.language,
    )


async def _first_state(tx: Tx, row: GameRow) -> State:
    game = GAMES[row.game]
    options = dict(row.options)
    seed = options.pop("seed", secrets.randbits(62))
    pack = await (load_pack(tx, shelf_of(row)) if game.start.listed else sheets.pack_named(tx, row.scope_id, row.pack))
    variant = await variants.to_play(tx, row.scope_id, game, options.pop(variants.OPTION, None))
    state: State = game.new(pack, seed, game.start.options_for(pack, len(row.seated), options))
    state.variant = variant
    return state


async def _begin(tx: Tx, row: GameRow, actor: Actor, state: State) -> Outcome:
    game = GAMES[row.game]
    snapshot = await snapshots.save(tx, row.id, snapshots.Dump.of(game, state), None)
    nothing = Entry(0, "start", None, actor.now, False, snapshot.id, Detail("", game.standing(state), 0, 0, 1))
    before = Match(row, nothing, snapshot, MatchScene(game, snapshot.dump))
    scene = await advance(tx, row, before.scene, [])
    act = Act("start", _("{player} started the game."))
    if "seed" in row.options:
        act.notice = _("{player} fixed this game's shuffles with the option “seed”, and so could know them in advance.")
    outcome = await commit(tx, before, actor, act, scene)
    host = row.player(actor.user_id)
    outcome.seat = host.seat if host else ""
    return outcome
