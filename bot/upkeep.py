"""Unasked, the bot keeps deadlines, posts owed turns and reminders, and removes the data of places that are gone."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord

from bot.commands.by_post.deadlines import keep_time
from bot.commands.play.owed import post_what_is_owed
from bot.commands.replies.client import Client
from bot.commands.replies.errors import UNDELIVERED
from bot.commands.replies.post import post
from bot.service import privacy
from bot.service.by_post import deadlines, reminders
from bot.store import deadlines as deadline_rows
from bot.store import owed_turns, removals
from bot.store import reminders as reminder_rows
from bot.store.removals import Place
from bot.views.records import reminder_message

logger = logging.getLogger(__name__)

RETRY_SECONDS = 300


def _now() -> float:
    return discord.utils.utcnow().timestamp()


class Upkeep:
    """Upkeep is one task, which sleeps until the next row is due."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._task: asyncio.Task[None] | None = None
        self._asleep = False
        self._outdated = False
        self.offline: set[int] = set()
        """These are the shards whose connection is down."""
        self._interrupted = True
        self.sleep: Callable[[float], Awaitable[None]] = asyncio.sleep

    def wake(self) -> None:
        """Look at the rows again. The first call starts the task."""
        self._outdated = True
        if self._task is None or self._asleep:
            self.stop()
            self._asleep = False
            self._task = asyncio.create_task(self._run(), name="upkeep")

    def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()

    async def _run(self) -> None:
        while True:
            self._outdated = False
            try:
                due = await self._do_what_is_due(_now())
            except Exception:  # A locked database or a full disk must not end reminders for good.
                logger.warning("upkeep failed, and is tried again in %d seconds", RETRY_SECONDS, exc_info=True)
                due = _now() + RETRY_SECONDS
            if not self._outdated:
                self._asleep = True
                await self.sleep(max(due - _now(), 0.001))
                self._asleep = False

    async def _do_what_is_due(self, now: float) -> float:
        """Return when to look again."""
        if self.offline:  # Players cannot reach the bot, so no deadline runs and nobody is reminded.
            self._interrupted = True
            return now + RETRY_SECONDS
        db = self._client.database
        look_again = await self._keep_time(now)
        await post_what_is_owed(self._client, now)
        async for reminder in reminders.due(db, now):
            if await post(self._client, reminder.row.channel_id, reminder_message(reminder)):
                await reminders.note_sent(db, reminder, now)
        privacy.remove_old_copies(db)
        for place in await privacy.overdue(db, now):
            if (gone := await self._is_gone(place)) is not None:
                removed = await privacy.close_case(db, place, now, gone=gone)
                logger.info("%s %d: %s", place.kind, place.id, "data removed" if removed else "kept")
        async with db.reading() as tx:
            due = [await reminder_rows.next_due(tx, now), await removals.next_due(tx, now), look_again]
            return min(filter(None, [*due, await owed_turns.next_due(tx)]))

    async def _keep_time(self, now: float) -> float | None:
        """Return when to look again, if any game has a deadline."""
        heartbeat = await deadlines.note_alive(self._client.database, now, interrupted=self._interrupted)
        self._interrupted = False
        if heartbeat is None:
            return None
        await keep_time(self._client, now)
        async with self._client.database.reading() as tx:
            return min(heartbeat, await deadline_rows.next_due(tx) or heartbeat)

    async def _is_gone(self, place: Place) -> bool | None:
        """Only Discord's own word deletes anything. None means that it gave none, and is asked again later."""
        try:
            if place.kind == "server":
                await self._client.fetch_guild(place.id, with_counts=False)
            else:
                await self._client.fetch_channel(place.id)
        except discord.NotFound:
            return True
        except discord.Forbidden:
            return place.kind == "server"  # A channel may only be hidden from the bot.
        except UNDELIVERED as error:
            logger.warning("%s %d: could not be looked up: %s", place.kind, place.id, error)
            return None
        return False

    async def note_gone(self, place: Place) -> None:
        await privacy.note_gone(self._client.database, place, _now())

    async def take_stock(self, only: int | None = None) -> None:
        """Compare the stored places, or one server's, with the gateway's: they may have changed unannounced.

        A server in an outage is still listed. An archived thread is not, and is found again when its time is up.
        """
        present = [Place(guild.id, "server") for guild in self._client.guilds if only in (None, guild.id)]
        missing = []
        for guild_id, channel_id in await privacy.places(self._client.database, only):
            guild = self._client.get_guild(guild_id)
            if guild is None:
                missing.append(Place(guild_id, "server"))
            elif channel_id and not guild.unavailable:
                (present if guild.get_channel_or_thread(channel_id) else missing).append(Place(channel_id, "channel"))
        await privacy.take_stock(self._client.database, present, missing, _now())
