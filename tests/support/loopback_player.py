"""A person in a channel of the loopback server, who plays by what the messages offer."""

import re
from random import Random

from tests.support import loopback_payloads as payloads
from tests.support.loopback import PRIVATE

SLASH, PRESS, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
MOVES = ("offer", "menu", "option", "choose", "form")
"""The routes that lead on in a game, as opposed to looking or taking back."""


def route_of(item):
    return item["custom_id"].partition(":")[0]


def moves_of(message):
    return [item for item in payloads.items(message) if route_of(item) in MOVES]


def address_of(move):
    """The game and the revision that a move's component carries."""
    return tuple(map(int, move["custom_id"].split(":")[1:3]))


def revision_shown(exchange):
    """The revision in the header of a reply, or None."""
    return max(map(int, re.findall(r" · #(\d+)$", exchange.text, re.MULTILINE)), default=None)


class Player:
    def __init__(self, server, channel, user=None, *, permissions=0, seed=0, guild=payloads.GUILD):
        self.server, self.channel, self.user, self.permissions = server, channel, user or channel, permissions
        self.guild = guild
        self.random = Random(f"{seed}:{channel}:{user}")

    async def send(self, kind, data, message=None):
        """An exchange that is under way. Await it for the reply."""
        return await self.server.send(
            kind, data, self.channel, self.user, message=message, permissions=self.permissions, guild=self.guild
        )

    async def slash(self, name, /, **options):
        data = payloads.command(name, [payloads.option(*option) for option in options.items()])
        return await (await self.send(SLASH, data))

    async def new(self, game, **options):
        return await self.slash("game new", game=game, **{"pack": "practice", "seed": self.channel, **options})

    def history(self):
        """The messages that this person sees, latest first."""
        messages = reversed(self.server.history[self.channel])
        return [message for message in messages if not message["flags"] & PRIVATE or message["reader"] == self.user]

    def find(self, *routes):
        """The latest message with components of these routes, and those components."""
        for message in self.history():
            if found := [item for item in payloads.items(message) if route_of(item) in routes]:
                return message, found
        return None, []

    def values(self, item):
        options = [option["value"] for option in item["options"]]
        return self.random.sample(options, max(1, item.get("min_values", 1)))

    async def begin_press(self, message, item):
        data = {"custom_id": item["custom_id"], "component_type": item["type"]}
        return await self.send(PRESS, data | ({"values": self.values(item)} if "options" in item else {}), message)

    async def press(self, message, item):
        return await (await self.begin_press(message, item))

    async def fill(self, form):
        """An entry for each item: its default, a choice, or the first number that it suggests."""

        def entry(item):
            if "options" in item:
                return self.values(item)
            return item.get("value") or (re.findall(r"\d+", item.get("placeholder") or "") or ["1"])[0]

        return [entry(item) if item["type"] != 19 else [] for item in payloads.form_items(form)]

    async def submit(self, opened, entries=None):
        data = payloads.submission(opened.modal, await self.fill(opened.modal) if entries is None else entries)
        return await (await self.send(SUBMIT, data, opened.payload.get("message")))


class Soloist(Player):
    """The only human in a game, who can therefore wait until the bot has shown what to do next."""

    eagerness = 0.8
    """How often the main button is pressed, where there is one."""

    def offered(self):
        """The latest (game, revision) that has moves on offer, with their message and the moves."""
        best = (0, 0), None, []
        for message in self.history()[:8]:
            if (found := moves_of(message)) and (address := address_of(found[0])) > best[0]:
                best = address, message, found
        return best

    @property
    def over(self):
        embeds = [embed for message in self.history()[:3] for embed in message["embeds"]]
        return any(embed.get("title", "").startswith("Game over") for embed in embeds)

    async def catch_up(self, revision):
        """A turn may take several messages."""
        await self.server.shown(self.channel, lambda: self.offered()[0][1] >= revision or self.over)

    async def new(self, game, **options):
        self.server.history[self.channel].clear()
        exchange = await super().new(game, **options)
        await self.catch_up(1)
        return exchange

    async def status(self):
        """The revision that /game status shows."""
        await self.catch_up(revision := revision_shown(await self.slash("game status")))
        return revision

    def choose(self):
        """A message, and one of its moves."""
        _, message, found = self.offered()
        main = [item for item in found if item.get("style") == 1]
        return {**message}, self.random.choice(main if main and self.random.random() < self.eagerness else found)

    async def move(self):
        """Try one move, through its form if it has one. Returns whether it was taken."""
        message, item = self.choose()
        exchange = await self.press(message, item)
        if exchange.modal and route_of(item) == "form":  # A form that opens after a move is the next move's.
            exchange = await self.submit(exchange)
        if exchange.refused and (cancel := [one for one in payloads.items(message) if route_of(one) == "cancel"]):
            exchange = await self.press(message, cancel[0])
        if not exchange.refused:
            await self.catch_up(address_of(item)[1] + 1)
        return not exchange.refused

    async def advance(self):
        """From /game status, make a move. Returns the revision that it shows then."""
        before = await self.status()
        for _ in range(30):
            if await self.move():
                after = await self.status()
                assert after == before + 1
                return after
        raise AssertionError(f"No way forward in channel {self.channel}")
