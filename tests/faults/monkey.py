"""Seeded visitors who send the bot whatever Discord could deliver, sensible or not."""

import re
from collections import Counter, deque
from contextlib import suppress
from random import Random

from bot.service.actor import Actor
from bot.service.play import looks
from engine.core.errors import Refused
from engine.core.questions import Text, options_of
from engine.core.random import Random as Dice
from engine.sheets.game import sheets_in
from tests.support import loopback_payloads as payloads
from tests.support.loopback_player import AUTOCOMPLETE, PRESS, SLASH, SUBMIT, Player, address_of, moves_of, route_of
from tests.support.solo import numbered

NAMES = ["Anvil", "Beacon", "Cloak", "Dynamo", "Echo", "Furnace", "Gyro", "Harpoon"]
JUNK = [
    *(
        "",
        " ",
        "0",
        "1",
        "2",
        "-1",
        "7",
        "99",
        "1e3",
        "9" * 30,
        "²",
        "٣",
        "none",
        "all",
        "?",
        "a.b.c",
        "[]",
        "{",
        "x=1",
    ),
    *("@everyone", "<@1>", "**", "`" * 9, "../../x", "'; DROP TABLE games; --", "%s {0}", "\0", "é🙂\u202e", "a\nb"),
    *("*" * 6000, "word, " * 300, "red", "GRAY", "Planet 1", "ruby ruby", "practice", "box"),
]
BUILT_IN = {"pack": ["practice", "practice", "box"], "ties": ["draw", "table"]}
GAME_OPTIONS = {
    "drillers": BUILT_IN
    | {"game": ["drillers"], "deck": ["bot", "table"], "shop": [True, False], "difficulty": ["1", "2", "3", "4"]},
    "last-light": BUILT_IN
    | {"game": ["last-light"], "humans": [1, 1, 2], "dice": ["bot", "table"], "team": [False, False, True]},
    "sheet": {"sheet": [*sheets_in("shipped"), *sheets_in("examples")]},
}
MANAGER = 1 << 4 | 1 << 5
KINDS = {"valid": 50, "stale": 10, "foreign": 8, "command": 18, "autocomplete": 4, "malformed": 10}
RARE = {"game end": 0.1, "game leave": 0.3, "privacy": 0.2}
"""Commands that would otherwise cut most games short."""


class Literate(Player):
    """Fills forms as the game's stand-in player would, by reading the question from the database."""

    database = None

    async def match(self):
        try:
            return await looks.current(self.database, Actor(0, self.channel, payloads.GUILD, 0))
        except Refused:
            return None

    def current_moves(self, match):
        """The latest message with moves that still stand, and those moves."""
        raised = {call.key: match.head.detail.raised.get(call.key, 0) for call in match.calls}
        for message in self.history():
            for move in moves_of(message)[:1]:
                (game, revision), key = address_of(move), move["custom_id"].split(":")[3].partition(".")[0]
                if game == match.row.id and key in raised and revision >= raised[key]:
                    return message, moves_of(message)
        return None

    async def make_move(self, message, moves):
        main = [move for move in moves if move.get("style") == 1]
        exchange = await self.press(message, self.random.choice(main if main and self.random.random() < 0.5 else moves))
        exchange = await self.submit(exchange) if exchange.modal else exchange
        cancel = [item for item in payloads.items(message) if route_of(item) == "cancel"]
        return await self.press(message, cancel[0]) if exchange.refused and cancel else exchange

    def guess(self, field):
        """Something that the field accepts, from its options, the examples in its hint, or made-up card names."""
        guesses = [option.id for option in options_of(field)] + re.split(r": |; | or ", getattr(field, "hint", ""))
        names = [", ".join(self.random.sample(NAMES, count)) for count in range(1, 6)]
        cards = "\n".join(f"{name}, mod, 1 grey" for name in self.random.sample(NAMES, 3))
        for guess in self.random.sample([*guesses, cards], len(guesses) + 1) + JUNK + names:
            with suppress(Refused):
                field.read(guess)
                return guess
        return ""

    async def fill(self, form):
        match = await self.match()
        call = next((call for call in match.calls if form["custom_id"].endswith(call.key)), None) if match else None
        if call is None or call.asking is None:
            return await super().fill(form)
        answers = {field.id: self.guess(field) for field in call.what.fields}
        for field in call.what.fields:
            if isinstance(field, Text) and not field.required and self.random.random() < 0.4:
                answers[field.id] = ""
        if self.random.random() < 0.5:
            with suppress(Refused, LookupError):  # The monkey may lead a game where the stand-in's values do not fit.
                dice = Dice(self.random.randrange(2**31))
                answers = match.game.stand_in.answer(match.scene.state, call.what, dice)
        replies, entries = numbered(call.what, answers), []
        for field, item, reply in zip(call.what.fields, payloads.form_items(form), replies.values(), strict=True):
            if isinstance(reply, list) and "options" not in item:
                reply = ", ".join(options_of(field)[number].id for number in reply)
            entries.append(reply if isinstance(reply, str) else [str(number) for number in reply])
        return entries


