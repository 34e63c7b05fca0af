"""An interaction's token allows one first response within three seconds, then edits and follow-ups."""

import asyncio
import logging
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import discord

from bot.commands.replies.attachments import Send, afresh, uploads
from bot.commands.replies.payloads import as_edit
from bot.views.deadlines import linked_to
from engine.core.phrases import _

logger = logging.getLogger(__name__)

_EXPIRED = (10062, 10015, 50027)
"""These are Discord's codes for an unknown interaction, an unknown webhook and an invalid webhook token."""
_ALREADY_ACKNOWLEDGED = 40060


async def link_to_the_controls(first: Send, pages: list[discord.Message | None]) -> None:
    """Point a ping's link at the last page, which has the controls. If that fails, it leads to the channel."""
    ping, controls = pages[0], pages[-1]
    if not (ping and controls and "allowed_mentions" in first):
        return
    if (content := linked_to(first["content"], controls.id)) != first["content"]:
        with suppress(discord.HTTPException, OSError):
            await ping.edit(content=content, allowed_mentions=first["allowed_mentions"])


class Token:
    """A Token defers when work is slow. Once the interaction has expired, what is public goes to the channel without
    it.
    """

    def __init__(self, interaction: discord.Interaction[Any], defer_after: float) -> None:
        self._interaction = interaction
        self.first: discord.Message | None = None
        """This is the message that the first response made."""
        self._answered = False
        self._expired = False
        self._in_doubt = False
        """A first response failed, but may have arrived."""
        self._placeholder_private: bool | None = None
        """This is None unless a deferral shows "thinking", which only an edit replaces."""
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(defer_after, self._defer_soon)
        if interaction.type is discord.InteractionType.autocomplete:  # It is answered by a return value.
            self._timer.cancel()

    def _defer_soon(self) -> None:
        self._deferring = asyncio.create_task(self._defer(private=True))  # An error may follow.

    async def is_first(self) -> bool:
        """Return whether the first response is still to be given."""
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        return not (self._answered or self._expired or self._interaction.response.is_done())

    async def defer(self, *, private: bool = True) -> None:
        if await self.is_first():
            await self._defer(private=private)

    async def _defer(self, *, private: bool) -> None:
        """A deferred command fixes who sees its reply. A deferred press leaves that open."""
        thinking = self._interaction.message is None
        with suppress(discord.HTTPException, OSError), self._until_expired():
            await self._respond(self._interaction.response.defer(ephemeral=thinking and private, thinking=thinking))
        self._placeholder_private = private if thinking else None

    async def _respond(self, first_response: Awaitable[object]) -> bool:
        """Give the first response, and return False if a deferral had got there before it."""
        try:
            made = getattr(await first_response, "resource", None)
        except (discord.HTTPException, OSError) as error:
            if getattr(error, "code", 0) != _ALREADY_ACKNOWLEDGED:
                self._in_doubt = True
                raise
            self._answered = True  # An earlier try arrived, and only Discord's answer to it was lost.
            return not self._in_doubt
        self._answered, self._placeholder_private = True, None
        self.first = made if isinstance(made, discord.Message) else None
        return True

    @contextmanager
    def _until_expired(self) -> Iterator[None]:
        try:
            yield
        except discord.HTTPException as error:
            if error.code not in _EXPIRED:
                raise
            logger.warning("channel %s: an interaction expired before its reply", self._interaction.channel_id)
            self._expired = True

    async def post(self, send: Send, *, private: bool) -> discord.Message | None:
        """Send a new message. Return it, unless it was the first response or is lost."""
        interaction = self._interaction
        pings = "allowed_mentions" in send  # Those need a message of their own, as an edit notifies nobody.
        if send["files"]:  # An upload may outlast the deadline.
            await self.defer(private=private or pings)
        with self._until_expired():
            if await self.is_first() and await self._respond(
                interaction.response.send_message(**send, ephemeral=private)
            ):
                return None
            if not self._expired:
                if self._placeholder_private is private and not pings:
                    return await self._edit_original(as_edit(send))
                if spent := self._placeholder_private is not None:  # Or the follow-up would take its place.
                    filler = _("Done.") if self._placeholder_private else _("Not shown.")
                    await self._edit_original({"content": str(filler)})
                sent: discord.Message = await interaction.followup.send(**send, ephemeral=private, wait=True)
                if spent:
                    await self._delete_original()
                return sent
        return await self._without_token(send, private=private)

    async def replace(self, send: Send, *, private: bool) -> discord.Message | None:
        """Edit the pressed message. Return it, unless that was the first response or is lost."""
        if uploads(send):
            await self.defer()
        with self._until_expired():
            if await self.is_first() and await self._respond(self._interaction.response.edit_message(**as_edit(send))):
                return None
            if not self._expired:
                return await self._edit_original(as_edit(send))
        return await self._without_token(send, private=private)

    async def remove(self) -> None:
        """Delete the pressed message. If that fails it only stays, with buttons that are out of date."""
        await self.defer()
        await self._delete_original()

    async def _delete_original(self) -> None:
        with suppress(discord.HTTPException, OSError):
            await self._interaction.delete_original_response()

    async def open(self, form: discord.ui.Modal) -> None:
        """A form that comes too late is dropped, so that the turn behind it is still posted."""
        with self._until_expired():
            await self._respond(self._interaction.response.send_modal(form))

    async def _edit_original(self, change: Send) -> discord.Message:
        edited = await self._interaction.edit_original_response(**change)
        self._placeholder_private = None
        return edited

    async def _without_token(self, send: Send, *, private: bool) -> discord.Message | None:
        """A private message has no other way. /game status shows it again."""
        if private or self._interaction.channel_id is None:
            return None
        client: discord.Client = self._interaction.client
        return await client.get_partial_messageable(self._interaction.channel_id).send(**afresh(send))
