"""Deadlines and time away, in virtual time."""

import asyncio

import pytest

from bot.service.actor import Actor
from bot.service.by_post import deadlines
from bot.service.play import moves
from engine.api import Command, Orders
from engine.core.errors import Refused
from engine.games import GAMES
from engine.last_light.rules import tokens
from tests.support.orders import give, queue, seat_three, waiting
from tests.support.table import text_of


@pytest.fixture
async def late(table, three):
    """Only Ben has yet to pick, and he has four hours."""
    await table.press("Mine")
    await table.press("Mine", table.cleo)
    table.set = await table.slash("game deadline", hours=4)
    return table


def timeouts(table):
    return table.query("SELECT count(*) FROM entries WHERE kind = 'deadline'")[0][0]


def warnings(table):
    return sum("your time runs out" in message.content for message in table.history())


async def test_there_is_no_deadline_until_the_host_sets_one(table, three):
    assert "no deadline" in (await table.slash("game deadline", by=table.ben)).text
    assert "Only the host" in (await table.slash("game deadline", hours=1, by=table.ben)).text
    await table.slash("game deadline", hours=1)
    await table.slash("game deadline", hours=0)
    await table.wait(days=3)
    assert timeouts(table) == 0


async def test_after_a_warning_the_rules_make_one_decision_and_the_player_keeps_the_seat(late):
    due = f"<t:{int((await late.match()).row.due[late.ben.id])}:f>"
    assert due in late.set.text
    assert f"Deadline: {due}" in (await late.slash("game status")).text
    pinged = len(late.pings())
    await late.wait(hours=3.1)
    assert (late.pings()[pinged:], warnings(late), timeouts(late)) == ([late.ben.id], 1, 0)
    await late.wait(hours=1)
    match = await late.match()
    assert (timeouts(late), match.standing.round, match.row.player(late.ben.id).seat) == (1, 1, "blue")
    assert match.scene.state.seat("blue").human
    assert late.ben.id in late.pings()[pinged + 1 :]
    assert "Time ran out for Blue, so the automa's rules made that one decision" in (await late.slash("game log")).text


async def test_a_move_in_time_stops_the_clock(late):
    await late.wait(hours=3.5)
    await late.press("Mine", late.ben)
    await late.wait(hours=1)
    assert timeouts(late) == 0


@pytest.mark.parametrize("press_first", [True, False])
async def test_a_deadline_and_a_press_at_once_give_one_move(late, press_first):
    await late.wait(hours=3.5)
    before = await late.match()
    now = before.row.due[late.ben.id]
    ticket = moves.Ticket(before.row.id, before.row.revision, before.calls[0].key)

    async def time_out():
        return [result async for result in deadlines.enforce(late.db, now)]

    both = [moves.press(late.db, Actor(late.ben.id, late.channel.id, late.guild.id, now), ticket, 1, None), time_out()]
    if not press_first:
        await both.pop()
    results = await asyncio.gather(*both, return_exceptions=True)
    assert (await late.match()).row.revision == before.row.revision + 1
    assert (timeouts(late), isinstance(results[0], Refused)) == (not press_first, not press_first)


@pytest.mark.parametrize("outage", ["stopped", "disconnected"])
async def test_after_an_outage_the_lost_time_is_given_back_with_a_new_warning(late, outage):
    await late.wait(hours=3.5)
    upkeep = late.env.bot.upkeep
    upkeep.stop() if outage == "stopped" else await late.env.bot.on_shard_disconnect(0)
    await late.wait(hours=2)
    await (late.restart() if outage == "stopped" else late.env.bot.on_shard_resumed(0))
    await late.wait(hours=0.5)
    assert timeouts(late) == 0
    await late.wait(hours=0.25)
    assert (warnings(late), timeouts(late)) == (2, 0)
    await late.wait(hours=0.5)
    assert timeouts(late) == 1


