"""This module deletes a person's data, and the data of servers and channels that are gone."""

from bot.service.actor import Actor
from bot.service.library import preparing
from bot.service.play import owed
from bot.service.play.commit import save_row
from bot.service.play.match import Outcome, Unreadable, load
from bot.service.play.seating import unseat
from bot.store import copies, erasure, games, removals
from bot.store.database import Database, Tx
from bot.store.erasure import PersonalData
from bot.store.games import GameRow
from bot.store.removals import Place
from engine.core.phrases import _, sentences

GRACE_DAYS = 30
IDLE_DAYS = 365
"""Where the app was installed without its bot user, nothing but silence shows that it has been removed."""
_DAY = 24 * 3600
_GRACE = GRACE_DAYS * _DAY


async def holdings(db: Database, actor: Actor) -> PersonalData:
    async with db.reading() as tx:
        return await erasure.holdings(tx, actor.user_id)


async def forget(db: Database, actor: Actor) -> list[Outcome]:
    """Delete a person's data everywhere, and return the live games that go on without them."""
    async with db.reading() as tx:
        rows = await erasure.games_of(tx, actor.user_id)
    for row in rows:
        if row.open:
            await preparing.get_ready(db, row.channel_id)
    async with db.writing() as tx:
        outcomes = []
        for row in await erasure.games_of(tx, actor.user_id):
            people = {row.host_id, row.keeper_id, *(player.user_id for player in row.players)}
            if row.open and people - {actor.user_id, None} and (outcome := await _withdraw(tx, row, actor)):
                outcomes.append(outcome)
        await erasure.erase_user(tx, actor.user_id)
        return outcomes


async def _withdraw(tx: Tx, row: GameRow, actor: Actor) -> Outcome | None:
    player = row.player(actor.user_id)
    if not player and actor.user_id not in (row.host_id, row.keeper_id):
        return None
    if player:
        unseat(row, player)
    if row.keeper_id == actor.user_id:
        row.keeper_id = None
    if row.host_id == actor.user_id:
        row.host_id = row.seated[0].user_id if row.seated else row.keeper_id
    await games.update(tx, row)
    try:
        match = await load(tx, row) if row.status == "live" else None
    except Unreadable:
        return None
    if match is None:
        return None
    notice = _("{player} left this game.")
    if player and not row.users_at(player.seat):
        notice = sentences(notice, _("The host can fill their seat with /game replace."))
    outcome = Outcome(match, notice=notice, pings=await save_row(tx, match, actor))
    return await owed.incur(tx, outcome, actor.now, logged=False)


async def note_gone(db: Database, place: Place, now: float) -> None:
    """Discord has said that a place is gone: its grace period starts now."""
    async with db.writing() as tx:
        if place.kind == "server" or await removals.has_data(tx, place.id):
            await removals.cancel(tx, [place])
            await removals.schedule(tx, [place], now + _GRACE)


async def places(db: Database, only: int | None) -> list[tuple[int, int | None]]:
    async with db.reading() as tx:
        return await removals.places(tx, only)


async def take_stock(db: Database, present: list[Place], missing: list[Place], now: float) -> None:
    async with db.writing() as tx:
        await removals.note_servers(tx, [place.id for place in present if place.kind == "server"])
        await removals.cancel(tx, present)
        await removals.schedule(tx, missing, now + _GRACE)


def remove_old_copies(db: Database) -> None:
    copies.remove_old(db.path.resolve())


async def overdue(db: Database, now: float) -> list[Place]:
    async with db.reading() as tx:
        return await removals.due_by(tx, now)


async def close_case(db: Database, place: Place, now: float, *, gone: bool) -> bool:
    """End a grace period, and return whether the place's data was deleted. It never is while people play there."""
    async with db.writing(patient=False) as tx:
        await removals.cancel(tx, [place])
        if not gone:
            return False
        never_joined = place.kind == "server" and not await removals.was_joined(tx, place.id)
        due = await removals.last_played(tx, place) + (IDLE_DAYS * _DAY if never_joined else _GRACE)
        await (removals.schedule(tx, [place], due) if due > now else erasure.erase_place(tx, place))
        return due <= now
