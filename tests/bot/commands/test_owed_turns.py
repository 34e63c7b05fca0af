"""A committed turn is owed to its channel until it has been delivered."""

import discord
import pytest

from bot.service.actor import Actor
from bot.service.play import moves
from tests.support.orders import seat_three
from tests.support.table import NEW_MESSAGE, labels_of, text_of

TIMED_OUT = "Time ran out for Blue"


def owed(table):
    return table.query("SELECT count(*) FROM owed_turns")[0][0]


def seen(table, words):
    return sum(words in text_of(message) for message in table.history(table.dev))


def deny(table, **permissions):
    """Play in a channel in which the members may do everything, and the bot lacks these permissions."""
    allowed = discord.PermissionOverwrite(**dict.fromkeys(permissions, True))
    members = dict.fromkeys((table.ada, table.ben, table.cleo, table.dev), allowed)
    denied = {table.guild.default_role: discord.PermissionOverwrite(**permissions)}
    table.channel = table.guild.create_text_channel("strict", overwrites=members | denied)


async def only_ben_is_late(table):
    await table.press("Mine")
    await table.press("Mine", table.cleo)
    await table.slash("game deadline", hours=4)
    await table.wait(hours=3.5)


@pytest.fixture
async def refused(table, three):
    """The turn that was made at Ben's deadline got a 403, as all posts do."""
    await only_ben_is_late(table)
    table.env.inject_error("POST", f"/channels/{table.channel.id}/messages", status=403, code=50013, times=None)
    await table.wait(hours=0.6)
    assert (owed(table), seen(table, TIMED_OUT)) == (1, 0)
    table.pinged = len(table.pings())
    return table


async def test_a_refused_turn_is_posted_once_when_it_can_be_with_its_pings_over_a_restart(refused):
    await refused.restart()
    refused.env.backend.faults.clear()
    await refused.wait(hours=1.1)
    assert (owed(refused), seen(refused, TIMED_OUT), seen(refused, "Red plays Mine")) == (0, 1, 1)
    assert refused.ben.id in refused.pings()[refused.pinged :]


async def test_any_reply_in_the_channel_brings_the_refused_turn(refused):
    await refused.slash("help", by=refused.dev)
    await refused.slash("help", by=refused.dev)
    assert (owed(refused), seen(refused, TIMED_OUT)) == (0, 1)
    assert sorted(refused.pings()[refused.pinged :]) == sorted((await refused.match()).row.waiting)


async def test_the_next_turn_carries_the_refused_one(refused):
    replies = await refused.slash("game pick", card="trade")
    assert TIMED_OUT in replies.text
    assert (owed(refused), seen(refused, "Red plays Mine")) == (0, 1)


async def test_a_turn_that_was_committed_just_before_a_crash_is_posted_after_it(drillers):
    now = drillers.env.now().timestamp()
    await moves.go_on(drillers.db, Actor(drillers.ada.id, drillers.channel.id, drillers.guild.id, now))
    await drillers.restart()
    await drillers.wait(hours=0.1)
    assert owed(drillers) == 0
    assert "Why?" in labels_of(drillers.history()[-1])
    assert len(drillers.history()) == 2


async def test_a_failed_edit_of_a_private_message_loses_neither_the_turn_nor_its_pings(table, three):
    await table.press("Mine")
    await table.press("Mine", table.cleo)
    await table.slash("game orders", by=table.ben)
    pinged = len(table.pings())
    table.env.inject_error("POST", "/interactions/*/callback", status=403)
    await table.choose("Queue a card for round 1", "Mine", by=table.ben)
    assert (owed(table), seen(table, "Blue plays Mine")) == (0, 1)
    assert set(table.pings()[pinged:]) == {table.ada.id, table.cleo.id}


async def test_a_turn_at_a_deadline_keeps_to_the_channels_permissions(table):
    deny(table, embed_links=False, attach_files=False)
    await seat_three(table)
    await only_ben_is_late(table)
    await table.wait(hours=0.6)
    assert seen(table, TIMED_OUT) == 1
    assert not any(message.embeds or message.attachments for message in table.history())


@pytest.mark.parametrize(("permission", "name"), [("view_channel", "View Channel"), ("send_messages", "Send Messages")])
async def test_a_reply_names_what_keeps_the_bot_from_posting_once_a_game_needs_it_to(table, permission, name):
    deny(table, **{permission: False})
    assert name not in (await table.slash("game new", game="drillers", pack="practice")).text
    assert (await table.slash("game deadline", hours=4)).text.count(name) == 1
    assert name in (await table.press("Next")).text


async def test_a_turn_is_silent_unless_it_pings(trio):
    posts = [one.json for one in trio.env.http_requests if one.method == "POST" and one.json]
    bodies = [post.get("data", post) for post in posts if post.get("type", NEW_MESSAGE) == NEW_MESSAGE]
    flags = [(discord.MessageFlags._from_value(body.get("flags", 0)), body["allowed_mentions"]) for body in bodies]
    sent = {(one.silent, bool(allowed.get("users"))) for one, allowed in flags if not one.ephemeral}
    assert sent == {(True, False), (False, True)}


async def test_an_outage_uses_up_no_reminder(shared):
    await shared.slash("game remind", hours=1, cap=2)
    shared.env.inject_error("POST", f"/channels/{shared.channel.id}/messages", status=503, times=None)
    await shared.wait(hours=5)
    shared.env.backend.faults.clear()
    await shared.wait(hours=5)
    assert seen(shared, "has been waiting") == 2


async def test_no_thread_is_opened_in_which_the_bot_could_not_post(table):
    deny(table, send_messages_in_threads=False)
    replies = await table.slash("game new", game="drillers", pack="practice", lobby=True, thread=True)
    assert "Send Messages in Threads" in replies.text
    assert (table.channel.threads, table.query("SELECT * FROM games")) == ([], [])
