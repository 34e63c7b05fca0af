"""The real bot in simcord, driven as players drive it."""

import logging
import re
import sqlite3
from contextlib import closing

import discord
from simcord.backend import serializers
from simcord.interactions import base_payload
from simcord.results import InteractionResult, ResponseMessage

from bot import create_bot
from bot.service.actor import Actor
from bot.service.play import looks
from engine.core.questions import options_of
from tests.support import schema

PRESS, NEW_MESSAGE = 3, 4
RADIO = 21
ICON = re.compile("[\u2600-\U0001faff]+\N{NO-BREAK SPACE}")


def text_of(*messages):
    """All that a reader sees of some messages, without Markdown escapes and icons."""
    parts = []
    for message in messages:
        parts.append(message.content)
        for embed in message.embeds:
            parts += [embed.author.name, embed.title, embed.description]
    return ICON.sub("", "\n".join(filter(None, parts)).replace("\\", ""))


def items_of(message):
    """A message's buttons and selects, as Discord's JSON."""
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [item for row in rows for item in row["components"]]


def labels_of(message):
    return [item.get("label") or item["placeholder"] for item in items_of(message)]


def values_of(select, numbers):
    """The values that a list on a message gives to the options with these numbers."""
    values = {option["value"].partition("@")[0]: option["value"] for option in select["options"]}
    return [values[str(number)] for number in numbers if str(number) in values]


async def submit_form(member, opened, values):
    """Submit entries by id. Whatever is chosen is given as a list, though radio buttons send their one value bare."""
    radios = {node["component"]["custom_id"] for node in opened.modal["components"] if _is_radio(node)}
    return await member.submit_modal(opened, {id: entry[0] if id in radios else entry for id, entry in values.items()})


def _is_radio(node):
    return node.get("component", {}).get("type") == RADIO


def is_private(message):
    return message.flags.ephemeral


def _is_link(request):
    """The edit that completes a ping's link, and is no reply."""
    return (
        request.method == "PATCH"
        and "embeds" not in (body := request.json or {})
        and "Go to the controls" in (body.get("content") or "")
    )


def _edited_apart(result):
    """The messages that were edited by their ids, after the interaction that opened or submitted a form."""
    env, record, edited = result._env, result._interaction, []
    for request in reversed(env.http_requests):
        if request.path.endswith("/callback"):
            return edited if str(record.id) in request.path else []
        if _is_link(request):
            continue
        if request.method == "PATCH" and (found := re.search(r"/messages/(\d+)$", request.path)):
            edited.insert(0, ResponseMessage(env, env.backend.get_message(record.channel_id, int(found[1]))))
    return []


def _filled_in(result):
    """Whether a deferred response was edited into a reply."""
    original = f"/{result._interaction.token}/messages/@original"
    methods = {one.method for one in result._env.http_requests if one.path.endswith(original)}
    return "PATCH" in methods and "DELETE" not in methods


class Replies:
    """What came back from one interaction."""

    def __init__(self, result):
        assert result.acknowledged
        self.result = result
        first = result.response
        if result.deferred and result.followups and not _filled_in(result):
            first = None  # It is only a placeholder, or the pressed message.
        apart = _edited_apart(result) if result.modal or result.deferred else []
        self.messages = [message for message in [*(apart or [first]), *result.followups] if message]
        self.text = text_of(*self.messages)
        self.modal = result.modal

    @property
    def private(self):
        return bool(self.messages) and all(map(is_private, self.messages))

    @property
    def last(self):
        return self.messages[-1]

    @property
    def form_items(self):
        """The form's items by label."""
        return {node["label"]: node["component"] for node in self.modal["components"] if "component" in node}


