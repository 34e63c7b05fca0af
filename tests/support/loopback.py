"""A stand-in for Discord's API and gateway on 127.0.0.1, in real time, with faults to order."""

import asyncio
import itertools
import json
import math
import re
import time
from collections import Counter, defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

from tests.support import loopback_payloads as payloads
from tests.support import schema

TOKEN = "loopback.only.token"
PATIENCE = 60
"""Seconds. Tests wait for an outcome; only the benchmark measures how long it took."""
DEADLINE = 3
"""Seconds for the first response, after which Discord has forgotten the interaction."""
PRIVATE = 64
TOKEN_REFUSED = 4004


@dataclass
class Exchange:
    """One interaction, and what the bot sent back."""

    payload: dict
    sent: float = field(default_factory=time.perf_counter)
    acknowledged: float | None = None
    expired: bool = False
    thinking: bool = False
    """A deferral's placeholder has not been edited yet."""
    original: dict | None = None
    messages: list = field(default_factory=list)
    modal: dict | None = None
    choices: list | None = None
    files: dict = field(default_factory=dict)
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    """Set by the first reply that is more than a deferral."""

    @property
    def text(self):
        return payloads.text(*self.messages)

    @property
    def private(self):
        return bool(self.messages) and all(message["flags"] & PRIVATE for message in self.messages)

    @property
    def refused(self):
        """The reply is a new private message of plain words, with at most a way back to its form."""
        if not self.private:
            return False
        first = self.messages[0]
        plain = all(item.get("label") == "Correct it" for item in payloads.items(first))
        return plain and first["id"] != self.payload.get("message", {}).get("id")

    def __await__(self):
        yield from asyncio.wait_for(self.answered.wait(), PATIENCE).__await__()
        return self


@dataclass
class Fault:
    path: str
    status: int
    code: int = 0
    times: int = 1
    after_effect: bool = False
    """The request is carried out, and only its response is lost."""


def _json(body, status=200, **headers):
    # discord.py reads JSON only under exactly this content type.
    return web.Response(body=json.dumps(body), status=status, headers={"Content-Type": "application/json", **headers})


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


