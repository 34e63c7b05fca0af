"""Buttons and forms: stale, doubled, misplaced, undone, or pressed after a restart."""

import asyncio
from contextlib import asynccontextmanager
from copy import deepcopy

import pytest

from bot.commands.replies import reply, router
from tests.support.stand_ins import StandIns
from tests.support.table import labels_of, text_of

CALLBACK = "/interactions/*/callback"


def heading(turn):
    return turn.last.embeds[0].title, turn.last.embeds[0].description


async def test_undo_across_a_reveal_is_announced_and_next_gives_the_same_card(drillers):
    first = heading(await drillers.press("Next"))
    undone = await drillers.press("Undo")
    assert not undone.private
    assert f"{drillers.ada.mention} undid #2" in undone.text
    assert "A card had been seen" in undone.text
    assert heading(await drillers.press("Next")) == first


async def test_redo_puts_back_each_undo_until_something_else_is_done(drillers):
    await drillers.press("Next")
    await drillers.press("Next")
    state = (await drillers.match()).scene.state
    for command in ("undo", "undo"):
        await drillers.slash(f"game {command}")
    assert "nothing to undo" in (await drillers.slash("game undo")).text
    for command in ("redo", "redo"):
        await drillers.slash(f"game {command}")
    assert (await drillers.match()).scene.state == state
    await drillers.slash("game undo")
    await drillers.press("Next")
    assert "nothing to redo" in (await drillers.slash("game redo")).text


async def test_a_button_from_before_an_undo_is_refused_with_the_current_prompt(drillers):
    old = (await drillers.press("Next")).last
    await drillers.press("Undo")
    await drillers.choose("I took…", "Floor 2: 1 silver")
    await drillers.press("Next")
    before = drillers.dump()
    for label in ("Next", "Undo"):
        refusal = await drillers.press(label, on=old)
        assert refusal.private
        assert "out of date" in refusal.text
        assert drillers.dump() == before
    assert "The bot" in (await drillers.press("Next", on=refusal.last)).text


async def test_a_button_that_this_release_does_not_know_is_refused_with_the_current_prompt(drillers, monkeypatch):
    await drillers.press("Next")
    monkeypatch.delitem(router._HANDLERS, "board")
    refusal = await drillers.press("Board")
    assert refusal.private
    assert "out of date" in refusal.text
    assert "The bot" in (await drillers.press("Next", on=refusal.last)).text


@pytest.mark.parametrize("label", ["Next", "Undo"])
async def test_presses_at_the_same_moment_make_one_turn(shared, label):
    await shared.press("Next")
    message = (await shared.press("Next")).last
    replies = await shared.together(*[(one, message, label) for one in (shared.ada, shared.ada, shared.ben)])
    assert [one.private for one in replies] == [False, True, True]
    assert shared.query("SELECT count(*) FROM entries") == [(4,)]


async def test_a_button_touches_only_its_own_game(drillers):
    old, other = drillers.latest("Next"), drillers.guild.create_text_channel("other")
    await drillers.slash("game new", game="drillers", pack="practice", channel=other)
    await drillers.press("Next", on=drillers.latest("Next", channel=other))
    assert drillers.query("SELECT revision FROM games") == [(1,), (2,)]

    ended = (await drillers.slash("game end")).last
    await drillers.slash("game new", game="drillers", pack="practice", seed=1)
    before = drillers.dump()
    assert "over" in (await drillers.press("Next", on=old)).text
    assert "over" in (await drillers.press("Undo", on=ended)).text
    assert drillers.dump() == before


async def test_a_button_and_an_open_form_outlive_a_restart(drillers):
    await drillers.restart()
    await drillers.wait(days=7)
    assert "The bot reveals" in (await drillers.press("Next")).text
    await drillers.press("Type my turn")
    form = await drillers.press("Answer")
    await drillers.restart()
    assert "You add 1 gold" in (await drillers.submit(form, "add gold to 2")).text


@pytest.mark.parametrize(("status", "code", "times"), [(404, 10062, 2), (503, 0, 1), (500, 0, None)])
async def test_a_failed_reply_applies_the_turn_once_and_status_shows_it(drillers, status, code, times):
    message = drillers.latest("Next")
    drillers.env.inject_error("POST", CALLBACK, status=status, code=code, times=times)
    await drillers.ada.click(message, label="Next")
    drillers.env.backend.faults.clear()
    assert "out of date" in (await drillers.press("Next", on=message)).text
    assert (await drillers.match()).row.revision == 2
    assert "The bot reveals" in (await drillers.slash("game status")).text