class Table:
    """A server with a channel and four members. Ada acts unless `by` names another; nobody has any permission."""

    def __init__(self, env, path):
        self.env, self.path = env, path
        self.bots = [env.bot]
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        self.ada, self.ben, self.cleo, self.dev = (
            self.guild.add_member(env.create_user(name)) for name in ("Ada", "Ben", "Cleo", "Dev")
        )

    @property
    def db(self):
        return self.env.bot.database

    def moderator(self, name="Mod"):
        role = self.guild.create_role(name, permissions=discord.Permissions(manage_guild=True, manage_channels=True))
        return self.guild.add_member(self.env.create_user(name), roles=[role])

    async def slash(self, command, /, by=None, channel=None, **options):
        return Replies(await (by or self.ada).slash(channel or self.channel, command, **options))

    async def suggest(self, command, option, typed="", /, by=None, **filled):
        return await (by or self.ada).autocomplete(self.channel, command, option, typed, **filled)

    def history(self, by=None, channel=None):
        """The messages that a member sees, oldest first."""
        return (channel or self.channel).history(viewer=by or self.ada)

    def _with_components(self, by, channel):
        """Newest first. Unlike `history`, it reads no further back than is needed."""
        stored = reversed(self.env.backend.messages[(channel or self.channel).id].values())
        return (
            ResponseMessage(self.env, one).message
            for one in stored
            if one.components and one.visible_to((by or self.ada).id)
        )

    def latest(self, label=None, by=None, channel=None):
        """The newest message with components, or with the one labelled so, that a member sees."""
        found = next((one for one in self._with_components(by, channel) if label in (None, *labels_of(one))), None)
        assert found, f"No message has {label}"
        return found

    def showing(self, call, by=None, channel=None):
        """The newest message on which a member sees the controls of a prompt or question, or None."""
        found = self._with_components(by, channel)
        return next((one for one in found if any(call.key in item["custom_id"] for item in items_of(one))), None)

    def pings(self):
        """The ids of the users notified so far, once for each new message that both names and allows them."""
        bodies = [
            request.json.get("data", request.json)
            for request in self.env.http_requests
            if request.method == "POST" and request.json and request.json.get("type", NEW_MESSAGE) == NEW_MESSAGE
        ]
        return [
            int(user)
            for body in bodies
            for user in body.get("allowed_mentions", {}).get("users", [])
            if f"<@{user}>" in body["content"]
        ]

    def download(self, message):
        """The bytes of a message's one file."""
        (file,) = message.attachments
        return self.env.backend.cdn.get(file.url)

    async def export(self):
        """The game's file, as Ada gets it once everyone whose secrets it holds has agreed."""
        reply = (await self.slash("game export")).last
        if not reply.attachments:
            for member in (self.ben, self.cleo, self.dev):
                if member.mention in reply.content:
                    await self.press("Agree", member, reply)
            reply = (await self.slash("game export")).last
        return "game.jsonl.gz", self.download(reply)

    def archive(self, thread, *, locked=False):
        """As on Discord, the thread is also left out of the server that the gateway sends on connecting."""
        self.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True, "locked": locked})
        self.env.backend.get_guild(self.guild.id).thread_ids.remove(thread.id)

    async def wait(self, *, days=0, hours=0):
        await self.env.advance_time((days * 24 + hours) * 3600)

    async def together(self, *presses):
        """Send (member, message, label) presses at one moment: none is handled before all have arrived."""
        backend, records = self.env.backend, []
        for by, message, label in presses:
            item = next(item for item in items_of(message) if item.get("label") == label)
            data = {"custom_id": item["custom_id"], "component_type": item["type"]}
            record, payload = base_payload(
                backend, type=PRESS, channel_id=self.channel.id, guild_id=self.guild.id, user_id=by.id, data=data
            )
            record.source_message_id = message.id
            stored = backend.get_message(self.channel.id, message.id)
            backend.emit("INTERACTION_CREATE", payload | {"message": serializers.message_payload(backend, stored)})
            records.append(record)
        await self.env.settle()
        return [Replies(InteractionResult(self.env, record)) for record in records]

    async def press(self, label, by=None, on=None):
        return Replies(await (by or self.ada).click(on or self.latest(label, by), label=label))

    async def choose(self, placeholder, *labels, by=None, on=None):
        """Choose options, by their labels, in a select."""
        message = on or self.latest(placeholder, by)
        select = next(item for item in items_of(message) if item.get("placeholder") == placeholder)
        values = {option["label"]: option["value"] for option in select["options"]}
        chosen = [values[label] for label in labels]
        return Replies(await (by or self.ada).select(message, chosen, custom_id=select["custom_id"]))

    async def submit(self, opened, *entries, by=None):
        """Fill a form in order: text for a box, a label or a list of labels for a select, None to leave it."""
        values = {}
        for item, entry in zip(opened.form_items.values(), entries, strict=False):
            if entry is not None and "options" in item:
                by_label = {option["label"]: option["value"] for option in item["options"]}
                entry = [by_label[label] for label in ([entry] if isinstance(entry, str) else entry)]
            if entry is not None:
                values[item["custom_id"]] = entry
        return Replies(await submit_form(by or self.ada, opened.result, values))

    async def reply(self, answers, by=None, channel=None, match=None):
        """Answer the member's open question through its components, from the engine's answers by field id."""
        by = by or self.ada
        match = match or await self.match(channel)
        calls = [call for call in match.calls if call.asking and call.what.id in answers]
        message, question = next((one, call.what) for call in calls if (one := self.showing(call, by, channel)))
        given = [answers.get(field.id) for field in question.fields]
        controls = {item["custom_id"].partition(":")[0]: item for item in items_of(message)}
        options = [[option.id for option in options_of(field)] for field in question.fields]
        if "form" in controls and not (len(given) == 1 and given[0] in options[0]):
            opened = Replies(await by.click(message, custom_id=controls["form"]["custom_id"]))
            values = {}
            for item in (node["component"] for node in opened.modal["components"] if "component" in node):
                answer, ids = given[int(item["custom_id"])], options[int(item["custom_id"])]
                if "options" in item:
                    values[item["custom_id"]] = [str(ids.index(one)) for one in _as_list(answer)]
                elif answer is not None:
                    values[item["custom_id"]] = ", ".join(map(str, _as_list(answer)))
            return Replies(await submit_form(by, opened.result, values))
        numbers = [str(options[0].index(str(one))) for one in _as_list(given[0])]
        for item in items_of(message):
            if "options" in item and numbers and (values := values_of(item, numbers)):
                return Replies(await by.select(message, values, custom_id=item["custom_id"]))
            name, *_, last = item["custom_id"].split(":")
            if "label" in item and name in ("option", "choose") and last == (numbers[0] if numbers else "none"):
                return Replies(await by.click(message, custom_id=item["custom_id"]))
        raise AssertionError(f"No control gives {given} for {question.text}")

    async def match(self, channel=None):
        """The stored game, secrets and all: `.row`, `.scene.state`, `.calls`, `.standing`."""
        return await looks.current(self.db, Actor(0, (channel or self.channel).id, self.guild.id, 0))

    def query(self, sql, *parameters):
        with closing(sqlite3.connect(self.path)) as connection, connection:
            return connection.execute(sql, parameters).fetchall()

    def dump(self):
        """The whole database, to show that something changed nothing."""
        with closing(sqlite3.connect(self.path)) as connection:
            return list(connection.iterdump())

    async def restart(self):
        old = self.env.bot
        self.bots.append(create_bot(self.path))
        await self.env.restart_bot(self.bots[-1])
        await old.database.close()

    async def close(self):
        for bot in self.bots:
            await bot.database.close()

    def check(self, records):
        """Nothing was logged as an error, every request fits Discord's schema, and no text notifies by itself."""
        assert [record.getMessage() for record in records if record.levelno >= logging.ERROR] == []
        faults = (schema.fault(request.method, request.path, request.json) for request in self.env.http_requests)
        assert [fault for fault in faults if fault] == []
        bodies = (one.json.get("data") or one.json for one in self.env.http_requests if isinstance(one.json, dict))
        assert all(body["allowed_mentions"]["parse"] == [] for body in bodies if body.get("content"))


def _as_list(answer):
    return [] if answer is None else answer if isinstance(answer, list) else [answer]