class Loopback:
    def __init__(self, *, validate=True):
        self.validate = validate
        self.deadline = DEADLINE if validate else math.inf
        self.guilds = [payloads.GUILD]
        self.channels = defaultdict(list)
        """By server, those that the gateway lists."""
        self.faults = []
        self.violations = []
        """Requests that Discord would have refused as the bot's own mistake."""
        self.history = defaultdict(lambda: deque(maxlen=40))
        """By channel, the latest messages."""
        self.exchanges = {}
        self.commands = []
        self.threads = []
        """The requests that opened one."""
        self.news_channels = set()
        self.uploads = {}
        self.seen = Counter()
        """How often the bot synced, identified, resumed, uploaded a file and met an injected fault."""
        self.last_request = 0.0
        self.app_permissions = payloads.EVERYTHING
        self.shard = None
        """The [id, count] that identified last."""
        self._token_reset = False
        self._ids = itertools.count(10**15)
        self._sequence = itertools.count(1)
        self._events = deque(maxlen=500)
        self._deferred = {}
        """By channel, the last press or form that was deferred."""
        self._connections = {}
        """By shard id, its socket and transport."""
        self._news = defaultdict(asyncio.Event)

    async def __aenter__(self):
        app = web.Application(client_max_size=30 << 20)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_get("/uploads/{name}", self._upload)
        app.router.add_route("*", "/api{path:.*}", self._api)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def send(self, kind, data, channel, user, *, message=None, permissions=0, guild=payloads.GUILD):
        """Deliver an interaction, now or when the gateway resumes. Await the result for its reply."""
        payload = payloads.interaction(next(self._ids), kind, data, channel, user, permissions, self.app_permissions)
        payload |= {"message": message} if message else {}
        payload["channel"]["type"] = 5 if channel in self.news_channels else 0
        payload["guild_id"] = payload["channel"]["guild_id"] = str(guild)
        exchange = self.exchanges[payload["token"]] = Exchange(payload)
        await self._dispatch(self._shard_of(guild), "INTERACTION_CREATE", payload)
        return exchange

    def _shard_of(self, guild):
        return (guild >> 22) % self.shard[1] if self.shard else 0

    async def shown(self, channel, condition):
        """Wait for a change to a channel's messages that makes the condition true."""
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self._news[channel].clear()
                await self._news[channel].wait()

    def attach(self, name, content):
        """A file as an interaction describes it."""
        self.uploads[number := str(next(self._ids))] = content
        url = f"http://127.0.0.1:{self.port}/uploads/{number}"
        return {"id": number, "filename": name, "size": len(content), "url": url, "proxy_url": url}

    async def drop(self, how):
        """End the gateway connection: `cut` it, ask to `reconnect`, `invalidate` the session, or close with a code."""
        socket, transport = self._connections.pop(0)
        self._token_reset |= how == TOKEN_REFUSED
        if how == "cut":
            transport.abort()
        elif isinstance(how, int):
            await socket.close(code=how)
        else:
            await socket.send_json({"op": {"reconnect": 7, "invalidate": 9}[how], "d": False})

    async def _dispatch(self, shard, name, data):
        number = next(self._sequence)
        self._events.append((shard, number, event := json.dumps({"op": 0, "t": name, "s": number, "d": data})))
        if shard in self._connections:
            with suppress(ConnectionError):
                await self._connections[shard][0].send_str(event)

    async def _gateway(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                await self._hear(socket, request.transport, json.loads(frame.data))
        return socket

    async def _hear(self, socket, transport, said):
        if said["op"] == 1:
            await socket.send_json({"op": 11})
        elif self._token_reset:  # A bot that missed the close code tries to resume.
            await socket.close(code=TOKEN_REFUSED)
        elif said["op"] == 2:
            self.shard = shard, _ = said["d"]["shard"]
            self._connections[shard] = socket, transport
            session = {"session_id": str(shard), "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway"}
            own = [guild for guild in self.guilds if self._shard_of(guild) == shard]
            guilds = [{"id": str(guild), "unavailable": True} for guild in own]
            me = payloads.user(payloads.APPLICATION)
            await self._dispatch(shard, "READY", {"user": me, "shard": self.shard, "guilds": guilds, **session})
            for guild in own:
                await self._dispatch(shard, "GUILD_CREATE", payloads.guild(guild, self.channels[guild]))
            self.seen["identify"] += 1
        elif said["op"] == 6:
            shard = int(said["d"]["session_id"])
            missed = [event for to, number, event in self._events if to == shard and number > said["d"]["seq"]]
            self._connections[shard] = socket, transport
            for event in missed:
                await socket.send_str(event)
            await self._dispatch(shard, "RESUMED", {})
            self.seen["resume"] += 1

    async def _upload(self, request):
        return web.Response(body=self.uploads[request.match_info["name"]])

    async def _api(self, request):
        path = request.match_info["path"]
        try:
            body, files = await _read(request)
        except ConnectionError:
            return web.Response(status=499)
        self.last_request = time.perf_counter()
        self.seen["upload"] += len(files)
        if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        if self.validate and (problem := self._check(request.method, path, body, files)):
            self.violations.append(problem)
            return _json({"message": problem, "code": 50035}, 400)
        fault = next((one for one in self.faults if one.times and re.search(one.path, path)), None)
        if fault is None or fault.after_effect:
            response = self._route(request.method, path, body, files)
        if fault is None:
            return response
        fault.times -= 1
        self.seen["fault"] += 1
        return _json({"message": "Injected", "code": fault.code, "retry_after": 0.05}, fault.status, Via="1.1 google")

    def _check(self, method, path, body, files):
        shown = (body.get("data") or {} if path.endswith("/callback") else body) if isinstance(body, dict) else {}
        if (shown.get("embeds") and not self.app_permissions & 1 << 14) or (
            files and not self.app_permissions & 1 << 15
        ):
            return f"{path}: sent without the permission"
        if files and path.endswith("/callback"):
            return f"{path}: an upload must fit in the deadline, so it must follow a deferral"
        return schema.fault(method, path, body) or ("title" not in shown and payloads.over_limit(shown))

    def _route(self, method, path, body, files):
        match method, *path.split("/")[1:]:
            case "POST", "interactions", _, token, "callback":
                return self._callback(self.exchanges[token], body, files)
            case "DELETE", "webhooks", _, token, "messages", "@original":
                original = self.exchanges[token].original
                self._show(original, {"content": "", "embeds": [], "components": []})
                return web.Response(status=204)
            case _, "webhooks", _, token, *original:
                return self._webhook(self.exchanges[token], body, files, *original[1:])
            case "GET", "users", "@me":
                return _json(payloads.user(payloads.APPLICATION))
            case "GET", "guilds", _, "members", user:
                return _json(payloads.member(user))
            case "GET", "oauth2", "applications", "@me":
                return _json(payloads.application())
            case "GET", "gateway", "bot":
                return _json({"url": f"ws://127.0.0.1:{self.port}/gateway", "shards": 1, "session_start_limit": {}})
            case "PUT", "applications", _, "commands":
                self.commands = body
                self.seen["sync"] += 1
                made = {"application_id": str(payloads.APPLICATION), "description": ""}
                return _json([made | one | {"id": str(next(self._ids))} for one in body])
            case "PUT", "channels", _, "thread-members", _:
                return web.Response(status=204)
            case _, "channels", channel, *rest:
                return _json(self._channel(int(channel), rest, body))
        self.violations.append(f"{method} {path} is not served")
        return _json({"message": "404: Not Found", "code": 0}, 404)

    def _channel(self, channel, rest, body):
        if rest == ["threads"]:
            self.threads.append(body)
            return payloads.thread(next(self._ids), channel)
        if len(rest) == 2:
            return self._edit_by_id(channel, rest[1], body)
        return self._show(self._post(channel), body) if rest else payloads.channel(channel)

    def _edit_by_id(self, channel, message_id, body):
        """That is how the bot answers a form whose question is on another message than the one pressed."""
        found = (one for one in self.history[channel] if one["id"] == message_id)
        message = self._show(next(found, payloads.message(message_id, channel)), body or {})
        if "components" not in body:  # It only completes a ping's link, or adds a picture.
            return message
        if (exchange := self._deferred.pop(channel, None)) and not exchange.answered.is_set():
            exchange.messages.append(message)
            exchange.answered.set()
        return message

    def _post(self, channel, reader=None):
        message = payloads.message(next(self._ids), channel) | {"reader": reader}
        self.history[channel].append(message)
        return message

    def _reply(self, exchange):
        return self._post(int(exchange.payload["channel"]["id"]), int(exchange.payload["member"]["user"]["id"]))

    def _pressed(self, exchange):
        """The message as it stands now. A press may come from an earlier copy of it."""
        pressed = exchange.payload.get("message")
        return pressed and next(
            (one for one in self.history[int(pressed["channel_id"])] if one["id"] == pressed["id"]), pressed
        )

    def _callback(self, exchange, body, files):
        if exchange.acknowledged:
            return _json({"message": "Interaction has already been acknowledged.", "code": 40060}, 400)
        if time.perf_counter() - exchange.sent > self.deadline:
            exchange.expired = True
            return _json({"message": "Unknown interaction", "code": 10062}, 404)
        exchange.acknowledged = time.perf_counter()
        kind, data = body["type"], body.get("data") or {}
        exchange.thinking = kind == 5
        if kind == 6:
            self._deferred[int(exchange.payload["channel"]["id"])] = exchange
        exchange.original = self._reply(exchange) if kind in (4, 5) else self._pressed(exchange)
        exchange.modal, exchange.choices = data if kind == 9 else None, data.get("choices")
        if kind in (4, 5, 7):
            self._show(exchange.original, data)
        if kind in (4, 7):
            exchange.messages.append(exchange.original)
            exchange.files |= files
        if kind not in (5, 6):
            exchange.answered.set()
        return _json({"interaction": {"id": exchange.payload["id"]}})

    def _webhook(self, exchange, body, files, edited=None):
        """A follow-up or, with a message's id or `@original`, an edit."""
        if not exchange.acknowledged:
            return _json({"message": "Unknown Webhook", "code": 10015}, 404)
        if exchange.thinking and not edited:
            self.violations.append("a follow-up was expected to edit a deferred response, which is deprecated")
        exchange.thinking = False
        if edited and edited != "@original":
            return _json(self._edit_by_id(int(exchange.payload["channel"]["id"]), edited, body))
        message = self._show(exchange.original if edited else self._reply(exchange), body or {})
        if edited and "components" not in body:  # It only puts a placeholder to rest, or adds a picture.
            return _json(message)
        exchange.messages.append(message)
        exchange.files |= files
        exchange.answered.set()
        return _json(message)

    def _show(self, message, body):
        for key in ("content", "embeds", "components") & body.keys():
            message[key] = body[key] or type(message[key])()
        if "attachments" in body:
            self._attach(message, body["attachments"])
        message["flags"] |= body.get("flags", 0)
        message["mentions_allowed"] = [str(user) for user in (body.get("allowed_mentions") or {}).get("users", [])]
        self._news[int(message["channel_id"])].set()
        return message

    def _attach(self, message, attachments):
        """As on Discord, a file that an embed shows appears only there, as an address that holds its id."""
        ids = {one["filename"]: one["id"] if int(one["id"]) > 10 else next(self._ids) for one in attachments}
        for picture in payloads.pictures(message):
            name = picture["url"].removeprefix("attachment://")
            picture["url"] = f"http://127.0.0.1/attachments/{message['channel_id']}/{ids[name]}/{name}?ex=1"


async def _read(request):
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "null"), {}
    parts = {part.filename: await part.read() async for part in await request.multipart()}
    return json.loads(parts.pop(None)), parts