def leaves(commands, above=""):
    """Every slash command's full name, with its options."""
    for command in commands:
        options = command.get("options", [])
        if options and options[0]["type"] <= 2:
            yield from leaves(options, f"{above}{command['name']} ")
        else:
            yield above + command["name"], options


class Monkey:
    """One channel, with its host, a friend, a stranger and a moderator."""

    def __init__(self, server, database, channel, game, seed, loot):
        self.server, self.game, self.random = server, game, Random(f"{seed}:{channel}")
        self.people = [Literate(server, channel, channel * 10 + number, seed=seed) for number in range(4)]
        self.host, self.friend, self.stranger, self.moderator = self.people
        self.moderator.permissions = MANAGER
        for person in self.people:
            person.database = database
        self.loot = loot
        """Shared by all channels: messages and files that the bot has sent."""
        self.seen = deque(maxlen=60)
        self.commands = dict(leaves(one for one in server.commands if one["type"] == 1))
        self.counts = Counter()

    async def step(self):
        (kind,) = self.random.choices(list(KINDS), list(KINDS.values()))
        self.counts[kind] += 1
        exchange = await getattr(self, kind)()
        for message in exchange.messages:
            if payloads.items(message):
                self.seen.append({**message})
                self.loot.messages.append({**message})
        self.loot.files.extend(content for name, content in exchange.files.items() if not name.endswith(".png"))

    def anyone(self):
        return self.random.choices(self.people, [6, 2, 1, 2])[0]

    async def begin(self):
        options = {name: self.random.choice(values) for name, values in GAME_OPTIONS[self.game].items()}
        self.counts[f"{self.game} games"] += 1
        await self.host.slash("game new", seed=self.random.randrange(2**31), **options)
        return await self.friend.slash("game join")

    async def valid(self):
        """What someone who wants the game to go on would do."""
        match = await self.host.match()
        if match is None and "Start" in str((await self.moderator.slash("game status")).messages):
            lobby, buttons = self.moderator.find("start")
            if lobby and not (started := await self.moderator.press(lobby, buttons[0])).private:
                return started
            await self.moderator.slash("game end")
        if match is None or not match.row.open:
            return await self.begin()
        waited = [one for one in self.people if one.user in match.row.waiting] or [self.moderator]
        player = self.random.choice(waited)
        if current := player.current_moves(match):
            return await player.make_move(*current)
        exchange = await player.slash("game status")
        message, own = player.find("mine")
        return await player.press(message, own[0]) if own and not player.current_moves(match) else exchange

    async def use(self, person, message):
        exchange = await person.press(message, self.random.choice(payloads.items(message)))
        return await person.submit(exchange) if exchange.modal else exchange

    async def stale(self):
        return await self.use(self.anyone(), self.random.choice(self.seen)) if self.seen else await self.valid()

    async def foreign(self):
        """A stranger at this game's buttons, or a player at another channel's."""
        if not self.seen:
            return await self.valid()
        if self.random.random() < 0.5:
            return await self.use(self.stranger, self.seen[-1])
        return await self.use(self.host, self.random.choice(self.loot.messages))

    def _named(self, names):
        names = [name for name in names if name.split()[0] not in {"drillers", "lastlight"} - self._own_group()]
        return self.random.choices(names, [RARE.get(name, 1) for name in names])[0]

    def _own_group(self):
        return {self.game.replace("-", "")} if self.random.random() < 0.9 else {"drillers", "lastlight"}

    async def _suggested(self, person, name, option, given, typed=""):
        focused = {"name": option["name"], "type": option["type"], "value": typed, "focused": True}
        return await (await person.send(AUTOCOMPLETE, payloads.command(name, [*given, focused])))

    async def _value(self, person, name, option, given, resolved):
        random, kind = self.random, option["type"]
        if option.get("choices"):
            return random.choice(option["choices"])["value"]
        if option.get("autocomplete") and random.random() < 0.8:
            choices = (await self._suggested(person, name, option, given)).choices
            if choices:
                return random.choice(choices)["value"]
        if kind == 4:
            low, high = option.get("min_value", -(2**53)), option.get("max_value", 2**53)
            return max(low, min(high, random.choice([low, high, 0, 1, 1, 2, 3, 5])))
        if kind == 5:
            return random.random() < 0.3
        if kind == 6:
            member = payloads.member(self.anyone().user)
            resolved |= {"users": {(id_ := member["user"]["id"]): member["user"]} | resolved.get("users", {})}
            return id_
        if kind == 7:
            resolved["channels"] = {str(person.channel): payloads.channel(person.channel) | {"permissions": "0"}}
            return str(person.channel)
        if kind == 11:
            content = random.choice(self.loot.files)
            file = self.server.attach("file.toml", content[: random.choice([len(content), len(content), 200])])
            resolved["attachments"] = {file["id"]: file}
            return file["id"]
        return random.choice(JUNK)[: option.get("max_length")] or "x"

    async def command(self):
        """Any command of the tree, with options that Discord's client would let through."""
        person, name, given, resolved = self.anyone(), self._named(self.commands), [], {}
        for option in self.commands[name]:
            if option.get("required") or self.random.random() < 0.4:
                value = await self._value(person, name, option, given, resolved)
                given.append({"name": option["name"], "type": option["type"], "value": value})
        exchange = await (await person.send(SLASH, payloads.command(name, given) | {"resolved": resolved}))
        return await person.submit(exchange) if exchange.modal else exchange

    async def autocomplete(self):
        name = self._named([name for name, options in self.commands.items() if any(map(_completes, options))])
        option = self.random.choice(list(filter(_completes, self.commands[name])))
        return await self._suggested(self.anyone(), name, option, [], self.random.choice(JUNK))

    async def malformed(self):
        """What an outdated or altered client could send."""
        random, person = self.random, self.anyone()
        if not self.seen or random.random() < 0.2:
            name = random.choice([self._named(self.commands), "game gone", "gone", "game"])
            options = [payloads.option(random.choice(["game", "seat", "gone"]), random.choice(JUNK))]
            return await (await person.send(SLASH, payloads.command(name, options[: random.randrange(2)])))
        message = random.choice([self.seen[-1], random.choice(self.seen)])
        parts = random.choice(payloads.items(message))["custom_id"].split(":")
        if random.random() < 0.3:
            items = [{"type": 4, "custom_id": str(number)} for number in range(random.randrange(6))]
            form = {"custom_id": ":".join(["submit", *parts[1:4]]), "components": [{"component": one} for one in items]}
            entries = [random.choice([junk := random.choice(JUNK)[:4000], junk, [junk]]) for _ in items]
            return await (await person.send(SUBMIT, payloads.submission(form, entries), message))
        donor = random.choice(payloads.items(random.choice(self.loot.messages)))["custom_id"].split(":")
        place = random.randrange(len(parts) + 1)
        parts[place : place + 1] = random.choice([[random.choice(JUNK)], donor[place : place + 1], []])
        values = random.choices(JUNK, k=random.randrange(3))
        data = {"custom_id": ":".join(parts)[:100], "component_type": 3 if values else 2, "values": values}
        return await (await person.send(PRESS, data, message))


def _completes(option):
    return option.get("autocomplete")
