"""Answering one interaction in time, within Discord's limits and the channel's permissions."""

import io
import re
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands

from bot.commands.replies.client import Client
from bot.commands.replies.names import named, note_names
from bot.commands.replies.token import Delivery, Send, as_edit, link_to_the_controls
from bot.service.actor import Actor
from bot.store.database import Database
from bot.views.markdown import Markdown, escape
from bot.views.message import Card, Message, clip, layout
from engine.core.errors import Illegal
from engine.core.phrases import Words
from engine.core.words import fold

DEFER_AFTER = 1.8
"""Seconds. Discord allows three for the first response."""
_PART = re.compile(r"^-# Part (\d+)")


def payloads(message: Message, permissions: discord.Permissions | None) -> list[Send]:
    """The keyword arguments that send a message, a page each. Without a permission it says so, and uses text."""
    plain = permissions is not None and not permissions.embed_links and bool(message.cards)
    files = dict(message.files)
    if permissions is not None and (plain or not permissions.attach_files):
        for card in (card for card in message.cards if card.revealed):
            files.pop(card.image, None)
    unattached = permissions is not None and not permissions.attach_files and bool(files)
    lacking = ["Embed Links"] * plain + ["Attach Files"] * unattached
    files = {} if unattached else files
    pages = message.pages(plain=plain)
    sends = []
    for number, cards in enumerate(pages, 1):
        last = number == len(pages)
        lines: list[str] = [Markdown(f"-# Part {number}")] * (number > 1)
        if number == 1:
            lines += [clip(escape(message.content), 400 if plain else 1800)] * bool(message.content)
            lines += [Markdown(f"-# Text only: I lack the {' and '.join(lacking)} permission here.")] * bool(lacking)
        for card in cards:
            card.image = card.image if card.image in files else ""
        alts = {card.image: card.alt_text() for card in cards if card.image}
        names = list(files if last else alts)
        send: Send = {
            "content": "\n".join(lines + [card.text() for card in cards if plain]) or None,
            "embeds": [] if plain else [card.embed() for card in cards],
            "files": [discord.File(io.BytesIO(files.pop(name)), name, description=alts.get(name)) for name in names],
        }
        if message.pings and number == 1:  # Otherwise the client's default holds, which notifies nobody.
            pinged = [discord.Object(user) for user in message.pings]
            send["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=pinged)
        sends.append(send | ({"view": layout(message.rows)} if last and message.rows else {}))
    return sends


class Reply:
    """Made when an interaction arrives. If the work is slow it defers, and later replies allow for that."""

    def __init__(self, interaction: discord.Interaction[Client]) -> None:
        self.interaction = interaction
        self.committed = False
        """The game has changed, so a failure from here on must not be reported as if nothing had."""
        self.pressed = interaction.message
        """The message that `edit` replaces. For a form, that may not be the one whose button opened it."""
        self.screen: discord.Message | None = None
        """The last message with controls that was sent or edited apart from the first response."""
        self._delivery = Delivery(interaction, DEFER_AFTER)
        note_names(interaction)
        permissions = interaction.permissions
        self.actor = Actor(
            interaction.user.id,
            interaction.channel_id or 0,
            interaction.guild_id,
            discord.utils.utcnow().timestamp(),
            manages_channel=permissions.manage_channels or permissions.administrator or not interaction.guild_id,
            manages_server=permissions.manage_guild or permissions.administrator or not interaction.guild_id,
        )

    @classmethod
    def to(cls, interaction: discord.Interaction[Any]) -> "Reply":
        if "reply" not in interaction.extras:
            interaction.extras["reply"] = cls(interaction)
        reply: Reply = interaction.extras["reply"]
        return reply

    @property
    def db(self) -> Database:
        return self.interaction.client.database

    @property
    def permissions(self) -> discord.Permissions | None:
        """The bot's own, in a server's channel."""
        return self.interaction.app_permissions if self.interaction.guild_id else None

    @property
    def from_private(self) -> bool:
        """The component was on a message that only its reader sees."""
        return self.pressed is not None and self.pressed.flags.ephemeral

    async def defer(self) -> None:
        """Acknowledge at once, before work that is known to be slow."""
        await self._delivery.defer()

    def must_attach(self) -> None:
        """Refuse early where the whole reply is a file."""
        if self.permissions is not None and not self.permissions.attach_files:
            raise Illegal("I need the Attach Files permission here to send that file.")

    async def _post(self, send: Send, private: bool) -> discord.Message | None:
        sent = await self._delivery.post(send, private=private)
        self.screen = sent if "view" in send else self.screen
        return sent or self._delivery.first

    async def _payloads(self, message: Message, private: bool) -> list[dict[str, Any]]:
        client, reader = self.interaction.client, self.interaction.user if private else None
        return payloads(await named(message, client, self.interaction.guild_id, reader), self.permissions)

    async def send(self, message: Message, *, private: bool = False) -> None:
        sends = await self._payloads(message, private)
        await link_to_the_controls(sends[0], [await self._post(send, private) for send in sends])

    async def tell(self, text: Words) -> None:
        """A private reply in plain text."""
        text = clip(text, 3000)
        await self.send(
            Message(text) if len(escape(text)) < 1800 else Message(cards=[Card(lines=text.splitlines())]), private=True
        )

    async def edit(self, message: Message) -> None:
        """Replace the pressed message. Pages that were sent before it stay, and further ones follow it."""
        pressed = self.pressed
        part = _PART.match(pressed.content) if pressed else None
        sends = await self._payloads(message, self.from_private)
        change, *more = sends[min(int(part[1]), len(sends)) - 1 if part else 0 :]
        if pressed and (self._opened_form or pressed is not self.interaction.message):
            if not await self._edit_apart(pressed, as_edit(change)):
                if message.cards:
                    await self.send(message, private=self.from_private)
                return
        else:
            await self._delivery.replace(change, private=self.from_private)
        for send in more:
            await self._post(send, self.from_private)

    async def dismiss(self) -> None:
        """Take away the private message that was pressed, if this interaction's token can reach it."""
        if self.pressed is self.interaction.message and not self._opened_form:
            await self._delivery.remove()

    @property
    def _opened_form(self) -> bool:
        return self.interaction.response.type is discord.InteractionResponseType.modal

    async def _edit_apart(self, target: discord.Message, change: Send) -> bool:
        """Edit a message that this interaction's token cannot reach. A private one needs the token that sent it."""
        await self.defer()
        if target.flags.ephemeral and not isinstance(target, discord.WebhookMessage):
            return False
        try:
            await target.edit(**change)
        except discord.HTTPException:
            return False
        self.screen = target
        return True

    async def may_open(self) -> bool:
        """A form must be the first response, and cannot answer another form."""
        return self.interaction.type is not discord.InteractionType.modal_submit and await self._delivery.is_first()

    async def open(self, form: discord.ui.Modal) -> None:
        if not await self._delivery.is_first():
            raise Illegal("I was too slow to open the form. Please press again.")
        await self._delivery.open(form)


def actor_of(interaction: discord.Interaction[Any]) -> Actor:
    """For autocomplete, which is answered by its return value."""
    reply = Reply.to(interaction)
    if interaction.type is discord.InteractionType.autocomplete:
        reply._delivery.timer.cancel()
    return reply.actor


def suggestions(typed: str, names: Sequence[str] | dict[str, str]) -> list[app_commands.Choice[str]]:
    """Autocomplete from values, or from labels by value: those that contain every word typed."""
    labels = names if isinstance(names, dict) else dict(zip(names, names, strict=True))
    words = fold(typed[:100]).split()
    fitting = [(value, label) for value, label in labels.items() if all(word in fold(label) for word in words)]
    fitting.sort(key=lambda pair: clip(pair[1], 100) != typed)  # A whole label is always among those shown.
    usable = [(value, label) for value, label in fitting if len(value) <= 100]
    return [app_commands.Choice(name=clip(label, 100), value=value) for value, label in usable[:25]]