async def test_nobody_is_timed_out_whose_warning_did_not_arrive(late):
    late.env.inject_error("POST", f"/channels/{late.channel.id}/messages", status=403, code=50013)
    await late.wait(hours=5)
    assert (warnings(late), timeouts(late)) == (0, 0)


async def test_a_pause_needs_agreement_and_stops_deadlines_until_its_player_is_back(late):
    assert "would like to pause" in (await late.slash("game away", days=3, cover="pause", by=late.ben)).text
    assert "Still to agree" in (await late.press("Agree", late.cleo)).text
    assert "is away until" in (await late.press("Agree")).text
    pinged = late.pings()
    await late.wait(hours=5)
    assert (late.pings(), timeouts(late)) == (pinged, 0)
    assert "not away" in (await late.press("I am back", late.cleo)).text
    await late.press("I am back", late.ben)
    await late.wait(hours=4.1)
    assert timeouts(late) == 1


async def test_a_pause_holds_reminders_back(table, three):
    await table.slash("game away", days=3, cover="pause")
    pinged = table.pings()
    await table.wait(days=3.5)
    assert table.pings() == pinged
    await table.wait(days=1)
    assert len(table.pings()) == len(pinged) + 3


async def test_the_automa_covers_for_a_player_until_their_time_away_ends(table, three):
    await table.slash("game away", days=2, by=table.ben)
    await table.slash("game away", days=2, by=table.cleo)
    assert "Nobody would be left" in (await table.slash("game away", days=1)).text
    await table.press("Mine")
    assert await waiting(table) == {"red": "pick"}
    assert "The automa's rules decide for Blue" in text_of(*table.history())
    await table.wait(days=2.1)
    await table.press("Refresh")
    assert {"blue", "white"} & set(await waiting(table))


async def test_in_a_box_game_the_table_is_asked_and_a_report_is_never_guessed(duo):
    await duo.slash("game keeper", user=duo.cleo)
    await duo.press("Construct")
    await duo.slash("game deadline", hours=1)
    await duo.wait(hours=1.1)
    (call, *_) = (await duo.match()).calls
    assert (call.seats, "Which resources does Blue hold?" in str(call.what.text)) == ((), True)
    assert duo.cleo.id in duo.pings()[-2:]
    await duo.press("Your move", duo.cleo)
    await duo.reply({"resources": "2 grey"}, duo.cleo)
    await duo.players.until(lambda match: any(call.what.id == "1:construct:red" for call in match.calls))
    assert (await duo.match()).scene.state.seat("blue").resources == []
    await duo.wait(hours=1.1)
    assert any(call.what.id == "1:construct:red" for call in (await duo.match()).calls)
    reminder = next(one.content for one in reversed(duo.history()) if "will not guess" in one.content)
    assert reminder.startswith(duo.cleo.mention)


async def test_a_game_with_no_rules_for_its_human_reminds_the_keeper_once(shared):
    assert "ask the others for a pause" in (await shared.slash("game away", days=1, by=shared.ben)).text
    await shared.slash("game deadline", hours=1)
    await shared.wait(hours=5)
    assert (timeouts(shared), sum("will not guess" in one.content for one in shared.history())) == (0, 1)


async def test_a_game_that_cannot_be_loaded_keeps_its_move_and_does_not_stop_the_clock(late, monkeypatch):
    with monkeypatch.context() as missing:
        missing.delitem(GAMES, "last-light")
        await late.wait(hours=4.1)
    assert (warnings(late), timeouts(late)) == (1, 0)
    await late.wait(hours=4)
    assert timeouts(late) == 1


async def test_any_game_gets_deadlines_from_one_hook(shared, monkeypatch):
    class PressNext(Orders):
        def by_rules(self, state, seat, asked):
            return Command("next", seat)

    monkeypatch.setattr(GAMES["drillers"], "orders", PressNext())
    await shared.slash("game deadline", hours=1)
    await shared.wait(hours=1.1)
    assert (timeouts(shared), (await shared.match()).standing.round) == (1, 2)


