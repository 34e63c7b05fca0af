"""This module reminds the people whom a game has long been waiting for."""

from collections.abc import AsyncIterator

from msgspec import Struct

from bot.service.actor import Actor
from bot.service.play.match import find_open
from bot.store import games, reminders
from bot.store.database import Database
from bot.store.games import GameRow
from bot.store.reminders import Pace
from engine.core.phrases import _


class Reminder(Struct, frozen=True):
    row: GameRow
    since: dict[int, float]
    """It holds the people to remind, each with when the wait began."""


class Preferences(Struct, frozen=True):
    pace: Pace | None
    """This is None if nobody is reminded."""
    muted: bool


async def configure(db: Database, actor: Actor, hours: int | None, cap: int | None, mute: bool | None) -> Preferences:
    """Change what is given: the game's interval and cap, and the actor's own mute."""
    async with db.writing() as tx:
        row = await find_open(tx, actor)
        actor.must_take_part(row)
        chosen = await reminders.pace(tx, row.id)
        alone = {row.keeper_id, *(player.user_id for player in row.seated)} <= {actor.user_id, None}
        if hours is not None or cap is not None:
            actor.must_host(row, _("Only the host may change how often everyone is reminded."))
        if hours is not None or cap is not None or (mute is False and alone):
            old = chosen or Pace()
            chosen = Pace(hours or old.hours, old.cap if cap is None else cap)
            await reminders.set_pace(tx, row.id, chosen)
        if mute is not None:
            await reminders.set_muted(tx, row.id, actor.user_id, mute)
        pace = chosen or (None if alone else Pace())
        return Preferences(pace if pace and pace.cap else None, await reminders.muted(tx, row.id, actor.user_id))


async def due(db: Database, now: float) -> AsyncIterator[Reminder]:
    """Yield the reminders that are due. One counts only when `note_sent` says that it has been delivered."""
    async with db.reading() as tx:
        game_ids = await reminders.games_due(tx, now)
    for game_id in game_ids:
        async with db.writing() as tx:
            row, since = await games.by_id(tx, game_id), await reminders.claim(tx, game_id, now)
        if row and since:
            yield Reminder(row, since)


async def note_sent(db: Database, reminder: Reminder, now: float) -> None:
    async with db.writing() as tx:
        await reminders.count(tx, reminder.row.id, reminder.since, now)
