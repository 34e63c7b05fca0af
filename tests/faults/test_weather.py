"""Discord, the disk or another program lets the bot down. Nothing is lost, and the player is told what happened."""

import asyncio
import resource
import sqlite3
from contextlib import closing

import discord
import pytest

from tests.support import loopback_payloads as payloads
from tests.support.loopback import Fault, until


async def next_move(player):
    """A button that will make a move at once, without a form."""
    while True:
        await player.status()
        message, item = player.choose()
        if item["custom_id"].startswith(("offer", "option")):
            return message, item
        await player.move()


async def test_failed_replies_apply_a_move_once_and_it_can_be_shown_again(server, players, revision):
    player = players["drillers"]
    shown_in_the_end = [Fault("callback", 429, times=3), Fault("callback", 502)]
    shown_but_unconfirmed = [Fault("callback", 500, after_effect=True)]
    too_late = [Fault("callback", 404, 10062), Fault("callback", 502, times=2)]
    for fault in shown_in_the_end + shown_but_unconfirmed + too_late:
        move, before = await next_move(player), revision(player)
        server.faults = [fault]
        exchange = await player.begin_press(*move)
        await player.catch_up(before + 1)
        assert not (exchange.messages and fault in too_late)
        await until(lambda fault=fault: fault.times == 0)
        assert "out of date" in (await player.press(*move)).text
        assert await player.status() == revision(player) == before + 1
    assert exchange.expired


async def test_a_reply_that_discord_refuses_says_that_the_move_was_saved(server, players, revision):
    player = players["drillers"]
    move, before = await next_move(player), revision(player)
    server.faults = [Fault("callback", 429, times=5)]
    exchange = await player.press(*move)
    assert exchange.private
    assert "Your move was saved" in exchange.text
    assert revision(player) == before + 1


async def test_presses_made_while_the_gateway_is_down_count_once(server, players, revision):
    player = players["drillers"]
    for count, how in enumerate(["cut", "reconnect", 4000], 1):
        move, before = await next_move(player), revision(player)
        await server.drop(how)
        await player.begin_press(*move)
        await player.catch_up(before + 1)  # In the channel itself, if resuming took too long for a reply.
        assert await player.status() == revision(player) == before + 1
        await until(lambda count=count: server.seen["resume"] == count)
    await server.drop("invalidate")
    await until(lambda: server.seen["identify"] == 2)
    assert [await one.advance() for one in players.values()]
    assert server.seen["sync"] == 1


async def test_a_missing_permission_is_named_and_the_game_goes_on_in_text(server, players):
    for name, flag in [("Embed Links", "embed_links"), ("Attach Files", "attach_files")]:
        server.app_permissions = payloads.EVERYTHING & ~discord.Permissions(**{flag: True}).value
        for player in players.values():
            board = await player.slash("game board")
            assert f"I lack the {name} permission" in board.text
            assert "Score" in board.text
            assert await player.advance()


async def test_a_locked_database_refuses_moves_at_once_and_still_shows_games(database, players, revision):
    moves = [await next_move(player) for player in players.values()]
    before = [revision(player) for player in players.values()]
    with closing(sqlite3.connect(database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        presses = [player.press(*move) for player, move in zip(players.values(), moves, strict=True) for _ in range(20)]
        for exchange in await asyncio.gather(*presses):
            assert exchange.private
            assert "database is busy, so nothing changed" in exchange.text
        assert [await player.status() for player in players.values()] == before
    for player, move, was in zip(players.values(), moves, before, strict=True):
        await player.press(*move)
        assert revision(player) == was + 1


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux to limit another process's files")
async def test_a_full_disk_refuses_moves_until_there_is_room(database, bot, players, revision, query):
    player = players["drillers"]
    move, before = await next_move(player), revision(player)
    room = database.with_name("games.db-wal").stat().st_size + 6000  # The move fails halfway through its write.
    was = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (room, was[1]))
    exchange = await player.press(*move)
    assert exchange.private
    assert "full, so nothing changed" in exchange.text
    assert await player.status() == revision(player) == before
    assert f"game {player.channel} revision {before + 1}:" not in bot.log

    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, was)
    await player.press(*move)
    assert await player.status() == before + 1
    assert query("PRAGMA integrity_check") == [("ok",)]


async def test_an_unreadable_game_leaves_the_others_alone_and_can_be_ended(bot, players, query):
    broken, *others = players.values()
    for damage in ("snapshots SET state", "entries SET detail"):
        move = await next_move(broken)
        ((game_id, game),) = query("SELECT id, game FROM games WHERE channel_id = 1 AND status = 'live'")
        query(f"UPDATE {damage} = x'00ff' WHERE game_id = ?", game_id)
        await bot.stop()
        await bot.start()
        for exchange in (await broken.press(*move), await broken.slash("game status")):
            assert exchange.private
            assert f"save cannot be read (game {game_id}, revision" in exchange.text
        assert [await player.advance() for player in others]
        assert "ended" in (await broken.slash("game end")).text
        await broken.new(game)
        assert await broken.advance()
