"""A whole box game through Discord, with cards that are worded like printed ones, beside a twin that knew them all."""

import threading

import pytest

from bot.service.library import preparing
from bot.store import snapshots
from engine.last_light.cards.english import reader
from engine.last_light.game import GAME
from tests.support.scripted import hard_box
from tests.support.stand_ins import StandIns


async def test_the_books_equal_a_twins_though_every_card_is_left_to_the_table(table, monkeypatch):
    """test_whole_games_translated.py plays the game whose cards are typed."""
    owner, players = hard_box.OwnerWithoutTheBot(hard_box.SEED, monkeypatch), StandIns(table)
    await hard_box.start(table)
    async for match in hard_box.beside_a_twin(table):
        if match.standing.round > 10:  # The engine's test_hard_box.py plays such games to their end.
            break
        if match.scene.asking:
            await table.reply(hard_box.look_and_answer(match, owner), match=match)
        else:
            await players.send(hard_box.press(match.scene.state), match)


@pytest.mark.parametrize("pack", ["box", "practice"])
async def test_cards_are_read_once_and_before_the_database_is_held(table, monkeypatch, pack):
    await hard_box.start(table, pack=pack)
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