async def test_a_pause_ends_when_its_player_leaves_the_game(late):
    await late.slash("game away", days=30, cover="pause")
    assert "is away" not in (await late.slash("game leave")).text
    await late.wait(hours=4.1)
    assert timeouts(late) == 1


async def test_a_deadline_set_in_the_lobby_falls_on_time(table):
    await table.slash("game new", game="last-light", pack="practice", humans=2, automas=1, seed=1)
    await table.slash("game deadline", hours=1)
    await table.press("Join", table.ben)
    await table.press("Start")
    await table.wait(hours=1.05)
    assert timeouts(table) == 1


async def test_a_press_ends_a_deadlines_pick_that_waits_for_the_table(duo):
    await duo.press("Mine")
    pick = duo.latest("Mine", duo.ben)
    await duo.slash("game deadline", hours=1)
    await duo.wait(hours=1.1)
    assert "Which resources does Blue hold?" in str((await duo.match()).calls[0].what.text)
    await duo.press("Trade", duo.ben, pick)
    await duo.players.until(lambda match: not any(call.asking for call in match.calls))
    assert await waiting(duo) == {"blue": "trade"}


async def test_after_the_hosts_pick_a_player_has_their_whole_time_and_the_host_is_not_late_for_them(late):
    await late.wait(hours=3.5)
    await late.slash("game pick", card="research", seat="blue")
    await late.wait(hours=3.5)
    assert (timeouts(late), await waiting(late)) == (0, {"blue": "research"})
    await late.wait(hours=0.6)
    row = (await late.match()).row
    assert (timeouts(late), row.player(late.ada.id).absent, len(set(row.due.values()))) == (1, False, 1)
    assert set(row.due) == {late.ada.id, late.ben.id, late.cleo.id}
    assert "will not guess" not in text_of(*late.history())


async def test_an_undo_gives_the_whole_time_again(late):
    await late.wait(hours=3.5)
    await late.slash("game undo")
    await late.wait(hours=1)
    assert timeouts(late) == 0


async def test_rules_that_fail_at_a_deadline_do_not_stop_the_other_games(late, monkeypatch, caplog):
    monkeypatch.setattr(GAMES["last-light"].orders, "by_rules", lambda *_: 1 / 0)
    monkeypatch.setattr(deadlines.logger, "exception", deadlines.logger.warning)
    late.channel = late.guild.create_text_channel("other")
    await late.slash("game new", game="drillers", pack="practice")
    await late.slash("game deadline", hours=5)
    await late.wait(hours=5.1)
    assert "game 1: its deadline failed" in caplog.text
    assert "will not guess" in text_of(*late.history())


async def test_a_warning_and_a_deadlines_turn_link_to_their_own_controls(late):
    for hours in (3.1, 1):
        await late.wait(hours=hours)
        ping = next(one for one in reversed(late.history()) if "Go to the controls" in one.content)
        assert f"/{late.channel.id}/{late.latest().id})" in ping.content


@pytest.mark.parametrize("ended_by", ["coming back", "another cover"])
async def test_an_old_agree_button_neither_starts_a_pause_nor_counts_for_the_next(late, ended_by):
    request = (await late.slash("game away", days=3, cover="pause", by=late.ben)).last
    if ended_by == "coming back":
        await late.press("Agree", on=request)
    else:
        await late.slash("game away", days=1, by=late.ben)
    await late.press("I am back", late.ben)
    assert "has lapsed" in (await late.press("Agree", on=request)).text
    assert "would like to pause" in (await late.slash("game away", days=3, cover="pause", by=late.ben)).text
    assert (await late.match()).row.absences == []


