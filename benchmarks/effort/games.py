"""Each game that is measured is played to its end through the real bot."""

import asyncio
import tempfile
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, Protocol
from unittest.mock import patch

import simcord

from benchmarks.effort.by_post import play_by_post
from benchmarks.effort.owner import Owner
from benchmarks.effort.phone import Phone, Tally
from bot import create_bot
from bot.games.last_light.map_screen import ADD
from bot.service.play.calls import Call
from bot.service.starting import lobby
from bot.store.orders import MAX_QUEUED
from engine.core.prompts import Prompt
from engine.core.questions import Answers, Question
from engine.core.random import Random
from engine.core.state import PICK, Command
from engine.drillers import stand_in as driller
from engine.last_light.board.board import MAPS
from engine.last_light.board.touch_checks import touch
from engine.last_light.rules import laying_out
from tests.support.maps import PRACTICE_BANDS
from tests.support.scripted import hard_box
from tests.support.table import Table, items_of

MAX_MOVES, MAX_ROUNDS = 3000, 1000
SEATS = 4
CORRECTION = "fix_"
"""A command that begins so is given with /lastlight."""
CHECKS = "Tick the pairs that touch"
NEXT_GAME = 1000
"""This is added to the seed of a server's second game."""


class Player(Protocol):
    def act(self, state: Any, prompt: Prompt) -> Command: ...
    def answer(self, state: Any, question: Question) -> Answers: ...


class StandIn:
    """A game's own stand-in plays here."""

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
    return call.what.topic + (
        f": {call.what.id.partition(':')[0]}" if call.what.topic in ("report", "token", "places") else ""
    )


async def play(phone: Phone, player: Player, rounds: int = MAX_ROUNDS) -> Tally:
    """The player is told what is asked as data, in place of reading it, and answers only with the controls shown."""
    for _ in range(MAX_MOVES):
        match = await phone.table.match()
        if not match.row.open:
            return phone.tally
        call, state = match.calls[0], match.scene.state
        phone.round, phone.kind = max(phone.round, match.standing.round), _kind(call)
        if isinstance(call.what, Question):
            if call.what.topic == laying_out.MAP:
                await _describe_the_board(phone)
            else:
                await phone.answer(call, player.answer(state, call.what))
            continue
        command = player.act(state, call.what)
        if command.name.startswith(CORRECTION):
            phone.kind = "correction"
            await phone.command(f"lastlight {command.name.removeprefix(CORRECTION)}", **command.args)
            continue
        if call.what.id.endswith(":pick") and (command.name == PICK or not call.seats):
            if match.standing.round == rounds:
                await phone.table.slash("game end")
                return phone.tally
            phone.round = match.standing.round + 1
        elif call.what.id.endswith(":pick"):
            phone.kind = f"panel: {command.name}"
        await phone.press(call, command)
    raise AssertionError("The game goes nowhere:\n" + "\n".join(phone.tally.screens[-40:]))


async def _describe_the_board(phone: Phone) -> None:
    """The owner also answers the check of which sectors touch, though the bot would save the map without it."""
    for ring, line in PRACTICE_BANDS:
        await phone.type_in(str(ADD[ring]), line)
    checks = next(item for item in items_of(phone.table.latest(CHECKS)) if item.get("placeholder") == CHECKS)
    *pairs, none = (option["label"] for option in checks["options"])
    board = hard_box.printed().get(MAPS, SEATS)
    touching = [pair for pair in pairs if touch(board, *pair.partition(" ")[2].split(" and "), 0)]
    await phone.pick(CHECKS, *touching or [none])
    await phone.tap("Save and play")


async def own_a_box(table: Table, seed: int, rounds: int, *, mapped: bool) -> Tally:
    """Start from the panel, which has no place for a seed, and play against three automas."""
    phone = Phone(table)
    await phone.command("game new")
    await phone.pick("How to play", "I own it")
    with patch.object(lobby.secrets, "randbits", return_value=seed):
        await phone.tap("Start")
    return await play(phone, Owner(seed, mapped=mapped), rounds)


async def _mapped(table: Table, seed: int, rounds: int) -> dict[str, Tally]:
    seeds = {"first_mapped": seed, "later_mapped": seed + NEXT_GAME}
    return {name: await own_a_box(table, one, rounds, mapped=True) for name, one in seeds.items()}


async def _unmapped(table: Table, seed: int, rounds: int) -> dict[str, Tally]:
    return {"first_unmapped": await own_a_box(table, seed, rounds, mapped=False)}


async def _drillers(table: Table, seed: int, rounds: int) -> dict[str, Tally]:
    """The same game is played twice, so that the difference is what the first had to teach the bot."""
    played = {}
    for name in ("drillers first", "drillers second"):
        phone = Phone(table)
        await phone.command("game new", game="drillers", seed=seed)
        played[name] = await play(phone, StandIn(driller, seed))
    return played


async def _by_post(table: Table, seed: int, rounds: int) -> dict[str, Tally]:
    queues = {"by post": MAX_QUEUED, "by post, no queue": 0}
    return {name: await play_by_post(table, seed, queued) for name, queued in queues.items()}


PARTS: dict[str, Callable[[Table, int, int], Awaitable[dict[str, Tally]]]] = {
    "mapped": _mapped,
    "unmapped": _unmapped,
    "drillers": _drillers,
    "by_post": _by_post,
}
"""Each plays on a new server, and gives its games' tallies by name."""


async def _on_a_new_server(part: str, seed: int, rounds: int) -> dict[str, Tally]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "games.db"
        async with simcord.run(create_bot(path), settle_timeout=120) as env:
            table = Table(env, path)
            await env.settle()
            try:
                return await PARTS[part](table, seed, rounds)
            finally:
                await table.close()


def run(part: str, seed: int, rounds: int) -> dict[str, Tally]:
    return asyncio.run(_on_a_new_server(part, seed, rounds))
