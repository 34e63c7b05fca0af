"""/privacy, and the removal of servers and channels that are gone."""

import pytest

from tests.support.reporting import file_report

DECK = {"key": "deck", "value": "1 1 2 2 2 3 3 3 0", "game": "drillers", "pack": "box"}


def mentions(table, thing):
    """The rows, of any table, that hold an id."""
    return [line for line in table.dump() if str(thing.id) in line]


async def delete(table, by):
    await table.slash("privacy", by=by)
    await table.press("Delete my data…", by)
    return await table.press("Delete it for good", by)


async def test_deleting_leaves_no_trace_and_shared_games_go_on(shared):
    ada = shared.ada
    await shared.press("Next")
    await shared.slash("pack set", **DECK)
    await shared.slash("game remind", mute=True)
    await shared.slash("game keeper", user=ada)
    await shared.slash("game new", game="drillers", channel=shared.guild.create_text_channel("alone"))
    await ada.user.slash("game new", game="drillers", pack="practice")
    await ada.user.slash("pack set", **DECK)
    assert "3 games" in (await shared.slash("privacy")).text

    assert "Your data is deleted" in (await delete(shared, ada)).text
    assert mentions(shared, ada) == []
    assert shared.query("SELECT host_id FROM games") == [(shared.ben.id,)]
    assert shared.query("SELECT scope_id, key FROM pack_values") == [(shared.guild.id, "deck")]
    assert "Someone left this game" in shared.channel.last_message.content
    assert "The bot" in (await shared.press("Next", by=shared.ben)).text
    assert "Someone chose Next" in (await shared.slash("game log", by=shared.ben)).text


async def test_nothing_is_deleted_before_the_second_press(drillers):
    before = drillers.dump()
    await drillers.slash("privacy")
    await drillers.press("Delete my data…")
    assert drillers.dump() == before


@pytest.mark.parametrize("offline", [False, True])
async def test_a_server_that_was_left_is_removed_after_30_days(drillers, monkeypatch, offline):
    await drillers.slash("pack set", **DECK)
    await drillers.ada.user.slash("game new", game="drillers", pack="practice")
    with monkeypatch.context() as patch:
        if offline:
            patch.setattr(drillers.env.backend, "emit", lambda *event: None)
        drillers.env.backend.remove_guild(drillers.guild.id)
    if offline:
        await drillers.restart()
    await drillers.wait(days=29)
    await drillers.restart()
    assert drillers.query("SELECT count(*) FROM games") == [(2,)]
    await drillers.wait(days=1.1)
    assert mentions(drillers, drillers.guild) == []
    assert drillers.query("SELECT guild_id FROM games") == [(None,)]
    assert drillers.query("SELECT DISTINCT game_id FROM snapshots") == [(2,)]


async def test_a_deleted_channel_is_removed_but_not_an_archived_thread(drillers):
    other = drillers.guild.create_text_channel("other")
    for _ in range(2):
        await drillers.slash("game new", game="drillers", pack="practice", thread=True, channel=other)
    await drillers.slash("pack set", **DECK)
    archived, deleted = other.threads
    drillers.archive(archived)
    for channel in (drillers.channel, deleted):
        drillers.env.backend.delete_channel(channel.id)
    await drillers.wait(days=1)
    await drillers.restart()
    await drillers.wait(days=28)
    assert drillers.query("SELECT count(*) FROM games") == [(3,)]
    await drillers.wait(days=3)
    assert drillers.query("SELECT channel_id FROM games") == [(archived.id,)]
    assert drillers.query("SELECT key FROM pack_values") == [("deck",)]
    assert drillers.query("SELECT * FROM removals") == []


async def test_an_outage_removes_nothing(drillers):
    drillers.env.backend.emit("GUILD_DELETE", {"id": str(drillers.guild.id), "unavailable": True})
    await drillers.env.settle()
    await drillers.env.bot.upkeep.take_stock()
    assert drillers.query("SELECT * FROM removals") == []
    await drillers.wait(days=31)
    assert drillers.query("SELECT count(*) FROM games") == [(1,)]


async def test_a_server_is_kept_until_discord_confirms_that_it_is_gone(drillers):
    drillers.env.backend.emit("GUILD_DELETE", {"id": str(drillers.guild.id)})
    drillers.env.inject_error("GET", "/guilds/*", status=503)
    await drillers.wait(days=30.5)
    assert drillers.query("SELECT kind FROM removals") == [("server",)]
    await drillers.wait(days=1)
    assert drillers.query("SELECT kind FROM removals") == []
    assert drillers.query("SELECT count(*) FROM games") == [(1,)]


async def test_the_host_is_told_of_a_seat_that_a_deletion_left_empty(trio):
    await trio.press("Mine")
    await delete(trio, trio.ben)
    assert mentions(trio, trio.ben) == []
    assert "/game replace" in trio.channel.last_message.content
    assert trio.pings()[-1] == trio.ada.id
    assert "gave Blue to an automa" in (await trio.slash("game replace", seat="blue")).text


async def test_reports_go_with_their_channel(drillers):
    await drillers.press("Next")
    await file_report(drillers)
    assert "1 report" in (await drillers.slash("privacy")).text
    drillers.env.backend.delete_channel(drillers.channel.id)
    await drillers.wait(days=31)
    assert mentions(drillers, drillers.channel) == drillers.query("SELECT * FROM report_evidence") == []


async def test_a_server_without_the_bot_user_keeps_its_games_while_they_are_played(drillers):
    await drillers.wait(days=20)
    await drillers.press("Next")
    drillers.env.backend.remove_guild(drillers.guild.id)
    await drillers.wait(days=20)
    drillers.query("UPDATE games SET updated_at = updated_at + 20 * 24 * 3600")  # A move, made today.
    await drillers.wait(days=29)
    assert drillers.query("SELECT count(*) FROM games") == [(1,)]
    await drillers.wait(days=2)
    assert drillers.query("SELECT count(*) FROM games") == [(0,)]


async def test_a_server_that_never_had_the_bot_user_is_removed_only_after_an_idle_year(drillers):
    drillers.env.backend.remove_guild(drillers.guild.id)
    await drillers.env.settle()
    drillers.query("DELETE FROM servers")
    drillers.query("DELETE FROM removals")
    await drillers.restart()
    await drillers.wait(days=364)
    assert drillers.query("SELECT count(*) FROM games") == [(1,)]
    await drillers.wait(days=2)
    assert drillers.query("SELECT count(*) FROM games") == [(0,)]


async def test_a_deleted_report_is_in_no_file(drillers):
    await drillers.press("Next")
    await file_report(drillers)
    ((text,),) = drillers.query("SELECT text FROM reports")
    await delete(drillers, drillers.ada)
    for file in drillers.path.parent.iterdir():
        assert text.encode() not in file.read_bytes()
        assert drillers.ada.id.to_bytes(8) not in file.read_bytes()


async def test_the_commands_are_for_server_installs_and_work_in_dms(table):
    tree = table.env.bot.tree
    for command in (one.to_dict(tree) for one in tree.get_commands()):
        assert (command["integration_types"], command["contexts"]) == ([0], [0, 1])
