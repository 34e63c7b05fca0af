"""Starting and stopping `automa bot`."""

import asyncio
import signal
import sqlite3
from contextlib import closing, suppress
from urllib.parse import parse_qs, urlsplit

import discord
import pytest

from bot.logins import Logins
from bot.store.database import migrate
from tests.support import loopback_payloads as payloads
from tests.support.loopback import TOKEN, TOKEN_REFUSED, Fault, until
from tests.support.loopback_player import Soloist
from tests.support.loopback_process import BotProcess


async def last_words(bot):
    """The exit status of a process that stops by itself, and what it says besides the log."""
    status = await (await bot.spawn()).ended()
    return status, [line for line in bot.lines if " INFO " not in line]


@pytest.mark.parametrize(("token", "words"), [("", "DISCORD_TOKEN is not set"), ("wrong", "rejected DISCORD_TOKEN")])
async def test_a_missing_or_rejected_token_gets_one_line(server, database, token, words):
    status, (line,) = await last_words(BotProcess(server, database, DISCORD_TOKEN=token))
    assert status == 2
    assert words in line
    assert "Reset Token" in line


async def test_an_outage_at_the_start_is_worth_a_restart(server, database):
    server.faults.append(Fault("users/@me", 503))
    status, (line,) = await last_words(BotProcess(server, database))
    assert status == 1
    assert "Cannot connect to Discord" in line


async def test_a_token_reset_while_running_stops_the_bot(server, bot):
    await server.drop(TOKEN_REFUSED)
    assert await bot.ended() == 2
    assert "rejected DISCORD_TOKEN" in bot.lines[-1]


async def test_the_invite_link_the_shards_and_syncing_only_once(server, database):
    (database.parent / ".env").write_bytes(b"\xef\xbb\xbfAUTOMA_SHARD_COUNT=4\r\nAUTOMA_SHARD_IDS=2\r\n")
    for fresh in (True, False):
        async with BotProcess(server, database, fresh=fresh) as bot:
            assert await bot.stop() == 0
    assert (server.shard, server.seen["sync"]) == ([2, 4], 1)
    (link,) = [line.split()[-1] for line in bot.lines if line.startswith("Invite")]
    asked = parse_qs(urlsplit(link).query)
    assert asked["scope"] == ["bot applications.commands"]
    assert {name for name, wanted in discord.Permissions(int(asked["permissions"][0])) if wanted} == {
        *("read_messages", "send_messages", "send_messages_in_threads"),
        *("create_public_threads", "embed_links", "attach_files"),
    }


async def test_rejected_commands_are_not_worth_a_restart(server, database):
    server.faults.append(Fault("commands", 400, 50035))
    status, (line,) = await last_words(BotProcess(server, database))
    assert status == 2
    assert "rejected the slash commands" in line
    assert "network" not in line


async def test_a_sync_can_be_forced(server, database, bot):
    await bot.stop()
    await bot.spawn("bot", "--sync")
    await until(lambda: server.seen["identify"] == 2)
    assert server.seen["sync"] == 2


async def test_two_shards_in_two_processes_each_serve_their_own_servers(server, tmp_path):
    server.guilds = [payloads.GUILD, payloads.GUILD + (1 << 22)]
    first, second = (
        BotProcess(server, tmp_path / f"{shard}.db", AUTOMA_SHARD_COUNT="2", AUTOMA_SHARD_IDS=str(shard))
        for shard in range(2)
    )
    players = [Soloist(server, channel, guild=guild) for channel, guild in enumerate(server.guilds, 1)]
    async with first, second:
        for player in players:
            await player.new("drillers")
        assert await asyncio.gather(*(player.advance() for player in players)) == [2, 2]
        assert await first.stop() == 0
        assert await players[1].advance() == 3
    for bot, guild in zip((first, second), server.guilds, strict=True):
        assert bot.errors == []
        with closing(sqlite3.connect(bot.database)) as stored:
            assert stored.execute("SELECT guild_id FROM games").fetchall() == [(guild,)]
            assert stored.execute("SELECT * FROM removals WHERE kind = 'server'").fetchall() == []


async def test_a_second_process_is_refused_and_the_first_plays_on(server, database, players):
    status, (line,) = await last_words(BotProcess(server, database))
    assert status == 2
    assert "Another automa process" in line
    assert server.seen["identify"] == 1
    assert await players["last-light"].advance()


async def test_sigterm_lets_a_move_under_way_finish(server, database, bot, players, revision):
    player = players["last-light"]
    before = revision(player)
    server.faults.append(Fault("callback", 500))  # The reply is sent again a second later.
    exchange = await player.begin_press(*player.choose())
    await until(lambda: server.seen["fault"])
    assert await bot.stop(signal.SIGTERM) == 0
    assert exchange.answered.is_set()
    assert not database.with_name("games.db-wal").exists()
    assert revision(player) == before + 1
    assert f"game {player.channel} revision {before + 1}" in bot.log
    assert TOKEN not in bot.log


async def test_a_backup_taken_during_play_is_restored_after_a_crash(server, database, bot, players, query, tmp_path):
    async def automa(*arguments):
        command = await BotProcess(server, database).spawn(*arguments)
        return await command.ended(), command.log

    player, backup = players["last-light"], tmp_path / "copies" / "backup.db"
    copying = asyncio.create_task(automa("backup", str(backup)))
    for _ in range(10):
        await asyncio.gather(player.advance(), asyncio.wait([copying], timeout=0.1))
    assert (await copying)[0] == 0
    with closing(sqlite3.connect(backup)) as copy:
        (saved,) = copy.execute("SELECT revision FROM games WHERE id = ?", [player.channel]).fetchone()
    assert await player.advance() > saved

    status, said = await automa("restore", str(backup))
    assert (status, "Another automa process" in said) == (2, True)
    await bot.stop(signal.SIGKILL)
    assert (await automa("restore", str(backup)))[0] == 0

    await bot.start()
    server.history[player.channel].clear()  # Its later messages show moves that the backup lacks.
    assert query("PRAGMA integrity_check") == [("ok",)]
    assert await player.status() == saved
    assert [await one.advance() for one in players.values()]


async def test_a_locked_database_is_worth_a_restart(server, database):
    migrate(database)
    with closing(sqlite3.connect(database)) as other:
        other.execute("BEGIN IMMEDIATE")
        status, (line,) = await last_words(BotProcess(server, database))
    assert (status, "locked" in line) == (1, True)


async def test_a_bot_that_keeps_failing_waits_before_it_logs_in_and_can_be_stopped_meanwhile(server, database):
    for _ in range(9):
        with suppress(LookupError), Logins(database, 1).counted():
            raise LookupError
    bot = await BotProcess(server, database).spawn()
    await until(lambda: "before logging in" in bot.log)
    assert (await bot.stop(), server.seen["identify"]) == (0, 0)
