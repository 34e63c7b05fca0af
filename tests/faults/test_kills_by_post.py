"""SIGKILL while a deadline, a press and another player's orders all fall due at once."""

import asyncio
import json
import signal
import time
import zlib
from random import Random

from tests.support import loopback_payloads as payloads
from tests.support.loopback_player import PRESS, Player


class Correspondent(Player):
    def control(self, start):
        """The latest button or list whose label starts so, with its message."""
        return next(
            (message, item)
            for message in self.history()
            for item in payloads.items(message)
            if (item.get("label") or item["placeholder"]).startswith(start)
        )

    async def use(self, start, label=None):
        await self.server.shown(self.channel, lambda: start in str([one["components"] for one in self.history()]))
        message, item = self.control(start)
        data = {"custom_id": item["custom_id"], "component_type": item["type"]}
        if label:
            data["values"] = [next(one["value"] for one in item["options"] if one["label"] == label)]
        return await self.send(PRESS, data, message)


async def set_up(server, channel):
    """Red has ordered a Trade and queued Mine. Blue is still to pick."""
    red, blue = Correspondent(server, channel, 100 + channel), Correspondent(server, channel, 200 + channel)
    await red.new("last-light", humans=2, automas=1, quick=True, seed=1)
    await (await blue.use("Join"))
    await (await red.use("Start"))
    await (await red.use("Trade"))
    for start, label in (("First", "Take 1 grey"), ("Second", "Take 1 grey"), ("Who", "Blue"), ("Queue", "Mine")):
        await (await red.use(start, label))
    await red.slash("game deadline", hours=1)
    return red, blue


async def test_a_deadline_a_press_and_orders_give_one_revision_whenever_the_bot_dies(
    server, bot, query, revision, full, seed
):
    random = Random(seed)
    for channel in range(1, 21 if full else 3):
        red, blue = await set_up(server, channel)
        before, orders = revision(red), query("SELECT book FROM orders WHERE user_id = ?", red.user)
        await bot.stop(signal.SIGKILL)
        await bot.start()
        assert query("SELECT book FROM orders WHERE user_id = ?", red.user) == orders

        due = time.time() + 0.5
        query("UPDATE waits SET due = ?, warned = 1 WHERE user_id = ?", due, blue.user)
        await red.slash("game deadline")  # The bot looks at its rows again.
        await asyncio.sleep(due - time.time() + random.uniform(-0.05, 0.05))
        await blue.use("Mine")
        await asyncio.sleep(random.uniform(0, 0.15))
        await bot.stop(signal.SIGKILL)
        await bot.start()
        assert query("PRAGMA integrity_check") == [("ok",)]
        if revision(red) == before:
            assert query("SELECT book FROM orders WHERE user_id = ?", red.user) == orders
            await (await blue.use("Mine"))

        assert query("SELECT count(*) FROM entries WHERE game_id = ? AND revision > ?", channel, before) == [(1,)]
        steps = [
            json.loads(zlib.decompress(one)) for (one,) in query("SELECT detail FROM steps WHERE game_id = ?", channel)
        ]
        ((book,),) = query("SELECT book FROM orders WHERE user_id = ?", red.user)
        unspent = [order for order in json.loads(book)["orders"] if order["details"] and not order["done"]]
        assert [step["command"]["name"] for step in steps].count("order") + len(unspent) == 1
