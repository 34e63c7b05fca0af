"""The games that are measured, each played to its end through the real bot."""

import asyncio
import tempfile
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, Protocol

import simcord

from benchmarks.effort.by_post import play_by_post
from benchmarks.effort.learner import Learner
from benchmarks.effort.owner import Owner
from benchmarks.effort.phone import Phone, Tally
from bot import create_bot
from bot.service.play.calls import Call
from bot.store import pack_values
from bot.store.orders import MAX_QUEUED
from engine.core.prompts import Prompt
from engine.core.questions import Answers, Question
from engine.core.random import Random
from engine.core.state import PICK, Command
from engine.drillers import stand_in as driller
from tests.support.scripted.table import learnt_pack
from tests.support.table import Table

MAX_MOVES = 3000
NEXT_GAME = 1000
"""Added to the seed of a server's second game."""


class Player(Protocol):
    def act(self, state: Any, prompt: Prompt) -> Command: ...
    def answer(self, state: Any, question: Question) -> Answers: ...


class StandIn:
    """A game's own stand-in, as a player."""

    def __init__(self, module: Any, seed: int) -> None:
        self.module, self.random = module, Random(seed)

    def act(self, state: Any, prompt: Prompt) -> Command:
        return self.module.act(state, self.random)

    def answer(self, state: Any, question: Question) -> Answers:
        return self.module.answer(state, question, self.random)


def _kind(call: Call) -> str:
    if isinstance(call.what, Prompt):
        return "panel: " + next(word for word in call.what.id.replace(":", " ").split() if not word.isdecimal())
    if call.what.topic == "value":
        return "value: " + call.what.id.removeprefix("value:").partition(".")[0]
    return call.what.topic + (f": {call.what.id.partition(':')[0]}" if call.what.topic in ("report", "token") else "")


async def play(table: Table, player: Player, **options: Any) -> Tally:
    """The player is told what is asked as data, in place of reading it, and answers only with the controls shown."""
    phone = Phone(table)
    await phone.command("game new", **options)
    for _ in range(MAX_MOVES):
        match = await table.match()
        if not match.row.open:
            return phone.tally
        call, state = match.calls[0], match.scene.state
        phone.round, phone.kind = max(phone.round, match.standing.round), _kind(call)
        if isinstance(call.what, Question):
            await phone.answer(call, player.answer(state, call.what))
            continue
        command = player.act(state, call.what)
        if call.what.id.endswith(":pick") and (command.name == PICK or not call.seats):
            phone.round = match.standing.round + 1
        elif call.what.id.endswith(":pick"):
            phone.kind = f"panel: {command.name}"
        await phone.press(call, command)
    raise AssertionError("The game goes nowhere:\n" + "\n".join(phone.tally.screens[-40:]))


async def _box(table: Table, seed: int) -> dict[str, Tally]:
    seeds = {"first": seed, "second": seed + NEXT_GAME}
    return {name: await play(table, Owner(one), game="last-light", seed=one) for name, one in seeds.items()}


async def _mapped(table: Table, seed: int) -> dict[str, Tally]:
    async with table.db.writing() as tx:
        shelf = pack_values.Shelf(table.guild.id, "last-light", "box")
        await pack_values.put(tx, shelf, learnt_pack(mapped=True).values, table.ada.id)
    return {"mapped": await play(table, Owner(seed), game="last-light", seed=seed)}


async def _practice(table: Table, seed: int) -> dict[str, Tally]:
    return {"practice": await play(table, Learner(seed), game="last-light", pack="practice", seed=seed)}


async def _drillers(table: Table, seed: int) -> dict[str, Tally]:
    """The same game twice, so that the difference is what the first had to teach the bot."""
    names = ("drillers first", "drillers second")
    return {name: await play(table, StandIn(driller, seed), game="drillers", seed=seed) for name in names}


async def _by_post(table: Table, seed: int) -> dict[str, Tally]:
    queues = {"by post": MAX_QUEUED, "by post, no queue": 0}
    return {name: await play_by_post(table, seed, queued) for name, queued in queues.items()}


PARTS: dict[str, Callable[[Table, int], Awaitable[dict[str, Tally]]]] = {
    "box": _box,
    "mapped": _mapped,
    "practice": _practice,
    "drillers": _drillers,
    "by_post": _by_post,
}
"""Each plays on a new server, and gives its games' tallies by name."""


async def _on_a_new_server(part: str, seed: int) -> dict[str, Tally]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "games.db"
        async with simcord.run(create_bot(path), settle_timeout=120) as env:
            table = Table(env, path)
            await env.settle()
            try:
                return await PARTS[part](table, seed)
            finally:
                await table.close()


def run(part: str, seed: int) -> dict[str, Tally]:
    return asyncio.run(_on_a_new_server(part, seed))
