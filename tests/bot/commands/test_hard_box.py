"""A whole box game through Discord, with cards that are worded like printed ones, beside a twin that knew them all."""

import threading

import pytest

from bot.service.library import preparing
from bot.store import snapshots
from engine.core.pack_files import write_pack
from engine.core.questions import Unanswered
from engine.last_light.cards.english import reader
from engine.last_light.game import GAME
from tests.support.scripted import hard_box
from tests.support.stand_ins import StandIns

SEED = 2
OPTIONS = {"moves": "exact", "dice": "bot", "difficulty": "hard"}


def look_and_answer(match, owner):
    """Return the owner's answers to the open question. They see the table as it stands in the middle of the step."""
    pending, state, answers = match.scene.asking[0].pending, GAME.saves.copy(match.scene.state), {}

    def answer(question):
        answers.update(owner.answer(state, question))
        raise Unanswered(question)

    GAME.step_in_place(state, pending.command, pending.answers, answer)
    return answers


@pytest.mark.parametrize("at_the_table", [False, True], ids=["typed", "left to the table"])
async def test_the_books_equal_a_twins_after_every_round(table, monkeypatch, at_the_table):
    owner = hard_box.OwnerWithoutTheBot(SEED, monkeypatch) if at_the_table else hard_box.Owner(SEED)
    twin, players, compared = hard_box.Twin(SEED, **OPTIONS), StandIns(table), set()
    await table.slash("pack import", file=("map.toml", write_pack(GAME.specs, hard_box.with_only_the_map()).encode()))
    await table.slash("game new", game="last-light", pack="box", seed=SEED, **OPTIONS)
    while True:
        match = await table.match()
        if match.scene.asking:
            await table.reply(look_and_answer(match, owner))
            continue
        state = match.scene.state
        if hard_box.is_between_rounds(state):
            assert hard_box.books(state) == twin.books_after(state.round), f"round {state.round}"
            compared.add(state.round)
        if state.winners:
            break
        await players.send(hard_box.press(state))
    assert state.winners == twin.state.winners
    assert compared == set(range(state.round + 1))


@pytest.mark.parametrize("pack", ["box", "practice"])
async def test_cards_are_read_once_and_before_the_database_is_held(table, monkeypatch, pack):
    await table.slash("pack import", file=("map.toml", write_pack(GAME.specs, hard_box.with_only_the_map()).encode()))
    await table.slash("game new", game="last-light", pack=pack, seed=SEED, **OPTIONS)
    await table.slash("pack set", key="trade.down", value="1")
    held, is_held = [], table.db._lock.locked
    monkeypatch.setattr(GAME, "read_cards", lambda _state: held.append(is_held()))
    snapshots._pack.cache_clear()
    preparing._NOTHING_TO_READ.clear()
    for _time in range(2):
        await table.slash("game status")
    assert held == [False]


async def test_a_card_given_to_pack_set_is_read_in_a_thread_and_in_no_transaction(table, monkeypatch):
    seen, read = set(), reader.read

    def watched(*given):
        seen.add((threading.current_thread() is threading.main_thread(), table.db._lock.locked()))
        return read(*given)

    monkeypatch.setattr(reader, "read", watched)
    await table.slash("pack set", game="last-light", key="techs.Sieve.effect", value="When you Mine, gain 7 grey.")
    assert seen == {(False, False)}
