"""Where Discord is stricter than a simulator: the deadline, uploads, placeholders and threads."""

import discord

from tests.support import loopback_payloads as payloads
from tests.support.loopback import Fault, until
from tests.support.loopback_player import MOVES, Player


def public(server, channel):
    return payloads.text(*(message for message in server.history[channel] if not message["flags"] & 64))


async def test_a_turn_that_misses_the_deadline_is_posted_with_its_ping(server, bot):
    host, guest = Player(server, 1, 11), Player(server, 1, 12)
    await host.new("last-light", humans=2, automas=1)
    await guest.slash("game join")
    message, (start,) = host.find("start")
    await host.press(message, start)
    message, (faction, *_) = host.find(*MOVES)
    server.history[1].clear()
    server.faults.append(Fault("callback", 502, times=2))
    exchange = await host.begin_press(message, faction)
    await server.shown(1, lambda: "<@12>" in public(server, 1))
    assert exchange.expired
    assert [one["mentions_allowed"] for one in server.history[1] if "<@12>" in one["content"]] == [["12"]]


async def test_what_is_private_is_not_posted_when_the_deadline_is_missed(server, bot):
    player = Player(server, 1)
    server.deadline = 0
    await player.send(2, payloads.command("privacy", []))
    await until(lambda: "expired" in bot.log)
    server.deadline = 3
    await player.slash("help")
    assert len(server.history[1]) == 1


async def test_a_file_follows_a_deferral_and_takes_the_placeholders_place(server, bot):
    player = Player(server, 1)
    await player.new("drillers")
    for command in ("game board", "game status"):
        exchange = await player.slash(command)
        assert exchange.files
        assert exchange.messages[0] is exchange.original


async def test_an_announcement_channel_gets_its_own_kind_of_thread(server, bot):
    server.news_channels = {2}
    for channel in (1, 2):
        await Player(server, channel).new("drillers", thread=True)
    kinds = [discord.ChannelType(thread["type"]) for thread in server.threads]
    assert kinds == [discord.ChannelType.public_thread, discord.ChannelType.news_thread]


async def test_a_refused_thread_names_the_cause(server, bot):
    await Player(server, 1).slash("help")
    server.faults.append(Fault("threads", 403, 50001, times=3))
    without_bot_user = Player(server, 2, guild=payloads.GUILD + 1)
    assert "Only my commands are installed" in (await without_bot_user.new("drillers", thread=True)).text
    assert "Create Public Threads" in (await Player(server, 1).new("drillers", thread=True)).text
    server.app_permissions &= ~discord.Permissions(view_channel=True).value
    assert "View Channel" in (await Player(server, 1).new("drillers", thread=True)).text
