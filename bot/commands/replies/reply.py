"""A `Reply` answers one interaction in time: privately in its reader's language, and publicly in the game's."""

import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.commands.replies import late_pictures
from bot.commands.replies.attachments import keeping
from bot.commands.replies.client import Client
from bot.commands.replies.names import named, note_names
from bot.commands.replies.payloads import MessagePage, as_edit, part_of, payloads
from bot.commands.replies.permissions import obstacle_to_posting
from bot.commands.replies.token import Token, link_to_the_controls
from bot.service.actor import Actor
from bot.service.play import looks
from bot.store.database import Database
from bot.store.games import Glance
from bot.views.easel import take_finished
from bot.views.markdown import escape
from bot.views.message import Card, Message, clip
from engine.core.errors import Illegal
from engine.core.languages import language_for, speaking
from engine.core.phrases import Words, _, sentences
from engine.core.words import fold

DEFER_AFTER = 1.8
"""A reply is deferred after this many seconds. Discord allows three for the first response."""
_CANNOT_POST = _("I cannot post here by myself, so no deadline, reminder or late turn will reach you.")


class Reply:
    """It is made when an interaction arrives. If the work is slow it defers, and later replies allow for that."""

    def __init__(self, interaction: discord.Interaction[Client]) -> None:
        self.interaction = interaction
        self.committed = False
        """The game has changed, so a failure from here on must not be reported as if nothing had."""
        self.pressed = interaction.message
        """This is the message that `edit` replaces. For a form, that may not be the message whose button opened it."""
        self.screen: discord.Message | None = None
        """This is the last message with controls that was sent or edited apart from the first response."""
        self.last_sent: discord.Message | None = None
        self.has_edited = False
        """The message that the interaction came from has been replaced."""
        self._token = Token(interaction, DEFER_AFTER)
        self._obstacle = obstacle_to_posting(interaction)
        note_names(interaction)
        permissions = interaction.permissions
        self.actor = Actor(
            interaction.user.id,
            interaction.channel_id or 0,
            interaction.guild_id,
            discord.utils.utcnow().timestamp(),
            manages_channel=permissions.manage_channels or permissions.administrator or not interaction.guild_id,
            manages_server=permissions.manage_guild or permissions.administrator or not interaction.guild_id,
            language=interaction.client.language or language_for(interaction.locale.value),
        )

    @classmethod
    def to(cls, interaction: discord.Interaction[Any]) -> "Reply":
        if "reply" not in interaction.extras:
            interaction.extras["reply"] = cls(interaction)
        reply: Reply = interaction.extras["reply"]
        return reply

    @property
    def client(self) -> Client:
        return self.interaction.client

    @property
    def db(self) -> Database:
        return self.client.database

    @property
    def permissions(self) -> discord.Permissions | None:
        """Return the bot's own permissions in a server's channel."""
        return self.interaction.app_permissions if self.interaction.guild_id else None

    @property
    def from_private(self) -> bool:
        """The component was on a message that only its reader sees."""
        return self.pressed is not None and self.pressed.flags.ephemeral

    async def defer(self) -> None:
        """Acknowledge at once, before work that is known to be slow."""
        await self._token.defer()

    def must_attach(self) -> None:
        """Refuse early where the whole reply is a file."""
        if self.permissions is not None and not self.permissions.attach_files:
            raise Illegal(_("I need the Attach Files permission here to send that file."))

    async def glance(self) -> Glance | None:
        """Look at the channel's game. A database that fails must not keep a reply from saying so."""
        with suppress(sqlite3.OperationalError):
            return await looks.glance(self.db, self.actor.channel_id, self.actor.now)
        return None

    async def _post(self, send: MessagePage, private: bool) -> discord.Message | None:
        sent = await self._token.post(send, private=private)
        late_pictures.follow(send, sent)
        self.screen = sent if "view" in send else self.screen
        self.last_sent = sent or self._token.first
        return self.last_sent

    async def _payloads(self, message: Message, private: bool) -> list[MessagePage]:
        """The first message of a reply also names what keeps the bot from posting in a game that needs it to."""
        if any(card.late for card in message.cards):  # An upload needs a deferral, and drawing goes on meanwhile.
            await self._token.defer(private=private or bool(message.pings))
            take_finished(message)
        language = self.actor.language if private else message.language
        game = await self.glance() if self._obstacle or not language else None
        warning = sentences(_CANNOT_POST, self._obstacle) if self._obstacle and game and game.posts_unasked else ""
        self._obstacle = ""
        with speaking(language or (game.language if game else self.actor.language)):
            reader = self.interaction.user if private else None
            message = await named(message, self.client, self.interaction.guild_id, reader)
            return payloads(message, self.permissions, private=private, warning=warning)

    async def send(self, message: Message, *, private: bool = False) -> None:
        sends = await self._payloads(message, private)
        await link_to_the_controls(sends[0], [await self._post(send, private) for send in sends])

    async def tell(self, words: Words) -> None:
        """Reply privately in plain text."""
        text = clip(words, 3000)
        long = Message(cards=[Card(lines=[*text.splitlines()])])
        await self.send(Message(text) if len(escape(text)) < 1600 else long, private=True)

    async def edit(self, message: Message) -> None:
        """Replace the pressed message. Pages that were sent before it stay, and further ones follow it."""
        pressed = self.pressed
        sends = await self._payloads(message, self.from_private)
        change, *more = sends[min(part_of(pressed), len(sends)) - 1 :]
        if pressed and (self._opened_form or pressed is not self.interaction.message):
            if not await self._edit_apart(pressed, change):
                if message.cards:
                    await self.send(message, private=self.from_private)
                return
        else:
            await self._replace(change)
        for send in more:
            await self._post(send, self.from_private)

    async def _replace(self, change: MessagePage) -> None:
        async with late_pictures.changing(self.pressed):
            edited = await keeping(self.pressed, change, partial(self._token.replace, private=self.from_private))
            late_pictures.follow(change, edited)
        self.has_edited = True

    async def dismiss(self) -> None:
        """Take away the private message that was pressed, if this interaction's token can reach it."""
        if self.pressed is self.interaction.message and not self._opened_form:
            await self.remove_source()

    async def remove_source(self) -> None:
        """Delete the message that the interaction came from."""
        self.has_edited = True
        async with late_pictures.changing(self.interaction.message):
            await self._token.remove()

    @property
    def _opened_form(self) -> bool:
        return self.interaction.response.type is discord.InteractionResponseType.modal

    async def _edit_apart(self, target: discord.Message, change: MessagePage) -> bool:
        """Edit a message that this interaction's token cannot reach. A private one needs the token that sent it."""
        await self.defer()
        if target.flags.ephemeral and not isinstance(target, discord.WebhookMessage):
            return False
        try:
            async with late_pictures.changing(target):
                late_pictures.follow(change, await keeping(target, change, lambda send: target.edit(**as_edit(send))))
        except discord.HTTPException:
            return False
        self.screen = target
        return True

    async def may_open(self) -> bool:
        """A form must be the first response, and cannot answer another form."""
        return self.interaction.type is not discord.InteractionType.modal_submit and await self._token.is_first()

    async def open(self, form: discord.ui.Modal) -> None:
        if not await self._token.is_first():
            raise Illegal(_("I was too slow to open the form. Please press again."))
        await self._token.open(form)


def actor_of(interaction: discord.Interaction[Any]) -> Actor:
    """Return who is typing, for autocomplete, which is answered by its return value."""
    return Reply.to(interaction).actor


def suggestions(typed: str, names: Sequence[str] | Mapping[str, Words]) -> list[app_commands.Choice[str]]:
    """Suggest the values, or the labels by value, that contain every word typed."""
    labels = {value: str(names[value] if isinstance(names, Mapping) else value) for value in names}
    words = fold(typed[:100]).split()
    fitting = [(value, label) for value, label in labels.items() if all(word in fold(label) for word in words)]
    fitting.sort(key=lambda pair: clip(pair[1], 100) != typed)  # A whole label is always among those shown.
    usable = [(value, label) for value, label in fitting if len(value) <= 100]
    return [app_commands.Choice(name=clip(label, 100), value=value) for value, label in usable[:25]]
