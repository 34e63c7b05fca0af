"""This benchmark measures how long the worst requests that are within the limits hold the event loop."""

import asyncio
import re
import sys
import time
from collections.abc import AsyncIterator, Awaitable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from benchmarks.figures import Figure
from benchmarks.stock import opened
from bot.commands.play.public import public_part
from bot.commands.replies.payloads import payloads
from bot.games.sheets import commands as sheet_commands
from bot.games.sheets import text as sheet_text
from bot.live import spare_the_collector
from bot.service import quota
from bot.service.actor import Actor
from bot.service.by_post import orders
from bot.service.exports import exports
from bot.service.exports.export_file import Export, write_export
from bot.service.exports.export_limits import ALLOWED, MAX_BYTES, MAX_EVENTS, SECONDS
from bot.service.heavy import in_a_worker, off_the_loop
from bot.service.library import pack_import, packs, preparing, sheets
from bot.service.play import history, looks, moves
from bot.service.play.match import Outcome
from bot.service.reports import filing, overrule, reading
from bot.service.starting import lobby
from bot.store.database import Database
from bot.store.log import PackedStep
from bot.views.board import board_in_words
from bot.views.faces import face_of
from bot.views.log import log_message
from bot.views.packs import pack_message
from bot.views.report_form import report_form
from bot.views.reports import case_message, receipt
from bot.views.why import why_message
from engine.core.events import Event
from engine.games import GAMES, load_pack
from engine.last_light.board.board import MAPS
from engine.last_light.game import GAME
from engine.sheets.game import GAME as SHEET_GAME
from tests.support import extremes
from tests.support.solo import Solo

MOST_MS = 100


async def _longest_wait(db: Database, request: asyncio.Task[None]) -> float:
    """Return the most seconds that another server's commands wait for the database."""
    longest = 0.0
    while not request.done():
        start = time.perf_counter()
        async with db.reading():
            longest = max(longest, time.perf_counter() - start)
        await asyncio.sleep(0.01)
    return longest


class Requests:
    """Each does what its command does, short of sending the reply."""

    def __init__(self, db: Database, channel: int) -> None:
        self.db, self.actor = db, Actor(7, channel, 1, 1.8e9, manages_channel=True, manages_server=True)

    async def _attend(self, request: Awaitable[object]) -> None:
        await preparing.get_ready(self.db, self.actor.channel_id)
        await request

    async def held(self, name: str, request: Awaitable[object]) -> Figure:
        """Return the most CPU time that the loop's thread spends between two ticks of a timer, while a request runs."""
        task, start, longest = asyncio.create_task(self._attend(request)), time.perf_counter(), 0.0
        others = asyncio.create_task(_longest_wait(self.db, task))
        while not task.done():
            before = time.thread_time()
            await asyncio.wait([task], timeout=0.002)
            longest = max(longest, time.thread_time() - before)
        task.result()
        taken = time.perf_counter() - start
        return Figure(
            "worst." + "_".join(re.findall(r"\w+", name.lower())),
            f"Loop held (ms): {name}",
            1000 * longest,
            most=MOST_MS,
            detail=f"{taken:.1f} s in all; others waited up to {await others:.2f} s for the database",
        )

    async def show(self, outcome: Outcome) -> None:
        payloads(await public_part(self.db, outcome, self.actor.user_id), None)

    async def bring(self, file: bytes, seat: str | None = None) -> "Requests":
        export = await in_a_worker(exports.read_and_vet, file, seconds=SECONDS)
        await self.show(await exports.bring(self.db, self.actor, export, seat))
        return self

    async def take(self) -> None:
        await in_a_worker(write_export, (await exports.take(self.db, self.actor))[0], seconds=SECONDS)

    async def press(self) -> None:
        await self.show(await moves.go_on(self.db, self.actor))

    async def pick(self, card: str) -> None:
        await self.show(await moves.pick(self.db, self.actor, card, None))

    async def details(self) -> None:
        payloads(await board_in_words(await looks.current(self.db, self.actor), "details"), None)

    async def add_sheet(self, file: bytes) -> None:
        payloads(sheet_text.added_message(await sheets.add(self.db, self.actor, file), self.actor.user_id), None)

    async def export_sheet(self, name: str) -> None:
        await sheet_commands.file_of(await sheets.export(self.db, self.actor, name))

    async def run_orders(self) -> None:
        game_id = (await looks.current(self.db, self.actor)).row.id
        outcome = await orders.change(
            self.db, self.actor, game_id, lambda desk: orders.confirm(orders.held_key(desk), desk)
        )
        assert isinstance(outcome, Outcome)
        await self.show(outcome)

    async def log(self) -> None:
        log_message(await looks.log_page(self.db, self.actor, 1)).pages(plain=False)

    async def why(self, turn: int | None = None) -> None:
        explained = await looks.explained(self.db, self.actor, last=turn)
        match = await looks.current(self.db, self.actor)
        payloads(await off_the_loop(partial(why_message, match, *explained, full=True)), None)

    async def chart(self) -> None:
        await looks.rounds(self.db, (await looks.current(self.db, self.actor)).row)

    async def report(self, turn: int) -> None:
        row, turns = await filing.reportable(self.db, self.actor, None, turn, turn)
        report_form(row, turns)
        complaint = filing.Complaint(turns[0].address, "bad move", "It should have waited.")
        payloads(await off_the_loop(receipt, await filing.file(self.db, self.actor, row.id, complaint)), None)

    async def show_report(self, number: int) -> None:
        payloads(await off_the_loop(case_message, await reading.case(self.db, self.actor, number)), None)

    async def import_pack(self, file: bytes) -> None:
        await pack_import.import_pack(self.db, self.actor, await in_a_worker(load_pack, file), None)

    async def show_pack(self) -> None:
        pack = await packs.show(self.db, self.actor, GAME, None)
        payloads(await off_the_loop(pack_message, pack, *await packs.origins(self.db, self.actor, pack)), None)


