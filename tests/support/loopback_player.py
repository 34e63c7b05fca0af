"""A person in a channel of the loopback server, who plays by what the messages offer."""

import re
from random import Random

from tests.support import loopback_payloads as payloads
from tests.support.loopback import PRIVATE

SLASH, PRESS, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
MOVES = ("offer", "menu", "option", "choose", "form", "mine", "start")
"""The routes that lead on in a game, as opposed to looking or taking back."""


def route_of(item):
    return item["custom_id"].partition(":")[0]


def revision_shown(exchange):
    """The revision in the header of a reply, or None."""
    return max(map(int, re.findall(r" · #(\d+)$", exchange.text, re.MULTILINE)), default=None)


class Player:
    eagerness = 0.8
    """How often the main button is pressed, where there is one."""

    def __init__(self, server, channel, user=None, *, permissions=0, seed=0):
        self.server, self.channel, self.user, self.permissions = server, channel, user or channel, permissions
        self.random = Random(f"{seed}:{channel}:{user}")

    async def send(self, kind, data, message=None):
        """An exchange that is under way. Await it for the reply."""
        return await self.server.send(
            kind, data, self.channel, self.user, message=message, permissions=self.permissions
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

    def choose(self):
        """A message and one of its moves, mostly the main one. None if no message offers any."""
        message, found = self.find(*MOVES)
        main = [item for item in found if item.get("style") == 1]
        return (
            (message, self.random.choice(main if main and self.random.random() < self.eagerness else found))
            if found
            else None
        )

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

    async def move(self):
        """Make one move, through its form if it has one. Returns the last exchange."""
        if (chosen := self.choose()) is None:
            return await self.slash("game status")
        exchange = await self.press(*chosen)
        if not exchange.modal:
            return exchange
        exchange = await self.submit(exchange)
        cancel = [item for item in payloads.items(chosen[0]) if route_of(item) == "cancel"]
        refused = exchange.private and revision_shown(exchange) is None and exchange.text != "Done."
        return await self.press(chosen[0], cancel[0]) if refused and cancel else exchange

    async def advance(self, tries=30):
        """Move until the game shows a later revision than it has now, and return that revision."""
        before = revision_shown(await self.slash("game status"))
        for _ in range(tries):
            exchange = await self.move()
            if (revision := revision_shown(exchange) or revision_shown(await self.slash("game status"))) > before:
                return revision
        raise AssertionError(f"No way forward in channel {self.channel}: {exchange.text}")