@pytest.mark.parametrize("leaves_first", [True, False])
async def test_the_host_reports_from_the_table_for_a_player_who_is_away(duo, leaves_first):
    await duo.press("Construct", duo.ben)
    if leaves_first:
        await duo.slash("game away", days=2, by=duo.ben)
    await duo.press("Mine")
    await duo.players.until(lambda match: any(call.what.id == "1:construct:blue" for call in match.calls))
    if not leaves_first:
        await duo.slash("game away", days=2, by=duo.ben)
        assert duo.pings()[-1] == duo.ada.id
    assert duo.ada.id in (await duo.match()).row.waiting
    await duo.press("I am back", duo.ben)
    assert (await duo.match()).row.waiting == [duo.ben.id]


async def test_a_deadline_that_no_rule_can_meet_does_not_open_a_hand_to_the_host(late, monkeypatch):
    await late.press("Research", late.ben)
    monkeypatch.setattr(GAMES["last-light"].orders, "by_rules", lambda *_: None)
    await late.wait(hours=4.1)
    drawn = (await late.match()).scene.state.seat("blue").drawn
    seen = (await late.press("Your move")).text
    assert drawn
    assert not [name for name in drawn if name in seen]


@pytest.fixture
async def abandoned(table, three):
    await table.slash("game deadline", hours=1)
    await table.wait(hours=8)
    return table


async def test_a_game_that_everybody_has_left_goes_to_rest_and_says_so_once(abandoned):
    revision, pinged = (await abandoned.match()).row.revision, abandoned.pings()
    assert min((await abandoned.match()).row.missed.values()) == 3
    await abandoned.restart()
    await abandoned.wait(days=3)
    assert ((await abandoned.match()).row.revision, abandoned.pings()) == (revision, pinged)
    assert sum("this game rests" in one.content for one in abandoned.history()) == 1
    assert "The deadline rests until somebody moves" in (await abandoned.slash("game status")).text


@pytest.mark.parametrize("by", ["a move", "the button"])
async def test_a_game_at_rest_wakes_at_a_press_and_everyone_has_their_whole_time(abandoned, by):
    before = timeouts(abandoned)
    assert (await abandoned.press("Play on", abandoned.dev)).private
    if by == "a move":
        assert await waiting(abandoned) == {"red": "move"}
        await abandoned.press("It stays")
    else:
        assert "Deadline: <t:" in (await abandoned.press("Play on", abandoned.ben)).text
    assert "not at rest" in (await abandoned.press("Play on")).text
    await abandoned.wait(hours=0.9)
    assert timeouts(abandoned) == before
    await abandoned.wait(hours=0.2)
    assert timeouts(abandoned) == before + 1


async def test_a_game_does_not_rest_while_one_player_keeps_ahead_of_it(table, three):
    await table.press("Mine")
    await queue(table, table.ada, "Refresh", "Mine", "Refresh")
    await table.slash("game deadline", hours=1)
    await table.wait(hours=3.1)
    assert (timeouts(table), (await table.match()).row.rest) == (3, "")


@pytest.fixture
async def wormhole(table, monkeypatch):
    """Ben's last move by hand has flipped a token that lets his other ship jump."""

    def flip(turn, seat):
        if seat.human:
            turn.state.sectors["Centre"].effect = "jump ship"
            tokens.explore(turn, seat, "Centre")
        return []

    monkeypatch.setattr(tokens, "flip_all", flip)
    await seat_three(table)
    await table.press("Mine")
    await table.press("Mine", table.cleo)
    await table.press("Command", table.ben)
    assert "after 15 minutes your standing answer settles it" in (await table.press("It stays", table.ben)).text
    return table


async def blues_sector(table):
    return (await table.match()).scene.state.seat("blue").ships[0].sector