async def _battles(db: Database) -> AsyncIterator[Figure]:
    large = {MAPS.key(8): MAPS.read(extremes.large_map(8))}
    for channel, (seats, values) in enumerate([(4, None), (8, large)], 10):
        file = write_export(extremes.export_of(GAME, extremes.battle(seats=seats, pack_values=values)))
        game = await Requests(db, channel).bring(file)
        where = " on 200 sectors" * bool(values)
        yield await game.held(
            f"a Command of {seats} full fleets{where}, with 90 extra dice that each trade", game.press()
        )


async def _queued_orders(db: Database) -> AsyncIterator[Figure]:
    for channel, (humans, effect) in enumerate([(8, "none"), (1, "none"), (1, extremes.RUNAWAY)], 50):
        game = await Requests(db, channel).bring(write_export(extremes.queued(humans, effect=effect)), "red")
        name = f"a full queue for {humans} of 8 full fleets" + ", with those dice" * (effect != "none")
        yield await game.held(name, game.run_orders())


def _restart() -> None:
    """Forget all that has been parsed."""
    for module in [module for name, module in sys.modules.items() if name.startswith(("engine.", "bot.store."))]:
        for cached in vars(module).values():
            if hasattr(cached, "cache_clear"):
                cached.cache_clear()
    preparing._NOTHING_TO_READ.clear()


async def _full_hands(db: Database) -> AsyncIterator[Figure]:
    for channel, (card, kind) in enumerate(
        [(extremes.exact_card, "64 effects"), (extremes.worded_card, "English")], 70
    ):
        game, file = Requests(db, channel), write_export(extremes.export_of(GAME, extremes.full_hands(card)))
        _restart()
        yield await game.held(f"importing four seats with {extremes.MAX_TECHS} techs of {kind} each", game.bring(file))
        _restart()
        yield await game.held(f"a round with those techs of {kind}, after a restart", game.pick("mine"))
        yield await game.held(f"the details of those techs of {kind}", game.details())


