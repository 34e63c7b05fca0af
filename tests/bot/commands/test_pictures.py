"""Pictures are uploaded once, and nobody's text or acknowledgement waits for other games."""

import asyncio
import gc
import io
import threading
from contextlib import contextmanager
from unittest.mock import AsyncMock

import discord
import pytest
import yarl

from bot import create_bot
from bot.client import BOARDS_IN_HAND
from bot.commands.replies import late_pictures, reply
from bot.service.play import looks
from bot.store.database import WRITES_A_COMMIT
from bot.views import easel
from tests.support import loopback_payloads as payloads
from tests.support.loopback import TOKEN, Fault, Loopback, until
from tests.support.loopback_player import Soloist


@pytest.fixture
async def server():
    async with Loopback() as server:
        server.deadline = float("inf")
        yield server
    assert server.violations == []


@pytest.fixture(autouse=True)
async def bot(server, tmp_path, monkeypatch, caplog):
    """It runs in this process, so that a test can hold up its drawing. Only the loopback shows a wait."""
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.port}/api")
    gateway = yarl.URL(f"ws://127.0.0.1:{server.port}/gateway")
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
    async with create_bot(tmp_path / "games.db") as bot:
        running = asyncio.create_task(bot.start(TOKEN))
        await until(lambda: server.seen["identify"])
        yield bot
        running.cancel()
    assert [record.message for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


@contextmanager
def another_game_drawing():
    done = threading.Event()
    easel.off_loop(done.wait)
    try:
        yield
    finally:
        done.set()


async def pictures_delivered():
    await easel.off_loop(int)
    await until(lambda: not any(task.get_name() == late_pictures.TASK for task in asyncio.all_tasks()))


def names(message):
    return [yarl.URL(picture["url"]).name.partition("-")[0] for picture in payloads.pictures(message)]


async def press(player, label):
    (_game, revision), message, moves = player.offered()
    await player.press({**message}, next(one for one in moves if label in (one.get("label") or one["placeholder"])))
    await player.catch_up(revision + 1)
    return player.offered()[1]


async def playing(server, game, **options):
    await (player := Soloist(server, 1)).new(game, **options)
    return player


async def test_a_turn_is_posted_while_another_game_is_drawn_and_gets_its_board_afterwards(server):
    player = await playing(server, "last-light", quick=True)
    with another_game_drawing():
        turn = await press(player, "Mine")
        text, buttons, cards = payloads.text(turn), payloads.items(turn), payloads.pictures(turn)
        assert names(turn) == ["card"] * 3
    uploads = server.seen["upload"]
    await pictures_delivered()
    assert names(turn) == ["turn", "card", "card", "card"]
    assert (payloads.text(turn), payloads.items(turn), payloads.pictures(turn)[1:]) == (text, buttons, cards)
    assert server.seen["upload"] == uploads + 1


async def test_a_board_that_is_ready_once_discord_has_taken_the_deferral_goes_with_its_turn(server, monkeypatch):
    player, defer = await playing(server, "last-light", quick=True), discord.InteractionResponse.defer
    easel.off_loop((other_game := threading.Event()).wait)

    async def slow_deferral(response, **how):
        other_game.set()
        await easel.off_loop(int)
        return await defer(response, **how)

    monkeypatch.setattr(discord.InteractionResponse, "defer", slow_deferral)
    _address, message, moves = player.offered()
    reply = await player.press({**message}, next(one for one in moves if one["label"] == "Mine"))
    assert sorted(name.partition("-")[0] for name in reply.files) == ["card", "card", "card", "turn"]


async def test_a_status_and_a_new_game_do_not_wait_either(server):
    with another_game_drawing():
        player = await playing(server, "last-light", quick=True)
        await player.status()
        assert not any(map(names, player.history()))
    await pictures_delivered()
    assert [name for message in player.history() for name in names(message)] == ["board", "turn"]


async def test_a_picture_of_what_a_message_no_longer_says_is_never_sent(server):
    player = await playing(server, "drillers")
    await press(player, "Next")
    with another_game_drawing():
        await player.status()
        status = player.offered()[1]
        assert "Board" in payloads.text(status)
        assert await press(player, "I added") is status
        text, uploads = payloads.text(status), server.seen["upload"]
    await pictures_delivered()
    assert (payloads.text(status), names(status), server.seen["upload"]) == (text, ["card"], uploads)


async def test_a_turn_goes_without_its_board_once_too_many_are_waiting(server, monkeypatch):
    monkeypatch.setattr(easel, "MOST_WAITING", 1)
    with another_game_drawing():
        player = await playing(server, "last-light", quick=True)
    await pictures_delivered()
    assert server.seen["upload"] == 0
    message, (board,) = player.find("board")
    assert (await player.press(message, board)).files


async def test_a_queue_for_the_board_loads_only_a_few_games_and_holds_up_no_turn(server, monkeypatch):
    player = await playing(server, "last-light", quick=True)
    message, (board,) = player.find("board")
    monkeypatch.setattr(looks, "current", loading := AsyncMock(wraps=looks.current))
    with another_game_drawing():
        presses = [await player.begin_press({**message}, board) for _press in range(3 * BOARDS_IN_HAND)]
        await until(lambda: all(one.acknowledged for one in presses))
        await press(player, "Mine")
        assert loading.await_count == BOARDS_IN_HAND
    assert all([(await one).files for one in presses])


async def test_an_edit_keeps_a_picture_that_has_not_changed(server):
    player = await playing(server, "drillers")
    card, uploads = payloads.pictures(await press(player, "Next")), server.seen["upload"]
    assert payloads.pictures(await press(player, "I added")) == card != []
    assert server.seen["upload"] == uploads


async def test_a_picture_that_discord_no_longer_has_is_uploaded_again(server):
    player = await playing(server, "drillers")
    await press(player, "Next")
    uploads = server.seen["upload"]
    server.faults.append(Fault("callback", 400, 50035))
    assert names(await press(player, "I added")) == ["card"]
    assert server.seen["upload"] == uploads + 1


async def test_every_press_is_acknowledged_while_none_can_be_served_and_all_are_then_played(server, bot, monkeypatch):
    players = [Soloist(server, channel) for channel in range(1, 3 * WRITES_A_COMMIT)]
    await asyncio.gather(*(player.new("drillers") for player in players))
    monkeypatch.setattr(reply, "DEFER_AFTER", 0)
    async with bot.database.reading():
        presses = [await player.begin_press(player.offered()[1], player.offered()[2][0]) for player in players]
        await until(lambda: all(one.acknowledged for one in presses))
        assert not any(one.answered.is_set() for one in presses)
    await asyncio.gather(*(player.catch_up(2) for player in players))


async def test_a_backlog_is_released_a_few_writes_at_a_time(bot):
    """Those who are released together all render their replies before the loop hears anybody else."""
    written, behind = [], []

    async def write():
        async with bot.database.writing():
            written.append(True)
        behind.append(len(written) - len(behind))

    await asyncio.gather(*(write() for _number in range(10 * WRITES_A_COMMIT)))
    assert 1 < max(behind) <= WRITES_A_COMMIT


async def test_an_urgent_write_goes_ahead_of_a_backlog(bot):
    order = []

    async def write(urgent):
        async with bot.database.writing(urgent=urgent):
            order.append(urgent)

    await asyncio.gather(*map(write, [False] * 10 * WRITES_A_COMMIT + [True]))
    assert order.index(True) == WRITES_A_COMMIT


async def test_an_answered_press_frees_its_picture_and_its_message_without_the_collector(server):
    player = await playing(server, "drillers")
    await press(player, "Next")
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        await press(player, "Next")
        message, (board,) = player.find("board")
        assert (await player.press(message, board)).files
        await until(lambda: not any("on_interaction" in task.get_name() for task in asyncio.all_tasks()))
        gc.collect()
        in_cycles = {type(one) for one in gc.garbage}
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
    assert discord.Interaction in in_cycles
    assert not in_cycles & {io.BytesIO, discord.Message, discord.WebhookMessage}