@pytest.mark.parametrize("passed_up", [False, True])
async def test_an_optional_step_after_a_move_by_hand_holds_the_others_up_for_minutes_only(wormhole, passed_up):
    if passed_up:
        await wormhole.press("My orders", wormhole.ben)
        await wormhole.press("Standing answers", wormhole.ben)
        await give(wormhole, wormhole.ben, "Something optional", "Pass it up")
    pinged = len(wormhole.pings())
    await wormhole.wait(hours=0.2)
    assert (await wormhole.match()).row.waiting == [wormhole.ben.id]
    await wormhole.wait(hours=0.1)
    assert (await blues_sector(wormhole) == "Centre") != passed_up
    assert wormhole.pings()[pinged:] == [wormhole.ada.id, wormhole.ben.id, wormhole.cleo.id]
    assert "Blue left an optional step open" in (await wormhole.slash("game log")).text


async def test_an_optional_step_that_is_answered_in_time_is_the_players_own(wormhole):
    await wormhole.press("None", wormhole.ben)
    await wormhole.wait(hours=1)
    assert (timeouts(wormhole), await blues_sector(wormhole) == "Centre") == (0, False)


@pytest.mark.parametrize("stop", ["outage", "pause"])
async def test_the_minutes_for_an_optional_step_begin_again_after(wormhole, stop):
    if stop == "pause":
        await wormhole.slash("game away", days=1, cover="pause")
    else:
        wormhole.env.bot.upkeep.stop()
    await wormhole.wait(hours=1)
    await (wormhole.restart() if stop == "outage" else wormhole.press("I am back"))
    await wormhole.wait(hours=0.2)
    assert timeouts(wormhole) == 0
    await wormhole.wait(hours=0.1)
    assert timeouts(wormhole) == 1


async def moved(table, *, after_hours=0):
    """Ada takes Red in a new channel. Return what everyone sees there."""
    file = await table.export()
    await table.slash("game end")
    await table.wait(hours=after_hours)
    table.channel = table.guild.create_text_channel("new")
    await table.slash("game import", file=file, seat="red")
    return text_of(*table.history(table.dev))


async def test_an_imported_deadline_starts_whole_once_every_seat_is_taken(late):
    await late.wait(hours=3.9)
    assert "The deadline starts when every seat is taken" in await moved(late)
    await late.slash("game join", by=late.ben, seat="blue")
    await late.slash("game pick", card="trade")
    await late.wait(hours=5)
    assert "Deadline: <t:" in (await late.slash("game join", by=late.cleo)).text
    await late.wait(hours=3.9)
    assert timeouts(late) == 0
    await late.wait(hours=0.2)
    assert timeouts(late) == 1


async def test_a_solo_games_deadline_runs_from_its_import(table):
    await table.slash("game new", game="last-light", pack="practice", quick=True, seed=1)
    await table.slash("game deadline", hours=1)
    await moved(table)
    await table.wait(hours=1.1)
    assert timeouts(table) == 1


@pytest.mark.parametrize("hours", [0, 25])
async def test_the_automa_covers_an_imported_seat_until_its_player_comes_or_is_due_back(table, three, hours):
    await table.press("Mine", table.ben)
    await table.slash("game away", days=1, by=table.ben)
    assert ("Blue's player is away" in await moved(table, after_hours=hours)) == (not hours)
    await table.slash("game join", by=table.cleo, seat="white")
    for member in (table.ada, table.cleo):
        await table.slash("game pick", card="mine", by=member)
    assert ("blue" in await waiting(table)) == bool(hours)
    assert "is away" not in (await table.slash("game join", by=table.ben)).text
    assert (await table.match()).row.absences == []


async def test_an_imported_pause_holds_the_deadline_until_its_player_comes(late):
    await late.slash("game away", days=3, cover="pause", by=late.ben)
    await late.press("Agree")
    await moved(late)
    await late.slash("game join", by=late.cleo, seat="white")
    await late.wait(hours=5)
    await late.slash("game join", by=late.ben)
    await late.wait(hours=3.9)
    assert timeouts(late) == 0
    await late.wait(hours=0.2)
    assert timeouts(late) == 1