async def _full_sheets(db: Database) -> AsyncIterator[Figure]:
    files = {
        "a sheet of 480 cards and 960 steps": extremes.full_sheet(),
        "a zip of it with 200 pictures": extremes.full_zip(),
    }
    for channel, (name, file) in enumerate(files.items(), 60):
        server, size = Requests(db, channel), f"{len(file) / 1e6:.1f} MB"
        yield await server.held(f"adding {name}, {size}", server.add_sheet(file))
        _restart()
        yield await server.held(
            f"starting {name}, after a restart", lobby.new(db, server.actor, lobby.Plan(SHEET_GAME, "Full"))
        )
        _restart()
        yield await server.held(f"a turn of {name}, after a restart", server.press())
        yield await server.held(f"exporting {name}", server.export_sheet("Full"))


async def _dense_log(db: Database, real: Export) -> AsyncIterator[Figure]:
    events = [Event("automa", "Blue"), *[Event("do", "Move a *small* ship to the centre.", "blue", "MOV-1")] * 3999]
    step = real.steps[0].unpacked()
    step.revision, step.detail.events = 1, events
    dense = replace(real, steps=[PackedStep.of(step)] * (MAX_EVENTS // len(events)), entries=real.entries[:1])
    game = await Requests(db, 20).bring(write_export(dense))
    yield await game.held(f"the log of a turn of {MAX_EVENTS:,} events", game.log())
    yield await game.held("Why? for that turn", game.why(1))
    yield await game.held("reporting that turn", game.report(1))
    yield await game.held("showing that report", game.show_report(1))


async def _long_game(db: Database, real: Export, scale: float) -> AsyncIterator[Figure]:
    most = min(MAX_BYTES / len(write_export(real)), ALLOWED["state"].lines / len(real.states))
    long = extremes.repeated(real, max(1, int(0.95 * scale * most)))
    file, revisions, game = write_export(long), len(long.entries), Requests(db, 30)
    del long
    yield await game.held(f"importing {revisions:,} revisions, {len(file) / 1e6:.1f} MB", game.bring(file))
    yield await game.held("exporting them", game.take())
    yield await game.held("reading their scores for the chart", game.chart())
    yield await game.held("offering their latest choices to overrule", overrule.choices(db, game.actor))
    yield await game.held("deleting them", quota.make_room(db, game.actor, "finished", game.actor.now))


async def _full_packs(db: Database, real: Export, scale: float) -> AsyncIterator[Figure]:
    copies = replace(real, packs=real.packs * max(1, int(scale * ALLOWED["pack"].lines)))
    game = Requests(db, 40)
    yield await game.held(f"importing {len(copies.packs):,} copies of a pack", game.bring(write_export(copies)))
    yield await game.held("exporting those copies", game.take())
    file, server = extremes.full_pack(1960, maps=range(2, 9)), Requests(db, 41)
    yield await server.held("importing a pack of 1,960 effects and 7 maps of 200 sectors", server.import_pack(file))
    yield await server.held("importing it again", server.import_pack(file))
    yield await server.held("showing it", server.show_pack())
    yield await server.held("starting a game with it", lobby.new(db, server.actor, lobby.Plan(GAME, "box")))
    yield await server.held(
        "correcting a value in it", packs.set_value(db, server.actor, GAME, None, "trade.down", "2")
    )
    _restart()
    card = packs.set_value(db, server.actor, GAME, None, "techs.Tech 0.effect", extremes.worded_card(0))
    yield await server.held("correcting a card in it, after a restart", card)
    yield await server.held("undoing that", history.undo(db, server.actor))


async def worst_requests(folder: Path, scale: float) -> AsyncIterator[Figure]:
    sheets.shipped()  # The bot reads these as it starts, and so the games' faces.
    for game in GAMES.values():
        face_of(game)
    spare_the_collector()
    async with opened(folder / "worst.db") as db:
        solo = await (await Solo(db, 1).new(GAME.id)).play()
        real, _ = await exports.take(db, solo.actor)
        chains = _queued_orders(db), _full_sheets(db), _full_hands(db)
        for part in (
            _battles(db),
            *chains,
            _dense_log(db, real),
            _full_packs(db, real, scale),
            _long_game(db, real, scale),
        ):
            async for figure in part:
                yield figure