async def test_a_dismissed_form_does_not_block_game_next(drillers):
    await drillers.press("Type my turn")
    assert "reveals" in (await drillers.slash("game next")).text
    assert (await drillers.match()).scene.pending == []


async def test_a_refused_answer_is_handed_back_and_the_question_stays(drillers):
    await drillers.press("Type my turn")
    before = drillers.dump()
    refusal = await drillers.submit(await drillers.press("Answer"), "take ruby from 2\ntake **@everyone** from 9")
    assert refusal.private
    assert "take ruby from 2" in refusal.text
    assert "@everyone" not in refusal.text
    assert drillers.dump() == before
    assert "Next" in labels_of((await drillers.press("Cancel")).last)


async def test_a_wrong_answer_is_taken_back_without_losing_the_turn(table):
    await table.slash("game new", game="drillers", seed=1)
    await table.reply({"value:deck": "1 1 2 2 2 3 3 3 0"})
    await table.press("Next")
    board = {"value:boards.1.priorities": "barrier, corridor, gold, silver", "value:boards.1.columns": "2 2 2"}
    await table.reply(board | {"value:boards.1.milestones": "5 10 15 25", "value:boards.1.rubies": "none"})
    cell = (await table.match()).calls[0].what.id
    wrong = await table.reply({cell: "1"})
    assert "1 drill" in wrong.text

    again = await table.press("Undo")
    assert "The bot reveals a card" in again.text
    assert (await table.match()).calls[0].what.id == cell
    assert table.query("SELECT 1 FROM pack_values WHERE key = ?", cell.removeprefix("value:")) == []
    assert "2 drills" in (await table.reply({cell: "2"})).text


async def test_a_whole_turn_is_taken_back_with_its_answers(drillers):
    await drillers.press("Type my turn")
    await drillers.submit(await drillers.press("Answer"), "add gold to 2")
    assert "Next" in labels_of((await drillers.slash("game undo", whole_turn=True)).last)
    assert drillers.query("SELECT revision FROM entries WHERE undone") == [(2,), (3,)]


async def test_undo_across_a_reshuffle_gives_the_same_cards(table):
    await table.slash("game new", game="last-light", pack="practice", seed=1)
    players = StandIns(table)

    def shuffles(match):
        return sum(count for purpose, count in match.scene.state.random.counters.items() if "deck" in purpose)

    await players.until(lambda match: match.standing.round == 1)
    dealt = shuffles(await table.match())
    while shuffles(after := await table.match()) == dealt:
        chance = deepcopy(players.random)
        await players.move()
    await table.slash("game undo")
    assert shuffles(await table.match()) == dealt
    players.random = chance
    await players.move()
    assert after.game.saves.dump((await table.match()).scene.state) == after.game.saves.dump(after.scene.state)


async def test_an_undos_notice_stays_when_its_message_is_edited(drillers):
    await drillers.press("Next")
    await drillers.press("Undo")
    await drillers.choose("I took…", "Floor 2: 1 silver")
    assert "You take 1 silver" in text_of(drillers.channel.last_message)
    assert "A card had been seen" in drillers.channel.last_message.content


async def test_slow_work_is_deferred_and_still_reaches_the_right_readers(drillers, monkeypatch):
    writing = drillers.db.writing

    @asynccontextmanager
    async def slowly(**how):
        await asyncio.sleep(0.01)
        async with writing(**how) as tx:
            yield tx

    monkeypatch.setattr(drillers.db, "writing", slowly)
    monkeypatch.setattr(reply, "DEFER_AFTER", 0)
    turn = await drillers.slash("game next")
    assert turn.result.followups
    assert "Done." not in [message.content for message in drillers.channel.history(viewer=drillers.ada)]
    assert "The bot reveals" in text_of(drillers.channel.last_message)
    await drillers.choose("I added…", "Floor 2: 1 ruby")
    assert "You add 1 ruby" in text_of(drillers.channel.last_message)
    public = len(drillers.channel.history())
    assert (await drillers.slash("game end", by=drillers.dev)).private
    await drillers.env.advance_time(1)
    assert (await drillers.press("Next", drillers.dev)).private
    assert len(drillers.channel.history()) == public
