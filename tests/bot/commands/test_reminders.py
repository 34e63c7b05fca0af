import asyncio

import pytest


@pytest.fixture
async def pair(drillers):
    await drillers.slash("game join", by=drillers.ben)
    return drillers


async def thread_game(table):
    await table.slash("game new", game="drillers", pack="practice", thread=True)
    thread = table.channel.threads[-1]
    await table.slash("game join", by=table.ben, channel=thread)
    return thread


def reminders_in(channel):
    return [message for message in channel.history() if "has been waiting" in message.content]


async def test_interval_cap_and_mute_hold_over_restarts(pair):
    ada, ben = pair.ada.id, pair.ben.id
    await pair.slash("game remind", hours=6, cap=2)
    await pair.wait(hours=5)
    await pair.restart()
    assert pair.pings() == []
    await pair.wait(hours=1.5)
    assert pair.pings() == [ada, ben]
    assert "muted" in (await pair.slash("game remind", mute=True, by=pair.ben)).text
    await pair.restart()
    await pair.wait(hours=5)
    assert pair.pings() == [ada, ben]
    await pair.wait(hours=1)
    assert pair.pings() == [ada, ben, ada]
    await pair.restart()
    await pair.wait(days=2)
    assert pair.pings() == [ada, ben, ada]


async def test_a_move_starts_everyones_wait_afresh(pair):
    await pair.wait(hours=20)
    await pair.press("Next")
    await pair.wait(hours=20)
    assert pair.pings() == []
    await pair.wait(days=6)
    assert len(reminders_in(pair.channel)) == 3
    assert "Next" in (await pair.press("Your move", by=pair.ben)).text


async def test_a_lone_player_is_reminded_only_after_asking(drillers):
    await drillers.wait(days=2)
    assert "Nobody is reminded" in (await drillers.slash("game remind")).text
    await drillers.press("Next")
    assert "every 24 hours" in (await drillers.slash("game remind", mute=False)).text
    await drillers.wait(hours=25)
    assert drillers.pings() == [drillers.ada.id]


async def test_only_the_host_sets_the_pace_and_an_ended_game_is_silent(pair):
    assert "Only the host" in (await pair.slash("game remind", hours=1, by=pair.ben)).text
    await pair.slash("game end")
    await pair.wait(days=2)
    assert pair.pings() == []


async def test_archived_locked_deleted_and_failing_threads_leave_the_others_alone(table):
    locked, deleted, failing, archived = [await thread_game(table) for _ in range(4)]
    table.archive(locked, locked=True)
    table.archive(archived)
    table.env.backend.delete_channel(deleted.id)
    table.env.inject_error("POST", f"/channels/{failing.id}/messages", status=403, code=50013)
    await table.restart()
    assert table.env.bot.get_channel(archived.id) is None
    await table.wait(hours=25)
    assert [len(reminders_in(one)) for one in (locked, failing, archived)] == [0, 1, 1]
    await table.wait(hours=24)
    assert [len(reminders_in(one)) for one in (locked, failing, archived)] == [0, 2, 2]


async def test_reconnecting_leaves_one_task(pair):
    for _ in range(3):
        with pair.env._bot_scope():
            pair.env.bot.dispatch("ready")
        await pair.env.settle()
    assert [task.get_name() for task in asyncio.all_tasks()].count("upkeep") == 1
    await pair.wait(hours=25)
    assert len(reminders_in(pair.channel)) == 1
